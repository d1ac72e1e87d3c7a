//! Which files of a folder become the game.

use crate::scratch::Scratch;

pub const ARCHIVE: [&str; 2] = ["archive", "v1.0.0"];

/// Those of `names` that are in `folder`.
pub fn present<'a>(game: &Scratch, folder: &str, names: &[&'a str]) -> Vec<&'a str> {
    names.iter().copied().filter(|name| game.exists(&format!("{folder}/{name}"))).collect()
}

pub fn with_files(names: &[&str]) -> Scratch {
    let game = Scratch::new();
    for name in names {
        game.write(name, "<p>game");
    }
    game
}

#[test]
fn the_workshop_stays_out_and_the_games_own_folders_come_along() {
    let kept =
        ["index.html", "ñ b.png", ".well-known/a.txt", "public/a.png", "docs/archive/a.txt", "node_modules/a/a.js"];
    let dropped = [
        ".env",
        ".github/ci.yml",
        "art/.DS_Store",
        "art/.gitignore",
        "theme/versions.txt",
        "old/a.txt",
        "kept/v1/a.txt",
    ];
    let names = [&kept[..], &dropped, &["perennial.toml"]].concat();
    let game = with_files(&names);
    game.write("old/.perennial/site.json", "{}").write("kept/versions.json", r#"{ "format": 1, "versions": [] }"#);
    game.release("v1.0.0", &[("perennial.toml", "templates = 'theme'")]).ok(&ARCHIVE);
    assert_eq!(present(&game, "archive/v1", &names), kept);
}

#[test]
fn todays_game_holds_the_new_files_that_it_refers_to() {
    let names = [
        "index.html",
        "forced.log",
        "new/level.json",
        "new/debug.log",
        "keys/a.pem",
        "node_modules/a/a.js",
        "sub/a.js",
        "sub/a.key",
    ];
    let game = with_files(&names);
    game.write(".gitignore", "*.log\nkeys/").write("sub/.gitignore", "*.key");
    game.write("index.html", "<script src=sub/a.js></script><link rel=preload href=new/level.json>");
    game.git(&["add", "-f", "index.html", "forced.log"]);
    game.git(&["init", "-q", "sub"]);
    game.ok(&["build-site"]);
    assert_eq!(present(&game, "public", &names), ["index.html", "forced.log", "new/level.json", "sub/a.js"]);
}

#[test]
fn an_ignored_subfolder_is_taken_whole() {
    let game = with_files(&["export/index.html", "export/game.pck"]);
    game.write(".gitignore", "export/\n*.pck").ok(&["build-site"]);
    assert!(game.exists("public/game.pck"));
}

#[test]
fn a_folder_without_a_repository_builds_too() {
    let game = Scratch::without_repository();
    game.write("index.html", "").write("node_modules/a/a.js", "").ok(&["build-site"]);
    assert_eq!(present(&game, "public", &["index.html", "node_modules"]), ["index.html"]);
}

#[test]
fn one_of_several_games_gets_the_flag_to_type() {
    let game = with_files(&["jam/final/index.html", "jam/first/index.html"]);
    game.release("v1.0.0", &[]).fails(&ARCHIVE, &["2 games", "--dist \"jam/final\""]);
    game.ok(&["archive", "v1.0.0", "--dist", ".\\jam\\final\\"]);
    assert!(game.exists("archive/v1/index.html"));
}

#[test]
fn an_output_folder_that_is_missing_or_outside_is_refused() {
    let game = with_files(&["index.html", "dist/index.html", "empty/.gitkeep"]);
    game.release("v1.0.0", &[]);
    let outside = game.outside.path().to_str().unwrap();
    for (dist, cause) in
        [("dsit", "did you mean `dist`"), ("empty", "no files"), ("a/../..", "outside"), (outside, "outside")]
    {
        game.fails(&["archive", "v1.0.0", "--recipe", "static", "--dist", dist], &[cause]);
    }
    assert!(!game.exists("archive/v1"));
}

#[test]
fn an_lfs_pointer_is_not_frozen_in_place_of_its_file() {
    let pointer = format!("version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize 5\n", "a".repeat(64));
    let game = with_files(&["index.html"]);
    game.release("v1.0.0", &[("art/ship.png", &pointer)]).fails(&ARCHIVE, &["art/ship.png", "LFS"]);
}

#[test]
fn nesting_past_the_limit_is_refused() {
    let game = with_files(&["index.html", &format!("{}a.txt", "d/".repeat(64))]);
    game.fails(&["build-site"], &["more than 64 levels"]);
}

#[cfg(unix)]
mod links {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn a_link_within_the_build_is_frozen_as_a_copy() {
        let game = with_files(&["index.html", "art/ship.txt"]);
        symlink("art", game.path("assets")).unwrap();
        symlink("art/ship.txt", game.path("hero.txt")).unwrap();
        symlink("nowhere", game.path(".hidden")).unwrap();
        game.release("v1.0.0", &[]).ok(&ARCHIVE);
        for name in ["archive/v1/assets/ship.txt", "archive/v1/hero.txt"] {
            assert_eq!((game.read(name), game.path(name).is_symlink()), ("<p>game".into(), false));
        }
    }

    #[test]
    fn a_link_that_leaves_the_build_or_leads_nowhere_is_refused() {
        for (target, cause) in [("../notes.txt", "outside"), ("../art", "outside"), (".", "loop"), ("gone", "nothing")]
        {
            let game = with_files(&["www/index.html", "www/.env", "notes.txt", "art/a.png"]);
            symlink(target, game.path("www/shortcut")).unwrap();
            game.release("v1.0.0", &[]).fails(&ARCHIVE, &["shortcut", cause]);
            assert!(!game.exists("archive/v1"));
        }
    }

    #[test]
    fn an_output_folder_that_is_a_link_out_of_the_project_is_refused() {
        let game = with_files(&["../elsewhere/index.html"]);
        symlink(game.outside.path().join("elsewhere"), game.path("dist")).unwrap();
        game.release("v1.0.0", &[]).fails(&ARCHIVE, &["`dist` is outside the project"]);
    }

    #[test]
    fn a_pipe_is_refused_without_being_read() {
        let game = with_files(&["index.html"]);
        assert!(game.program("mkfifo").arg("queue").status().unwrap().success());
        game.fails(&["build-site"], &["queue", "not a file"]);
    }

    /// macOS does not allow such a name.
    #[cfg(target_os = "linux")]
    #[test]
    fn a_name_that_is_not_utf8_is_refused() {
        use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
        let game = with_files(&["index.html"]);
        std::fs::write(game.root.join(OsStr::from_bytes(b"caf\xe9.png")), "").unwrap();
        game.fails(&["build-site"], &["caf", "UTF-8"]);
    }
}
