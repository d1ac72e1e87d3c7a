//! Where in a project its pages are.

use std::path::{Component, Path, PathBuf};

use anyhow::Result;
use perennial_site::problem;

use super::collect;
use crate::{
    files::fold,
    settings::{BuildSettings, nearest},
};

/// Where people keep pages that they wrote, likeliest first.
pub const PAGE_FOLDERS: [&str; 11] =
    ["", "public", "www", "web", "static", "site", "html", "game", "app", "client", "src"];
/// Where builds put theirs. `docs` is the one that GitHub Pages serves.
pub const OUTPUT_FOLDERS: [&str; 5] = ["dist", "build", "out", "export", "docs"];

/// The folder that `dist` names. It may not exist before the build.
pub fn named(settings: &BuildSettings, source: &Path) -> Result<Option<PathBuf>> {
    let Some(dist) = &settings.dist else { return Ok(None) };
    let mut folder = source.to_owned();
    for part in Path::new(&dist.trim().replace('\\', "/")).components() {
        match part {
            Component::Normal(name) => folder.push(name),
            Component::CurDir => {}
            Component::ParentDir if folder != source => drop(folder.pop()),
            _ => return Err(outside(dist)),
        }
    }
    Ok(Some(folder))
}

/// Checks that `folder` exists, and that no link takes it out of the project.
pub fn existing(folder: PathBuf, source: &Path) -> Result<PathBuf> {
    let name = collect::name_within(source, &folder)?;
    if !folder.is_dir() {
        let siblings = names_in(folder.parent().unwrap_or(source), Path::is_dir);
        let typed = folder.file_name().unwrap_or_default().to_string_lossy();
        let hint = match nearest(&typed, siblings.iter().map(String::as_str)).first() {
            Some(meant) => format!("did you mean `{meant}`? "),
            None => String::new(),
        };
        return Err(problem(
            format!("there is no output folder `{name}`"),
            format!("{hint}name the folder that holds the game after its build; a tag has only committed files"),
        ));
    }
    if !fs_err::canonicalize(&folder)?.starts_with(fs_err::canonicalize(source)?) {
        return Err(outside(&name));
    }
    Ok(folder)
}

fn outside(dist: &str) -> anyhow::Error {
    problem(
        format!("the output folder `{dist}` is outside the project"),
        "give a path from the project's root, such as `dist`; to freeze a folder from elsewhere, use --from",
    )
}

/// The first of the folders called `names` in which the game can start.
pub fn first_with_entry<'a>(
    source: &Path,
    names: impl IntoIterator<Item = &'a &'a str>,
    entry: Option<&str>,
) -> Option<PathBuf> {
    let mut folders = names.into_iter().map(|name| source.join(name));
    folders.find(|folder| entry_page(folder, entry).is_some() && !collect::is_ours(folder))
}

/// The page that `entry` names in `folder`; without one, the folder's index page.
pub fn entry_page(folder: &Path, entry: Option<&str>) -> Option<PathBuf> {
    let entry = entry.unwrap_or_default().trim().replace('\\', "/");
    let path = folder.join(entry.split(['?', '#']).next()?.trim_start_matches('/'));
    if path.is_file() {
        return Some(path);
    }
    names_in(&path, is_index).first().map(|name| path.join(name))
}

pub fn is_page(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("html") || end.eq_ignore_ascii_case("htm"))
}

/// The file at `path` in `folder`, as a disk that does not mind letter case finds it.
pub fn file_in_any_case(folder: &Path, path: &str) -> Option<PathBuf> {
    let step = |folder: PathBuf, name: &str| {
        let other_case = || names_in(&folder, |_| true).into_iter().find(|other| fold(other) == fold(name));
        Some(folder.join(name)).filter(|exact| exact.exists()).or_else(|| Some(folder.join(other_case()?)))
    };
    path.split('/').try_fold(folder.to_owned(), step).filter(|file| file.is_file())
}

pub fn has_pages(folder: &Path) -> bool {
    !names_in(folder, is_page).is_empty()
}

pub fn is_index(path: &Path) -> bool {
    is_page(path) && path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("index"))
}

/// The names of what `folder` holds that passes `test`, sorted.
pub fn names_in(folder: &Path, test: impl Fn(&Path) -> bool) -> Vec<String> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten().filter(|entry| test(&entry.path()));
    let mut names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    names
}

/// The project's files down to `depth`, without dependencies, caches and the tool's own folders.
/// This is for looking around, so what cannot be read is passed over.
pub fn survey(source: &Path, depth: usize) -> impl Iterator<Item = walkdir::DirEntry> {
    let is_foreign = |path: &Path| {
        path.ends_with("node_modules") || collect::is_hidden(path) || collect::is_cache(path) || collect::is_ours(path)
    };
    let walk = walkdir::WalkDir::new(source).min_depth(1).max_depth(depth).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(move |entry| !entry.file_type().is_dir() || !is_foreign(entry.path()));
    entries.flatten().filter(|entry| entry.file_type().is_file())
}
