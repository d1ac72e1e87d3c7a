//! Taking a release back.

use serde_json::json;

use super::{targets::*, *};

fn without_catalog(target: &Target) -> Tree {
    target.site_where(|path| path != "versions/catalog.json")
}

#[test]
fn it_gives_the_site_as_it_was_and_goes_back_a_build_at_a_time() {
    for target in Target::both(game) {
        target.refuses("rollback", &["no site has been deployed"]);
        let mut sites = Vec::new();
        for step in 1..=5 {
            let own_rules = format!("/*\n  X-Step: {step}\n");
            target.game.write("_headers", own_rules).write("404.html", format!("<title>lost {step}</title>"));
            // The two files change places at each step, and a file and a folder share a name.
            let [a, b] = if step % 2 == 0 { ["left", "right"] } else { ["right", "left"] };
            let _ = (fs::remove_file(target.game.path("map")), fs::remove_dir_all(target.game.path("map")));
            target.game.write("a.txt", a).write("b.txt", b).write(["map", "map/1"][step % 2], step.to_string());
            target.game.commit();
            target.ok("deploy");
            sites.push(without_catalog(&target));
        }
        let (before, live) = (target.everything(), build_in(&target.text("index.html")));
        assert!(target.ok("rollback --dry-run").stdout.contains("update index.html"));
        assert_same(&target.everything(), &before);
        for expected in sites[1..4].iter().rev() {
            target.ok("rollback");
            assert_same(&without_catalog(&target), expected);
        }
        assert_eq!(target.json("versions/catalog.json")["takenBack"][0], json!(live));
        target.refuses("rollback", &["the oldest one that it kept is live", "--tag"]);
    }
}

#[test]
fn it_needs_no_archive_and_no_build_and_leaves_the_versions_and_previews() {
    for target in Target::both(game) {
        let header = "{% extends 'default/gallery.html' %}{% block header %}My own header{% endblock %}";
        target.game.write("perennial.toml", "templates = 'look'").write("look/gallery.html", header).commit();
        target.ok("deploy");
        let good = target.text("index.html");
        move_on(&target.game);
        target.ship("v2.0.0", &[("_redirects", "/old /new 301")]);
        target.ok("deploy --preview idea");
        let stays = |path: &str| ["v1/", "v2/", "preview/"].iter().any(|folder| path.starts_with(folder));
        let before = target.site_where(stays);

        target.game.git(&["switch", "-qd", "v1.0.0"]);
        target.game.write("perennial.toml", "build.command = 'false'");
        assert!(target.ok("rollback").stdout.contains("again, in place of v2.0.0 ("));
        assert_eq!([target.text("index.html"), target.text("js/one.js")], [good.clone(), "1".into()]);
        assert!(!target.has("two.js"));
        assert_same(&target.site_where(stays), &before);
        let (gallery, rules) = (target.text("versions/index.html"), target.text("_redirects"));
        assert!(gallery.contains("My own header") && gallery.contains("href=\"/v2/\""), "{gallery}");
        assert!(rules.contains("/v2/old /v2/new 301") && !rules.contains("\n/old"), "{rules}");
        assert_eq!(target.json("versions/catalog.json")["games"][0]["name"], "v1");
        assert!(target.text("versions/saves.js").contains(&build_in(&good)));
    }
}

#[test]
fn it_holds_against_that_build_until_it_is_overruled_and_lets_a_newer_one_through() {
    for target in Target::both(game) {
        target.ok("deploy");
        assert!(target.json("versions/catalog.json").get("takenBack").is_none());
        target.ship("v1.1.0", &[]);
        let bad = json!([build_in(&target.text("index.html"))]);
        target.ok("rollback");
        for line in ["deploy", "deploy --latest-tag", "deploy --tag v1.1.0", "deploy --dry-run", "deploy --replace"] {
            target.refuses(line, &["v1.1.0", "rollback took back", "--force"]);
        }
        assert!(target.ok("status").stdout.contains("A deploy would stop"));
        target.ship("v1.1.1", &[]);
        assert_eq!(target.json("versions/catalog.json")["takenBack"], bad);
        target.refuses("deploy --tag v1.1.0", &["--force"]);
        target.ok("deploy --tag v1.1.0 --force");
        assert_eq!(target.text("level.txt"), "v1.1.0");
        assert!(target.json("versions/catalog.json").get("takenBack").is_none());
    }
}

#[test]
fn a_release_is_known_again_though_each_build_of_it_differs() {
    let [target, _] = Target::both(Scratch::new);
    let build =
        "[build]\ndist = 'dist'\ncommand = 'mkdir -p dist; cp index.html level.txt dist; date +%N > dist/stamp'";
    target.game.write(".gitignore", "dist").write("perennial.toml", build).write("index.html", "<p>game");
    target.ship("v1.0.0", &[]);
    target.ship("v1.1.0", &[]);
    for _ in 0..2 {
        target.ok("deploy --latest-tag");
    }
    assert_eq!(target.text("versions/index.html").matches("<article").count(), 1);
    target.ok("rollback");
    assert_eq!(target.text("level.txt"), "v1.0.0");
    assert_eq!(target.json("versions/catalog.json")["takenBack"].as_array().unwrap().len(), 3);
    for line in ["deploy --latest-tag", "deploy"] {
        target.refuses(line, &["rollback took back"]);
    }
    target.game.write("level.txt", "mended, and not committed");
    target.ok("deploy");
}

#[test]
fn one_that_was_not_pushed_is_finished_and_not_repeated_and_another_clone_obeys_it() {
    let [_, target] = Target::both(game);
    let game = &target.game;
    game.git(&["init", "-q", "--bare", "-b", "main", "../origin.git"]);
    game.git(&["remote", "add", "origin", "../origin.git"]);
    for level in ["first", "second", "third"] {
        game.write("level.txt", level).commit().git(&["push", "-q", "origin", "main"]);
        target.ok("deploy --push");
    }
    target.ok("rollback");
    target.ok("rollback --push");
    assert_eq!(game.git(&["-C", "../origin.git", "show", "gh-pages:level.txt"]), "second");

    game.git(&["clone", "-q", "--depth=1", "--no-local", "../origin.git", "../ci"]);
    let in_clone =
        |line| game.tool(&target.args(line)).current_dir(game.path("../ci")).output().unwrap().status.success();
    assert_eq!(["deploy --push", "rollback --push"].map(in_clone), [false, true]);
    assert_eq!(game.git(&["-C", "../origin.git", "show", "gh-pages:level.txt"]), "first");
}

#[test]
fn kept_builds_cost_only_the_bytes_that_the_site_lacks() {
    for target in Target::both(game) {
        target.game.write("music.ogg", "the same ".repeat(1000));
        target.ship("v2.0.0", &[]);
        for level in ["first", "second", "third", "fourth", "fifth"] {
            target.game.write("level.txt", level).commit();
            target.ok("deploy");
        }
        let (all, site) = (target.everything(), target.site());
        let kept = Vec::from_iter(all.iter().filter(|(path, _)| path.starts_with(".perennial/kept/")).map(|it| it.1));
        assert!(kept.iter().all(|bytes| !site.values().any(|live| live == *bytes)));
        let mut levels = Vec::from_iter(kept.iter().filter(|it| it.len() < 10).map(|it| str::from_utf8(it).unwrap()));
        levels.sort();
        assert_eq!(levels, ["fourth", "second", "third"]);
        // Beside its level, each has a page and a runtime that name it.
        assert_eq!(kept.len(), 9);
        assert!(target.ok("deploy").stdout.starts_with("Nothing to send"));
        assert_same(&target.everything(), &all);
    }
}

#[test]
fn a_build_whose_files_were_lost_in_the_target_is_not_half_restored() {
    let [target, _] = Target::both(game);
    for level in ["first", "second"] {
        target.game.write("level.txt", level).commit();
        target.ok("deploy");
    }
    fs::remove_dir_all(target.game.path("../www/.perennial/kept")).unwrap();
    target.refuses("rollback", &["no longer has", "--tag"]);
    assert!(target.ok("deploy").stderr.contains("no way back"));
}

#[test]
fn files_that_a_host_needs_renamed_keep_their_rules() {
    let [target, _] = Target::both(game);
    target.game.write("perennial.toml", "deploy.host = 'cloudflare'\nbuild.include = ['node_modules/']");
    target.ship("v2.0.0", &[("node_modules/a.js", "good"), ("index.html", &page("node_modules/a.js"))]);
    let good = without_catalog(&target);
    assert!(good.contains_key("v2/~node_modules/a.js"));
    target.game.write("node_modules/a.js", "bad").commit();
    target.ok("deploy");
    target.ok("rollback");
    assert_same(&without_catalog(&target), &good);
}

#[test]
fn a_service_worker_that_only_the_bad_build_had_is_retired() {
    for line in ["rollback", "deploy --tag v1.0.0"] {
        let [target, _] = Target::both(game);
        target.ok("deploy");
        let page = "<script>navigator.serviceWorker.register('sw.js')</script>";
        target.game.write("index.html", page).write("sw.js", "onfetch = () => {};").commit();
        target.ok("deploy");
        target.ok(line);
        assert!(target.text("sw.js").contains("unregister"));
        target.game.git(&["reset", "-q", "--hard", "HEAD~"]);
        target.ship("v1.0.1", &[]);
        assert!(target.text("sw.js").contains("unregister"));
    }
}
