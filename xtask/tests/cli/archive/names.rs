use super::*;

#[test]
fn a_tag_is_frozen_from_its_own_files_and_recorded() {
    let game = game();
    let message = "First <release>\n\nWith stars.\n-----BEGIN SSH SIGNATURE-----\nU1NI\n-----END SSH SIGNATURE-----";
    let mut tag = game.program("git");
    tag.args(["tag", "-fam", message, "v1.0.0", "v1.0.0"]).env("GIT_COMMITTER_DATE", "2020-02-03T04:05:06+05:30");
    assert!(tag.output().unwrap().status.success());

    assert!(game.ok(&["archive", "v1.0.0"]).stdout.contains("at /v1/"));
    assert_eq!(game.read("archive/v1/game.js"), "// v1.0.0");
    let version = &list(&game)[0];
    assert_eq!(version["commit"], game.git(&["rev-parse", "v1.0.0^{commit}"]));
    assert_eq!(version["tree"], game.git(&["rev-parse", "v1.0.0^{tree}"]));
    assert_eq!(version["date"], "2020-02-03T04:05:06+05:30");
    assert_eq!(version["notes"], "First <release>\n\nWith stars.");
    assert_eq!(version["recipe"]["recipe"], "static");
    assert_tidy(&game);
}

#[test]
fn the_same_commit_again_changes_nothing() {
    let game = frozen_game();
    let before = snapshot(&game.root);
    assert!(game.ok(&["archive", "v1.0.0"]).stdout.contains("already frozen"));
    assert!(game.ok(&["archive", "v1.0.0", "--title", "New"]).stderr.contains("--replace"));
    assert!(snapshot(&game.root) == before);
}

#[test]
fn a_taken_name_needs_replace_which_keeps_aliases_and_a_chosen_title() {
    let game = game();
    game.ok(&["archive", "v1.0.0", "--title", "Dawn"]);
    game.ok(&["alias", "v1", "classic"]);
    game.write("archive/_pictures/v1.jpg", "old");
    refused(&game, &["archive", "v1.1.0"], &["/v1/ already holds v1.0.0", "--replace", "--as v1.1"]);
    refused(&game, &["archive", "v2.0.0", "--as", "classic", "--replace"], &["alias of v1"]);

    game.ok(&["archive", "v1.1.0", "--replace"]);
    assert_eq!(game.read("archive/v1/game.js"), "// v1.1.0");
    assert_eq!(list(&game)[0]["aliases"][0], "classic");
    assert_eq!(listed(&game, "title"), ["Dawn"]);
    assert!(!game.exists("archive/_pictures/v1.jpg"));
}

#[test]
fn a_tag_frozen_under_another_name_is_known_by_it() {
    let game = frozen_game();
    game.ok(&["archive", "v1.1.0", "--as", "v1.1"]);
    assert!(game.ok(&["archive", "v1.1.0"]).stdout.contains("already frozen at /v1.1/"));
}

#[test]
fn a_commit_or_a_tag_without_a_version_needs_a_name() {
    let game = game();
    game.git(&["tag", "launch"]);
    game.git(&["branch", "release/3.0"]);
    for typed in ["launch", "HEAD~1", "release/3.0"] {
        refused(&game, &["archive", typed], &["--as"]);
    }
    refused(&game, &["archive", "launch", "--as", "../out"], &["cannot name"]);
    game.ok(&["archive", "HEAD~1", "--as", "Demo"]);
    assert_eq!(game.read("archive/demo/game.js"), "// v1.1.0");
    assert_eq!(listed(&game, "tag"), [game.git(&["rev-parse", "--short=7", "HEAD~1"])]);
}

#[test]
fn a_tag_is_only_text() {
    let game = game();
    for (tag, name) in [("--force-v3.0", "v3"), ("$(touch${IFS}made);<b>'\"&|-v4.0", "v4")] {
        game.git(&["update-ref", &format!("refs/tags/{tag}"), "HEAD"]);
        game.ok(&["archive", "--", tag]);
        assert_eq!((&*listed(&game, "tag")[0], &*listed(&game, "name")[0]), (tag, name));
    }
    assert!(!game.exists("made"));
}

#[test]
fn an_unknown_tag_is_answered_with_near_ones() {
    let game = game();
    refused(&game, &["archive", "1.1"], &["did you mean v1.1.0?"]);
    refused(&game, &["archive", "v2.0.1"], &["did you mean v2.0.0"]);
    refused(&clone(&game, &["--depth=1"]), &["archive", "v1.0.0"], &["shallow", "--unshallow"]);
    refused(&Scratch::new(), &["archive", "v1.0.0"], &["no tags"]);
    refused(&Scratch::without_repository(), &["archive", "v1.0.0"], &["not in a git repository", "--from"]);
    game.git(&["tag", "v9.0.0", "HEAD:game.js"]);
    refused(&game, &["archive", "v9.0.0"], &["does not lead to a commit"]);
}

#[test]
fn all_takes_the_newest_stable_tag_of_each_major_that_is_not_frozen() {
    let game = frozen_game();
    for tag in ["v0.1.0", "v0.1.1", "v0.2.0", "v2.9.0", "v2.10.0", "v2.11.0-rc.1", "v3.0.0-beta", "10.0", "launch"] {
        game.git(&["tag", tag]);
    }
    game.ok(&["archive", "--all"]);
    assert_eq!(listed(&game, "tag"), ["10.0", "v2.10.0", "v1.0.0", "v0.2.0", "v0.1.1"]);
    assert!(game.ok(&["archive", "--all"]).stdout.contains("already frozen"));
    refused(&Scratch::new(), &["archive", "--all"], &["no tag"]);
}

#[test]
fn all_goes_on_past_a_tag_that_fails() {
    let game = game();
    game.write("perennial.toml", "[versions.v1]\ncommand = 'exit 3'");
    game.fails(&["archive", "--all"], &["cannot freeze v1.1.0"]);
    assert_eq!(listed(&game, "name"), ["v2"]);
}

#[test]
fn flags_that_contradict_each_other_are_wrong_usage() {
    let game = Scratch::new();
    for flags in [&[][..], &["v1", "--all"], &["--all", "--as", "x"], &["v1", "--from", "x", "--command", "y"]] {
        assert_eq!(game.run(&[&["archive"], flags].concat()).code, Some(2), "{flags:?}");
    }
}

#[test]
fn the_current_version_is_the_newest_tag_behind_head() {
    let game = game();
    let current = || {
        let project = perennial::project::Project::find(&game.root).unwrap();
        perennial::git::current_version(&project).map(String::from)
    };
    assert_eq!(current().as_deref(), Some("v2"));
    game.git(&["checkout", "-q", "v1.1.0"]);
    assert_eq!(current().as_deref(), Some("v1"));
    game.git(&["tag", "-d", "v1.0.0", "v1.1.0"]);
    assert_eq!(current(), None);
    game.write("perennial.toml", "current = 'v7'");
    assert_eq!(current().as_deref(), Some("v7"));
}
