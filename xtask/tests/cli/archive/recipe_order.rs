use super::*;

/// `[build]` keys for a command whose page holds `word`.
fn building(word: &str) -> String {
    format!("command = 'mkdir out && echo {word} > out/index.html'\ndist = 'out'\n")
}

#[test]
fn a_recipe_comes_from_flags_then_overrides_then_the_tag_then_detection_then_today() {
    let game = Scratch::new();
    game.release("v1.0.0", &[("notes.txt", "no page")]);
    game.release("v2.0.0", &[("index.html", "detected")]);
    game.release("v3.0.0", &[("perennial.toml", &format!("[build]\n{}", building("tag")))]);
    let today = format!("[build]\n{}", building("today"));
    let frozen = |args: &[&str]| {
        game.ok(&[&["archive", "--as", "x", "--replace"], args].concat());
        let page = game.read("archive/x/index.html");
        page.trim_end().rsplit('>').next().unwrap().to_owned()
    };
    game.write("perennial.toml", &today);
    assert_eq!(frozen(&["v1.0.0"]), "today");
    assert_eq!(frozen(&["v2.0.0"]), "detected");
    assert_eq!(frozen(&["v3.0.0"]), "tag");
    game.write("perennial.toml", format!("{today}[versions.x]\n{}", building("override")));
    assert_eq!(frozen(&["v3.0.0"]), "override");
    assert_eq!(frozen(&["v3.0.0", "--command", "mkdir out && echo flag > out/index.html"]), "flag");
}

#[test]
fn todays_entry_and_dist_apply_only_to_tags_that_have_them() {
    let game = Scratch::new();
    game.release("v1.0.0", &[("public/index.html", "one")]);
    game.release("v1.1.0", &[("pages/index.html", "menu")]);
    game.release("v2.0.0", &[("pages/index.html", "menu"), ("pages/play/index.html", "two")]);
    game.write("perennial.toml", "[build]\ndist = 'pages'\nentry = 'play/'");
    game.ok(&["archive", "v1.0.0"]);
    game.ok(&["archive", "v1.1.0", "--as", "v1.1"]);
    game.ok(&["archive", "v2.0.0"]);
    assert_eq!(listed(&game, "entry"), ["play/", "", ""]);
    assert!(game.read("archive/v1.1/index.html").ends_with("menu"));
    assert!(game.read("archive/v1/index.html").ends_with("one"));
    assert!(game.read("archive/v2/play/index.html").ends_with("two"));
    game.ok(&["verify", "--rebuild"]);
}

#[test]
fn a_committed_dist_is_not_built_by_todays_command() {
    let game = Scratch::new();
    game.release("v1.0.0", &[("old/site/index.html", "one")]);
    game.write("perennial.toml", "[build]\ncommand = 'exit 1'");
    game.ok(&["archive", "v1.0.0", "--dist", "old/site"]);
    assert!(game.read("archive/v1/index.html").ends_with("one"));
}

#[test]
fn todays_local_copies_apply_to_every_tag() {
    let game = Scratch::new();
    let page = "<script src='https://cdn.example.com/lib.js'></script>";
    game.release("v1.0.0", &[("index.html", page), ("perennial.toml", "[build]\nrecipe = 'static'")]);
    game.write("vendor/lib.js", "// lib");
    game.write("perennial.toml", "[build]\nlocal_copies = { 'https://cdn.example.com/lib.js' = 'vendor/lib.js' }");
    game.ok(&["archive", "v1.0.0"]);
    game.ok(&["build-site"]);
    assert!(game.read("public/v1/index.html").contains("src='/v1/vendor/lib.js'"));
    assert_eq!(game.read("archive/_copies/v1/vendor/lib.js"), "// lib");
}

#[test]
fn a_tags_broken_settings_are_named_and_can_be_overridden() {
    let game = Scratch::new();
    game.release("v1.0.0", &[PAGE, CODE, ("perennial.toml", "[build]\ncomand = 'make'")]).write("perennial.toml", "");
    refused(&game, &["archive", "v1.0.0"], &["the tag's own settings", "line 2", "--recipe", "[versions.\"v1\"]"]);
    assert!(game.ok(&["archive", "v1.0.0", "--recipe", "static"]).stderr.contains("passing over"));
}

#[test]
fn replace_freezes_the_same_commit_with_todays_settings() {
    let game = frozen_game();
    game.write("perennial.toml", "base = '/game/'\n[versions.v1]\ntitle = 'Dawn'");
    game.ok(&["archive", "v1.0.0", "--replace"]);
    assert_eq!([listed(&game, "base"), listed(&game, "title")], [["/game/v1/"], ["Dawn"]]);
}
