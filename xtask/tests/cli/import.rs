//! `archive --from`.

use std::io::{Cursor, Write};

use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{
    scratch::Scratch,
    static_recipe::{present, with_files},
};

const IMPORT: [&str; 4] = ["archive", "v1.0.0", "--from", "../game.zip"];

fn zip_with(names: &[&str], more: impl FnOnce(&mut ZipWriter<Cursor<Vec<u8>>>)) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(b"<p>game").unwrap();
    }
    more(&mut zip);
    zip.finish().unwrap().into_inner()
}

fn zip_of(names: &[&str]) -> Vec<u8> {
    zip_with(names, |_| {})
}

/// A zip of one file whose table of contents states `size` for it.
fn zip_stating(size: u32) -> Vec<u8> {
    let mut zip = zip_of(&["index.html"]);
    let record = memchr::memmem::find(&zip, b"PK\x01\x02").unwrap();
    zip[record + 24..][..4].copy_from_slice(&size.to_le_bytes());
    zip
}

#[track_caller]
fn refused(zip: &[u8], words: &[&str]) {
    let game = Scratch::new();
    game.write("../game.zip", zip).fails(&IMPORT, words);
    assert!(!game.exists("archive/v1"));
}

#[test]
fn a_zip_from_a_mac_or_from_powershell_gives_the_game_alone() {
    let mac = [
        "My Game/index.html",
        "My Game/Build/é.data",
        "My Game/.DS_Store",
        "My Game/.gitignore",
        "__MACOSX/My Game/._index.html",
    ];
    for names in [&mac[..], &["out\\", "out\\web\\index.html", "out\\web\\Build\\é.data"]] {
        let game = Scratch::new();
        game.write("../game.zip", zip_of(names)).ok(&IMPORT);
        let all = ["index.html", "Build/é.data", ".DS_Store", ".gitignore", "__MACOSX"];
        assert_eq!(present(&game, "archive/v1", &all), all[..2]);
    }
}

#[test]
fn a_folder_is_taken_as_it_is() {
    let game = with_files(&["../web/index.html", "../web/.htaccess", "../web/.env", "../web/.git/HEAD"]);
    game.ok(&["archive", "v1.0.0", "--from", "../web"]);
    assert_eq!(present(&game, "archive/v1", &["index.html", ".htaccess", ".env", ".git"]), ["index.html", ".htaccess"]);
}

#[test]
fn an_entry_that_leaves_its_folder_is_refused() {
    for name in ["../escaped", "a/../../escaped", "..\\escaped", "/escaped", "\\escaped", "C:\\escaped", "C:escaped"] {
        refused(&zip_of(&["index.html", name]), &["game.zip", name, "leaves its folder"]);
    }
}

#[test]
fn a_link_in_a_zip_is_refused() {
    let zip = zip_with(&["index.html"], |zip| zip.add_symlink("up", "..", SimpleFileOptions::default()).unwrap());
    refused(&zip, &["`up` is a link"]);
}

#[test]
fn two_entries_for_one_path_are_refused() {
    refused(&zip_of(&["a/index.html", "./a\\index.html"]), &["same name"]);
    refused(&zip_of(&["index.html", "index.html/a"]), &["cannot be unpacked"]);
    let mut twins = zip_of(&["index.html", "jndex.html"]);
    for at in memchr::memmem::find_iter(&twins.clone(), b"jndex") {
        twins[at] = b'i';
    }
    refused(&twins, &["same name"]);
}

#[test]
fn a_zip_past_a_limit_is_refused_before_it_is_unpacked() {
    refused(&zip_stating(1 << 30), &["200 times"]);
    refused(&zip_of(&[&format!("{}index.html", "d/".repeat(64))]), &["64 levels"]);
    let crowd = zip_with(&[], |zip| {
        (0..=100_000).for_each(|n| zip.add_directory(n.to_string(), SimpleFileOptions::default()).unwrap())
    });
    refused(&crowd, &["more than 100000 files"]);
}

#[test]
fn a_zip_that_understates_a_size_is_refused() {
    refused(&zip_stating(2), &["cannot be unpacked"]);
}

#[test]
fn what_is_not_an_export_is_named() {
    refused(b"<p>a page", &["not a whole zip"]);
    refused(&zip_of(&["index.html"])[..60], &["not a whole zip"]);
    refused(&zip_of(&[]), &["no files"]);
    refused(&zip_of(&["index.html", ".perennial/site.json"]), &["that Perennial made"]);
    Scratch::new().fails(&IMPORT, &["no folder or zip at ../game.zip"]);
}
