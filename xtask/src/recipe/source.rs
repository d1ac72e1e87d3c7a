//! Which files of a source folder are the game, as opposed to its workshop.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use anyhow::Result;

use super::{Job, collect};
use crate::{files::Files, progress::warn, settings, toolchain};

/// The publishable files of `folder`. Git's ignore rules apply when it is the project's root, so
/// that today's game holds what a tag would. A subfolder was picked on purpose, and is taken whole.
pub fn files(folder: &Path, job: &Job) -> Result<Files> {
    files_with(folder, job, |_| false)
}

/// As [`files`], plus each ignored file or folder that `is_output` vouches for.
pub fn files_with(folder: &Path, job: &Job, is_output: impl Fn(&Path) -> bool) -> Result<Files> {
    let rules: &[&str] = if folder == job.source { &["--exclude-standard"] } else { &[] };
    let reserved = reserved(job);
    let mut ignored = untracked_matches(folder, rules);
    collect::filtered(folder, |path| {
        if reserved.iter().any(|ours| ours == path) || is_hidden(path) || is_cache(path) {
            return Ok(false);
        }
        let is_ignored = match &mut ignored {
            Some(ignored) => {
                // A submodule has rules and an index of its own.
                if path.join(".git").exists() {
                    ignored.extend(untracked_matches(path, rules).unwrap_or_default());
                }
                ignored.contains(path)
            }
            None => path.ends_with("node_modules"),
        };
        Ok(!is_ignored || is_output(path))
    })
}

/// What the settings set aside for the tool.
fn reserved(job: &Job) -> Vec<PathBuf> {
    let today = &job.project.settings;
    // At an old tag, the folder that is today's output may have been the game's own.
    let out = today.out.as_deref().filter(|_| job.is_working_tree());
    let names = [Some(settings::FILE_NAME), today.templates.as_deref(), today.archive.as_deref(), out];
    names.into_iter().flatten().map(|name| job.source.join(name)).collect()
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".") && name != ".well-known")
}

/// Cargo's `target/` and other tools' caches mark themselves so (<https://bford.info/cachedir/>).
pub fn is_cache(path: &Path) -> bool {
    path.join("CACHEDIR.TAG").exists()
}

/// Spares git a walk through the site and the archive, which are many times the size of the game.
fn excluding_ours(folder: &Path) -> impl Iterator<Item = String> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let ours = entries.filter(|entry| entry.path().is_dir() && collect::is_ours(&entry.path()));
    let escaped = |name: String| String::from_iter(name.chars().flat_map(|letter| ['\\', letter]));
    ours.filter_map(move |entry| Some(format!("--exclude=/{}", escaped(entry.file_name().into_string().ok()?))))
}

/// The untracked files and folders that `rules` exclude, and untracked `node_modules`.
/// `None` when no repository covers `folder`.
fn untracked_matches(folder: &Path, rules: &[&str]) -> Option<HashSet<PathBuf>> {
    let mut git = toolchain::command("git");
    git.current_dir(folder).args(["ls-files", "-z", "--others", "--ignored", "--directory", "--exclude=node_modules"]);
    let Some(listing) = toolchain::ask(git.args(rules).args(excluding_ours(folder))) else {
        if folder.join(".git").exists() {
            warn(format_args!("`git ls-files` fails in {}, so files that git ignores are taken too", folder.display()));
        }
        return None;
    };
    let paths: HashSet<_> = listing.split_terminator('\0').map(|name| folder.join(name)).collect();
    // A repository further up that ignores the whole project knows nothing about it.
    (!paths.contains(folder)).then_some(paths)
}
