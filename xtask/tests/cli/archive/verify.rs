use super::*;

#[test]
fn verify_names_changed_missing_and_extra_files_of_every_version() {
    let game = frozen_game();
    game.ok(&["archive", "v2.0.0"]);
    game.write("archive/v1/.DS_Store", "").ok(&["verify"]);
    game.write("archive/v1/game.js", "// v1.0.1").write("archive/v1/new/cheat.js", "");
    game.ok(&["verify", "v2"]);
    fs::remove_file(game.path("archive/v2/index.html")).unwrap();
    refused(&game, &["verify"], &["changed  game.js", "extra    new/cheat.js", "missing  index.html"]);

    refused(&game, &["archive", "v1.0.0"], &["changed  game.js", "--replace"]);
    game.ok(&["archive", "v1.0.0", "--replace"]);
    game.ok(&["verify", "v1"]);
}

#[test]
#[cfg(unix)]
fn a_link_to_the_right_bytes_is_still_a_change() {
    let game = frozen_game();
    fs::rename(game.path("archive/v1/game.js"), game.path("moved.js")).unwrap();
    std::os::unix::fs::symlink("../../moved.js", game.path("archive/v1/game.js")).unwrap();
    game.fails(&["verify"], &["changed  game.js"]);
}

#[test]
fn an_edited_file_list_is_refused() {
    let game = frozen_game();
    let files = game.read("archive/_files/v1.json");
    game.write("archive/_files/v1.json", files.replace("game.js", "other.js"));
    game.fails(&["verify"], &["does not match the digest"]);
    for outside in ["../../game.js", "/game.js"] {
        game.write("archive/_files/v1.json", files.replace("game.js", outside));
        game.fails(&["verify"], &["leaves the version's folder"]);
    }
}

#[test]
fn rebuild_names_the_files_that_a_new_build_makes_differently() {
    let game = game();
    game.ok(&["archive", "v1.0.0", "--command", "pwd > built-in.txt", "--dist", "."]);
    game.ok(&["verify"]);
    let outcome = game.fails(&["verify", "--rebuild"], &["changed  built-in.txt"]);
    assert!(!outcome.stderr.contains("game.js"));
    assert_tidy(&game);
}

#[test]
fn rebuild_uses_the_recorded_base_and_commit() {
    let game = game();
    game.release("v3.0.0", &[("index.html", "<script src=/game.js></script>")]).ok(&["archive", "v3.0.0"]);
    game.write("perennial.toml", "base = '/moved/'").write("game.js", "// later").commit();
    game.git(&["tag", "-f", "v3.0.0"]);
    assert!(game.ok(&["verify", "--rebuild"]).stdout.contains("same bytes"));
}

#[test]
fn without_its_tag_a_version_is_found_by_its_commit_or_its_tree() {
    let game = frozen_game();
    game.commit();
    let date = listed(&game, "date");
    clone(&game, &["--no-tags"]).ok(&["verify", "--rebuild"]);
    clone(&game, &["--no-tags", "--depth=1"]).fails(&["verify", "--rebuild"], &["not in this clone", "shallow"]);

    let root = game.git(&["commit-tree", "-m", "Rewritten", "v1.0.0^{tree}"]);
    game.git(&["reset", "-q", &game.git(&["commit-tree", "-m", "Today", "-p", &root, "HEAD^{tree}"])]);
    let rewritten = clone(&game, &["--no-tags"]);
    rewritten.ok(&["verify", "--rebuild"]);
    rewritten.ok(&["archive", "v1.0.0", "--replace"]);
    assert_eq!([listed(&rewritten, "commit"), listed(&rewritten, "date")], [vec![root], date]);
}
