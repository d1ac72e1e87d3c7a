//! An archive in a submodule, or in a second repository.

use super::*;

/// The repository `../builds` as a host makes it, with a README.
fn second_repository(game: &Scratch) {
    game.write("../builds/README.md", "Old builds");
    for args in [&["init", "-q", "-b", "main"][..], &["add", "-A"], &["commit", "-qm", "Start"]] {
        game.git(&[&["-C", "../builds"], args].concat());
    }
}

fn commit_in(game: &Scratch, folder: &str) {
    game.git(&["-C", folder, "add", "-A"]);
    game.git(&["-C", folder, "commit", "-qm", "Freeze"]);
}

#[test]
fn an_archive_may_be_a_submodule_which_no_tags_build_needs() {
    let game = game();
    second_repository(&game);
    game.git(&["-c", "protocol.file.allow=always", "submodule", "-q", "add", "../builds", "archive"]);
    game.commit().ok(&["build-site"]);
    assert!(!game.exists("public/archive"));
    game.write(".gitignore", "public").ok(&["archive", "v1.0.0"]);
    commit_in(&game, "archive");
    game.release("v3.0.0", &[]);
    assert_eq!(game.git(&["ls-files", "archive"]), "archive");

    game.ok(&["archive", "v3.0.0", "--command", "test ! -e archive/v1", "--dist", "."]);
    game.ok(&["build-site"]);
    assert!(game.exists("public/v1/game.js") && game.exists("public/v3/game.js") && !game.exists("public/archive"));
    // The submodule's history has v1, and does not have v3 yet.
    assert!(!game.ok(&["remove", "v1"]).stderr.contains("kept in"));
    assert!(game.ok(&["remove", "v3"]).stderr.contains("kept in"));

    let fresh = clone(&game, &[]);
    for command in [&["build-site"][..], &["archive", "v2.0.0"], &["list"]] {
        refused(&fresh, command, &["git submodule update --init archive"]);
    }
}

#[test]
fn an_archive_may_be_a_second_repository_and_a_deploy_without_it_takes_nothing_away() {
    let game = game();
    second_repository(&game);
    game.write("perennial.toml", "archive = '../builds'").write(".gitignore", "public").commit();
    game.ok(&["archive", "--all"]);
    commit_in(&game, "../builds");
    game.ok(&["deploy", "--to", "../www"]);
    assert_eq!([game.read("../www/v1/game.js"), game.git(&["status", "--porcelain"])], ["// v1.1.0", ""]);

    fs::rename(game.path("../builds"), game.path("../away")).unwrap();
    game.fails(&["deploy", "--to", "../www"], &["v1"]);
    assert!(game.exists("../www/v1/game.js"));
}

#[test]
fn a_second_repository_may_lie_in_an_ignored_folder() {
    let game = game();
    game.write(".gitignore", "/archive/").git(&["init", "-q", "archive"]);
    assert!(!game.ok(&["archive", "v1.0.0"]).stderr.contains("git ignores"));
    assert_eq!(Path::new(game.ok(&["list", "--folder"]).stdout.trim()).file_name().unwrap(), "archive");
}
