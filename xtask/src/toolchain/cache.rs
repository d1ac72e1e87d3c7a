//! The user's cache. Everything in it can be deleted, and several runs may use it at once.

use std::{
    fs::File,
    path::{Path, PathBuf},
};

use anyhow::Result;
use perennial_site::{disk, problem};

use crate::{
    files::remove_folder,
    progress::{note, waiting},
};

/// Written last, so that an install that was cut short does not count.
pub const INSTALLED: &str = ".installed";

pub fn root() -> Result<PathBuf> {
    let help = "set XDG_CACHE_HOME to a folder that you can write to";
    let root = dirs::cache_dir().ok_or_else(|| problem("this user has no cache folder", help))?.join("perennial");
    fs_err::create_dir_all(&root).map_err(|cause| problem(cause.to_string(), help))?;
    Ok(root)
}

/// The folder of the tool called `name`, if it is completely installed.
pub fn find(name: &str) -> Option<PathBuf> {
    Some(root().ok()?.join(name)).filter(|folder| folder.join(INSTALLED).exists())
}

/// The folder of the tool called `name`, made by `install` if this is its first use. It is made
/// in place, because a conda environment cannot be moved.
pub fn get(name: &str, install: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let folder = root()?.join(name);
    if !folder.join(INSTALLED).exists() {
        install_once(&folder, install)?;
    }
    Ok(folder)
}

fn install_once(folder: &Path, install: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let _lock = lock(folder)?;
    if !folder.join(INSTALLED).exists() {
        note(format_args!("Installing {} into {}", folder.file_name().unwrap_or_default().display(), folder.display()));
        remove_folder(folder)?;
        install(folder)?;
        fs_err::write(folder.join(INSTALLED), "")?;
    }
    Ok(())
}

/// Has the next [`get`] make `folder` again.
pub fn forget(folder: &Path) -> Result<()> {
    Ok(fs_err::remove_file(folder.join(INSTALLED))?)
}

/// Holds `folder` for this run until the result is dropped or the process ends.
pub fn lock(folder: &Path) -> Result<File> {
    let file = fs_err::File::create(folder.with_added_extension("lock"))?.into_file();
    disk::lock::exclusive(&file, waiting(format!("another run to finish with {}", folder.display())))?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_install_that_was_cut_short_is_done_again_and_only_once() {
        let cache = tempfile::tempdir().unwrap();
        let folder = cache.path().join("tool-1.0");
        let cut_short = |folder: &Path| {
            fs_err::create_dir(folder)?;
            anyhow::bail!("cut short")
        };
        assert!(install_once(&folder, cut_short).is_err());

        // A folder cannot be made twice, so this fails on the remains, or if a second run installs.
        std::thread::scope(|scope| {
            let count = cache.path().join("installed-once");
            let runs = [(); 8].map(|()| {
                let (folder, count) = (&folder, count.clone());
                scope.spawn(move || {
                    install_once(folder, |folder| Ok(fs_err::create_dir(folder).and(fs_err::create_dir(count))?))
                })
            });
            runs.into_iter().for_each(|run| run.join().unwrap().unwrap());
        });
        assert!(folder.join(INSTALLED).exists());
    }
}
