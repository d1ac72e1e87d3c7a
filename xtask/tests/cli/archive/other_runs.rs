//! Two runs at once, and Ctrl-C.

use std::{
    io::{BufRead, BufReader},
    os::unix::process::{CommandExt, ExitStatusExt},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use perennial::{archive::Archive, project::Project};

use super::*;

const PATIENCE: Duration = Duration::from_secs(120);

fn start(game: &Scratch, args: &[&str]) -> Child {
    game.tool(args).process_group(0).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Starts freezing `tag` with a build that does not end until `../go` exists.
fn start_held(game: &Scratch, tag: &str) -> Child {
    let outside = game.outside.path().display();
    let build = format!("cd '{outside}' && touch building && while [ -e building -a ! -e go ]; do sleep 0.05; done");
    let child = start(game, &["archive", tag, "--replace", "--dist", ".", "--command", &build]);
    let began = Instant::now();
    while !game.exists("../building") {
        assert!(began.elapsed() < PATIENCE, "the build never started");
        thread::sleep(Duration::from_millis(10));
    }
    child
}

fn hear(child: &mut Child, words: &str) {
    let mut lines = BufReader::new(child.stderr.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains(words)), "it never said {words:?}");
}

fn signal(name: &str, target: &str) {
    assert!(Command::new("sh").args(["-c", "kill -s $0 -- $1", name, target]).status().unwrap().success());
}

#[test]
fn a_second_writer_waits_while_readers_and_git_see_the_old_state() {
    let game = frozen_game();
    game.commit();
    let mut first = start_held(&game, "v1.1.0");
    let mut second = start(&game, &["alias", "v1", "old"]);
    hear(&mut second, "Waiting");
    assert_eq!(listed(&game, "tag"), ["v1.0.0"]);
    // This also clears abandoned worktrees, and must tell that the first run's is not one.
    game.ok(&["verify", "--rebuild"]);
    assert_eq!(game.git(&["status", "--porcelain"]), "");

    game.write("../go", "");
    assert!(first.wait().unwrap().success() && second.wait().unwrap().success());
    assert_eq!((&list(&game)[0]["tag"], &list(&game)[0]["aliases"][0]), (&"v1.1.0".into(), &"old".into()));
    assert_tidy(&game);
}

#[test]
fn a_version_stays_until_its_reader_is_done() {
    let game = frozen_game();
    let archive = Archive::read(&Project::find(&game.root).unwrap()).unwrap();
    let mut remove = start(&game, &["remove", "v1"]);
    hear(&mut remove, "Waiting");
    assert!(archive.verify(&archive.versions()[0]).unwrap().is_empty());
    drop(archive);
    assert!(remove.wait().unwrap().success());
    assert!(!game.exists("archive/v1"));
}

#[test]
fn runs_that_start_together_all_take_effect() {
    let game = game();
    let together = |runs: &[&[&str]]| {
        let children: Vec<_> = runs.iter().map(|args| start(&game, args)).collect();
        for child in children {
            let output = child.wait_with_output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        }
        game.ok(&["verify"]);
        assert_tidy(&game);
    };
    for _ in 0..5 {
        together(&[&["archive", "v1.0.0"], &["archive", "v2.0.0"], &["verify"], &["archive", "v1.0.0"]]);
        assert_eq!(listed(&game, "tag"), ["v2.0.0", "v1.0.0"]);
        let replace = ["archive", "v1.1.0", "--replace"];
        together(&[&replace, &["verify"], &["remove", "v2"], &replace, &["verify"]]);
        assert_eq!(listed(&game, "tag"), ["v1.1.0"]);
        fs::remove_dir_all(game.path("archive")).unwrap();
    }
}

#[test]
fn an_interrupted_build_leaves_nothing() {
    // A terminal signals the whole group; a CI runner may signal the tool alone.
    for (name, number, group) in [("INT", 2, "-"), ("TERM", 15, "")] {
        let game = game();
        let mut run = start_held(&game, "v1.0.0");
        signal(name, &format!("{group}{}", run.id()));
        assert_eq!(run.wait().unwrap().signal(), Some(number));
        assert!(!game.exists("archive"));
        assert_tidy(&game);
    }
}

#[test]
fn the_next_run_clears_a_killed_builds_worktree() {
    let game = frozen_game();
    let mut run = start_held(&game, "v2.0.0");
    signal("KILL", &format!("-{}", run.id()));
    run.wait().unwrap();
    assert!(snapshot(game.outside.path()).keys().any(|name| name.starts_with("perennial-worktree")));
    game.ok(&["remove", "v1"]);
    assert_tidy(&game);
}
