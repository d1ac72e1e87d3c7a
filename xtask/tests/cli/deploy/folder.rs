use std::os::unix::fs::{MetadataExt, symlink};

use super::*;

/// A file that is written again gets a new inode or a new time.
fn identities(folder: &Path) -> BTreeMap<String, (u64, i64, i64)> {
    let identity = |path: &str| fs::metadata(folder.join(path)).map(|it| (it.ino(), it.ctime(), it.ctime_nsec()));
    everything(folder).into_keys().map(|path| (path.clone(), identity(&path).unwrap())).collect()
}

#[test]
fn only_what_changed_is_written_and_a_repeat_writes_nothing() {
    let game = game();
    game.ok(TO_FOLDER);
    assert_holds_the_site(&game, "../www", &[]);
    let before = identities(&game.path("../www"));
    assert!(game.ok(TO_FOLDER).stdout.contains("Nothing to send"));
    assert_eq!(identities(&game.path("../www")), before);

    game.write("level.txt", "two");
    assert!(game.ok(TO_FOLDER).stdout.contains("Sent 6 files "));
    let after = identities(&game.path("../www"));
    let written: Vec<_> = after.keys().filter(|path| !path.starts_with('.') && after[*path] != before[*path]).collect();
    // The others name today's build, by which saves are handed over, or said that it is the same as v1.
    let in_gallery = ["versions/index.html", "versions/saves.js", "versions/switcher.js"];
    assert_eq!(written, [["index.html", "level.txt", "perennial-runtime.js"], in_gallery].concat());
    assert_ne!(after["level.txt"].0, before["level.txt"].0, "a reader of the old file must keep its bytes");
}

#[test]
fn stale_files_go_and_other_peoples_stay() {
    let game = game();
    game.write("../www/CNAME", "example.com").write("../www/level.txt", "one").ok(TO_FOLDER);
    game.write("../www/v1/notes.txt", "mine").write("../www/v1/level.txt", "rewritten by hand");
    move_on(&game);
    fs::remove_file(game.path("level.txt")).unwrap();
    game.ok(&["remove", "v1"]);
    game.ok(TO_FOLDER);
    assert_holds_the_site(&game, "../www", &["CNAME", "level.txt", "v1/notes.txt", "v1/level.txt"]);
    assert!(!game.exists("../www/js") && !game.exists("../www/v1/js"));
}

#[test]
fn someone_elses_file_at_a_needed_path_stops_the_deploy_until_replace_is_passed() {
    let game = game();
    game.write("../www/index.html", "my home page");
    let before = everything(&game.path("../www"));
    game.fails(TO_FOLDER, &["index.html", "--replace"]);
    assert!(everything(&game.path("../www")) == before && !game.exists("../www/.perennial"));
    game.ok(&with(TO_FOLDER, "--replace"));
    assert_holds_the_site(&game, "../www", &[]);
}

#[test]
fn nothing_is_written_or_removed_through_a_link() {
    let game = game();
    game.ok(TO_FOLDER);
    fs::rename(game.path("../www/js"), game.path("../elsewhere")).unwrap();
    symlink("../elsewhere", game.path("../www/js")).unwrap();
    game.write("js/one.js", "2").fails(&with(TO_FOLDER, "--replace"), &["\n  js"]);
    move_on(&game);
    game.ok(TO_FOLDER);
    assert_eq!(game.read("../elsewhere/one.js"), "1");
}

#[test]
fn a_file_and_a_folder_can_trade_names() {
    let game = game();
    game.ok(TO_FOLDER);
    move_on(&game);
    fs::remove_file(game.path("level.txt")).unwrap();
    game.write("js", "a file").write("level.txt/a.txt", "in a folder").commit().ok(TO_FOLDER);
    assert_holds_the_site(&game, "../www", &[]);
}

#[test]
fn a_file_that_was_damaged_or_deleted_in_the_target_is_sent_again() {
    let game = game();
    game.ok(TO_FOLDER);
    fs::remove_file(game.path("../www/js/one.js")).unwrap();
    let outcome = game.write("../www/v1/level.txt", "1ne").ok(TO_FOLDER);
    assert!(
        outcome.stdout.contains("Sent 2 files") && outcome.stderr.contains("www:\n  v1/level.txt\n"),
        "{outcome:?}"
    );
    assert_holds_the_site(&game, "../www", &[]);
}

#[test]
fn a_dry_run_lists_the_changes_and_makes_none() {
    let game = game();
    let dry_run = with(TO_FOLDER, "--dry-run");
    assert!(game.ok(&dry_run).stdout.contains("add    v1/level.txt") && !game.exists("../www"));
    game.ok(TO_FOLDER);
    move_on(&game);
    let before = identities(&game.path("../www"));
    let listed = game.ok(&dry_run).stdout;
    for line in ["add    two.js\n", "update index.html\n", "remove js/one.js\n"] {
        assert!(listed.contains(line) && !listed.contains("level.txt"), "{listed}");
    }
    assert_eq!(identities(&game.path("../www")), before);
}

#[test]
fn a_target_within_the_project_is_never_built_into_the_site_or_built_over() {
    let game = game();
    let args = ["deploy", "--to", "docs"];
    game.write("docs/CNAME", "example.com").ok(&args);
    assert!(game.ok(&args).stdout.contains("Nothing to send") && !game.exists("docs/docs"));
    game.fails(&["build-site", "--out", "docs"], &["deploy"]);
    assert_holds_the_site(&game, "docs", &["CNAME"]);
}

#[test]
fn a_folder_that_build_site_wrote_is_taken_over() {
    let game = game();
    game.ok(&["build-site", "--out", "../www"]);
    move_on(&game);
    game.ok(TO_FOLDER);
    assert_holds_the_site(&game, "../www", &[]);
}

#[test]
fn a_target_that_overlaps_the_project_is_refused() {
    let game = game();
    for (to, words) in [
        (".", "holds the project"),
        ("..", "holds the project"),
        ("js", "source"),
        ("archive/v2", "the archive"),
        ("public/www", "is built"),
        (".git/www", "git's own"),
        ("level.txt", "not a folder"),
    ] {
        game.fails(&["deploy", "--to", to], &[words]);
    }
    assert_eq!(game.git(&["status", "--porcelain", "--ignored"]), "");
}

#[test]
fn a_record_that_cannot_be_trusted_is_refused_and_left_alone() {
    let game = game();
    let record = "../www/.perennial/deploy/record.json";
    for (json, words) in [
        (r#"{"format": 4, "shelves": []}"#, "format 4"),
        (r#"{"format": 1, "fil"#, "damaged"),
        (r#"{"format": 1, "files": {"../gitconfig": {"sha256": ""}}}"#, "../gitconfig"),
    ] {
        game.write(record, json).fails(TO_FOLDER, &[words]);
        assert_eq!(game.read(record), json);
    }
}

#[test]
fn a_record_of_format_1_still_tells_which_files_are_stale() {
    let game = game();
    let empty = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855";
    let record = r#"{"format":1,"files":{"a":{"sha256":"@"},"b":{"sha256":"@","adopted":true}},"pending":{"c":"@"}}"#;
    game.write("../www/.perennial/deploy/record.json", record.replace('@', empty));
    game.write("../www/a", "").write("../www/b", "").write("../www/c", "").ok(TO_FOLDER);
    assert_holds_the_site(&game, "../www", &["b"]);
}

#[test]
fn a_cname_stays_when_the_game_no_longer_has_one() {
    let game = game();
    game.write("CNAME", "example.com").commit().ok(TO_FOLDER);
    fs::remove_file(game.path("CNAME")).unwrap();
    game.ok(TO_FOLDER);
    assert_holds_the_site(&game, "../www", &["CNAME"]);
}
