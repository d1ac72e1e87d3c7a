use super::*;
use crate::scratch::Outcome;

const PUSH: &[&str] = &["deploy", "--branch", "gh-pages", "--push"];

/// Lays the branch of `repository` out in `../pages`.
pub fn check_out(game: &Scratch, repository: &str) {
    fs::remove_dir_all(game.path("../pages")).ok();
    game.git(&["clone", "-q", "-b", "gh-pages", repository, "../pages"]);
}

fn commits(game: &Scratch, repository: &str) -> String {
    game.git(&["-C", repository, "rev-list", "--count", "gh-pages"])
}

fn with_origin() -> Scratch {
    let game = game();
    // A clone has another folder's name, and may have no tags.
    game.write("perennial.toml", "title = 'Game'\ncurrent = 'v1'").commit();
    game.git(&["clone", "-q", "--bare", ".", "../origin.git"]);
    game.git(&["remote", "add", "origin", "../origin.git"]);
    game
}

/// Commits a file to the branch of `repository`, as its owner might from another machine.
fn commit_by_hand(game: &Scratch, repository: &str, name: &str) {
    check_out(game, repository);
    game.write(&format!("../pages/{name}"), "by hand");
    for args in [&["add", "."][..], &["commit", "-qm", "By hand"], &["push", "-q"]] {
        game.git(&[&["-C", "../pages"], args].concat());
    }
}

#[test]
fn the_site_is_committed_byte_for_byte_and_the_checkout_is_untouched() {
    let game = game();
    game.write(".gitattributes", "* text=auto").write("staged.txt", "a\r\nb\r\n").git(&["add", "staged.txt"]);
    game.write("music.ogg", vec![7; 17 << 20]).git(&["add", "--intent-to-add", "music.ogg"]);
    let state = || [game.git(&["status", "--porcelain", "--branch"]), game.git(&["rev-parse", "HEAD"])];
    let before = state();
    game.ok(TO_BRANCH);
    assert_eq!(state(), before);
    check_out(&game, ".");
    assert_holds_the_site(&game, "../pages", &[]);
    assert!(game.exists("../pages/music.ogg"));
    assert!(game.ok(TO_BRANCH).stdout.contains("Nothing to send"));
    assert_eq!(commits(&game, "."), "1");
}

#[test]
fn stale_files_leave_the_branch_and_a_cname_stays() {
    let game = game();
    game.ok(TO_BRANCH);
    commit_by_hand(&game, ".", "CNAME");
    move_on(&game);
    fs::remove_file(game.path("level.txt")).unwrap();
    game.write("js", "a file").write("level.txt/a.txt", "in a folder").commit().ok(&["remove", "v1"]);
    assert!(game.ok(&with(TO_BRANCH, "--dry-run")).stdout.contains("remove v1/index.html"));
    assert_eq!(commits(&game, "."), "2");
    game.ok(TO_BRANCH);
    check_out(&game, ".");
    assert_holds_the_site(&game, "../pages", &["CNAME"]);
    game.git(&["fsck", "--strict"]);
}

#[test]
fn a_checked_out_branch_and_a_source_branch_are_refused() {
    let game = game();
    game.git(&["branch", "feature"]);
    game.ok(TO_BRANCH);
    game.git(&["worktree", "add", "-q", "../tree", "gh-pages"]);
    let before = game.git(&["for-each-ref"]);
    for (name, words) in [("main", "checked out"), ("gh-pages", "checked out"), ("feature", "source"), ("a b", "name")]
    {
        game.fails(&["deploy", "--branch", name, "--replace"], &[words]);
    }
    game.fails(&["deploy", "--branch", "site", "--push"], &["no remote"]);
    assert_eq!(game.git(&["for-each-ref"]), before);
}

#[test]
fn only_push_reaches_the_remote() {
    let game = with_origin();
    game.ok(TO_BRANCH);
    game.ok(&with(PUSH, "--dry-run"));
    assert_eq!(game.git(&["ls-remote", "origin", "gh-pages"]), "");
    game.ok(PUSH);
    assert_eq!(commits(&game, "../origin.git"), "1");
}

#[test]
fn a_shallow_clone_with_no_identity_builds_on_the_remotes_branch() {
    let game = with_origin();
    game.ok(PUSH);
    commit_by_hand(&game, "../origin.git", "CNAME");
    game.git(&["clone", "-q", "--depth=1", "--no-local", "../origin.git", "../ci"]);
    let mut run = game.write("../ci/level.txt", "two").tool(PUSH);
    for name in ["GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL", "GIT_COMMITTER_NAME", "GIT_COMMITTER_EMAIL", "EMAIL"] {
        run.env_remove(name);
    }
    let outcome = Outcome::of(run.env("HOME", game.outside.path()).current_dir(game.path("../ci")));
    assert!(outcome.stdout.contains("Sent 6 files "), "{outcome:?}");
    check_out(&game, "../origin.git");
    assert_eq!([game.read("../pages/level.txt"), game.read("../pages/CNAME")], ["two", "by hand"]);
    assert_eq!(commits(&game, "../origin.git"), "3");
}

#[test]
fn when_the_remote_has_moved_on_only_the_tools_own_commits_are_dropped() {
    let game = with_origin();
    game.ok(PUSH);
    game.write("level.txt", "two").ok(TO_BRANCH);
    commit_by_hand(&game, "../origin.git", "CNAME");
    game.ok(PUSH);
    check_out(&game, "../origin.git");
    assert_holds_the_site(&game, "../pages", &["CNAME"]);

    commit_by_hand(&game, "../origin.git", "theirs.txt");
    commit_by_hand(&game, ".", "mine.txt");
    game.fails(PUSH, &["each have commits"]);
    assert_eq!(game.git(&["show", "gh-pages:mine.txt"]), "by hand");
}
