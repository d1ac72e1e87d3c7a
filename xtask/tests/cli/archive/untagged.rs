//! Histories with no tags: `--every year`, `--every month` and `--branch`.

use super::*;

fn commit_on(game: &Scratch, time: &str, code: &str) {
    game.write(PAGE.0, PAGE.1).write("game.js", code).git(&["add", "-A"]);
    let mut commit = game.program("git");
    commit.args(["commit", "-qm", "Deploy", "--allow-empty"]).env("GIT_COMMITTER_DATE", time);
    assert!(commit.status().unwrap().success());
}

/// A game whose `gh-pages` has a commit at noon of each day, with that code.
fn deployed(days: &[(&str, &str)]) -> Scratch {
    let game = Scratch::new();
    commit_on(&game, "2024-01-01T12:00:00Z", "today");
    game.git(&["checkout", "-q", "--orphan", "gh-pages"]);
    days.iter().for_each(|(day, code)| commit_on(&game, &format!("{day}T12:00:00Z"), code));
    game.git(&["checkout", "-q", "main"]);
    game
}

const DAYS: [(&str, &str); 4] = [("2016-03-01", "a"), ("2016-03-20", "b"), ("2016-11-20", "c"), ("2018-06-05", "d")];
const YEARS: [&str; 6] = ["archive", "--all", "--every", "year", "--branch", "gh-pages"];

#[test]
fn the_last_commit_of_each_period_is_frozen_from_a_branch_that_only_the_remote_has() {
    let game = clone(&deployed(&DAYS), &[]);
    let months = ["archive", "--all", "--every", "month", "--branch", "gh-pages"];
    let planned = game.ok(&[&months[..], &["--since", "2016-04", "--dry-run"]].concat()).stdout;
    assert_eq!(
        planned.lines().map(|line| line.split(" at ").nth(1).unwrap()).collect::<String>(),
        "/v2016.11//v2018.6/"
    );
    game.ok(&months);
    assert_eq!(listed(&game, "name"), ["v2018.6", "v2016.11", "v2016.3"]);
    assert_eq!(listed(&game, "title"), ["June 2018", "November 2016", "March 2016"]);
    assert_eq!(game.read("archive/v2016.3/game.js"), "b");
    assert!(game.ok(&YEARS).stdout.contains("already frozen"));
    game.fails(&["archive", "--all", "--branch", "gh-page"], &["did you mean gh-pages"]);
    game.fails(&["archive", "--all", "--branch", "gh-pages", "--since", "2030"], &["no commit since 2030"]);
}

#[test]
fn a_period_is_the_authors_own_and_a_merged_branch_is_not_its_history() {
    let game = Scratch::new();
    commit_on(&game, "2016-12-31T23:30:00-08:00", "new year's eve");
    game.git(&["checkout", "-qb", "draft"]);
    commit_on(&game, "2017-05-01T12:00:00Z", "draft");
    game.git(&["checkout", "-q", "main"]);
    game.git(&["merge", "-q", "--no-ff", "--no-commit", "draft"]);
    commit_on(&game, "2019-01-01T12:00:00Z", "merged");
    game.ok(&["archive", "--all", "--every", "year"]);
    assert_eq!(listed(&game, "name"), ["v2019", "v2016"]);
}

#[test]
fn equal_builds_are_frozen_once_and_a_removed_one_stays_away() {
    let game = deployed(&[("2016-03-01", "a"), ("2017-03-01", "a")]);
    game.git(&["checkout", "-q", "gh-pages"]);
    commit_on(game.write("Makefile", "all:"), "2018-03-01T12:00:00Z", "a");
    commit_on(&game, "2019-03-01T12:00:00Z", "b");
    game.git(&["checkout", "-q", "main"]);
    assert!(game.ok(&YEARS).stdout.contains("v2018: its build equals that of v2016"));
    assert_eq!(listed(&game, "name"), ["v2019", "v2016"]);
    game.ok(&["remove", "v2016"]);
    game.ok(&YEARS);
    assert_eq!(listed(&game, "name"), ["v2019"]);
    assert_tidy(&game);
}

#[test]
fn a_period_moves_forward_only_with_replace() {
    let game = Scratch::new();
    let years = ["archive", "--all", "--every", "year"];
    commit_on(&game, "2016-03-01T12:00:00Z", "spring");
    game.ok(&years);
    commit_on(&game, "2016-10-01T12:00:00Z", "autumn");
    assert!(game.ok(&years).stderr.contains("--replace moves it forward"));
    game.ok(&[&years[..], &["--replace"]].concat());
    assert_eq!([game.read("archive/v2016/game.js"), listed(&game, "title").concat()], ["autumn", "2016"]);
}

#[test]
fn a_deploy_is_taken_as_it_was_served_and_perennials_own_are_passed_over() {
    let game = deployed(&DAYS[..1]);
    game.git(&["checkout", "-q", "gh-pages"]);
    commit_on(game.write("package.json", r#"{ "scripts": { "build": "exit 1" } }"#), "2016-04-01T12:00:00Z", "served");
    commit_on(game.write(".perennial/deploy/record.json", "{}"), "2016-05-01T12:00:00Z", "ours");
    game.git(&["checkout", "-q", "main"]);
    game.write("perennial.toml", "build = { command = 'exit 1', dist = 'web' }").ok(&YEARS);
    assert_eq!(game.read("archive/v2016/game.js"), "served");
    game.ok(&["verify", "--rebuild"]);
}

#[test]
fn init_and_a_plain_all_offer_the_branch_of_deploys() {
    let game = deployed(&DAYS);
    game.fails(&["archive", "--all"], &["--every year --branch gh-pages"]);
    let said = game.ok(&["init"]).stdout;
    assert!(said.contains("at /v2016/") && said.contains("archive --all --every year --branch gh-pages"), "{said}");
    assert!(deployed(&DAYS[..3]).ok(&["init"]).stdout.contains("--every month --branch gh-pages"));
}
