//! Builds that worked only as their authors ran them. Shell scripts stand in for the tools.

use std::{fs, os::unix::fs::PermissionsExt};

use crate::{
    scratch::{Outcome, Scratch},
    static_recipe::ARCHIVE,
};

/// Freezes a tag with `files`, whose package has these `scripts`, and whose `node_modules` has these `programs`.
fn archive(scripts: serde_json::Value, programs: &[(&str, &str)], files: &[(&str, &str)]) -> (Scratch, String) {
    let game = Scratch::new();
    game.write("package.json", serde_json::json!({ "scripts": scripts }).to_string());
    for (name, body) in programs {
        let path = format!("node_modules/.bin/{name}");
        game.write(&path, format!("#!/bin/sh\n{body}"));
        fs::set_permissions(game.path(&path), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let outcome = Outcome::of(&mut game.release("v1.0.0", files).tool(&ARCHIVE));
    assert_eq!(outcome.code, Some(0), "{}", outcome.stderr);
    (game, outcome.stderr)
}

fn building(line: &str) -> serde_json::Value {
    serde_json::json!({ "build": line })
}

const PAGE: (&str, &str) = ("index.html", "<script src=play.js></script>");

#[test]
fn a_task_runner_is_given_its_build_task() {
    let gulpfile = ("Gulpfile.js", "gulp.task('build', ['js']); gulp.task('default', ['watch'])");
    let (game, _) = archive(serde_json::json!({}), &[("gulp", "echo $1 > play.js")], &[PAGE, gulpfile]);
    assert_eq!(game.read("archive/v1/play.js"), "build\n");
}

#[test]
fn a_guessed_build_runs_the_compiler_that_the_start_script_runs_first() {
    let programs = [("tsc", "echo compiled > a.js"), ("parcel", "cat a.js > play.js")];
    let scripts = serde_json::json!({ "start": "open . && tsc && parcel index.html" });
    let (game, _) = archive(scripts, &programs, &[PAGE]);
    assert_eq!(game.read("archive/v1/play.js"), "compiled\n");
}

#[test]
fn an_output_folder_that_the_author_made_by_hand_is_made() {
    for line in ["cp a.html dist/index.html", "cp a.html dist/index.html || true"] {
        let (game, said) = archive(building(line), &[], &[("a.html", "game"), (".gitignore", "dist/")]);
        assert!(game.read("archive/v1/index.html") == "game" && said.contains("Building again"), "{said}");
    }
}

#[test]
fn a_bundle_goes_where_the_page_loads_it_from() {
    let line = "mkdir dist && echo play > dist/bundle.js && echo more > dist/1.js";
    let (game, _) = archive(building(line), &[], &[("index.html", "<script src=/static/bundle.js></script>")]);
    assert_eq!(game.read("archive/v1/static/bundle.js"), "play\n");
    assert!(game.exists("archive/v1/static/1.js") && !game.exists("archive/v1/dist"));
}

#[test]
fn a_build_that_leaves_only_a_zip_is_frozen_from_it() {
    let line = "git archive -o entry.zip HEAD:parts";
    let (game, _) = archive(building(line), &[], &[("parts/index.html", "game")]);
    assert_eq!(game.read("archive/v1/index.html"), "game");
}

#[test]
fn art_that_a_build_names_in_its_source_folder_goes_with_it() {
    let page = ("page.html", "<script>load('src/art/ship.png'); load('unused')</script>");
    let files = [page, ("src/art/ship.png", "ship"), ("src/art/unused.png", "")];
    let (game, _) = archive(building("mkdir dist && cp page.html dist/index.html"), &[], &files);
    assert!(game.read("archive/v1/src/art/ship.png") == "ship" && !game.exists("archive/v1/src/art/unused.png"));
}

#[test]
fn a_page_that_is_no_text_gives_way_to_a_build_or_is_refused() {
    let (damaged, built) = (("index.html", "x\0\u{1}"), "<script>play()</script>");
    let (game, _) = archive(serde_json::json!({}), &[], &[damaged, ("dist/index.html", built)]);
    assert_eq!(game.read("archive/v1/index.html"), built);
    let other = Scratch::new();
    let alone = Outcome::of(&mut other.release("v1.0.0", &[damaged]).tool(&ARCHIVE));
    assert!(alone.code == Some(1) && alone.stderr.contains("no HTML"), "{alone:?}");
}
