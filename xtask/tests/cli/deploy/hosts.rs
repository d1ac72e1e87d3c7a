//! The hosts' files as text. `tests/deploy` gives them to nginx and to the hosts' own parsers.

use serde_json::{Value, json};

use super::*;

/// The rules of a file in the built site, without its comment.
fn rules(game: &Scratch, name: &str) -> Vec<String> {
    game.read(&format!("public/{name}")).lines().skip(1).map(Into::into).collect()
}

fn with_own_files(settings: &str, files: &[(&str, &str)]) -> Scratch {
    let game = Scratch::new();
    game.write(".gitignore", "public/\n").write("perennial.toml", settings).write("index.html", page("js/one.js"));
    game.write("js/one.js", "1").release("v1.0.0", files).ok(&["archive", "v1.0.0"]);
    game.ok(&["build-site"]);
    game
}

#[test]
fn each_games_own_headers_reach_that_game_alone() {
    let own = "\u{feff}# Mine\r\n/*\r\n  X-Frame-Options: DENY\r\n\r\n/js/*\r\n  cache-control: max-age=60\r\n";
    let game = with_own_files("base = '/g/'", &[("_headers", own), ("js/a.3f9c2ab1.js", "")]);
    let deny = "  X-Frame-Options: DENY";
    assert_eq!(
        rules(&game, "_headers"),
        [
            ["/g/", deny, "/g/404", deny, "/g/404.html", deny, "/g/index.html", deny].as_slice(),
            &[
                "/g/perennial-runtime.js",
                deny,
                "/g/perennial-worker.js",
                deny,
                "/g/js/*",
                deny,
                "  cache-control: max-age=60",
                "/g/v1/*",
                deny
            ],
        ]
        .concat()
    );
    assert!(game.exists("public/.nojekyll"));
}

#[test]
fn a_games_own_redirects_move_with_it_and_its_catch_all_becomes_its_fallback() {
    let own = "/old  /js/one.js  301 # moved\n/chat https://example.com/\n/*\t/index.html\t200\n";
    let game = with_own_files("", &[("_redirects", own)]);
    let rules = rules(&game, "_redirects");
    for rule in ["/old /js/one.js 301", "/v1/old /v1/js/one.js 301", "/v1/chat https://example.com/", "/v1/* /v1/ 200"]
    {
        assert!(rules.iter().any(|it| it == rule), "{rule} in {rules:#?}");
    }
    assert_eq!(rules.last().unwrap(), "/* / 200");
}

#[test]
fn a_games_own_vercel_json_keeps_its_settings_and_loses_its_build() {
    let headers = json!([{"key": "X-Frame-Options", "value": "DENY"}]);
    let own = json!({"cleanUrls": true, "buildCommand": "make", "headers": [{"source": "/:all*", "headers": headers}]});
    let game = with_own_files("", &[("vercel.json", &own.to_string())]);
    let merged: Value = serde_json::from_str(&game.read("public/vercel.json")).unwrap();
    let settings = ["cleanUrls", "buildCommand", "outputDirectory"].map(|key| &merged[key]);
    assert_eq!(settings, [&json!(true), &json!(""), &json!(".")]);
    let sources = ["/:all((?!v1/|versions/).*)", "/v1/:all(.*)"];
    assert_eq!(merged["headers"], json!(sources.map(|source| json!({"source": source, "headers": headers}))));

    assert!(game.write("vercel.json", "{,}").ok(&["build-site"]).stderr.contains("warning: vercel.json is left out"));
}

#[test]
fn caching_rules_stop_at_cloudflares_limit_and_a_games_own_that_pass_it_are_refused() {
    let game = game();
    for number in 0..150 {
        game.write(&format!("{number}.3f9c2ab1.png"), "");
    }
    game.write("perennial.toml", "[deploy]\nhost = 'cloudflare'").commit().ok(TO_FOLDER);
    assert_eq!(game.read("../www/_headers").lines().filter(|line| line.starts_with('/')).count(), 100);
    assert!(!game.exists("../www/.perennial/bodies"));
    game.write("_headers", String::from_iter((0..101).map(|number| format!("/{number}\n  A: b\n"))));
    game.fails(TO_FOLDER, &["100 header rules", "101"]);
    game.write("_headers", "").write("_redirects", String::from_iter((0..101).map(|it| format!("/{it}/* /\n"))));
    game.fails(TO_FOLDER, &["100 dynamic redirects"]);
}

#[test]
fn a_file_too_large_stops_a_deploy_to_a_known_host_and_is_a_warning_otherwise() {
    let game = game();
    fs::File::create(game.path("film.webm")).unwrap().set_len((100 << 20) + 1).unwrap();
    game.git(&["add", "--intent-to-add", "film.webm"]);
    game.fails(TO_BRANCH, &["GitHub Pages", "film.webm", "100 MiB"]);
    let elsewhere = ["deploy", "--branch", "site", "--dry-run"];
    assert!(game.ok(&elsewhere).stderr.contains("warning: Cloudflare Pages takes files of at most 25 MiB"));
    assert!(!game.write("perennial.toml", "[deploy]\nhost = 'other'").ok(&elsewhere).stderr.contains("warning"));
}

#[test]
fn what_github_pages_cannot_do_for_a_game_is_said() {
    let game = game();
    game.write("game.wasm.br", "").write("perennial.toml", "[build]\ncross_origin_isolated = true");
    let said = game.commit().ok(TO_BRANCH).stderr;
    assert!(
        said.contains("game.wasm.br with the Content-Encoding") && said.contains("today's game needs COOP"),
        "{said}"
    );
}
