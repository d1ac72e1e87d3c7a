//! An archive and a target that release 9eae1e0 wrote. Its versions share files, and it published a page of PHP.

use super::{targets::*, *};

fn deployed() -> Scratch {
    let game = Scratch::new();
    for (path, bytes) in everything(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-2")) {
        game.write(&path.replace("www/", "../www/"), bytes);
    }
    for name in ["index.html", "game.js", "level.txt", "scores.php"] {
        game.write(name, game.read(&format!("archive/v2/{name}")));
    }
    game.write(".gitignore", "public/\n").release("v3.0.0", &[]);
    game
}

#[test]
fn the_archive_opens_whole_and_stays_as_it_is() {
    let game = deployed();
    game.ok(&["verify"]);
    let listed: Vec<serde_json::Value> = serde_json::from_str(&game.ok(&["list", "--json"]).stdout).unwrap();
    let field = |name: &str| Vec::from_iter(listed.iter().map(|version| version[name].as_str().unwrap()));
    assert_eq!([field("name"), field("title")], [["v2", "v1", "demo"], ["v2.1.0", "Dawn", "jam"]]);
    game.write("perennial.toml", game.read("perennial.toml").replace("true", "false")).ok(&["build-site"]);
    for path in ["classic/index.html", "v2.0.0/index.html", "v1/vendor/engine.js", "v2/level.txt", "demo/demo.html"] {
        assert!(game.exists(&format!("public/{path}")), "{path}");
    }
    // v3 was removed, and that still holds.
    game.ok(&["archive", "--all"]);
    assert_eq!(game.git(&["status", "--porcelain", "archive"]), "");
}

#[test]
fn the_target_takes_a_deploy_which_warns_of_what_is_now_held_back() {
    let game = deployed();
    let said = game.ok(TO_FOLDER).stderr;
    assert!(
        said.split_once("an earlier deploy published").is_some_and(|(_, list)| list.contains("scores.php")),
        "{said}"
    );
    assert_holds_the_site(&game, "../www", &[]);
    assert!(!site(&game.path("../www")).keys().any(|path| path.ends_with(".php")));
    assert!(!game.ok(TO_FOLDER).stderr.contains("an earlier deploy"));
}

#[test]
fn its_record_still_guards_the_live_versions() {
    let game = deployed();
    fs::remove_dir_all(game.path("archive")).unwrap();
    game.write("perennial.toml", "").fails(TO_FOLDER, &["/v1/ holds v1.0.0", "/v2/ holds v2.1.0", "--drop demo,v1,v2"]);
}

#[test]
fn it_takes_a_preview_and_its_game_comes_back_at_a_rollback_without_its_secrets() {
    for target in Target::both(deployed) {
        let game = &target.game;
        game.git(&["init", "-q", "-b", "gh-pages", "../pages"]);
        for args in [&["--work-tree=../www", "add", "."][..], &["commit", "-qm", "Deploy"]] {
            game.git(&[&["-C", "../pages"], args].concat());
        }
        game.git(&["fetch", "-q", "../pages", "gh-pages:gh-pages"]);
        let source = game.read("scores.php");
        // The record is then all that tells of it.
        fs::remove_file(game.path("scores.php")).unwrap();
        assert!(!target.paths_with(&source).is_empty());
        format_1::takes_every_command(&target, "v2.1.0");
        assert_eq!(target.paths_with(&source), [""; 0]);
    }
}
