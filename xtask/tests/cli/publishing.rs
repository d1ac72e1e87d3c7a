//! Only the game is published, and never a secret.

use crate::{
    scratch::{Outcome, Scratch},
    static_recipe::{ARCHIVE, present, with_files},
};

/// Put together here, so that no scanner takes this file for a key.
fn private_key() -> String {
    ["-----BEGIN OPENSSH", "PRIVATE KEY-----\r\nbm90IGEga2V5\r\n"].join(" ")
}

const STRAYS: [&str; 6] = ["key.pem", "prod.env", "deploy_key", "players.sqlite", "notes.txt", "data/players.json"];

fn write_strays(game: &Scratch, folder: &str) {
    for name in STRAYS {
        game.write(&format!("{folder}/{name}"), format!("private {name}"));
    }
}

#[test]
fn an_untracked_file_that_the_game_does_not_refer_to_is_left_out_and_named() {
    let page = "<script src=game.js></script><!-- see notes.txt -->";
    for (folder, settings) in [
        (".", ""),
        ("web", "[build]\ndist = 'web'"),
        ("web", "[build]\ncommand = 'mkdir -p dist && cp -r web/. dist'"),
        ("web", "[build]\ncommand = 'touch web/bundle.js'"),
    ] {
        let game = Scratch::new();
        game.write(&format!("{folder}/index.html"), page)
            .write(&format!("{folder}/game.js"), "send('data', 'players')");
        game.write(&format!("{folder}/unused.png"), "")
            .write(".gitignore", "*.env\n*.sqlite\ndist\npublic")
            .write("perennial.toml", settings);
        write_strays(game.commit(), folder);
        for _ in 0..2 {
            let said = game.ok(&["build-site"]).stderr;
            assert_eq!(present(&game, "public", &STRAYS), [""; 0], "{settings}");
            assert!(game.exists("public/unused.png") && STRAYS.iter().all(|name| said.contains(name)), "{said}");
        }
    }
}

#[test]
fn nothing_is_published_when_git_cannot_tell_what_is_tracked() {
    for folder in [".", "games/kite"] {
        let game = Scratch::new();
        game.write(&format!("{folder}/index.html"), "<p>Kite").write(&format!("{folder}/perennial.toml"), "");
        write_strays(game.write(".gitignore", "*.json").commit(), folder);
        let refuses = |variable: &str, value: &str, words: &str| {
            let outcome = Outcome::of(game.tool(&["build-site"]).current_dir(game.path(folder)).env(variable, value));
            assert!(outcome.code == Some(1) && outcome.stderr.contains(words), "{outcome:?}");
            assert!(!game.exists(&format!("{folder}/public/index.html")));
        };
        refuses("PATH", "", "install git");
        // As in a container, where a mounted checkout is another user's.
        refuses("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1", "safe.directory");
        game.write(".git/index", "damaged");
        refuses("LC_ALL", "C", "git could not tell which files it tracks");
    }
}

#[test]
fn a_file_that_a_bundler_copies_from_its_public_folder_is_not_made_by_the_build() {
    let game = with_files(&["index.html"]);
    let command =
        "rm -rf dist; cp -r public dist && echo \\\"<img src=/new.png>\\\" > dist/index.html && touch dist/1.js";
    game.write("perennial.toml", format!("[build]\ncommand = \"{command}\"")).write(".gitignore", "dist").commit();
    write_strays(game.write("public/new.png", "new"), "public");
    game.ok(&["build-site", "--out", "../site"]);
    assert_eq!(present(&game, "../site", &[&STRAYS[..], &["new.png", "1.js"]].concat()), ["new.png", "1.js"]);
}

#[test]
fn an_untracked_or_ignored_file_that_the_game_refers_to_is_published() {
    let wanted = [
        "pkg/game.js",
        "pkg/game_bg.wasm",
        "bundle.js",
        "assets/Boss (1).png",
        "sprites/ship/2.png",
        "sound/é b.ogg",
        "levels/first.json",
        "frame_07.png",
        "help/index.html",
        "js/config.json",
        "js/think.js",
        "js/tables.bin",
        "js/rules.js",
        "css/main.css",
        "css/more.css",
        "ship.gltf",
        "ship.bin",
        "favicon.ico",
    ];
    let unwanted = [
        "levels/cave.json",
        "about/index.html",
        "tables.bin",
        "pkg/package.json",
        "levels/players.sqlite",
        "sprites/plan.psd",
        "config.json",
        "dump/a.png",
    ];
    let names = [&wanted[..], &unwanted].concat();
    let game = Scratch::new();
    game.write("index.html", "<script src=./bundle.js?v=2></script><script src=js/main.js></script><a href='about/'></a><iframe src=help/></iframe>\
         <link rel=stylesheet href=/CSS/main.css>");
    game.write(".gitignore", "pkg/\nbundle.js\ndump/").commit();
    names.iter().for_each(|name| _ = game.write(name, ""));
    game.write("js/main.js", "import('../pkg/game.js'); import('./config.json'); fetch(`levels/${name}.json`)");
    game.write("js/config.json", "[\"ship\"]").write("ship.gltf", r#"{"buffers": [{"uri": "ship.bin"}]}"#);
    game.write("pkg/more.js", "fetch('levels/first.json?' + time); new Worker('js/think.js')");
    game.write("js/think.js", "importScripts('rules.js'); fetch('tables.bin')")
        .write("css/main.css", "@import 'more.css';");
    game.write("bundle.js", "load('sprites/' + kind + n); play('sound/%C3%A9%20b.ogg'); draw(\"frame_\" + n)");
    game.write("pkg/game.js", "import './more.js'; new URL('game_bg.wasm', import.meta.url)")
        .write("pkg/game_bg.wasm", b"\0asm\xffassetsboss (1).pngError");
    game.ok(&["build-site"]);
    assert_eq!(present(&game, "public", &names), wanted);
}

fn secrets() -> Vec<(&'static str, String)> {
    let by_name = [
        ".ssh/config",
        ".npmrc",
        "a/.envrc",
        ".dev.vars",
        ".env.local",
        "Game_BurstDebugInformation_DoNotShip/a.txt",
        "sign.P12",
        "secrets.yaml",
        "id_dsa",
        "id_rsa (copy)",
        "credentials.old.json",
        "scores.php",
        "Admin.ASPX",
        "db.php.bak",
        "db.php~",
        "#db.php#",
        ".db.php.swp",
        "db.php.2019.txt",
    ];
    let by_content = [
        ("deploy_key", private_key()),
        ("certs/server.pem", format!("\u{feff}-----BEGIN CERTIFICATE-----\n{}", private_key())),
        ("account.json", format!("{{\"private_key\": {:?}}}", private_key())),
        ("prod.env", "# live\r\nexport TOKEN=1\r\n".into()),
        ("db.inc", "<?php $password = 1;".into()),
        ("secrets.json", r#"{"dbPassword": "abcdefgh12"}"#.into()),
        ("odd.pem", "hush".into()),
        ("odd.env", "hush".into()),
        ("aws.ini", "[default]\naws_secret_access_key = abcdefgh12345678".into()),
    ];
    by_name.map(|name| (name, String::new())).into_iter().chain(by_content).collect()
}

#[test]
fn a_secret_never_enters_the_archive_or_the_site_whichever_way_it_came() {
    let (secrets, harmless) = (secrets(), ["studio.env", "public.pem", "cart.p8", "lang.php.js", "secrets.png"]);
    let names: Vec<_> = secrets.iter().map(|(name, _)| *name).chain(harmless).collect();
    let game = Scratch::new();
    for (name, text) in &secrets {
        game.write(&format!("web/{name}"), text);
    }
    game.write("web/studio.env", b"\x86\x16\x87\x96{\"version\":1}\0")
        .write("web/public.pem", "-----BEGIN PUBLIC KEY-----")
        .write("web/cart.p8", "x=1")
        .write("web/lang.php.js", "")
        .write("web/secrets.png", "");
    game.release(
        "v1.0.0",
        &[("web/index.html", &names.iter().map(|name| format!("<a href='{name}'></a>")).collect::<String>())],
    );
    game.ok(&ARCHIVE);
    game.ok(&["archive", "v1.0.0", "--as", "built", "--command", "cp -r web dist"]);
    let said = game.ok(&["archive", "v1.0.0", "--as", "export", "--from", "web"]).stderr;
    assert!(said.contains(".ssh/") && said.contains("deploy_key"), "{said}");
    game.ok(&["build-site"]);
    for folder in ["archive/v1", "archive/built", "archive/export", "public"] {
        assert_eq!(present(&game, folder, &names), harmless, "{folder}");
    }
}

#[test]
fn include_publishes_what_it_names_but_a_catch_all_lets_no_key_out() {
    let names = ["notes.txt", "packs/a.zip", ".config/a.txt", "test.key", "packs/live.key", "other.txt"];
    let game = with_files(&["index.html"]);
    let settings = "[build]\ninclude = ['./Notes.txt', 'packs\\**', '.config/a.txt', 'test.key']";
    game.write(".gitignore", "packs").write("perennial.toml", settings).commit();
    names
        .iter()
        .for_each(|name| _ = game.write(name, if name.ends_with(".key") { private_key() } else { String::new() }));
    game.ok(&["build-site"]);
    assert_eq!(present(&game, "public", &names), names[..4]);
    game.write("perennial.toml", "[build]\ninclude = ['[a']").fails(&["build-site"], &["line 2", "[a"]);
}

#[test]
fn a_static_tag_leaves_out_its_tooling_its_server_and_what_is_export_ignored() {
    let kept = ["index.html", "js/index.js", "rules.js", "spare.js", "game.config.js", "art/ship.png", "LICENSE"];
    let dropped = [
        "package.json",
        "yarn.lock",
        "index.js",
        "db.js",
        "backend/rooms.txt",
        "backend/app.py",
        "tests/a.js",
        "plan.txt",
        "vite.config.ts",
    ];
    let names = [&kept[..], &dropped].concat();
    let game = with_files(&names);
    game.write("index.html", "<script type=module src=js/index.js></script><img src=art/ship.png>")
        .write("js/index.js", "import '../rules.js'; go('index')");
    game.write("index.js", "require('./db'); require('./rules'); require(\"node:http\").createServer().listen(80)");
    game.write("backend/app.py", "from flask import Flask");
    game.write("package.json", "{}")
        .release("v1.0.0", &[(".gitattributes", "tests/ export-ignore\n/plan.txt export-ignore\nart export-ignore")]);
    assert!(game.ok(&ARCHIVE).stderr.contains("package.json"));
    game.ok(&["build-site", "--out", "../site"]);
    assert_eq!([present(&game, "archive/v1", &names), present(&game, "../site", &names)], [kept; 2]);
}

#[test]
fn exclude_holds_for_today_for_a_new_version_and_for_one_that_is_frozen_already() {
    let names = ["index.html", "help.md", "art/a.PSD", "drafts/b.png", "plan.md"];
    let game = with_files(&names);
    game.release("v1.0.0", &[]).ok(&ARCHIVE);
    game.write("perennial.toml", "[build]\nexclude = ['*.psd', 'drafts/', '*.md', '!help.md']")
        .ok(&["archive", "v1.0.0", "--as", "later"]);
    game.ok(&["build-site"]);
    for folder in ["public", "public/v1", "archive/later"] {
        assert_eq!(present(&game, folder, &names), names[..2], "{folder}");
    }
    assert_eq!(present(&game, "archive/v1", &names), names);
}

#[test]
fn todays_source_maps_are_published_only_when_included() {
    let script = "go()\n//# sourceMappingURL=a.js.map";
    let game = Scratch::new();
    game.release("v1.0.0", &[("index.html", ""), ("a.js", script), ("a.js.map", r#"{"version":3,"mappings":""}"#)])
        .ok(&["build-site"]);
    assert_eq!((game.read("public/a.js").as_str(), game.exists("public/a.js.map")), (script, false));
    game.write("perennial.toml", "[build]\ninclude = ['*.map']").ok(&["build-site"]);
    assert_eq!((game.read("public/a.js").as_str(), game.exists("public/a.js.map")), (script, true));
}

#[test]
fn a_secret_among_the_templates_or_the_local_copies_is_left_out_too() {
    let game = with_files(&["www/index.html", "look/logo.svg", "vendor/a.js"]);
    game.write("look/key.pem", private_key()).write("vendor/key.pem", private_key());
    let settings = "templates = 'look'\n[build.local_copies]\n'https://cdn.example.com/' = 'vendor'";
    game.release("v1.0.0", &[("perennial.toml", settings)]).ok(&ARCHIVE);
    game.ok(&["build-site"]);
    for folder in ["public/versions", "public/vendor", "public/v1/vendor", "archive/_copies/v1/vendor"] {
        assert!(game.exists(folder) && !game.exists(&format!("{folder}/key.pem")), "{folder}");
    }
}
