//! The real npm, on packages that need no registry. `tests/recipes/` has Vite and the other clients.

use crate::{
    scratch::{Outcome, Scratch},
    static_recipe::ARCHIVE,
};

const PACKAGE: &str = r#"{ "scripts": { "build": "node build.js" }, "devDependencies": { "maker": "file:maker" } }"#;
const MAKER: &str =
    "const fs = require('fs'); fs.mkdirSync('web', { recursive: true }); fs.writeFileSync('web/index.html', '<p>made')";

fn project() -> Scratch {
    let game = Scratch::new();
    game.write("package.json", PACKAGE).write("build.js", "require('maker')").write(".npmrc", "offline=true");
    game.write("maker/package.json", r#"{ "name": "maker", "version": "1.0.0" }"#).write("maker/index.js", MAKER);
    game
}

#[test]
fn todays_packages_are_installed_only_when_needed_and_no_lockfile_is_left() {
    let game = project();
    let build = || Outcome::of(game.tool(&["build-site"]).env("NODE_ENV", "production")).stderr;
    let first = build();
    assert!(first.contains("`npm install`") && first.contains("no package-lock.json"), "{first}");
    assert!(game.read("public/index.html").contains("made") && !game.exists("package-lock.json"));
    assert!(!build().contains("`npm install`"));
    game.write("package.json", format!("{PACKAGE}\n"));
    assert!(build().contains("`npm install`"));
}

#[test]
fn a_stale_lockfile_shows_npms_own_reason_and_the_install_goes_on_by_date() {
    let (game, lockfile) = (project(), r#"{ "lockfileVersion": 3, "packages": {} }"#);
    let said = game.release("v1.0.0", &[("package-lock.json", lockfile)]).ok(&ARCHIVE).stderr;
    assert!(said.contains("Missing: maker@1.0.0 from lock file") && said.contains("--before=20"), "{said}");
    game.ok(&["build-site"]);
    assert!(game.read("public/v1/index.html").contains("made") && game.read("package-lock.json") == lockfile);
}

#[test]
fn a_failed_build_offers_the_committed_page_only_if_that_would_play() {
    let page = "<script src=game.js></script>";
    for (files, plays) in [
        ([("public/index.html", page), ("public/game.js", "play()")], true),
        ([("public/index.html", page), ("src/game.js", "")], false),
        ([("public/index.html", page), ("public/game.js", "import Phaser from 'phaser'")], false),
        ([("public/index.html", "<link href=%PUBLIC_URL%/a.css><script></script>"), ("public/a.css", "")], false),
    ] {
        let game = Scratch::new();
        game.write("package.json", r#"{ "scripts": { "build": "exit 1" } }"#).release("v1.0.0", &files);
        assert_eq!(
            game.fails(&ARCHIVE, &["npm run build"]).stderr.contains("--recipe static --dist public"),
            plays,
            "{files:?}"
        );
        if plays {
            game.ok(&["archive", "v1.0.0", "--recipe", "static", "--dist", "public"]);
        }
    }
}

#[test]
fn a_build_under_another_name_is_run_when_the_page_needs_it() {
    let game = Scratch::new();
    game.write("package.json", r#"{ "scripts": { "bundle": "echo built > bundle.js" } }"#);
    game.release("v1.0.0", &[("index.html", "<script src=bundle.js></script>")]).ok(&ARCHIVE);
    game.release("v2.0.0", &[("bundle.js", "committed")]).ok(&["archive", "v2.0.0"]);
    assert_eq!([game.read("archive/v1/bundle.js").trim(), &game.read("archive/v2/bundle.js")], ["built", "committed"]);
}

#[test]
fn a_broken_package_json_is_named() {
    for (package, cause) in [
        ("{ \"scripts\": {, }", "not valid JSON"),
        (r#"{ "packageManager": "pnpm@../x", "scripts": { "build": "x" } }"#, "in place of a version"),
    ] {
        Scratch::new().release("v1.0.0", &[("package.json", package)]).fails(&ARCHIVE, &["package.json", cause]);
    }
}

#[test]
fn a_page_that_loads_a_package_as_it_is_gets_it_installed() {
    let game = project();
    game.write("package.json", r#"{ "dependencies": { "maker": "file:maker" } }"#).write(".gitignore", "node_modules");
    game.write(".npmrc", "offline=true\ninstall-links=true");
    game.release("v1.0.0", &[("index.html", "<script src=node_modules/maker/index.js></script>")]).ok(&ARCHIVE);
    assert_eq!(game.read("archive/v1/node_modules/maker/index.js"), MAKER);
}

#[cfg(target_os = "linux")]
#[test]
fn an_import_in_another_letter_case_is_corrected_when_it_fails_a_tags_build() {
    let game = Scratch::new();
    game.write("package.json", r#"{ "scripts": { "build": "node build.js" } }"#).write("tools/maker.js", MAKER);
    let said = game.release("v1.0.0", &[("build.js", "require('./Tools/Maker')")]).ok(&ARCHIVE).stderr;
    assert!(said.contains("./Tools/Maker is ./tools/maker on disk"), "{said}");
    assert_eq!(game.read("archive/v1/index.html"), "<p>made");
    game.fails(&["build-site"], &["./Tools/Maker"]);
}
