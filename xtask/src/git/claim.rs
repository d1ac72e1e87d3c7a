//! Which run a worktree belongs to, so that a later one can clear up after a kill.
//!
//! A claim is a lock file in the git folder that holds the worktree's path, and has the worktree's name.

use std::{
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
};

use anyhow::Result;
use perennial_site::disk::lock_file::LockFile;

use crate::progress::warn;

const PREFIX: &str = "perennial-worktree-";

/// An empty folder for a worktree. Dropping this removes the folder.
pub struct Claim {
    pub folder: PathBuf,
    lock: LockFile,
}

impl Claim {
    pub fn new(git_dir: &Path, parent: &Path) -> Result<Self> {
        let claimed = tempfile::Builder::new().prefix(PREFIX).disable_cleanup(true).make_in(parent, |folder| {
            // Either failure makes tempfile try another name.
            let lock = LockFile::try_take(&git_dir.join(name_of(folder)))?.ok_or(ErrorKind::AlreadyExists)?;
            lock.write(&folder.to_string_lossy())?;
            create_private_dir(folder)?;
            Ok(Self { folder: folder.to_owned(), lock })
        });
        Ok(claimed?.into_file())
    }

    pub fn git_dir(&self) -> PathBuf {
        self.folder.join(".git")
    }

    /// A handle that keeps the claim alive in a child, should the child outlive this process.
    pub fn share(&self) -> io::Result<std::fs::File> {
        self.lock.file().try_clone()
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        match fs_err::remove_dir_all(&self.folder) {
            Err(error) if error.kind() != ErrorKind::NotFound => warn(error),
            _ => {}
        }
    }
}

/// Takes over each claim that no process holds, and drops it.
pub fn clear_abandoned(git_dir: &Path) {
    for entry in std::fs::read_dir(git_dir).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(PREFIX)
            && let Ok(Some(lock)) = LockFile::try_take(&entry.path())
        {
            let mut folder = String::new();
            // A claim that was cut short had no folder yet, and part of a path must never be removed.
            if lock.file().read_to_string(&mut folder).is_ok() && name_of(folder.as_ref()) == entry.file_name() {
                drop(Claim { folder: folder.into(), lock });
            }
        }
    }
}

fn name_of(folder: &Path) -> &std::ffi::OsStr {
    folder.file_name().unwrap_or_default()
}

/// The temporary folder is shared between users, and the source may be private.
fn create_private_dir(folder: &Path) -> io::Result<()> {
    let builder = &mut std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
    builder.create(folder)
}
