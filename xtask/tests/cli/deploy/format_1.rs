//! A target that release 19f5f07 wrote, whose record does not name its versions.

use super::{live::*, targets::*, *};

const TAGGED_AT: &str = "2026-01-02T03:04:05Z";

fn release(game: &Scratch, tag: &str, script: &str) {
    game.write("index.html", page("/game.js")).write("game.js", script).git(&["add", "index.html", "game.js"]);
    let dates = ["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"].map(|name| (name, TAGGED_AT));
    assert!(game.program("git").args(["commit", "-qm", "Release"]).envs(dates).status().unwrap().success());
    game.git(&["tag", "-f", tag]);
}

/// The fixture's repository and archive, and its site in `../www` and on `gh-pages`.
fn deployed() -> Scratch {
    let game = Scratch::new();
    for tag in ["v1.1.0", "v2.0.0"] {
        release(&game, tag, &format!("// {tag}"));
    }
    for (path, bytes) in everything(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/deploy-format-1")) {
        game.write(&path.replace("www/", "../www/"), bytes);
    }
    game.git(&["init", "-q", "-b", "gh-pages", "../pages"]);
    for args in [&["--work-tree=../www", "add", "."][..], &["commit", "-qm", "Deploy"]] {
        game.git(&[&["-C", "../pages"], args].concat());
    }
    game.git(&["fetch", "-q", "../pages", "gh-pages:gh-pages"]);
    assert!(game.read("archive/versions.json").contains(&game.git(&["rev-parse", "HEAD"])));
    game.write(".gitignore", "public/\n").commit();
    game
}

#[test]
fn the_archive_that_it_came_from_deploys_before_and_after_migration() {
    for command in [&["verify"][..], &["alias", "v1", "classic"]] {
        let game = deployed();
        game.ok(command);
        deploy_to_both(&game, &[]);
        assert_holds_the_site(&game, "../www", &[]);
    }
}

#[test]
fn its_versions_may_be_removed_replaced_or_frozen_again() {
    let game = deployed();
    game.ok(&["remove", "v1"]);
    game.ok(&["archive", "v2.0.0", "--replace"]);
    deploy_to_both(&game, &[]);
    assert_holds_the_site(&game, "../www", &[]);

    let game = deployed();
    fs::remove_dir_all(game.path("archive")).unwrap();
    game.ok(&["archive", "--all"]);
    deploy_to_both(&game, &[]);
}

#[test]
fn a_checkout_that_lacks_its_versions_or_has_other_releases_is_refused() {
    let game = deployed();
    fs::remove_dir_all(game.path("archive")).unwrap();
    assert_refused(&game, &["/v1/ is live", "/v2/ is live", "--drop v1,v2"]);

    release(&game, "v1.0.0", "// older");
    game.git(&["tag", "-fam", "Another game's", "v2.0.0"]);
    for tag in ["v1.0.0", "v2.0.0"] {
        game.ok(&["archive", tag]);
    }
    assert_refused(&game, &["/v1/", "/v2/", "does not match"]);
    game.ok(&["remove", "v1"]);
    assert_refused(&game, &["/v1/"]);
    deploy_to_both(&game, &["--drop", "v1,v2"]);
    assert_holds_the_site(&game, "../www", &[]);
}

#[test]
fn another_archive_of_format_1_is_refused() {
    let game = deployed();
    fs::remove_dir_all(game.path("archive")).unwrap();
    for (path, bytes) in everything(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1/archive")) {
        game.write(&format!("archive/{path}"), bytes);
    }
    assert_refused(&game, &["/v1/ is live", "does not match"]);
}

#[test]
fn it_takes_a_preview_and_its_game_comes_back_at_a_rollback() {
    Target::both(deployed).iter().for_each(|target| takes_every_command(target, "v2.0.0"));
}

#[test]
fn one_of_its_versions_can_be_hidden() {
    let game = deployed();
    game.write("perennial.toml", "versions.v1.listed = false").ok(TO_FOLDER);
    assert_eq!(["v1", "v2"].map(|it| game.read(&format!("../www/{it}/index.html")).contains("noindex")), [true, false]);
}

/// For a target that an earlier release wrote. `newest` is the tag in its v2.
pub fn takes_every_command(target: &Target, newest: &str) {
    let (old, is_todays) =
        (target.site(), |path: &str| ["index.html", "game.js", "perennial-runtime.js"].contains(&path));
    let todays = target.site_where(is_todays);
    assert!(target.ok("status").stdout.contains("/v2/"));
    target.refuses("rollback", &["kept none", "--tag"]);
    target.game.write("game.js", "// a bad release").commit();
    target.ok("deploy --preview pr-1");
    assert_same(&target.site_where(|path| old.contains_key(path)), &old);

    target.ok("deploy");
    assert!(target.ok("status").stdout.contains("as an earlier release of Perennial deployed it"));
    target.ok("rollback");
    assert_same(&target.site_where(is_todays), &todays);
    assert!(target.has("v1/index.html") && target.has("preview/pr-1/game.js"));
    target.refuses("deploy", &["--force"]);
    target.ok(&format!("deploy --tag {newest} --drop pr-1"));
    assert!(target.text("game.js").contains(newest) && !target.has("preview/pr-1/game.js"));
}
