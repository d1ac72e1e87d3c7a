//! What the site's copy of a build differs in, and what is reported.

use std::io::{Read, Write};

use crate::scratch::Scratch;

/// The page `path` of the site, with `@` for the runtime's tag and the check that follows it.
fn page_with_mark(game: &Scratch, path: &str) -> String {
    let page = game.read(path);
    let (before, rest) = page.split_once("<script data-perennial-undo").unwrap();
    format!("{before}@{}", rest.splitn(3, "</script>").last().unwrap())
}

/// The script `path` of the site, without the last line that tells how to undo its edits.
fn edited_script(game: &Scratch, path: &str) -> String {
    game.read(path).rsplit_once("\n//perennial-undo ").unwrap().0.into()
}

fn frozen(files: &[(&str, &str)]) -> (Scratch, String) {
    let game = Scratch::new();
    let said = game.write("index.html", "<p>game").release("v1.0.0", files).ok(&["archive", "v1.0.0"]).stderr;
    game.ok(&["build-site"]);
    (game, said)
}

#[test]
fn only_the_bytes_that_must_change_do() {
    let page = |runtime: &str, home: &str| {
        format!(
            "\u{feff}<!DOCTYPE html>\r\n<HTML><Head><META Charset=utf-8>{runtime}<!-- <img src=/a.png> -->\r\n\
             <IMG  alt='/a.png'  SRC = '{home}a.png?x=1&amp;y'><a href=\"//example.com/\">/a.png</a><a href=/v1/b></a>\
             <script type=text/plain>import '/a.js'</script>"
        )
    };
    let styles = |home: &str| {
        format!("@namespace url(/n);/* url(/a) */a[title='/a']{{content:'/a';background:URL( {home}a\\ b.png )}}")
    };
    let script =
        |home: &str| format!("import a from '{home}a.js'; const s = '/a.js', r = /import('\\/a')/; // import '/a'");
    let (game, _) = frozen(&[("index.html", &page("", "/")), ("a.css", &styles("/")), ("a.js", &script("/"))]);
    assert_eq!(page_with_mark(&game, "public/v1/index.html"), page("@", "/v1/"));
    assert_eq!(edited_script(&game, "public/v1/a.js"), script("/v1/"));
    assert_eq!(game.read("public/v1/a.css"), styles("/").replace("URL( /a\\ b.png )", "url(\"/v1/a b.png\")"));
}

#[test]
fn a_fragment_gets_the_runtime_only_if_it_is_edited() {
    let (game, _) = frozen(&[("menu.html", "<ul><li><img src=/a.png></ul>"), ("plain.html", "<img src=a.png>")]);
    assert_eq!(page_with_mark(&game, "public/v1/menu.html"), "@<ul><li><img src=/v1/a.png></ul>");
    assert_eq!(game.read("public/v1/plain.html"), "<img src=a.png>");
}

#[test]
fn a_script_that_cannot_read_its_address_is_not_edited() {
    let plain =
        "function f(location) { gl.uniform(location); } ({ location: 1, a: 'location.href' }); Function('return this')";
    let (game, _) = frozen(&[("plain.js", plain), ("router.js", "'use strict';go(location.pathname)")]);
    assert_eq!(game.read("public/v1/plain.js"), plain);
    let router = edited_script(&game, "public/v1/router.js");
    assert!(
        router.starts_with("'use strict';") && router.ends_with("go(__perennial.seen(/*~17*/location/*~*/).pathname)"),
        "{router}"
    );
}

#[test]
fn hosts_are_told_of_routes_and_threads_with_no_setting() {
    let threads = "new WebAssembly.Memory({initial:256,maximum:256,shared:!0})";
    let (game, _) = frozen(&[("index.html", "<script src=game.js></script>"), ("game.js", "")]);
    let rules = |game: &Scratch| {
        ["_redirects", "_headers"]
            .map(|file| std::fs::read_to_string(game.path(&format!("public/{file}"))).unwrap_or_default())
            .concat()
    };
    assert!(!rules(&game).contains(" 200") && !rules(&game).contains("require-corp"));
    let code = format!("history.pushState(0, '', '/play'); {threads}");
    let (game, _) = frozen(&[("index.html", "<script src=/game.js></script>"), ("game.js", &code), ("game.wasm", "")]);
    let rules = rules(&game);
    assert!(
        rules.lines().any(|rule| rule.starts_with("/v1/*") && rule.ends_with("200")) && rules.contains("require-corp"),
        "{rules}"
    );
}

#[test]
fn source_maps_go_and_levels_stay() {
    let (game, _) = frozen(&[
        ("a.js", "let s = '//# sourceMappingURL=x';\r\n//# sourceMappingURL=a.js.map\r\n"),
        ("a.css", "a{}/*# sourceMappingURL=data:application/json;base64,e30= */"),
        ("a.js.map", "\u{feff}{\"version\":3,\"mappings\":\"\"}"),
        ("a.js.map.gz", ""),
        ("level.map", "{\"version\":3,\"sections\":[\"cave\"]}"),
    ]);
    assert_eq!(edited_script(&game, "public/v1/a.js"), "let s = '//# sourceMappingURL=x';\r\n\r\n");
    assert_eq!(game.read("public/v1/a.css"), "a{}");
    assert_eq!(
        ["a.js.map", "a.js.map.gz", "level.map"].map(|name| game.exists(&format!("public/v1/{name}"))),
        [false, false, true]
    );
}

#[test]
fn the_compressed_copies_of_an_edited_file_follow_it() {
    let game = Scratch::new();
    let mut stale = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    stale.write_all(b"stale").unwrap();
    game.write("a.css.gz", stale.finish().unwrap()).write("a.css.br", "stale").write("b.data.gz", "engine's own");
    game.release("v1.0.0", &[("index.html", ""), ("a.css", "@import '/b.css';")]).ok(&["archive", "v1.0.0"]);
    game.ok(&["build-site"]);
    let open = |name: &str| std::fs::File::open(game.path(name)).unwrap();
    let (mut gzip, mut brotli) = (String::new(), String::new());
    flate2::read::GzDecoder::new(open("public/v1/a.css.gz")).read_to_string(&mut gzip).unwrap();
    brotli::Decompressor::new(open("public/v1/a.css.br"), 4096).read_to_string(&mut brotli).unwrap();
    assert_eq!([gzip, brotli], ["@import '/v1/b.css';"; 2]);
    assert_eq!(game.read("public/v1/b.data.gz"), "engine's own");
}

#[test]
fn what_cannot_be_put_right_is_reported() {
    let deep = "[".repeat(100_000);
    let (game, said) = frozen(&[
        (
            "index.html",
            "<script src=https://cdn.example.com/a.js></script><img src=/gone.png><a href=https://example.org></a>",
        ),
        ("broken.js", "import '/a.js'; function ("),
        ("deep.js", &deep),
        ("deep.css", &deep.replace('[', "(")),
    ]);
    for words in ["https://cdn.example.com/a.js", "local_copies", "gone.png", "broken.js", "deep.js", "deep.css"] {
        assert!(said.contains(words), "no {words} in {said}");
    }
    assert!(!said.contains("example.org"), "{said}");
    assert_eq!(game.read("public/v1/deep.js"), deep);
}

#[test]
fn a_worker_is_retired_but_its_library_and_a_pages_own_script_are_not() {
    let dual = "self.document ? navigator.serviceWorker.register('game.js') : addEventListener('fetch', serve)";
    let library = "self.addEventListener('install', precache)";
    let (game, _) = frozen(&[
        ("index.html", "<script src=game.js></script>"),
        ("game.js", dual),
        ("pwa/offline.js", "importScripts('library.js')"),
        ("pwa/library.js", library),
    ]);
    assert!(game.read("public/v1/pwa/offline.js").contains("unregister()"));
    assert_eq!([game.read("public/v1/game.js"), game.read("public/v1/pwa/library.js")], [dual, library]);
}

#[test]
fn todays_worker_lists_new_revisions_for_the_files_that_were_edited() {
    let game = Scratch::new();
    let md5 = "0123456789abcdef0123456789abcdef";
    let list = format!(
        "precacheAndRoute([{{url:'index.html',revision:'{md5}'}},{{revision:'kept',url:'a.png'}}]);R={{'/':'{md5}'}}"
    );
    game.release("v1.0.0", &[("index.html", "<p>game"), ("a.png", ""), ("sw.js", &list)]).ok(&["build-site"]);
    let worker = game.read("public/sw.js");
    assert!(!worker.contains(md5) && worker.contains("revision:'kept'"), "{worker}");
}

#[test]
fn a_missing_local_copy_says_what_to_download() {
    let game = Scratch::new();
    let settings = "[build.local_copies]\n\"https://cdn.example.com/a.js\" = \"vendor/a.js\"";
    game.release("v1.0.0", &[("index.html", ""), ("perennial.toml", settings)]);
    game.fails(&["archive", "v1.0.0"], &["download https://cdn.example.com/a.js", "vendor/a.js"]);
    game.write("perennial.toml", settings.replace("vendor", "..")).fails(&["build-site"], &["not inside the project"]);
}

#[test]
fn an_empty_entry_page_is_reported() {
    let game = Scratch::new();
    game.release("v1.0.0", &[("index.html", "")]);
    assert!(game.ok(&["archive", "v1.0.0"]).stderr.contains("index.html is empty"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_huge_script_is_adapted_in_a_small_multiple_of_its_size() {
    let script = format!("import '/a.js';{}import('/b.js')", "f([1,2,3,4]);".repeat(1 << 20));
    let game = Scratch::new();
    game.release("v1.0.0", &[("index.html", "<p>game"), ("big.js", &script)]);
    for args in [&["archive", "v1.0.0"][..], &["build-site"]] {
        let mut timed = game.program("time");
        assert!(
            timed
                .args(["-f", "%M", "-o", "../peak", env!("CARGO_BIN_EXE_perennial")])
                .args(args)
                .output()
                .unwrap()
                .status
                .success()
        );
        let peak_bytes = game.read("../peak").trim().parse::<usize>().unwrap() << 10;
        assert!(peak_bytes < 12 * script.len(), "{args:?} took {peak_bytes} bytes");
    }
    assert!(edited_script(&game, "public/v1/big.js") == script.replace("'/", "'/v1/"));
}

#[test]
fn a_script_past_the_limit_is_refused_before_it_is_frozen() {
    let game = Scratch::without_repository();
    game.write("../export/index.html", "<p>game");
    std::fs::File::create(game.path("../export/big.js")).unwrap().set_len((128 << 20) + 1).unwrap();
    game.fails(&["archive", "v1.0", "--from", "../export"], &["big.js is 128.00 MiB", "at most"]);
    assert!(!game.exists("archive"));
}

#[test]
fn todays_game_moves_only_if_it_has_to_and_the_reason_is_told() {
    let page = "<!doctype html><script src=game.js></script>";
    for (code, settings, reason) in [
        ("history.replaceState(0, '', '#' + location.port)", "", None),
        ("fetch('/game.js?' + location.port)", "", Some("because its game.js names /game.js")),
        ("fetch('/game.js?' + location.port)", "[build]\nbuilt_for = '/kite/'", None),
        ("history.pushState(0, '', '/play' + location.hash)", "", Some("because it was built for /.")),
    ] {
        let game = Scratch::new();
        game.release("v1.0.0", &[("index.html", page), ("game.js", code)]);
        let said = game.write("perennial.toml", format!("base = '/kite/'\n{settings}")).ok(&["build-site"]).stderr;
        assert_eq!(game.read("public/game.js") != code, reason.is_some(), "{code}");
        assert!(reason.map_or(!said.contains("has to move"), |reason| said.contains(reason)), "{said}");
    }
}

#[test]
fn todays_game_loses_only_a_source_map_that_is_inline() {
    let game = Scratch::new();
    let inline = "go()\n//# sourceMappingURL=data:application/json;base64,e30=";
    game.release("v1.0.0", &[("index.html", "<script src=a.js></script>"), ("a.js", inline)]).ok(&["build-site"]);
    assert_eq!(game.read("public/a.js"), "go()\n");
}
