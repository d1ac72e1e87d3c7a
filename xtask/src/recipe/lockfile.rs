//! Building a project that has no lockfile.

use std::path::{Path, PathBuf};

use crate::progress::warn;

/// A lockfile that the project lacks. If the build makes one, it goes when this is dropped.
pub struct Unlocked(PathBuf);

impl Unlocked {
    pub fn if_missing(lockfile: &Path) -> Option<Self> {
        if lockfile.exists() {
            return None;
        }
        let name = lockfile.file_name().unwrap_or_default().display();
        warn(format_args!("there is no {name}, so a later build may get other dependencies; commit one to pin them"));
        Some(Self(lockfile.to_owned()))
    }
}

impl Drop for Unlocked {
    fn drop(&mut self) {
        let _ = std::fs::remove_file(&self.0);
    }
}
