//! Kills and full disks while the archive is changed.

use std::time::Instant;

use super::*;
use crate::{
    faults::{self, CREATIONS, REMOVALS, RENAMES},
    scratch::Outcome,
};

const TIMED_KILLS: usize = 20;

/// A command, the state that it starts from, and the two states that it may leave.
struct Trial {
    game: Scratch,
    args: &'static [&'static str],
    old: Vec<String>,
    new: Vec<String>,
}

impl Trial {
    fn first() -> Self {
        Self::new(game(), &["archive", "v1.0.0"])
    }

    fn replace() -> Self {
        Self::new(frozen_game(), &["archive", "v1.1.0", "--replace"])
    }

    fn remove() -> Self {
        Self::new(frozen_game(), &["remove", "v1"])
    }

    fn migrate() -> Self {
        Self::new(format_1::with_fixture("format-1"), &["archive", "v2.0.0"])
    }

    fn new(game: Scratch, args: &'static [&'static str]) -> Self {
        if game.exists("archive") {
            game.write("archive/_pictures/v1.jpg", "picture").commit();
        }
        let old = listed(&game, "digest");
        game.ok(args);
        let trial = Self { new: listed(&game, "digest"), game, args, old };
        assert_ne!(trial.old, trial.new);
        trial.reset();
        trial
    }

    fn reset(&self) {
        fs::remove_dir_all(self.game.path("archive")).ok();
        self.game.git(&["checkout", "-q", "."]);
    }

    fn run_with(&self, calls: &str, fault: &str, nth: u32) -> Option<Outcome> {
        faults::inject(&self.game, &[], self.args, calls, fault, nth)
    }

    /// Checks what a fault left, and that the next run mends it. True if it left the new state.
    fn recover(&self) -> bool {
        let game = &self.game;
        game.ok(&["verify"]);
        let state = listed(game, "digest");
        assert!(state == self.old || state == self.new);
        // A kill can fall between making `.gitignore` and filling it, when nothing else is there.
        let status = game.git(&["status", "--porcelain", "--untracked-files=all"]);
        assert!(!status.replace(".staging/.gitignore", "").contains(".staging"), "{status}");

        // A run that is refused settles the folders too, so this shows the state apart from the journal.
        game.fails(&["remove", "v9"], &["v9"]);
        assert_tidy(game);
        game.ok(&["verify"]);
        assert_eq!(listed(game, "digest"), state);
        if state == self.old {
            // A migration is a change of its own, and may have ended.
            let status = game.git(&["status", "--porcelain"]);
            assert!(["", "M archive/versions.json\n?? archive/_versions/"].contains(&status.as_str()), "{status}");
            game.ok(self.args);
            assert_eq!(listed(game, "digest"), self.new);
        }
        self.reset();
        state == self.new
    }

    fn survives_every_kill(&self) {
        let mut left_new = Vec::new();
        for calls in CREATIONS.into_iter().chain(REMOVALS) {
            for _ in (1..).map_while(|nth| self.run_with(calls, "signal=KILL", nth)) {
                left_new.push(self.recover());
            }
            self.reset();
        }
        assert!(left_new.contains(&true) && left_new.contains(&false));
    }

    /// These reach git and the copying threads too.
    fn survives_timed_kills(&self, seed: u32) {
        let began = Instant::now();
        self.game.ok(self.args);
        let whole = began.elapsed();
        self.reset();
        for delay in faults::moments(seed, whole).take(TIMED_KILLS) {
            faults::kill_after(self.game.tool(self.args), delay);
            self.recover();
        }
    }

    fn survives_a_full_disk_at_every_call(&self) {
        let before = snapshot(&self.game.root);
        let mut refusals = 0;
        for calls in CREATIONS {
            for outcome in (1..).map_while(|nth| self.run_with(calls, "error=ENOSPC", nth)) {
                if outcome.stderr.contains("nothing was changed") {
                    refusals += 1;
                    assert_eq!(outcome.code, Some(1));
                    assert!(snapshot(&self.game.root).keys().eq(before.keys()), "{}", outcome.stderr);
                    assert_eq!(self.game.git(&["status", "--porcelain"]), "");
                } else {
                    self.recover();
                }
            }
            self.reset();
        }
        assert!(refusals > 5);
    }
}

#[test]
fn a_killed_first_archive_leaves_no_version_or_a_whole_one() {
    Trial::first().survives_every_kill();
    Trial::first().survives_timed_kills(1);
}

#[test]
fn a_killed_replace_leaves_the_old_version_or_the_new() {
    Trial::replace().survives_every_kill();
    Trial::replace().survives_timed_kills(2);
}

#[test]
fn a_killed_remove_leaves_the_whole_version_or_none() {
    Trial::remove().survives_every_kill();
    Trial::remove().survives_timed_kills(3);
}

#[test]
fn a_killed_migration_leaves_every_version() {
    let trial = Trial::migrate();
    for _ in (1..).map_while(|nth| trial.run_with(RENAMES, "signal=KILL", nth)) {
        trial.recover();
    }
}

#[test]
fn a_killed_remove_never_loses_a_version_that_git_does_not_have() {
    let game = game();
    for nth in 1.. {
        fs::remove_dir_all(game.path("archive")).ok();
        game.ok(&["archive", "v1.0.0"]);
        let was_killed = faults::inject(&game, &[], &["remove", "v1"], RENAMES, "signal=KILL", nth).is_some();
        game.fails(&["remove", "v9"], &["v9"]);
        assert_ne!(game.exists("archive/v1/game.js"), game.exists("archive/.trash/v1-1/v1/game.js"), "rename {nth}");
        if !was_killed {
            return assert!(nth > 5);
        }
    }
}

#[test]
fn the_files_and_their_renames_reach_the_disk_before_the_rename_that_publishes_them() {
    let game = game();
    let mut strace = game.program("strace");
    strace.args(["-y", "-o", "../trace", &format!("-etrace=fsync,syncfs,{RENAMES}"), env!("CARGO_BIN_EXE_perennial")]);
    assert_eq!(Outcome::of(strace.args(["archive", "v1.0.0"])).code, Some(0));
    let trace = game.read("../trace");
    let mut calls = trace.lines();
    for (call, object) in [
        ("syncfs", ".staging>"),
        ("fsync", "journal.json>"),
        ("rename", "archive/v1\""),
        ("fsync", "archive/_versions>"),
        ("rename", "archive/versions.json\""),
        ("fsync", "archive>"),
    ] {
        assert!(
            calls.any(|line| line.starts_with(call) && line.contains(object)),
            "no {call} of {object} in order:\n{trace}"
        );
    }
}

#[test]
fn a_kill_during_recovery_loses_nothing_either() {
    let trial = Trial::replace();
    // The ninth rename is the index's, so eight wait to be undone.
    for nth in 1..=8 {
        trial.run_with(RENAMES, "signal=KILL", 9).unwrap();
        trial.run_with(RENAMES, "signal=KILL", nth).unwrap();
        assert!(!trial.recover());
    }
}

#[test]
fn a_full_disk_changes_nothing() {
    for trial in [Trial::first(), Trial::replace(), Trial::remove()] {
        trial.survives_a_full_disk_at_every_call();
    }
}

#[test]
fn a_large_file_that_does_not_fit_changes_nothing() {
    let game = frozen_game();
    game.write("../export/index.html", "<audio src=music.ogg>").write("../export/music.ogg", vec![1; 4 << 20]);
    let before = snapshot(&game.root);
    let mut limited = game.program("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 1000; exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_perennial")]);
    let outcome = Outcome::of(limited.args(["archive", "v1.2", "--replace", "--from", "../export"]));
    assert!(outcome.stderr.contains("music.ogg") && outcome.stderr.contains("nothing was changed"), "{outcome:?}");
    assert!(snapshot(&game.root) == before);
}
