//! Files that a host would leave out, or send with the wrong headers.

use super::*;

/// Today's game, which has `files`, and the same as the frozen export v1.
fn exported(settings: &str, files: &[(&str, &str)]) -> Scratch {
    let game = Scratch::new();
    game.write("perennial.toml", format!("{settings}\n[build]\ncommand = 'cp -R ../export built'\ndist = 'built'"));
    for (path, text) in [("index.html", "<p>game")].iter().chain(files) {
        game.write(&format!("../export/{path}"), text);
    }
    game.ok(&["archive", "v1.0.0", "--from", "../export"]);
    game
}

#[test]
fn a_file_that_the_host_would_leave_out_is_stored_under_another_name_and_keeps_its_url() {
    let files = [("node_modules/a/a.js", "a"), ("functions/f.js", "f"), ("C#4?.ogg", "c")];
    for (host, rules_file, stored, rule) in [
        ("cloudflare", "_redirects", "v1/~node_modules/a/a.js", "/v1/node_modules/* /v1/~node_modules/:splat 200"),
        ("cloudflare", "_redirects", "~functions/f.js", "/functions/* /~functions/:splat 200"),
        ("netlify", "_redirects", "v1/~C~234~3F.ogg", "/v1/C%234%3F.ogg /v1/~C~234~3F.ogg 200"),
        ("vercel", "vercel.json", "v1/~node_modules/a/a.js", "/v1/~node_modules/$1"),
    ] {
        let game = exported(&format!("deploy.host = '{host}'"), &files);
        game.ok(TO_FOLDER);
        assert!(game.exists(&format!("../www/{stored}")) && !game.exists("../www/v1/node_modules"), "{host}");
        assert!(game.exists("../www/v1/functions/f.js") && game.read(&format!("../www/{rules_file}")).contains(rule));
    }
    let said = exported("", &files).ok(TO_FOLDER).stderr;
    assert!(said.contains("Netlify does not publish C#4?.ogg") && said.contains("as `host`"), "{said}");
}

#[test]
fn code_that_cloudflare_is_to_run_is_not_published_as_a_file() {
    let game = exported("deploy.host = 'cloudflare'", &[("functions/top.js", "export function onRequestGet() {}")]);
    game.ok(TO_FOLDER);
    assert!(game.exists("../www/functions/top.js") && !game.exists("../www/~functions"));
}

#[test]
fn the_oldest_fallback_is_left_out_where_cloudflare_has_no_room_for_its_rules() {
    let paths: Vec<_> = (0..60).map(|folder| format!("{folder}/a.txt")).collect();
    let files: Vec<_> = paths.iter().map(|path| (path.as_str(), "")).chain([("200.html", "<p>app")]).collect();
    let game = exported("deploy.host = 'cloudflare'", &files);
    game.ok(TO_FOLDER);
    let rules = game.read("../www/_redirects");
    assert!(rules.ends_with("\n/* /200 200\n") && rules.contains("\n/v1/* /v1/:splat 200\n"), "{rules}");
}

#[test]
fn a_name_that_two_files_need_is_refused() {
    let game = exported("deploy.host = 'netlify'", &[("a#.txt", "1"), ("~a~23.txt", "2")]);
    game.fails(TO_FOLDER, &["~a~23.txt"]);
}

#[test]
fn a_compressed_file_gets_a_content_encoding_only_where_the_game_leaves_unpacking_to_the_browser() {
    let own_rule = "/*.gz\n  Content-Encoding: gzip";
    for (file, besides, is_encoded) in [
        ("x.wasm.gz", &[("a.js", "fetch('x.wasm.gz').then(new DecompressionStream('gzip'))")][..], false),
        ("x.pck.gz", &[("a.js", "Pako.inflate(await get(name + '.gz'))")], false),
        ("x.pck.gz", &[], false),
        ("x.wasm.br", &[("a.js", "BrotliDecode(await get('x.wasm.br'))")], false),
        ("x.wasm.gz", &[("a.js", "WebAssembly.instantiateStreaming(fetch('x.wasm.gz'))")], true),
        ("x.wasm.br", &[("a.js", "pako.inflate(level)")], true),
        ("x.wasm.gz", &[("a.js", "pako.inflate(level)"), ("_headers", own_rule)], true),
        ("unity/x.wasm.gz", &[("a.js", "pako.inflate(level)"), ("unity/x.loader.js", "")], true),
    ] {
        let game = exported("", &[&[(file, "")], besides].concat());
        game.ok(&["build-site"]);
        for rules in ["_headers", "vercel.json", "_nginx.conf"] {
            let has_rule = game.read(&format!("public/{rules}")).contains("Content-Encoding");
            assert_eq!(has_rule, is_encoded, "{rules} for {file} beside {besides:?}");
        }
    }
}

#[test]
fn a_games_own_rules_are_the_same_whatever_ends_their_lines() {
    let rules = |line_end: &str| {
        let headers = "# Ours\n/*\n  X-Frame-Options: DENY\n  Cross-Origin-Embedder-Policy: require-corp\n"
            .replace('\n', line_end);
        let redirects = "# Ours\n/old /new 301\n/* /index.html 200\n".replace('\n', line_end);
        let game = exported("", &[("_headers", &headers), ("_redirects", &redirects)]);
        game.ok(&["build-site"]);
        ["_headers", "_redirects", "_nginx.conf"].map(|name| game.read(&format!("public/{name}")))
    };
    let clean = rules("\n");
    assert!(clean[0].contains("X-Frame-Options") && clean[1].contains("/v1/old /v1/new 301"), "{clean:?}");
    assert_eq!([rules("\r"), rules("\r\n")], [clean.clone(), clean]);
}
