use super::*;

const WRITERS: [&[&str]; 3] = [&["archive", "v2.0.0"], &["remove", "v1"], &["alias", "v1", "old"]];

#[test]
fn a_users_own_archive_folder_is_never_written_to() {
    let game = game();
    game.release("v3.0.0", &[("archive/versions.json", r#"["mine"]"#), ("archive/v1/map.txt", "mine")]);
    game.write("perennial.toml", "archive = 'archive'");
    for writer in WRITERS {
        refused(&game, writer, &["not Perennial's", "archive = \"frozen\""]);
    }
    assert!(list(&game).is_empty());

    // With no setting the versions go beside it, and stay there when it goes.
    game.write("perennial.toml", "").ok(&["archive", "v3.0.0"]);
    game.ok(&["build-site"]);
    assert_eq!([game.read("frozen/v3/archive/v1/map.txt"), game.read("public/archive/v1/map.txt")], ["mine"; 2]);
    assert!(!game.exists("public/frozen"));
    fs::remove_dir_all(game.path("archive")).unwrap();
    assert_eq!(listed(&game, "name"), ["v3"]);
}

#[test]
fn a_folder_that_the_index_does_not_name_is_not_written_over() {
    let game = frozen_game();
    game.write("archive/v2/index.html", "from a merge");
    refused(&game, &["archive", "v2.0.0"], &["does not name it", "--replace"]);
    game.ok(&["archive", "v2.0.0", "--replace"]);
    game.ok(&["verify"]);
}

#[test]
fn a_damaged_or_newer_index_is_reported_and_left_alone() {
    let game = frozen_game();
    let index = game.read("archive/versions.json");
    let all_refuse = |words: &[&str]| {
        for command in WRITERS.into_iter().chain([&["list"][..], &["verify"]]) {
            refused(&game, command, words);
        }
    };
    game.write("archive/versions.json", format!("<<<<<<< HEAD\n{index}=======\n>>>>>>> theirs\n"));
    all_refuse(&["damaged", "merge conflict"]);
    let entry = game.read("archive/_versions/v1.json");
    for (name, words) in [("../v1", "../v1"), ("v3", "the entry of v3")] {
        game.write("archive/versions.json", &index)
            .write("archive/_versions/v1.json", entry.replace("\"v1\"", &format!("{name:?}")));
        all_refuse(&["damaged", words]);
    }
    game.write("archive/versions.json", r#"{"format": 3, "releases": {}}"#);
    all_refuse(&["format 3", "update Perennial"]);
    fs::remove_file(game.path("archive/versions.json")).unwrap();
    all_refuse(&["damaged", "missing"]);
}

#[test]
fn fields_from_a_later_release_are_kept() {
    let game = frozen_game();
    let read = || {
        ["versions.json", "_versions/v1.json"]
            .map(|part| serde_json::from_str::<Value>(&game.read(&format!("archive/{part}"))).unwrap())
    };
    let [mut index, mut entry] = read();
    index["signed_by"] = "studio".into();
    entry["rating"] = 5.into();
    entry["recipe"]["profile"] = "small".into();
    for (part, json) in [("versions.json", &index), ("_versions/v1.json", &entry)] {
        game.write(&format!("archive/{part}"), format!("\u{feff}{json:#}").replace('\n', "\r\n"));
    }
    for command in [&["archive", "v2.0.0"][..], &["alias", "v1", "old"], &["remove", "old"], &["remove", "v2"]] {
        game.ok(command);
    }
    assert_eq!(read(), [index, entry]);
}

#[test]
fn a_fresh_clone_verifies_whatever_rules_git_was_given() {
    let game = Scratch::new();
    game.release("v1.0.0", &[PAGE, CODE, ("dist/ship.png", "$Id$"), ("unix.txt", "a\n"), ("dos.txt", "a\r\n")]);
    game.ok(&["archive", "v1.0.0", "--command", "echo '*' > dist/.gitignore", "--dist", "."]);
    game.git(&["lfs", "install", "--local"]);
    game.write(".gitignore", "dist/\n*.json\n");
    game.write(".gitattributes", "* text=auto eol=crlf ident\n*.png filter=lfs diff=lfs merge=lfs -text\n").commit();

    let fresh = clone(&game, &["--no-tags", "--config=core.autocrlf=true", "--config=filter.lfs.process="]);
    assert!(fresh.ok(&["verify"]).stdout.contains("v1 is intact"));
    assert_eq!(fresh.read("archive/v1/dist/ship.png"), "$Id$");
    assert!(fresh.ok(&["archive", "v1.0.0"]).stdout.contains("already frozen"));
    assert_eq!(fresh.git(&["status", "--porcelain", "archive"]), "");
}

#[test]
fn an_encoding_rule_passes_the_archive_by_and_cargo_still_reads_the_repository() {
    let game = Scratch::new();
    game.release("v1.0.0", &[PAGE, CODE]).ok(&["archive", "v1.0.0"]);
    game.write("Cargo.toml", "[package]\nname = 'game'\nedition = '2024'\n[workspace]").write("src/lib.rs", "");
    game.write(".gitattributes", "*.rc working-tree-encoding=UTF-16").commit();
    assert!(game.git(&["check-attr", "working-tree-encoding", "archive/v1/a.rc"]).ends_with("unspecified"));

    // Cargo reads a file's attributes only if the file may have changed.
    let page = std::fs::File::options().append(true).open(game.path("archive/v1/index.html")).unwrap();
    page.set_modified(std::time::UNIX_EPOCH).unwrap();
    let mut cargo = std::process::Command::new(env!("CARGO"));
    let listed = cargo.args(["package", "--list", "--offline"]).current_dir(game.path(".")).output().unwrap();
    assert!(listed.status.success(), "{}", String::from_utf8_lossy(&listed.stderr));
}

#[test]
fn an_archive_that_git_ignores_is_warned_of() {
    let game = game();
    assert!(!game.ok(&["archive", "v1.0.0"]).stderr.contains("git ignores"));
    game.write(".gitignore", "archive/");
    assert!(game.ok(&["archive", "v2.0.0"]).stderr.contains("git ignores archive"));
}
