//! `perennial.toml`, as releases have read it and as people save it.

use serde_json::{Value, json};

use crate::scratch::Scratch;

/// The fixture stands for every settings file that users have written. Never make it again.
#[test]
fn settings_of_format_1_still_mean_the_same() {
    let game = Scratch::new();
    let page = "<!doctype html><script src=https://cdn.example.com/engine.js></script>\
                <a href=https://old.example.com/>old</a><a href=/scores/top>scores</a>";
    game.release("v1.0.0", &[("web/play/index.html", page)]);
    game.write("perennial.toml", include_str!("../fixtures/format-1/perennial.toml"));
    game.write("vendor/engine.js", "").write("look/logo.svg", "<svg/>");
    game.ok(&["archive", "v1.0.0"]);
    game.ok(&["build-site"]);

    for (file, parts) in [
        ("built/v1/play/index.html", &["src=/dawn/v1/vendor/engine.js", "href=/dawn/v1/>", "href=/scores/top"][..]),
        ("frozen/_versions/v1.json", &["git --version"]),
        ("built/play/index.html", &["src=/dawn/vendor/engine.js", "data-version=\"v2\""]),
        ("built/v1/perennial-runtime.js", &["[\"name\",\"options.*\"]", "\"switcher\":false", "dawn-app"]),
        ("built/perennial-runtime.js", &["wss://relay.example.com", "\"switcher\":true"]),
        ("built/versions/index.html", &["Dawn &amp; Dusk", "The jam build"]),
        ("built/versions/logo.svg", &["<svg/>"]),
    ] {
        parts.iter().for_each(|part| assert!(game.read(file).contains(part), "no {part} in {file}"));
    }
    let site: Value = serde_json::from_str(&game.read("built/.perennial/site.json")).unwrap();
    let today = ["entry", "fallback", "cross_origin_isolated"].map(|key| &site["layout"]["mounts"][0][key]);
    assert_eq!(json!(today), json!(["play/", "play/index.html", true]));
}

#[test]
fn settings_saved_on_windows_read_as_clean_ones() {
    let game = Scratch::new();
    game.write("index.html", "<!doctype html>");
    let text = "\u{feff}title = \"Año\"\r\n[build]\r\nrecipe = \"Static\"\r\n";
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16, text.replace('\n', "").as_bytes()] {
        game.write("perennial.toml", bytes).ok(&["build-site"]);
        assert!(game.read("public/versions/index.html").contains("Año"));
    }
}

#[test]
fn settings_in_a_legacy_encoding_are_refused_and_not_garbled() {
    let game = Scratch::new();
    game.write("index.html", "<!doctype html>").write("perennial.toml", b"base = '/'\ntitle = \"A\xf1o\"");
    game.fails(&["build-site"], &["perennial.toml, line 2", "UTF-8"]);
}

#[test]
fn a_pasted_lookalike_is_named() {
    let game = Scratch::new();
    for (text, cause) in [("title =\u{a0}'a'", "no-break"), ("title = “a”", "curly")] {
        game.write("perennial.toml", text).fails(&["list"], &["line 1", cause]);
    }
}

#[test]
fn a_mistake_in_a_versions_table_is_told_with_its_line_and_the_nearest_key() {
    let game = Scratch::new();
    for (line, said) in [
        ("titel = 'a'", "`title`"),
        ("comand = 'a'", "`command`"),
        ("dist = 1", "dist = 1"),
        ("inherit = 1", "true, false"),
    ] {
        game.write("perennial.toml", format!("[versions.v1]\nnotes = 'a'\nentry = 'a'\n{line}"));
        game.fails(&["list"], &["line 4", said]);
    }
}
