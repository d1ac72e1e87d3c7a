//! Kills and full disks while a site is written, placed by strace at each system call in turn.

use std::{collections::BTreeMap, fs, path::PathBuf};

use walkdir::WalkDir;

use crate::{
    faults::{THREADS_TOO, inject},
    scratch::Scratch,
};

const PAGE: &str = "<!doctype html><iframe src=level.txt></iframe>";

fn site(game: &Scratch) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = WalkDir::new(game.path("public")).into_iter().map(|entry| entry.unwrap().into_path());
    files.filter(|path| path.is_file()).map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

#[test]
fn a_kill_or_a_full_disk_leaves_the_old_site_or_the_new() {
    let game = Scratch::new();
    game.write("index.html", PAGE).write("public/.git/HEAD", "mine").ok(&["build-site"]);
    game.write("public/v0/notes.txt", "mine");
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
            assert!(build("old") == old && game.read("public/v0/notes.txt") == "mine");
            if !reached {
                break;
            }
            left_new.push(left == new);
        }
    }
    assert!(left_new.contains(&true) && left_new.contains(&false));
}

#[test]
fn a_power_cut_cannot_keep_the_swap_without_the_files_or_the_deletions_without_the_swap() {
    let game = Scratch::new();
    game.write("index.html", PAGE).ok(&["build-site"]);
    let mut strace = game.write("level.txt", "new").program("strace");
    strace.args(["-f", "-y", "-o", "../trace", "-etrace=write,linkat,syncfs,fsync,renameat2,unlinkat"]);
    assert!(strace.args([env!("CARGO_BIN_EXE_perennial"), "build-site"]).output().unwrap().status.success());
    let trace = game.read("../trace");
    let step = |line: &str| {
        let is_staged = line.contains(".perennial-staging");
        match line.split_whitespace().nth(1)?.split('(').next()? {
            "write" | "linkat" if is_staged => Some("write"),
            "syncfs" | "fsync" => Some("sync"),
            "renameat2" if line.contains("RENAME_EXCHANGE") => Some("swap"),
            "unlinkat" if is_staged => Some("delete"),
            _ => None,
        }
    };
    let mut steps: Vec<_> = trace.lines().filter_map(step).collect();
    steps.dedup();
    assert_eq!(steps, ["write", "sync", "swap", "sync", "delete"]);
}
