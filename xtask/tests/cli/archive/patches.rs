//! `patch` under `[versions.NAME]`.

use base64::{Engine, engine::general_purpose::STANDARD};
use sha2::{Digest, Sha384};

use super::*;

const SETTINGS: &str = "[versions.v1]\npatch = '.\\mends\\v1\\'";

#[test]
fn a_patch_reaches_the_site_and_neither_the_archive_nor_another_game() {
    let game = frozen_game();
    game.write("perennial.toml", SETTINGS).write("mends/v1/Game.js", "// mended").write("mends/v1/new/a.txt", "new");
    game.write("mends/v1/.env", "KEY=1").write("mends/v1/.game.js.swp", "draft");
    game.release("v3.0.0", &[]).ok(&["archive", "v3.0.0"]);
    game.ok(&["build-site"]);
    assert_eq!([game.read("public/v1/game.js"), game.read("public/v1/new/a.txt")], ["// mended", "new"]);
    for path in ["public/mends", "archive/v3/mends", "public/v1/.env", "public/v1/.game.js.swp"] {
        assert!(!game.exists(path), "{path}");
    }
    assert_eq!(game.read("archive/v1/game.js"), "// v1.0.0");
    game.ok(&["verify", "--rebuild"]);
    assert_eq!(game.read("public/versions/index.html").matches(">Patched<").count(), 1);

    game.write("mends/v1/Game.js", "// again").ok(&["build-site"]);
    assert_eq!(game.read("public/v1/game.js"), "// again");
    game.write("perennial.toml", "").ok(&["build-site"]);
    assert_eq!(game.read("public/v1/game.js"), "// v1.0.0");
    assert!(!game.exists("public/v1/new") && !game.read("public/versions/index.html").contains("Patched"));
}

#[test]
fn a_patched_export_is_mended_at_the_root_too_and_keeps_the_build_that_its_saves_know() {
    let game = Scratch::without_repository();
    game.write("../web/index.html", PAGE.1).write("../web/game.js", "// old").write("../web/game.js.gz", "old");
    game.ok(&["archive", "v1.0", "--from", "../web"]);
    game.write("perennial.toml", SETTINGS).write("mends/v1/game.js", "// mended").write("mends/v1/index.html", PAGE.1);
    game.ok(&["build-site"]);
    let build = format!("\"build\":\"{:.12}\"", listed(&game, "digest")[0]);
    for folder in ["public", "public/v1"] {
        assert_eq!(game.read(&format!("{folder}/game.js")), "// mended");
        assert!(!game.exists(&format!("{folder}/game.js.gz")));
        assert!(game.read(&format!("{folder}/perennial-runtime.js")).contains(&build), "{folder}");
    }
}

#[test]
fn a_patch_that_cannot_work_is_refused() {
    let game = Scratch::new();
    let page = format!("<script src=js/game.js integrity=sha384-{}></script>", STANDARD.encode(Sha384::digest("old")));
    game.release("v1.0.0", &[("index.html", &page), ("js/game.js", "old")]).ok(&["archive", "v1.0.0"]);
    game.write("hashed/js/game.js", "new").write("flat/js", "").write("../elsewhere/a.js", "");
    for (folder, cause) in [
        ("gone", "is not a folder"),
        (".", "within the project"),
        ("../elsewhere", "within the project"),
        ("flat", "js is a file in one"),
        ("hashed", "holds the hash of the old js/game.js"),
    ] {
        game.write("perennial.toml", format!("versions.v1.patch = {folder:?}")).fails(&["build-site"], &[cause]);
    }
    game.write("hashed/index.html", "<script src=js/game.js></script>").ok(&["build-site"]);
}
