//! A kill at each change to a file, while a build is put away, rolled back, previewed or dropped.

use super::{targets::*, *};
use crate::faults::{self, CREATIONS, REMOVALS, THREADS_TOO};

/// Three builds, in which two files change places.
fn with_history() -> [Target; 2] {
    let targets = Target::both(game);
    for target in &targets {
        for (level, [a, b]) in [("first", ["1", "2"]), ("second", ["left", "right"]), ("third", ["right", "left"])] {
            target.game.write("level.txt", level).write("a.txt", a).write("b.txt", b).commit();
            target.ok("deploy");
        }
    }
    targets
}

/// Calls `check` after each kill of the command `line`, with the target put back before the next.
fn after_each_kill(target: &Target, line: &str, check: impl Fn()) {
    let (game, changed) = (&target.game, if target.is_folder() { "../www" } else { ".git" });
    let copy = |from, to| {
        let _ = fs::remove_dir_all(game.path(to));
        assert!(game.program("cp").args(["-a", from, to]).status().unwrap().success());
    };
    copy(changed, "../before");
    let mut kills = 0;
    // A file is staged before it is renamed, so a kill at any other call leaves what one of these does.
    for calls in CREATIONS.iter().filter(|calls| calls.contains("rename")).chain(&REMOVALS).chain(&["?link,linkat"]) {
        for nth in 1.. {
            let was_killed = faults::inject(game, THREADS_TOO, &target.args(line), calls, "signal=KILL", nth).is_some();
            if was_killed {
                kills += 1;
                check();
            }
            copy("../before", changed);
            if !was_killed {
                break;
            }
        }
    }
    assert!(kills > 3);
}

fn live(target: &Target) -> [String; 3] {
    ["level.txt", "a.txt", "b.txt"].map(|path| target.text(path))
}

#[test]
fn the_next_rollback_finishes_one_that_was_killed_and_goes_no_further() {
    for target in with_history() {
        after_each_kill(&target, "rollback", || {
            let history = &target.json(RECORD)["history"];
            let had_finished = history["taken_back"][0].is_object() && history["is_rolling_back"] == false;
            if !had_finished {
                target.ok("rollback");
            }
            assert_eq!(live(&target), ["second", "left", "right"]);
            target.ok("rollback");
            assert_eq!(live(&target), ["first", "1", "2"]);
        });
    }
}

#[test]
fn a_deploy_that_was_killed_can_be_rolled_back() {
    let [target, _] = with_history();
    target.game.write("level.txt", "fourth").write("a.txt", "new").commit();
    after_each_kill(&target, "deploy", || {
        // A deploy that had not begun leaves the third build live, and so the second comes back.
        let had_begun = target.json(RECORD)["history"]["earlier"].as_array().unwrap().len() == 3;
        target.ok("rollback");
        assert_eq!(live(&target), if had_begun { ["third", "right", "left"] } else { ["second", "left", "right"] });
    });
}

#[test]
fn a_preview_that_was_killed_on_its_way_in_or_out_can_be_dropped() {
    let [target, _] = Target::both(game);
    target.ok("deploy");
    let site = target.site();
    for line in ["deploy --preview pr-1", "deploy --drop pr-1"] {
        after_each_kill(&target, line, || {
            assert!(!target.has("preview/pr-1/index.html") || target.has("preview/pr-1/js/one.js"));
            target.ok("deploy --drop pr-1");
            assert_same(&target.site(), &site);
        });
        target.ok(line);
    }
}
