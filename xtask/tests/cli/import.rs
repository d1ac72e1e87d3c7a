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
        "desktop.ini",
        "Thumbs.db",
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

/// A zip as Windows makes it: `name` in the system's code page, with no word of which that is.
fn zip_from_windows(name: &[u8], page: &str) -> Vec<u8> {
    let stand_in = "x".repeat(name.len());
    let mut zip = zip_with(&[&format!("img/{stand_in}.png")], |zip| {
        zip.start_file("index.html", SimpleFileOptions::default()).unwrap();
        zip.write_all(page.as_bytes()).unwrap();
    });
    for at in memchr::memmem::find_iter(&zip.clone(), &format!("img/{stand_in}")) {
        zip[at + 4..][..name.len()].copy_from_slice(name);
    }
    zip
}

#[test]
fn names_from_another_code_page_are_read_as_the_game_spells_them_or_as_the_flag_says() {
    for (name, label) in [("ソード表", "shift_jis"), ("Герой", "cp866"), ("地图", "gbk"), ("Café", "cp437")]
    {
        let bytes = encoding_rs::Encoding::for_label(label.as_bytes())
            .map_or(b"Caf\x82".into(), |it| it.encode(name).0.into_owned());
        let (game, file) = (Scratch::new(), format!("archive/v1/img/{name}.png"));
        game.write("../game.zip", zip_from_windows(&bytes, &format!("<script>load('{name}')</script>"))).ok(&IMPORT);
        assert!(game.exists(&file), "{name}");
        game.ok(&["remove", "v1"]);
        game.write("../game.zip", zip_from_windows(&bytes, "<p>game")).fails(&IMPORT, &["--zip-encoding", label, name]);
        game.ok(&[&IMPORT[..], &["--zip-encoding", label]].concat());
        assert!(game.exists(&file), "{name}");
    }
}

#[test]
fn many_names_tell_their_code_page_by_themselves() {
    let (game, name) = (Scratch::new(), "Уровень/враги/большие/Дракон");
    game.write("../game.zip", zip_from_windows(&encoding_rs::IBM866.encode(name).0, "<p>game"));
    assert!(game.ok(&IMPORT).stderr.contains("IBM866") && game.exists(&format!("archive/v1/img/{name}.png")));
}

#[test]
fn a_project_that_has_only_exports_gets_the_newest_at_the_root() {
    let game = Scratch::new();
    game.fails(&["build-site"], &["cannot tell how to build"]);
    for tag in ["v2.0", "v1.0"] {
        game.write("../web/Game.html", format!("<p>{tag}")).write("../web/Help.html", "");
        game.ok(&["archive", tag, "--from", "../web", "--entry", "Game.html"]);
    }
    assert!(game.ok(&["build-site"]).stderr.contains("v2 is at the root"));
    assert!(game.read("public/Game.html").ends_with("<p>v2.0") && game.read("public/index.html").contains("Game.html"));
    assert!(game.read("public/perennial-runtime.js").contains(r#""version":"v2""#));
    game.write("archive/v2/Help.html", "damage").fails(&["build-site"], &["Help.html"]);
}
