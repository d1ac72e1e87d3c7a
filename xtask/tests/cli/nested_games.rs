//! A game that is in none of the usual folders.

use crate::{scratch::Scratch, static_recipe::ARCHIVE};

const BUILDS: &str = r#"{ "scripts": { "build": "mkdir -p dist && cp built.txt dist/index.html" } }"#;
const SOURCE: &str = "<script src=play.ts></script>";

fn with_package(game: &Scratch, folder: &str) {
    for (name, text) in [("package.json", BUILDS), ("index.html", SOURCE), ("play.ts", ""), ("built.txt", folder)] {
        game.write(&format!("{folder}/{name}"), text);
    }
}

#[test]
fn the_only_package_with_a_page_is_built_for_a_tag_and_for_today() {
    for folder in ["games/moth", "src"] {
        let game = Scratch::new();
        with_package(&game, folder);
        game.write("server/package.json", r#"{ "scripts": { "build": "exit 1" } }"#).write("tests/index.html", "");
        game.release("v1.0.0", &[("package.json", "{}")]).ok(&ARCHIVE);
        game.write(&format!("{folder}/built.txt"), "today").ok(&["build-site"]);
        assert_eq!(game.read("archive/v1/index.html"), folder);
        assert!(game.read("public/index.html").contains("today"));
        game.ok(&["verify", "--rebuild"]);
    }
}

#[test]
fn the_only_folder_whose_page_can_start_is_the_game() {
    for (page, entry) in [("build/web/index.html", "index.html"), ("jam/final/Moth.html", "Moth.html")] {
        let game = Scratch::new();
        game.write("Assets/WebGLTemplates/Own/index.html", "").write("shell/index.html", "<title>{{{ NAME }}}</title>");
        game.release("v1.0.0", &[(page, "<script>play()</script>")]).ok(&ARCHIVE);
        assert!(game.exists(&format!("archive/v1/{entry}")), "{page}");
    }
}

#[test]
fn several_games_are_listed_and_the_advice_works() {
    let game = Scratch::new();
    ["games/moth", "games/kite"].iter().for_each(|folder| with_package(&game, folder));
    let said = game.release("v1.0.0", &[]).fails(&ARCHIVE, &["games/kite, games/moth", "perennial init"]).stderr;
    assert!(!said.contains("--dist"), "{said}");
    for args in [&["init"][..], &ARCHIVE] {
        assert!(game.tool(args).current_dir(game.path("games/kite")).output().unwrap().status.success());
    }
    assert_eq!(game.read("games/kite/archive/v1/index.html"), "games/kite");
}

#[test]
fn unbuilt_source_is_named_and_not_advised() {
    let game = Scratch::new();
    game.release("v1.0.0", &[("jam/index.html", SOURCE), ("jam/play.ts", "")]);
    assert!(!game.fails(&ARCHIVE, &["jam/index.html loads play.ts"]).stderr.contains("--dist \"jam"));
}

#[test]
fn neither_an_untracked_page_nor_an_export_in_the_making_becomes_todays_game() {
    let game = Scratch::new();
    game.write("notes/index.html", "private").fails(&["build-site"], &["cannot tell"]);
    game.write("Builds/WebGL/index.html", "<p>released").ok(&["archive", "v1.0", "--from", "Builds/WebGL"]);
    game.write("Builds/WebGL/index.html", "<p>half done").ok(&["build-site"]);
    assert!(game.read("public/index.html").contains("released"));
}
