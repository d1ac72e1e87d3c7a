//! Working out `base`, and games that share a branch. Nothing here fetches or pushes, but to a local folder.

use super::*;
use crate::scratch::Outcome;

const KITE: &str = "https://github.com/example/kite.git";

/// A game whose page loads `script`, in a repository with the remote `url`.
fn kite(script: &str, url: Option<&str>) -> Scratch {
    let game = Scratch::new();
    game.write("index.html", page(script)).write("game.js", "").commit();
    url.inspect(|url| drop(game.git(&["remote", "add", "origin", url])));
    game
}

/// The base that the site in `folder` of the branch was made for.
fn live_base(game: &Scratch, folder: &str) -> String {
    let record = game.git(&["show", &format!("gh-pages:{folder}.perennial/deploy/record.json")]);
    let record: serde_json::Value = serde_json::from_str(&record).unwrap();
    let base = record["deployed"]["base"].as_str().unwrap().to_owned();
    assert!(game.git(&["show", &format!("gh-pages:{folder}404.html")]).contains(&format!("\"{base}versions/")));
    base
}

#[test]
fn the_base_comes_from_the_remote_and_the_build() {
    for (script, url, base) in [
        ("/kite/game.js", Some(KITE), "/kite/"),
        ("/Kite/game.js", Some(KITE), "/Kite/"),
        ("/game.js", Some("git@github.com:example/kite"), "/kite/"),
        ("game.js", Some(KITE), "/kite/"),
        ("/game.js", Some("git@github.com:Example/example.github.io.git"), "/"),
        ("/kite/game.js", None, "/kite/"),
        ("/game.js", None, "/"),
    ] {
        let game = kite(script, url);
        game.ok(TO_BRANCH);
        assert_eq!(live_base(&game, ""), base, "{script} {url:?}");
        let loaded = if script.starts_with('/') { format!("\"{base}game.js") } else { "\"game.js".into() };
        assert!(game.git(&["show", "gh-pages:index.html"]).contains(&loaded), "{script} {url:?}");
        assert!(game.ok(TO_BRANCH).stdout.contains("Nothing to send"));
    }
}

#[test]
fn a_domain_or_a_setting_overrules_the_remote() {
    for file in [("CNAME", "kite.example.com"), ("perennial.toml", "base = '/'")] {
        let game = kite("/kite/game.js", Some(KITE));
        game.write(file.0, file.1).commit().ok(TO_BRANCH);
        assert_eq!(live_base(&game, ""), "/", "{file:?}");
    }
    let game = kite("game.js", Some(KITE));
    game.ok(TO_BRANCH);
    game.git(&["checkout", "-q", "gh-pages"]);
    game.write("CNAME", "kite.example.com\r\n").commit().git(&["checkout", "-q", "main"]);
    game.ok(TO_BRANCH);
    assert_eq!(live_base(&game, ""), "/");
}

#[test]
fn signs_that_disagree_stop_the_deploy() {
    let game = kite("/old-name/game.js", Some(KITE));
    game.fails(TO_BRANCH, &["/old-name/", "base = \"/kite/\""]);
    assert_eq!(game.git(&["branch", "--list", "gh-pages"]), "");

    let game = kite("game.js", None);
    game.ok(TO_BRANCH);
    game.git(&["remote", "add", "origin", KITE]);
    game.fails(TO_BRANCH, &["the live site was made for /"]);

    let game = kite("game.js", Some(KITE));
    game.write("perennial.toml", "[build]\nexclude = ['CNAME']").write("CNAME", "kite.example.com").commit();
    game.fails(TO_BRANCH, &["CNAME", "base = "]);
}

#[test]
fn a_folder_is_the_root_unless_it_looks_like_the_path_that_the_game_is_built_for() {
    let game = kite("/kite/game.js", None);
    game.fails(&["deploy", "--to", "../www/kite/"], &["base = \"/kite/\""]);
    game.ok(TO_FOLDER);
    assert!(game.read("../www/index.html").contains("\"/game.js"));
    game.git(&["remote", "add", "origin", KITE]);
    game.fails(&["deploy", "--to", "docs"], &["base = \"/kite/\""]);
    game.write("perennial.toml", "[deploy]\nhost = 'netlify'").ok(TO_FOLDER);
}

#[test]
fn init_fills_the_base_in() {
    for (script, url, file, base) in [
        ("game.js", Some(KITE), "a.txt", Some("/kite/")),
        ("/glider/game.js", None, "a.txt", Some("/glider/")),
        ("game.js", Some(KITE), "CNAME", None),
        ("game.js", Some(KITE), "netlify.toml", None),
        ("game.js", None, "a.txt", None),
    ] {
        let game = kite(script, url);
        let said = game.write(file, "kite.example.com").ok(&["init"]).stdout;
        let settings = perennial::settings::Settings::parse(&game.read("perennial.toml")).unwrap();
        assert_eq!(settings.has_base.then_some(settings.base.as_str()), base, "{url:?} {file}");
        assert!(base.is_none_or(|base| said.contains(base)), "{said}");
    }
}

fn arcade(url: &str, settings: impl Fn(&str) -> String) -> Scratch {
    let arcade = Scratch::new();
    for name in ["snake", "pong"] {
        arcade.write(&format!("games/{name}/perennial.toml"), settings(name));
        arcade.release(&format!("{name}-v1.0.0"), &[(&format!("games/{name}/index.html"), name)]);
    }
    arcade.git(&["remote", "add", "origin", url]);
    arcade
}

fn run_in(arcade: &Scratch, name: &str, args: &[&str]) -> Outcome {
    Outcome::of(arcade.tool(args).current_dir(arcade.path("games").join(name)))
}

#[test]
fn two_games_deploy_to_folders_of_one_branch() {
    let github = "git@github.com:example/arcade.git";
    for (url, settings, top) in [
        (github, "", "/arcade/"),
        (github, "base = '/arcade/NAME/'", "/arcade/"),
        ("git@github.com:example/example.github.io", "base = '/NAME/'", "/"),
        ("../origin.git", "base = '/arcade/NAME/'", "/arcade/"),
        ("../origin.git", "base = '/a/b/NAME/'\n[deploy]\nfolder = 'NAME'", "/a/b/"),
    ] {
        let arcade = arcade(url, |name| settings.replace("NAME", name));
        for (name, args) in
            ["snake", "pong"].into_iter().flat_map(|it| [(it, &["archive", "--all"][..]), (it, TO_BRANCH)])
        {
            let outcome = run_in(&arcade, name, args);
            assert_eq!(outcome.code, Some(0), "{settings}: {}", outcome.stderr);
        }
        let pong = arcade.git(&["rev-parse", "gh-pages:pong"]);
        arcade.write("games/snake/index.html", "snake two");
        assert_eq!(run_in(&arcade, "snake", TO_BRANCH).code, Some(0));

        assert_eq!(arcade.git(&["ls-tree", "--name-only", "gh-pages"]), ".nojekyll\npong\nsnake", "{settings}");
        assert_eq!(arcade.git(&["rev-parse", "gh-pages:pong"]), pong);
        assert!(arcade.git(&["show", "gh-pages:snake/index.html"]).contains("snake two"));
        assert!(arcade.git(&["show", "gh-pages:pong/v1/index.html"]).contains("pong"));
        assert_eq!(live_base(&arcade, "pong/"), format!("{top}pong/"));
    }
}

#[test]
fn one_game_never_takes_the_others_place() {
    let arcade = arcade("git@github.com:example/arcade.git", |_| "base = '/arcade/'".into());
    assert_eq!(run_in(&arcade, "snake", TO_BRANCH).code, Some(0));
    assert!(run_in(&arcade, "pong", TO_BRANCH).stderr.contains("holds the game in games/snake"));
    arcade.write("games/pong/perennial.toml", "base = '/arcade/pong/'");
    assert_eq!([run_in(&arcade, "pong", TO_BRANCH).code, run_in(&arcade, "snake", TO_BRANCH).code], [Some(0); 2]);
    assert_eq!([live_base(&arcade, ""), live_base(&arcade, "pong/")], ["/arcade/", "/arcade/pong/"]);
}

#[test]
fn the_other_games_unpushed_deploy_is_not_dropped() {
    let arcade = arcade("../origin.git", |name| format!("base = '/arcade/{name}/'"));
    arcade.git(&["init", "-q", "--bare", "../origin.git"]);
    let push = with(TO_BRANCH, "--push");
    assert_eq!([run_in(&arcade, "snake", &push).code, run_in(&arcade, "pong", TO_BRANCH).code], [Some(0); 2]);
    let theirs = arcade.git(&["commit-tree", "-m", "By hand", "-p", "origin/gh-pages", "origin/gh-pages^{tree}"]);
    arcade.git(&["push", "-q", "origin", &format!("{theirs}:refs/heads/gh-pages")]);
    assert!(run_in(&arcade, "snake", &push).stderr.contains("each have commits"));
    assert_eq!(run_in(&arcade, "pong", &push).code, Some(0));
}
