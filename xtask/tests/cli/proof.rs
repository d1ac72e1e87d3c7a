//! What counts as proof that the game needs a file, and what does not.

use crate::{
    scratch::Scratch,
    static_recipe::{ARCHIVE, present},
};

type Files<'a> = &'a [(&'a str, &'a str)];

const PAGE: (&str, &str) = ("index.html", "<script src=game.js></script>");

/// Builds the site, and asserts that of all the files it lacks exactly `left_out`, and names them.
#[track_caller]
fn assert_left_out(tracked: Files, ignored: Files, left_out: &[&str]) {
    let game = Scratch::new();
    game.release("v1.0.0", tracked);
    game.write(
        ".git/info/exclude",
        String::from_iter(ignored.iter().map(|(name, _)| format!("/{}\n", name.split('/').next().unwrap()))),
    );
    ignored.iter().for_each(|(name, text)| _ = game.write(name, text));
    let said = game.ok(&["build-site", "--out", "../site"]).stderr;
    let (mut kept, tracked_names): (Vec<_>, Vec<_>) = (
        tracked.iter().chain(ignored).map(|(name, _)| *name).collect(),
        tracked.iter().map(|(name, _)| *name).collect(),
    );
    let all = kept.clone();
    kept.retain(|name| !left_out.contains(name));
    assert_eq!(present(&game, "../site", &all), kept);
    assert!(left_out.iter().all(|name| all.contains(name) && said.contains(name)), "{said}");

    game.ok(&ARCHIVE);
    kept.retain(|name| tracked_names.contains(name));
    assert_eq!(present(&game, "archive/v1", &tracked_names), kept);
}

#[test]
fn words_stems_and_prose_let_no_ignored_settings_or_data_out() {
    let code = r#"const words = ["config", "password", "keys.js", ".json", "data", "players", "private"]; // import "./local.js"
        alert('edit <script src="config.js">'); fetch("/api/saves/" + id + ".json"); fetch(`saves/${id}.json`);
        fetch("scores.json", { method: "POST" }); request.open("PUT", "scores.json"); require("./password.js");"#;
    let page = "<script src=game.js></script><!-- <script src=local.js></script> --><a href=notes.txt>config.js</a>";
    let private = [
        "config.js",
        "password.js",
        "keys.js",
        "local.js",
        "notes.txt",
        "saves/1.json",
        "scores.json",
        "players.data",
        "private/me.jpg",
    ];
    assert_left_out(&[("index.html", page), ("game.js", code)], &private.map(|name| (name, "")), &private);
}

#[test]
fn a_tool_that_loads_ignored_settings_does_not_speak_for_the_game() {
    let tracked = [
        PAGE,
        ("game.js", "random('seed')"),
        ("seed.mjs", "import fs from 'node:fs'; import './config.js'"),
        ("tests/play.js", "import '../config.js'"),
    ];
    assert_left_out(&tracked, &[("config.js", "")], &["config.js"]);
}

#[test]
fn a_server_stays_out_with_what_only_it_imports() {
    let tracked = [
        (
            "index.html",
            "<p>Run <code>server.js</code></p><script src=game.js></script><script src=shared/rules.js></script>",
        ),
        ("game.js", "show('server.js'); get('config'); define(['shared/types'], start)"),
        (
            "server.js",
            "const app = require('express')(); require('./config'); require('./shared/rules'); require('./shared/types'); require('./lib')",
        ),
        ("config.json", "{}"),
        ("lib/index.js", "require('../rooms.js')"),
        ("rooms.js", ""),
        ("shared/rules.js", ""),
        ("shared/types.js", ""),
        ("old.js", "(function () { var http = require('http') }).call(this)"),
        ("lobby.ts", "import { WebSocketServer } from 'ws'; import './state.js'; const port: number = 1"),
        ("state.ts", ""),
        ("edge.js", "Deno.serve(answer)"),
        ("main.go", "import (\n\t\"fmt\"\n\t\"net/http\"\n)"),
        ("host.py", "\u{feff}import settings\r\nfrom flask import Flask\r\n"),
        ("settings.py", ""),
    ];
    let servers = [
        "server.js",
        "config.json",
        "lib/index.js",
        "rooms.js",
        "old.js",
        "lobby.ts",
        "state.ts",
        "edge.js",
        "main.go",
        "host.py",
        "settings.py",
        "users.db",
    ];
    assert_left_out(&tracked, &[("users.db", "")], &servers);
}

#[test]
fn tracked_files_of_the_game_are_kept_whatever_they_are_called() {
    let tracked = [
        PAGE,
        (
            "game.js",
            "fetch('.levels.json'); draw(`.art/${name}.png`); fetch('package.json'); fetch('data/secrets.json')",
        ),
        (".levels.json", "{}"),
        (".art/ship.png", ""),
        ("package.json", "{}"),
        ("data/secrets.json", r#"{"secret": "waterfall"}"#),
        ("puzzles/1.sh", "ls"),
        ("puzzles/2.py", "# import flask\nprint('import flask')"),
        ("buildings/server.js", "import './base.js'; say(\"require('express')\")"),
        ("buildings/base.js", ""),
        ("server/rack.json", "{}"),
        ("wrangler.png", ""),
        ("engine.js", "if (isNode) require('http'); function listen() { return require('ws') }"),
        (".prettierrc", ""),
        (".github/ci.yml", ""),
        ("yarn.lock", ""),
        ("docker-compose.prod.yml", ""),
    ];
    assert_left_out(&tracked, &[], &[".prettierrc", ".github/ci.yml", "yarn.lock", "docker-compose.prod.yml"]);
}

#[test]
fn a_bundle_is_found_under_the_path_that_the_page_was_built_for() {
    let ignored = [("out/game.js", "import './a.js'"), ("out/a.js", ""), (".build/b.js", ""), (".build/c.js", "")];
    let page = "<base href=/kite/out/><script src=game.js></script><script src=/kite/.build/b.js></script>";
    let page = format!("{page}<script src=/kite/engine.js></script>");
    assert_left_out(&[("index.html", &page), ("engine.js", "")], &ignored, &[".build/c.js"]);
}

#[test]
fn a_long_chain_of_untracked_files_is_followed_to_its_end() {
    const LINKS: usize = 1000;
    let game = Scratch::new();
    game.write("index.html", "<script src=a0x.js></script>").commit();
    for n in 0..LINKS {
        game.write(&format!("a{n}x.js"), format!("import './a{}x.js'", n + 1));
    }
    game.write("stray.js", "").ok(&["build-site"]);
    assert!(game.exists(&format!("public/a{}x.js", LINKS - 1)) && !game.exists("public/stray.js"));
}
