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
fn a_lockfile_that_does_not_fit_fails_with_a_way_round() {
    let game = project();
    game.write("package-lock.json", r#"{ "lockfileVersion": 3, "packages": {} }"#);
    game.release("v1.0.0", &[("dist/index.html", "<p>committed")]);
    game.fails(&ARCHIVE, &["`npm ci` failed", "pass --recipe static --dist dist"]);
    game.ok(&["archive", "v1.0.0", "--recipe", "static", "--dist", "dist"]);
    assert!(game.read("archive/v1/index.html").contains("committed"));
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
