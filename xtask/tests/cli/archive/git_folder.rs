//! What a tag's build sees of git, and what it can change.

use super::*;

/// What `script` prints when it is the build of v2.0.0.
fn printed(game: &Scratch, script: &str) -> String {
    let command = format!("mkdir out && ({script}) > out/index.html");
    game.ok(&["archive", "v2.0.0", "--replace", "--command", &command, "--dist", "out"]);
    game.read("archive/v2/index.html").trim_end().to_owned()
}

#[test]
fn a_build_that_installs_hooks_and_moves_tags_changes_nothing_of_the_authors() {
    let game = game();
    game.write(".git/hooks/pre-commit", "the author's own");
    let shared_hooks = game.outside.path().join("hooks");
    fs::create_dir(&shared_hooks).unwrap();
    game.write("../.gitconfig", format!("[core]\nhooksPath = {}", shared_hooks.display()));
    let before = snapshot(&game.root);
    let script = "for hooks in \"$(git rev-parse --git-common-dir)/hooks\" \"$(git rev-parse --git-path hooks)\" \
                  \"${INIT_CWD:-.}/.git/hooks\"; do mkdir -p \"$hooks\" && echo old > \"$hooks/pre-commit\"; done \
                  && git config core.hooksPath .husky && git commit -q --allow-empty -m built && git tag -f v1.0.0 \
                  && git branch -D main && git gc -q --prune=now";
    let mut tool = game.tool(&["archive", "v2.0.0", "--recipe", "command", "--dist", ".", "--command", script]);
    tool.env("GIT_CONFIG_GLOBAL", game.path("../.gitconfig")).env("INIT_CWD", &game.root);
    let outcome = crate::scratch::Outcome::of(&mut tool);
    assert_eq!(outcome.code, Some(0), "{}", outcome.stderr);

    fs::remove_dir_all(game.path("archive")).unwrap();
    assert!(snapshot(&game.root) == before);
    assert_eq!(fs::read_dir(shared_hooks).unwrap().count(), 0);
}

#[test]
fn a_build_sees_the_history_as_in_a_clone_with_no_copy_of_it_and_no_credential() {
    let game = game();
    game.git(&["tag", "-fam", "Second", "v2.0.0"]);
    game.git(&["remote", "add", "origin", "https://me:hush@git.invalid/me/game.git"]);
    game.git(&["config", "http.extraHeader", "Authorization: hush"]);
    assert_eq!(printed(&game, "cat .git/HEAD"), game.git(&["rev-parse", "HEAD"]));
    let history = "git describe --dirty && git rev-list --count v1.0.0..main && git config remote.origin.url";
    assert_eq!(printed(&game, history), "v2.0.0\n2\nhttps://git.invalid/me/game.git");
    assert_eq!(printed(&game, "find .git/objects -type f"), ".git/objects/info/alternates");
    assert!(!printed(&game, "git config --list").contains("hush"));
}

#[test]
fn shallow_and_partial_clones_build() {
    let game = game();
    assert_eq!(printed(&clone(&game, &["--depth=1"]), "git rev-list --count HEAD"), "1");
    game.git(&["config", "uploadpack.allowFilter", "true"]);
    let partial = clone(&game, &["--filter=blob:none"]);
    partial.ok(&["archive", "v1.0.0"]);
    assert_eq!(partial.read("archive/v1/game.js"), "// v1.0.0");
}

#[test]
fn a_project_that_is_a_submodule_keeps_its_unsaved_work() {
    let (game, parent) = (game(), Scratch::new());
    parent.git(&["-c", "protocol.file.allow=always", "submodule", "add", "-q", game.root.to_str().unwrap(), "game"]);
    let inner = within(&parent, "game");
    inner.git(&["config", "extensions.worktreeConfig", "true"]);
    inner.write("game.js", "// unsaved").ok(&["archive", "v1.0.0"]);
    assert_eq!([inner.read("archive/v1/game.js"), inner.read("game.js")], ["// v1.0.0", "// unsaved"]);
}

#[test]
fn lfs_files_count_as_unchanged_and_can_be_checked_out_again() {
    let game = Scratch::new();
    game.git(&["lfs", "install", "--local"]);
    game.git(&["lfs", "track", "*.png"]);
    game.release("v2.0.0", &[("ship.png", "pixels")]);
    let script = "touch ship.png && git status -suno && rm ship.png && git checkout -q . && cat ship.png";
    assert_eq!(printed(&game, script), "pixels");
}
