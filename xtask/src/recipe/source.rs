//! The files of a folder that holds a game's source. `publish` then picks the game from them.

use std::{
    collections::{BTreeSet, HashSet},
    path::{Path, PathBuf},
};

use anyhow::Result;

use super::{
    Built, Job,
    collect::{self, is_cache, is_hidden},
    folders,
};
use crate::{
    files::{Files, read_text},
    publish::{Choices, Reason},
    settings::{self, BuildSettings, RecipeKind},
    toolchain,
};

/// Lists `folder`, but only notes what is hidden, a cache, or ignored by git at the project's root.
/// `is_output` vouches for an ignored file or folder that the build wrote.
pub fn list(
    kind: RecipeKind,
    folder: &Path,
    settings: &BuildSettings,
    job: &Job,
    is_output: impl Fn(&Path) -> bool,
) -> Result<Built> {
    let mut built = Built { folder: Some(folder.into()), holds_source: true, ..Built::new(kind, Files::new()) };
    let choices = Choices::of(settings);
    let rules: &[&str] = if folder == job.source { &["--exclude-standard"] } else { &[] };
    let reserved = reserved(job);
    let mut ignored = untracked_matches(folder, rules);
    built.files = collect::filtered(folder, |path| {
        if reserved.iter().any(|ours| ours == path) {
            return Ok(false);
        }
        let name = path.strip_prefix(folder)?.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        if !settings.exclude.is_empty() && choices.excludes(&name, path.is_dir()) {
            built.left_out.add(Reason::Excluded, if path.is_dir() { name + "/" } else { name });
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
        let is_listed =
            !is_hidden(path) && !is_cache(path) && (!is_ignored || is_output(path) && !path.ends_with("node_modules"));
        if !is_listed && !collect::is_ours(path) {
            built.passed_over.insert(name, path.into());
        }
        Ok(is_listed)
    })?;
    let page = folders::entry_page(folder, settings.entry.as_deref()).map(|page| read_text(&page)).transpose()?;
    for package in packages_named(&page.unwrap_or_default()).filter(|package| folder.join(package).is_dir()) {
        let inside = collect::whole(&folders::existing(folder.join(&package), folder)?)?;
        built.files.extend(inside.into_iter().map(|(name, path)| (format!("{package}/{name}"), path)));
    }
    Ok(built)
}

/// Whether a folder is no tool's store of packages or build output.
pub fn may_be_the_games(path: &Path) -> bool {
    !is_cache(path) && !path.ends_with("node_modules")
}

/// The plain files at or under `path`, whose name in the build is `name`.
pub fn list_passed_over(name: &str, path: &Path) -> impl Iterator<Item = (String, PathBuf)> {
    let is_foreign = move |it: &walkdir::DirEntry| {
        let is_store = || may_be_the_games(path) && !may_be_the_games(it.path());
        collect::is_housekeeping(it.path()) || it.file_type().is_dir() && (collect::is_ours(it.path()) || is_store())
    };
    let walk = walkdir::WalkDir::new(path).follow_root_links(false).into_iter().filter_entry(move |it| !is_foreign(it));
    walk.flatten().filter(|it| it.file_type().is_file()).filter_map(move |it| {
        let inside = collect::name_within(path, it.path()).ok()?;
        Some((if inside.is_empty() { name.into() } else { format!("{name}/{inside}") }, it.into_path()))
    })
}

/// Each `node_modules/NAME` that a page loads from directly, by a script tag or an import map.
fn packages_named(page: &str) -> impl Iterator<Item = String> + use<> {
    let paths = page.split("node_modules/").skip(1).filter_map(|rest| {
        let parts = if rest.starts_with('@') { 2 } else { 1 };
        let name = &rest[..rest.match_indices('/').nth(parts - 1)?.0];
        (!name.is_empty() && !name.contains("..") && !name.starts_with('.')).then(|| format!("node_modules/{name}"))
    });
    paths.collect::<BTreeSet<_>>().into_iter()
}

/// What the settings set aside for the tool.
fn reserved(job: &Job) -> Vec<PathBuf> {
    let today = &job.project.settings;
    // At an old tag, the folder that is today's output may have been the game's own.
    let out = today.out.as_deref().filter(|_| job.is_working_tree());
    let names = [Some(settings::FILE_NAME), out].into_iter().flatten().map(String::from);
    let archive = job.is_working_tree().then(|| job.project.archive_dir());
    names.chain(today.own_folders()).map(|name| job.source.join(name)).chain(archive).collect()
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
    let listing = toolchain::ask(git.args(rules).args(excluding_ours(folder)))?;
    let paths: HashSet<_> = listing.split_terminator('\0').map(|name| folder.join(name)).collect();
    // A repository further up that ignores the whole project knows nothing about it.
    (!paths.contains(folder)).then_some(paths)
}
