//! The archive holds each build as it was made, and `build-site` adapts it by today's settings.

use std::fs;

use crate::scratch::Scratch;

const GAME: [(&str, &str); 6] = [
    (
        "index.html",
        "<script src=https://cdn.example.com/a.js></script><a href=https://old.example.com/></a><script src=/main.js></script>",
    ),
    ("main.js", "navigator.serviceWorker.register('/sw.js')\n//# sourceMappingURL=main.js.map"),
    ("main.js.map", r#"{"version":3,"mappings":""}"#),
    ("sw.js", "addEventListener('fetch', serve)"),
    ("app.webmanifest", r#"{"name":"Game","start_url":"/"}"#),
    ("style.css", "@import '/more.css';"),
];

fn frozen() -> Scratch {
    let game = Scratch::new();
    game.release("v1.0.0", &GAME).ok(&["archive", "v1.0.0"]);
    game
}

#[test]
fn a_frozen_folder_is_the_build_byte_for_byte_and_shares_its_blobs() {
    let game = frozen();
    game.ok(&["archive", "v1.0.0", "--as", "again"]);
    game.commit();
    let tree = |name: &str| game.git(&["rev-parse", name]);
    assert_eq!([tree("HEAD:archive/v1"), tree("HEAD:archive/again")], [tree("v1.0.0^{tree}"), tree("v1.0.0^{tree}")]);
}

#[test]
fn settings_take_effect_at_the_next_build_and_end_with_the_next() {
    let game = frozen();
    let settings = "former_urls = { 'https://old.example.com' = 'v1' }\n[versions.v1]\nkeep_service_worker = true\n\
                    local_copies = { 'https://cdn.example.com/a.js' = 'vendor/a.js' }";
    for (settings, is_set) in [("", false), (settings, true), ("", false)] {
        game.write("vendor/a.js", "// a").write("perennial.toml", settings).ok(&["build-site"]);
        let page = game.read("public/v1/index.html");
        assert_eq!([page.contains("src=/v1/vendor/a.js"), page.contains("href=/v1/>")], [is_set; 2], "{page}");
        assert_eq!(
            [game.exists("public/v1/vendor/a.js"), game.read("public/v1/sw.js").contains("serve)")],
            [is_set; 2]
        );
    }
    game.ok(&["verify"]);
}

#[test]
fn a_local_copy_is_frozen_beside_the_build_and_outlives_the_projects() {
    let game = Scratch::new();
    game.release("v1.0.0", &[("www/index.html", GAME[0].1), ("www/main.js", ""), ("vendor/a.js", "// a")]);
    game.write("perennial.toml", "[versions.v1.local_copies]\n'https://cdn.example.com/a.js' = 'vendor/a.js'")
        .ok(&["archive", "v1.0.0"]);
    fs::remove_dir_all(game.path("vendor")).unwrap();
    game.ok(&["build-site"]);
    assert_eq!((game.read("public/v1/vendor/a.js"), game.exists("archive/v1/vendor")), ("// a".into(), false));
    game.write("archive/_copies/v1/vendor/a.js", "// b").fails(&["verify"], &["changed  ../_copies/v1/vendor/a.js"]);
}

#[test]
fn a_script_that_only_looks_like_a_service_worker_keeps_its_code() {
    let scene =
        "class Scene { skip() { this.skipWaiting() } }; function Shop() { this.addEventListener('install', buy) }";
    let unsure = "var self = new Shop(); self.addEventListener('install', buy)";
    let game = Scratch::new();
    game.release("v1.0.0", &[("index.html", "<p>game"), ("scene.js", scene), ("shop.js", unsure)])
        .ok(&["archive", "v1.0.0"]);
    game.ok(&["build-site"]);
    assert_eq!([game.read("public/scene.js"), game.read("public/v1/scene.js")], [scene; 2]);
    assert!(game.read("public/v1/shop.js").ends_with(unsure));
}

#[test]
fn a_second_build_reads_no_frozen_file_and_a_lost_cache_costs_only_time() {
    let game = frozen();
    game.ok(&["build-site"]);
    let page = game.read("public/v1/index.html");
    game.write("archive/v1/index.html", "not read");
    assert!(game.ok(&["build-site"]).stderr.contains("up to date"));
    fs::remove_dir_all(game.path("public")).unwrap();
    for file in walkdir::WalkDir::new(game.path(".git/perennial-adapted")).into_iter().flatten() {
        fs::write(file.path(), "").ok();
    }
    game.fails(&["build-site"], &["damaged", "index.html"]);
    game.write("archive/v1/index.html", GAME[0].1).ok(&["build-site"]);
    assert_eq!(game.read("public/v1/index.html"), page);
}

#[test]
fn the_cache_does_not_grow_with_edits_or_keep_removed_versions() {
    let game = frozen();
    let cached =
        || fs::read_dir(game.path(".git/perennial-adapted")).unwrap().flatten().filter(|it| it.path().is_dir()).count();
    for page in ["<p>one", "<p>two"] {
        game.write("index.html", page).ok(&["build-site"]);
        assert!(game.read("public/index.html").ends_with(page));
        assert_eq!(cached(), 2);
    }
    game.ok(&["remove", "v1"]);
    game.ok(&["build-site"]);
    assert_eq!(cached(), 1);
}

#[test]
fn a_change_of_base_keeps_a_folder_that_is_named_like_the_old_base() {
    let game = Scratch::new();
    let page = "<img src=/game/map.png><script src=/api-client.js></script><link rel=stylesheet href=/apiary.css>";
    game.release("v1.0.0", &[("index.html", page), ("game/map.png", ""), ("api-client.js", "")]);
    game.write("perennial.toml", "base = '/game/'").ok(&["archive", "v1.0.0"]);
    game.write("perennial.toml", "").ok(&["build-site"]);
    assert!(game.read("public/v1/index.html").ends_with(&page.replace("=/", "=/v1/")));
}
