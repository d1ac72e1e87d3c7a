use crate::scratch::Scratch;

/// What `init` says of a project made of `files`.
fn detected(files: &[(&str, &str)]) -> String {
    let game = Scratch::new();
    game.release("v1.0.0", files).ok(&["init"]);
    let settings = game.read("perennial.toml");
    let value =
        |key: &str| settings.split(&format!("# {key} = \"")).nth(1).unwrap().split('"').next().unwrap().to_owned();
    format!("{} {}", value("recipe"), value("dist"))
}

#[test]
fn each_kind_of_project_is_detected() {
    let page = ("index.html", "<p>game");
    let package = ("package.json", "\u{feff}{ \"main\": \"lib/index.js\", \"scripts\": { \"build\": \"rollup -c\" } }");
    let library = "[package]\nname = 'my-game'\n[lib]\ncrate-type = ['cdylib']\n[dependencies]\nwasm-bindgen = '0.2'";
    let (cdylib, binary) = (("Cargo.toml", library), ("Cargo.toml", "[package]\nname = 'my-game'"));
    let loader = "<script type=module>import init from './pkg/my_game.js'</script>";
    let cases: &[(&str, &[(&str, &str)])] = &[
        ("static .", &[page]),
        ("static .", &[("Index.HTM", "")]),
        ("static www", &[("www/index.html", ""), ("docs/index.html", "")]),
        ("static .", &[page, ("package.json", r#"{ "scripts": { "start": "serve" } }"#)]),
        ("npm dist", &[page, package]),
        ("npm dist", &[("client/package.json", package.1)]),
        ("static .", &[page, package, ("lib/index.js", "")]),
        ("npm dist", &[page, package, ("lib/index.js", ""), ("package-lock.json", "")]),
        ("pnpm dist", &[package, ("pnpm-lock.yaml", ""), ("package-lock.json", "")]),
        ("yarn dist", &[package, ("yarn.lock", "")]),
        ("bun dist", &[package, ("bun.lockb", "")]),
        ("yarn dist", &[("package.json", r#"{ "packageManager": "yarn@4.1.0", "scripts": { "build": "x" } }"#)]),
        ("trunk dist", &[("Trunk.toml", ""), binary, package]),
        ("static .", &[page, ("editor/Trunk.toml", ""), ("editor/Cargo.toml", binary.1)]),
        ("trunk dist", &[binary, ("index.html", "<link data-trunk rel=rust>")]),
        ("trunk dist", &[("Cargo.toml", "[dependencies]\nyew = '0.18'"), ("src/main.rs", ""), page]),
        ("cargo .", &[cdylib, ("index.html", loader)]),
        (
            "npm dist",
            &[
                ("package.json", r#"{"devDependencies": {"@angular/cli": "1"}}"#),
                (".angular-cli.json", "{}"),
                ("src/index.html", "<script>count()</script>"),
            ],
        ),
        ("cargo examples", &[cdylib, ("examples/index.html", loader)]),
        ("cargo web", &[binary, ("src/main.rs", ""), ("web/index.html", loader)]),
        ("cargo game/www", &[("game/Cargo.toml", library), ("game/www/index.html", loader)]),
        ("cargo .", &[cdylib, ("www/index.html", &loader.replace("./", "../"))]),
        ("cargo .", &[cdylib, ("index.html", &loader.replace("my_game", "renamed"))]),
        (
            "cargo .",
            &[cdylib, ("index.html", loader), ("package.json", r#"{ "scripts": { "build": "wasm-pack build" } }"#)],
        ),
        // A Rust server beside a game in JavaScript that shares its name.
        ("static .", &[binary, ("src/main.rs", ""), ("index.html", loader), ("pkg/my_game.js", "")]),
        ("command dist", &[("README.md", "")]),
    ];
    for (expected, files) in cases {
        assert_eq!(detected(files), *expected, "{files:?}");
    }
}

#[test]
fn every_example_in_the_settings_is_valid() {
    let game = Scratch::new();
    game.write("index.html", "").ok(&["init"]);
    let text = game.read("perennial.toml");
    let is_example = |line: &&str| line.starts_with('[') || line.split(' ').nth(1) == Some("=");
    let lines: Vec<_> = text.lines().map(|line| line.strip_prefix("# ").filter(is_example).unwrap_or(line)).collect();
    let settings = perennial::settings::Settings::parse(&lines.join("\n")).unwrap();
    assert_eq!(settings.title.as_deref(), Some("my gamé"));
    assert_eq!((settings.build.entry.as_deref(), settings.versions.len()), (Some("play/"), 1));
}

#[test]
fn settings_that_exist_are_never_overwritten() {
    let game = Scratch::new();
    game.write("perennial.toml", "title = 'Mine'").fails(&["init"], &["already exists"]);
    assert_eq!(game.read("perennial.toml"), "title = 'Mine'");
    assert!(!game.exists(".gitignore"));
}

#[test]
fn the_output_folder_is_ignored_once_and_a_games_own_public_folder_is_not() {
    for (page, before, after) in [
        ("index.html", "*.log\r\ndist", "*.log\r\ndist\r\n/public/\r\n"),
        ("index.html", "public\n", "public\n"),
        ("public/index.html", "", "/_site/\n"),
    ] {
        let game = Scratch::new();
        game.write(page, "").write(".gitignore", before).ok(&["init"]);
        assert_eq!(game.read(".gitignore"), after);
    }
}

#[test]
fn it_shows_the_releases_that_it_would_freeze_and_the_command_for_that() {
    let game = Scratch::new();
    for tag in ["v1.0.0", "v1.1.0", "v2.0.0"] {
        game.release(tag, &[("index.html", tag)]);
    }
    let said = game.ok(&["init"]).stdout;
    assert!(said.contains("v1.1.0 at /v1/\n  v2.0.0 at /v2/") && said.contains("perennial archive --all"), "{said}");
    assert!(!game.exists("archive"));
}
