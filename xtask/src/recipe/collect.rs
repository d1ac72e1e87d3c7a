//! Lists the files under a folder, and refuses what cannot be frozen or published.

use std::{fs::Metadata, io::ErrorKind, ops::Range, path::Path};

use anyhow::Result;
use perennial_site::{manifest, problem};
use walkdir::{DirEntry, WalkDir};

use super::limits::Tally;
use crate::{archive, files::Files};

/// Never part of a game. Git would also obey a nested `.gitignore` or `.gitattributes` in the archive.
const HOUSEKEEPING: [&str; 8] =
    [".git", ".gitignore", ".gitattributes", ".DS_Store", "__MACOSX", "Thumbs.db", "ehthumbs.db", "desktop.ini"];

const LFS_POINTER_START: &[u8] = b"version https://git-lfs.github.com/spec/";
const LFS_POINTER_BYTES: Range<u64> = 100..1024;

/// Every file of a finished build.
pub fn whole(folder: &Path) -> Result<Files> {
    filtered(folder, |_| Ok(true))
}

/// The files under `folder`. `wanted` sees each folder before anything that is in it.
pub fn filtered(folder: &Path, mut wanted: impl FnMut(&Path) -> Result<bool>) -> Result<Files> {
    if is_ours(folder) {
        return Err(problem(
            format!("{} holds a site or an archive that Perennial made, not a game", folder.display()),
            "name the game's own folder; if its build copies the site in, set `out` in perennial.toml to another folder",
        ));
    }
    let boundary = fs_err::canonicalize(folder)?;
    let (mut files, mut tally) = (Files::new(), Tally::default());
    let mut walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
    while let Some(entry) = walk.next() {
        let mut is_wanted = |path: &Path| Ok::<_, anyhow::Error>(!is_housekeeping(path) && wanted(path)?);
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) if !error.path().map_or(Ok(true), &mut is_wanted)? => continue,
            Err(error) => return Err(unreadable(error, folder)),
        };
        let is_dir = entry.file_type().is_dir();
        if !is_wanted(entry.path())? || is_dir && is_ours(entry.path()) {
            if is_dir {
                walk.skip_current_dir();
            }
            continue;
        }
        let (name, metadata) = (name_within(folder, entry.path())?, entry.metadata()?);
        tally.add(&name, if is_dir { 0 } else { metadata.len() })?;
        let path = if entry.path_is_symlink() { link_target(&entry, &name, &boundary)? } else { entry.into_path() };
        if !is_dir {
            check_content(&path, &name, &metadata)?;
            files.insert(name, path);
        }
    }
    if files.is_empty() {
        return Err(problem(
            format!("{} holds no files to publish", folder.display()),
            "see that this is the folder which holds the finished game",
        ));
    }
    Ok(files)
}

/// Whether `folder` is a built site or an archive. Only its content says so: a game may have an
/// `archive/` or `public/` of its own, today or at any tag.
pub fn is_ours(folder: &Path) -> bool {
    manifest::is_marked(folder) || manifest::is_deployed(folder) || archive::is_archive(folder)
}

pub fn is_housekeeping(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    HOUSEKEEPING.iter().any(|known| name.eq_ignore_ascii_case(known)) || name.starts_with("._")
}

/// The path from `folder` to `path`, as a URL has it.
pub fn name_within(folder: &Path, path: &Path) -> Result<String> {
    let relative = path.strip_prefix(folder)?;
    let parts: Option<Vec<_>> = relative.iter().map(|part| part.to_str()).collect();
    let unnamable = || problem(format!("the name of {relative:?} is not UTF-8"), "rename the file, or remove it");
    Ok(parts.ok_or_else(unnamable)?.join("/"))
}

fn link_target(link: &DirEntry, name: &str, boundary: &Path) -> Result<std::path::PathBuf> {
    let target = fs_err::canonicalize(link.path())?;
    match target.strip_prefix(boundary) {
        Ok(inside) if !inside.ancestors().any(is_housekeeping) => Ok(target),
        _ => Err(problem(
            format!("{name} is a link that points outside the build, to {}", target.display()),
            "put a copy in its place, or have the build copy it in",
        )),
    }
}

fn check_content(path: &Path, name: &str, metadata: &Metadata) -> Result<()> {
    if !metadata.is_file() {
        return Err(problem(format!("{name} is a pipe, socket or device, not a file"), "remove it from the build"));
    }
    if LFS_POINTER_BYTES.contains(&metadata.len()) && fs_err::read(path)?.starts_with(LFS_POINTER_START) {
        return Err(problem(
            format!("{name} is a Git LFS pointer, not the file that it stands for"),
            "install Git LFS, fetch the real files with `git lfs fetch --all` and `git lfs checkout`, and try again",
        ));
    }
    Ok(())
}

fn unreadable(error: walkdir::Error, folder: &Path) -> anyhow::Error {
    let path = error.path().unwrap_or(folder);
    let name = path.strip_prefix(folder).unwrap_or(path).display();
    let relink = "remove the link, or put a copy of what it should lead to in its place";
    match error.io_error() {
        None => problem(format!("{name} is a link to a folder that it is in, which makes a loop"), relink),
        Some(cause) if path.is_symlink() && cause.kind() == ErrorKind::NotFound => {
            problem(format!("{name} is a link that points to nothing in the build"), relink)
        }
        Some(cause) => problem(format!("cannot read {name}: {cause}"), "make it readable, or remove it"),
    }
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".") && name != ".well-known")
}

/// Cargo's `target/` and other tools' caches mark themselves so (<https://bford.info/cachedir/>).
pub fn is_cache(path: &Path) -> bool {
    path.join("CACHEDIR.TAG").exists()
}
