//! The user's cache. Everything in it can be deleted, and several runs may use it at once.

use std::{
    fs::{File, TryLockError},
    path::{Path, PathBuf},
};

use anyhow::Result;
use perennial_site::problem;

use crate::progress::{Step, note};

/// Written last, so that an install that was cut short does not count.
const INSTALLED: &str = ".installed";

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
    if let Some(folder) = find(name) {
        return Ok(folder);
    }
    let folder = root()?.join(name);
    let _lock = lock(&folder)?;
    if find(name).is_none() {
        note(format_args!("Installing {name} into {}", folder.display()));
        clear(&folder)?;
        install(&folder)?;
        fs_err::write(folder.join(INSTALLED), "")?;
    }
    Ok(folder)
}

/// Holds `folder` for this run until the result is dropped or the process ends.
pub fn lock(folder: &Path) -> Result<File> {
    let file = fs_err::File::create(folder.with_added_extension("lock"))?.into_file();
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            let _step = Step::start(format_args!("Waiting for another run to finish with {}", folder.display()));
            file.lock()?;
        }
        other => other?,
    }
    Ok(file)
}

pub fn clear(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs_err::remove_dir_all(folder)?;
    }
    Ok(())
}
