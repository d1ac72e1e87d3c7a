use super::*;

#[test]
#[cfg(unix)]
fn the_users_work_hooks_and_other_worktrees_are_left_alone() {
    use std::os::unix::fs::PermissionsExt;
    let game = game();
    game.release("v3.0.0", &[("levels/1.json", "[]"), ("art/ship.svg", "<svg/>")]);
    game.git(&["worktree", "add", "-q", "../unplugged"]);
    fs::remove_dir_all(game.path("../unplugged")).unwrap();
    game.git(&["sparse-checkout", "set", "art"]);
    game.write("game.js", "// stashed").git(&["stash"]);
    game.write("game.js", "// staged").git(&["add", "game.js"]);
    game.write("game.js", "// unsaved");
    for hook in ["post-checkout", "reference-transaction", "post-index-change"] {
        let path = format!(".git/hooks/{hook}");
        game.write(&path, format!("#!/bin/sh\ntouch '{}'", game.path("hooked").display()));
        fs::set_permissions(game.path(&path), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let before = snapshot(&game.root);

    // As when the tool is itself started by a hook.
    let mut tool = game.tool(&["archive", "v3.0.0"]);
    tool.env("GIT_DIR", game.path(".git")).env("GIT_INDEX_FILE", game.path(".git/index"));
    assert!(tool.output().unwrap().status.success());

    assert_eq!(game.read("archive/v3/game.js"), "// v2.0.0");
    assert_eq!(game.read("archive/v3/levels/1.json"), "[]");
    fs::remove_dir_all(game.path("archive")).unwrap();
    assert!(snapshot(&game.root) == before);
}

#[test]
fn a_build_sees_a_clean_checkout_without_the_earlier_versions() {
    let game = frozen_game();
    game.release("v3.0.0", &[]);
    let command =
        "test ! -e archive && git diff --quiet HEAD && mkdir out && git describe --tags --dirty > out/index.html";
    game.ok(&["archive", "v3.0.0", "--command", command, "--dist", "out"]);
    assert!(game.read("archive/v3/index.html").trim_end().ends_with("v3.0.0"));
}

#[test]
fn line_endings_are_frozen_as_committed() {
    let game = Scratch::new();
    game.release("v1.0.0", &[PAGE, CODE, ("level.txt", "a\nb\n")]).git(&["config", "core.autocrlf", "true"]);
    game.ok(&["archive", "v1.0.0"]);
    assert_eq!(game.read("archive/v1/level.txt"), "a\nb\n");
}

#[test]
fn a_failed_first_build_leaves_no_trace() {
    refused(&game(), &["archive", "v1.0.0", "--command", "echo no compiler && exit 3"], &["| no compiler"]);
}

#[test]
fn a_project_may_be_a_subfolder_that_an_old_tag_lacks() {
    let repository = game();
    repository.release("v3.0.0", &[("web/perennial.toml", ""), ("web/index.html", "<p>three")]);
    let web = within(&repository, "web");
    web.ok(&["archive", "v3.0.0"]);
    assert!(web.read("archive/v3/index.html").contains("three") && !web.exists("archive/v3/game.js"));

    refused(&web, &["archive", "v1.0.0"], &["v1.0.0 has no folder web", "--dist"]);
    web.ok(&["archive", "v1.0.0", "--dist", "."]);
    assert_eq!(web.read("archive/v1/game.js"), "// v1.0.0");
    web.ok(&["verify", "--rebuild"]);
}

#[test]
fn a_project_may_be_a_linked_worktree() {
    let game = game();
    game.git(&["worktree", "add", "-q", "../side"]);
    let side = within(&game, "../side");
    side.ok(&["archive", "v1.0.0"]);
    assert_eq!(side.read("archive/v1/game.js"), "// v1.0.0");
    assert!(!game.exists("archive"));
    assert_tidy(&game);
}

fn add_submodule(parent: &Scratch, url: &Path, path: &str) {
    parent.git(&["config", "--global", "protocol.file.allow", "always"]);
    parent.git(&["submodule", "add", "-q", url.to_str().unwrap(), path]);
    parent.git(&["submodule", "update", "-q", "--init", "--recursive"]);
}

#[test]
fn submodules_come_at_the_tags_commits_even_when_their_remotes_are_gone() {
    let (game, engine, maths) = (game(), Scratch::new(), Scratch::new());
    maths.release("m1", &[("maths.js", "// maths")]);
    add_submodule(&engine, &maths.root, "maths");
    engine.release("e1", &[("engine.js", "// old")]);
    add_submodule(&game, &engine.root, "my engine");
    game.release("v3.0.0", &[]);
    within(&game, "my engine").write("engine.js", "// new").commit();
    game.commit();
    drop((engine, maths));
    fs::remove_file(game.path("../gitconfig")).unwrap();
    let git_before = snapshot(&game.path(".git"));

    game.ok(&["archive", "v3.0.0"]);
    assert_eq!(game.read("archive/v3/my engine/engine.js"), "// old");
    assert_eq!(game.read("archive/v3/my engine/maths/maths.js"), "// maths");
    assert!(!game.exists("archive/v3/my engine/.git"));
    assert!(snapshot(&game.path(".git")) == git_before);
}

#[test]
fn a_submodule_that_the_clone_lacks_is_fetched_or_named() {
    let (game, engine) = (game(), Scratch::new());
    engine.release("e1", &[("engine.js", "// engine")]);
    game.git(&["clone", "-q", engine.root.to_str().unwrap(), "../engine"]);
    add_submodule(&game, "../engine".as_ref(), "engine");
    game.release("v3.0.0", &[]);
    let fresh = clone(&game, &[]);
    refused(&fresh, &["archive", "v3.0.0"], &["the submodule engine"]);

    fresh.git(&["config", "--global", "protocol.file.allow", "always"]);
    fresh.ok(&["archive", "v3.0.0"]);
    assert_eq!(fresh.read("archive/v3/engine/engine.js"), "// engine");
    assert!(!fresh.read(".git/config").contains("submodule"));
}

#[test]
fn lfs_files_are_frozen_as_their_content() {
    let game = game();
    game.git(&["lfs", "install", "--local", "--skip-smudge"]);
    game.git(&["lfs", "track", "*.png"]);
    game.release("v3.0.0", &[("ship.png", "pixels")]);
    assert!(game.git(&["show", "v3.0.0:ship.png"]).contains("git-lfs"));
    game.ok(&["archive", "v3.0.0"]);
    assert_eq!(game.read("archive/v3/ship.png"), "pixels");

    fs::remove_dir_all(game.path(".git/lfs/objects")).unwrap();
    game.fails(&["archive", "v3.0.0", "--replace"], &["ship.png", "git lfs fetch"]);
    assert_tidy(&game);
}
