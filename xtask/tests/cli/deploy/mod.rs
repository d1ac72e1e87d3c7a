mod address;
mod branch;
mod bucket;
mod faults;
mod folder;
mod format_1;
mod format_2;
mod format_3;
mod host_files;
mod hosts;
mod killed_releases;
mod live;
mod open_tabs;
mod power_cut;
mod previews;
mod rollback;
mod tags;
mod targets;

use std::{collections::BTreeMap, fs, path::Path};

use walkdir::WalkDir;

use crate::scratch::Scratch;

const TO_FOLDER: &[&str] = &["deploy", "--to", "../www"];
const TO_BRANCH: &[&str] = &["deploy", "--branch", "gh-pages"];

type Tree = BTreeMap<String, Vec<u8>>;

fn page(script: &str) -> String {
    format!("<!doctype html><title>game</title><script src=\"{script}\"></script>")
}

/// A game with one frozen version, whose page needs `js/one.js`.
fn game() -> Scratch {
    let game = Scratch::new();
    game.write(".gitignore", "public/\n");
    game.release("v1.0.0", &[("index.html", &page("js/one.js")), ("js/one.js", "1"), ("level.txt", "one")]);
    game.ok(&["archive", "v1.0.0"]);
    game.commit();
    game
}

/// The page now needs `two.js`, and `js/` is gone.
fn move_on(game: &Scratch) {
    fs::remove_dir_all(game.path("js")).unwrap();
    game.write("index.html", page("two.js")).write("two.js", "two();\n".repeat(400));
}

fn with(args: &[&'static str], more: &'static str) -> Vec<&'static str> {
    [args, &[more]].concat()
}

/// Every file under `folder`.
fn everything(folder: &Path) -> Tree {
    let files = WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let name = |path: &Path| path.strip_prefix(folder).unwrap().to_str().unwrap().to_owned();
    files.map(|file| (name(file.path()), fs::read(file.path()).unwrap())).collect()
}

/// The files under `folder` that players can ask for.
fn site(folder: &Path) -> Tree {
    everything(folder)
        .into_iter()
        .filter(|(path, _)| !path.starts_with(".perennial/") && !path.starts_with(".git"))
        .collect()
}

#[track_caller]
fn assert_holds_the_site(game: &Scratch, folder: &str, besides: &[&str]) {
    game.ok(&["build-site"]);
    let (mut held, built) = (site(&game.path(folder)), site(&game.path("public")));
    for path in besides {
        assert!(held.remove(*path).is_some(), "{path} is gone");
    }
    assert_eq!(Vec::from_iter(held.keys()), Vec::from_iter(built.keys()));
    assert!(held == built && held.contains_key("index.html"));
}

#[test]
fn a_deploy_needs_one_target() {
    let game = game();
    for args in [&["deploy"][..], &["deploy", "--push"], &["deploy", "--to", "../www", "--branch", "gh-pages"]] {
        assert_eq!(game.run(args).code, Some(2), "{args:?}");
    }
    game.fails(&["deploy", "--to", "ftp://example.com/game"], &["ftp://"]);
    game.write("perennial.toml", "[deploy]\nto = '../www'\nbranch = 'gh-pages'").fails(&["deploy"], &["both"]);
}

#[test]
fn the_settings_name_a_folder_from_the_projects_root() {
    let game = game();
    game.write("perennial.toml", "[deploy]\nto = '../www'");
    assert!(game.tool(&["deploy"]).current_dir(game.path("js")).output().unwrap().status.success());
    assert_holds_the_site(&game, "../www", &[]);
}

#[test]
fn a_damaged_archive_is_refused_though_it_verified_before_and_its_times_were_kept() {
    let game = game();
    let file = game.path("archive/v1/level.txt");
    let modified = fs::metadata(&file).unwrap().modified().unwrap();
    // Until the archive has been still for a while, the tool does not take it as known.
    while !game.exists(".git/perennial-verified") {
        assert!(modified.elapsed().unwrap().as_secs() < 60);
        game.ok(&with(TO_FOLDER, "--dry-run"));
        std::thread::sleep(std::time::Duration::from_millis(200));
    }
    game.write("archive/v1/level.txt", "1ne");
    fs::File::open(file).unwrap().set_modified(modified).unwrap();
    for args in [TO_FOLDER, TO_BRANCH] {
        game.fails(args, &["v1", "level.txt"]);
    }
    assert!(!game.exists("../www") && game.git(&["branch", "--list", "gh-pages"]).is_empty());
}
