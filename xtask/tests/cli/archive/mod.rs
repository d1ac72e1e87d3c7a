//! `archive`, and the commands that read and edit what it made.

mod checkout;
mod editing;
mod elsewhere;
mod exports;
#[cfg(target_os = "linux")]
mod faults;
mod folder;
mod format_1;
#[cfg(unix)]
mod git_folder;
mod history;
mod merges;
mod names;
#[cfg(unix)]
mod other_runs;
mod patches;
mod recipe_order;
mod replacing;
mod several_exports;
mod several_games;
mod untagged;
mod verify;

use std::{collections::BTreeMap, fs, path::Path};

use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::scratch::Scratch;

const PAGE: (&str, &str) = ("index.html", "<!doctype html><title>Game</title><script src=game.js></script>");
const CODE: (&str, &str) = ("game.js", "");

/// A static game with the tags `v1.0.0`, `v1.1.0` and `v2.0.0`. Each `game.js` holds its tag.
fn game() -> Scratch {
    let game = Scratch::new();
    for tag in ["v1.0.0", "v1.1.0", "v2.0.0"] {
        game.release(tag, &[PAGE, ("game.js", &format!("// {tag}"))]);
    }
    game
}

fn frozen_game() -> Scratch {
    let game = game();
    game.ok(&["archive", "v1.0.0"]);
    game
}

fn list(game: &Scratch) -> Vec<Value> {
    serde_json::from_str(&game.ok(&["list", "--json"]).stdout).unwrap()
}

/// One text field of each version, newest first.
fn listed(game: &Scratch, field: &str) -> Vec<String> {
    list(game).iter().map(|version| version[field].as_str().unwrap().to_owned()).collect()
}

fn clone(game: &Scratch, flags: &[&str]) -> Scratch {
    let clone = Scratch::without_repository();
    clone.git(&[&["clone", "-q", "--no-local"], flags, &[game.root.to_str().unwrap(), "."]].concat());
    clone
}

/// The same repository, with the tool run from a folder inside it.
fn within(game: &Scratch, folder: &str) -> Scratch {
    Scratch { outside: TempDir::new().unwrap(), root: game.path(folder) }
}

/// Every file and folder under `folder`, with each file's bytes.
fn snapshot(folder: &Path) -> BTreeMap<String, Option<Vec<u8>>> {
    let entries = WalkDir::new(folder).into_iter().flatten();
    let name = |path: &Path| path.strip_prefix(folder).unwrap().to_string_lossy().into_owned();
    entries.map(|entry| (name(entry.path()), fs::read(entry.path()).ok())).collect()
}

/// No worktree, claim, lock or staging folder.
#[track_caller]
fn assert_tidy(game: &Scratch) {
    let names = snapshot(game.outside.path()).into_keys();
    let left: Vec<_> = names.filter(|name| name.contains("perennial-worktree") || name.contains(".staging")).collect();
    assert_eq!(left, [""; 0]);
}

/// Runs a job that must fail, say each of `words`, and change no file, git's own included.
#[track_caller]
fn refused(game: &Scratch, args: &[&str], words: &[&str]) {
    let before = snapshot(&game.root);
    game.fails(args, words);
    let after = snapshot(&game.root);
    assert_eq!(after.keys().collect::<Vec<_>>(), before.keys().collect::<Vec<_>>());
    assert!(after == before, "{args:?} changed a file");
    assert_tidy(game);
}
