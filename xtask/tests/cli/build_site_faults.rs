//! Kills and full disks while a site is written, placed by strace at each system call in turn.

use std::{collections::BTreeMap, fs, path::PathBuf};

use walkdir::WalkDir;

use crate::{
    faults::{THREADS_TOO, inject},
    scratch::Scratch,
};

fn site(game: &Scratch) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = WalkDir::new(game.path("public")).into_iter().map(|entry| entry.unwrap().into_path());
    files.filter(|path| path.is_file()).map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

#[test]
fn a_kill_or_a_full_disk_leaves_the_old_site_or_the_new() {
    let game = Scratch::new();
    game.write("index.html", "<!doctype html>").write("public/.git/HEAD", "mine");
    let build = |level: &str| {
        game.write("level.txt", level.repeat(1000)).ok(&["build-site"]);
        assert!(!game.exists(".public.perennial-staging"));
        site(&game)
    };
    let (new, old) = (build("new"), build("old"));
    let mut left_new = Vec::new();
    for (calls, fault) in [
        ("write", "error=ENOSPC"),
        ("?mkdir,?mkdirat", "signal=KILL"),
        ("linkat", "signal=KILL"),
        ("renameat2", "signal=KILL"),
        ("renameat2", "error=EINVAL"),
        ("?unlink,unlinkat", "signal=KILL"),
    ] {
        for nth in 1.. {
            game.write("level.txt", "new".repeat(1000));
            let reached = inject(&game, THREADS_TOO, &["build-site"], calls, fault, nth).is_some();
            let left = site(&game);
            assert!(left == old || left == new, "{fault} at call {nth} of {calls}");
            assert!(build("old") == old);
            if !reached {
                break;
            }
            left_new.push(left == new);
        }
    }
    assert!(left_new.contains(&true) && left_new.contains(&false));
}
