//! Changes to a folder's files, each of which is on the disk when it returns.

use std::{collections::BTreeSet, path::Path, sync::Mutex};

use anyhow::Result;
use perennial_site::{disk::sync, output, plan::Content};
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::deploy::{record::is_kept, site::PlannedSite, space::folders};

pub fn replace(root: &Path, staging: &Path, path: &str, bytes: &[u8]) -> Result<()> {
    let staged = staging.join("next");
    fs_err::write(&staged, bytes)?;
    sync::entry(&staged)?;
    move_in(&staged, &root.join(path))?;
    sync_folders(root, [path])
}

/// Stages every file, and then moves them in a wave at a time.
pub fn send(root: &Path, staging: &Path, site: &PlannedSite, waves: &[Vec<&str>]) -> Result<()> {
    if waves.is_empty() {
        return Ok(());
    }
    let moved = Mutex::default();
    let staged = |wave: usize, number: usize| staging.join(format!("{wave}-{number}"));
    for (wave, paths) in waves.iter().enumerate() {
        paths
            .par_iter()
            .enumerate()
            .try_for_each(|(number, path)| stage(root, site, path, &staged(wave, number), &moved))?;
    }
    sync::tree(staging)?;
    for (wave, paths) in waves.iter().enumerate() {
        paths.iter().enumerate().try_for_each(|(number, path)| move_in(&staged(wave, number), &root.join(path)))?;
        sync_folders(root, paths.iter().copied())?;
    }
    Ok(())
}

/// `moved` has the kept files that have been given a place already.
fn stage(root: &Path, site: &PlannedSite, path: &str, staged: &Path, moved: &Mutex<BTreeSet<String>>) -> Result<()> {
    let Some(holder) = site.holders.get(path) else {
        return site.confirm(path, &output::copy(site.content(path), staged)?);
    };
    // Bytes on their way into the kept folder or out of it are about to lose their other name, so a link moves them.
    // Two files of the site are never linked, or an edit to one would reach the other.
    let is_moved = is_kept(path) || is_kept(holder) && moved.lock().expect("no holder panics").insert(holder.clone());
    if is_moved && std::fs::hard_link(root.join(holder), staged).is_ok() {
        return Ok(());
    }
    site.confirm(path, &output::copy(&Content::File(root.join(holder)), staged)?)
}

pub fn remove(root: &Path, paths: &[String]) -> Result<()> {
    paths.iter().try_for_each(|path| fs_err::remove_file(root.join(path)))?;
    sync_folders(root, paths.iter().map(String::as_str))
}

fn move_in(staged: &Path, to: &Path) -> Result<()> {
    if to.is_dir() {
        // The survey found no file in it. One that has arrived since stops the deploy.
        for folder in WalkDir::new(to).contents_first(true) {
            fs_err::remove_dir(folder?.path())?;
        }
    }
    to.parent().filter(|folder| !folder.is_dir()).map_or(Ok(()), fs_err::create_dir_all)?;
    Ok(fs_err::rename(staged, to)?)
}

/// Any of the folders above a file may be new, so the names in all of them are forced to disk.
fn sync_folders<'a>(root: &Path, paths: impl IntoIterator<Item = &'a str>) -> Result<()> {
    let above: BTreeSet<_> = paths.into_iter().flat_map(|path| folders(path).chain([""])).collect();
    Ok(above.into_iter().try_for_each(|folder| sync::entry(&root.join(folder)))?)
}
