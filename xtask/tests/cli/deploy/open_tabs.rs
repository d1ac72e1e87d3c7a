//! What a target keeps of earlier builds, and what it must not keep.

use super::{targets::*, *};

const DAY_SECONDS: i64 = 24 * 60 * 60;

/// Deploys a game whose only chunk is `name`.
fn deploy_chunk(target: &Target, name: &str) {
    target.game.git(&["rm", "-rq", "--ignore-unmatch", "cave-*"]);
    target.game.write(name, format!("// {name}")).write("index.html", page(name)).commit();
    target.ok("deploy");
}

fn let_days_pass(target: &Target, days: i64) {
    let mut record = target.json(RECORD);
    for file in record["history"]["lingering"].as_object_mut().unwrap().values_mut() {
        file["since"] = (file["since"].as_i64().unwrap() - days * DAY_SECONDS).into();
    }
    target.game.write(&format!("../www/{RECORD}"), record.to_string());
}

fn chunks(target: &Target) -> Vec<String> {
    target.site_where(|path| path.starts_with("cave-")).into_keys().collect()
}

#[test]
fn files_with_a_hash_in_their_name_stay_for_seven_days_from_when_they_were_last_live() {
    let [target, _] = Target::both(game);
    let names = ["cave-1a1a1a1a.js", "cave-2b2b2b2b.js", "cave-3c3c3c3c.js"];
    deploy_chunk(&target, "cave-plain.js");
    deploy_chunk(&target, names[0]);
    deploy_chunk(&target, names[1]);
    let_days_pass(&target, 6);
    deploy_chunk(&target, names[2]);
    assert_eq!(chunks(&target), names);
    let_days_pass(&target, 2);
    target.ok("deploy");
    assert_eq!(chunks(&target), names[1..]);
    target.ok("rollback");
    target.ok("rollback");
    assert_eq!(chunks(&target), names);
}

#[test]
fn they_stay_in_a_version_that_is_replaced_and_go_with_one_that_is_removed() {
    for target in Target::both(game) {
        target.ship("v2.0.0", &[("cave-1a1a1a1a.js", "old"), ("plain.js", "old")]);
        target.game.git(&["rm", "-q", "cave-1a1a1a1a.js", "plain.js"]);
        target.ship("v2.1.0", &[]);
        target.ok("rollback");
        target.ok("deploy --force");
        let held = ["cave-1a1a1a1a.js", "v2/cave-1a1a1a1a.js", "plain.js", "v2/plain.js"].map(|path| target.has(path));
        assert_eq!(held, [true, true, false, false]);
        target.game.ok(&["remove", "v2"]);
        target.ok("deploy");
        assert!(!target.has("v2/cave-1a1a1a1a.js"));
    }
}

#[test]
fn a_fallback_page_does_not_answer_in_their_place() {
    let [target, _] = Target::both(game);
    target.game.write("_redirects", "/* /index.html 200");
    deploy_chunk(&target, "cave-1a1a1a1a.js");
    deploy_chunk(&target, "cave-2b2b2b2b.js");
    assert!(target.text("_redirects").contains("/cave-1a1a1a1a.js /cave-1a1a1a1a.js 200"));
}

#[test]
fn the_oldest_give_way_where_the_host_has_no_room() {
    let [target, _] = Target::both(game);
    // A rule for `/*` becomes one for each entry at the top, and Cloudflare reads 100.
    target.game.write("perennial.toml", "deploy.host = 'cloudflare'").write("_headers", "/*\n  X-Game: yes\n");
    let mut said = String::new();
    for build in ["1a1a1a", "2b2b2b", "3c3c3c"] {
        target.game.git(&["rm", "-rq", "--ignore-unmatch", "cave-*"]);
        (10..50).for_each(|number| _ = target.game.write(&format!("cave-{build}{number}.js"), build));
        target.game.commit();
        said = target.ok("deploy").stderr;
        let_days_pass(&target, 1);
    }
    assert!(said.contains("Cloudflare Pages has no room for the files that were kept"), "{said}");
    let held = ["cave-1a1a1a10.js", "cave-2b2b2b10.js", "cave-3c3c3c10.js"].map(|path| target.has(path));
    assert_eq!(held, [false, true, true]);
    target.ok("rollback");
    assert!(target.text("index.html").contains("js/one.js") && target.has("cave-2b2b2b49.js"));
}

#[test]
fn what_is_excluded_or_secret_goes_at_once_from_every_build_and_no_rollback_brings_it_back() {
    for target in Target::both(game) {
        let private = [
            ("plans.txt", "hush 1"),
            ("spoilers-1a1a1a1a.json", "hush 2"),
            (".env", "KEY=hush 3"),
            ("keys-1a1a1a1a.json", r#"{"client_secret": "hush4-abcdefgh"}"#),
        ];
        target.game.write("perennial.toml", "build.include = ['.env', 'keys-1a1a1a1a.json']");
        private.iter().for_each(|(path, text)| _ = target.game.write(path, text));
        target.game.commit();
        target.ok("deploy");
        target.ok("deploy --preview pr-1");
        private.iter().for_each(|(path, _)| fs::remove_file(target.game.path(path)).unwrap());
        target.game.commit();
        target.ok("deploy");
        assert_eq!(target.paths_with("hush").len(), 8);

        target.game.write("perennial.toml", "build.exclude = ['plans.txt', 'spoilers-*']");
        target.ok("deploy");
        assert_eq!(target.paths_with("hush"), [""; 0]);
        target.game.write("perennial.toml", "");
        target.ok("rollback");
        assert_eq!(target.paths_with("hush"), [""; 0]);
        assert!(target.has("js/one.js") && target.has("preview/pr-1/index.html"));
    }
}

#[test]
fn a_rollback_leaves_out_what_its_own_checkout_excludes() {
    let [target, _] = Target::both(game);
    target.game.write("plans.txt", "hush").commit();
    target.ok("deploy");
    target.game.write("level.txt", "two").commit();
    target.ok("deploy");
    target.game.write("perennial.toml", "build.exclude = ['plans.txt']");
    target.ok("rollback");
    assert_eq!((target.text("level.txt"), target.paths_with("hush")), ("one".into(), vec![]));
}
