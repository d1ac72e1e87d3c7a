//! `deploy --tag`, and `status`.

use super::{targets::*, *};

fn release_in(script: &str) -> String {
    script.split_once(r#""release":{"#).unwrap().1.split_once('}').unwrap().0.into()
}

#[test]
fn a_release_comes_from_the_archive_with_no_build_and_is_the_same_as_its_frozen_copy() {
    for target in Target::both(game) {
        target.ship("v2.0.0", &[]);
        target.game.git(&["tag", "-d", "v1.0.0"]);
        target.game.write("perennial.toml", "build.command = 'false'");
        target.ok("deploy --tag v1.0.0");
        assert_eq!(["level.txt", "v2/level.txt"].map(|path| target.text(path)), ["one", "v2.0.0"]);
        let release = release_in(&target.text("index.html"));
        assert_eq!(release, release_in(&target.text("v1/perennial-runtime.js")));
        assert!(release.ends_with(r#""number":[1],"tagged":true,"tag":"v1.0.0""#), "{release}");
        target.ok("rollback");
        assert_eq!(target.text("level.txt"), "v2.0.0");
    }
}

#[test]
fn committing_the_archive_leaves_todays_game_its_tag() {
    let [target, _] = Target::both(game);
    target.ship("v1.1.0", &[]);
    for (file, is_tagged) in [("archive/notes.txt", true), ("level.txt", false)] {
        target.game.write(file, "edited");
        target.game.git(&["add", "-A"]);
        target.game.git(&["commit", "-m", file]);
        target.ok("deploy");
        assert_eq!(release_in(&target.text("index.html")).contains(r#""tag":"v1.1.0""#), is_tagged, "{file}");
    }
}

#[test]
fn a_release_that_is_not_in_the_archive_is_built_and_its_address_leads_to_it() {
    let [target, _] = Target::both(game);
    target.ship("v1.1.0", &[]);
    target.ok("deploy --tag v1.0.0");
    assert_eq!(["level.txt", "v1/level.txt"].map(|path| target.text(path)), ["one", "v1.1.0"]);
    assert!(release_in(&target.text("index.html")).ends_with(r#""number":[1],"tagged":true,"tag":"v1.0.0""#));
    assert!(target.text("v1.0.0/index.html").replace("&#x2f;", "/").contains("href=\"../\""));
    target.ok("deploy --latest-tag");
    assert_eq!(release_in(&target.text("index.html")), release_in(&target.text("v1/perennial-runtime.js")));

    target.refuses("deploy --tag v1.0.1", &["v1.0.1"]);
    target.refuses("deploy --tag main", &["not a tag"]);
    assert_eq!(target.game.run(&target.args("deploy --tag v1.0.0 --latest-tag")).code, Some(2));
}

#[test]
fn status_tells_what_is_live_and_what_a_deploy_would_change_and_changes_nothing() {
    for target in Target::both(game) {
        assert!(target.ok("status").stdout.starts_with("No site has been deployed"));
        assert!(target.everything().is_empty());
        for tag in ["v2.0.0", "v2.1.0", "v2.2.0"] {
            target.game.release(tag, &[("level.txt", tag)]);
            target.ok("deploy");
        }
        target.ok("rollback");
        target.game.write("level.txt", "an idea");
        target.ok("deploy --preview pr-12");
        let before = target.everything();
        let said = target.ok("status").stdout;
        let mut rest = said.as_str();
        for words in [
            "Live at",
            "/     v2.1.0 (",
            "/v1/  v1.0.0 (",
            "/preview/pr-12/  the working tree after v2.2.0",
            "Earlier builds",
            "  v2.0.0 (",
            "Taken back:\n  v2.2.0 (",
            "Would send",
            "update level.txt",
        ] {
            rest = rest.split_once(words).unwrap_or_else(|| panic!("no {words:?} in its place:\n{said}")).1;
        }
        assert_same(&target.everything(), &before);
    }
}
