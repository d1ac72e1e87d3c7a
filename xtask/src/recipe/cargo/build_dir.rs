//! A project's folder in the cache. Today's game and every tag compile into it, so that their
//! dependencies are compiled once.

use std::{
    cell::RefCell,
    collections::HashSet,
    fs::File,
    path::{Path, PathBuf},
};

use anyhow::Result;
use sha2::{Digest, Sha256};

use crate::{project::Project, recipe::Job, toolchain::cache};

/// Holds the path of the project that a folder is for.
const OWNER: &str = "project";
/// Holds an empty file for each package that was last built from the working tree.
const FROM_WORKING_TREE: &str = "from-working-tree";

pub struct BuildDir {
    pub path: PathBuf,
    /// The packages that this run has made its own.
    claimed: RefCell<HashSet<String>>,
    _lock: File,
}

impl BuildDir {
    pub fn lock(project: &Project) -> Result<Self> {
        let (all, owner) = (cache::root()?.join("builds"), project.root.to_string_lossy());
        fs_err::create_dir_all(&all)?;
        let path = all.join(hex::encode(&Sha256::digest(owner.as_bytes())[..8]));
        let lock = cache::lock(&path)?;
        if !path.join(OWNER).exists() {
            remove_abandoned(&all)?;
            fs_err::create_dir_all(&path)?;
            fs_err::write(path.join(OWNER), owner.as_bytes())?;
        }
        Ok(Self { path, claimed: RefCell::default(), _lock: lock })
    }

    pub fn target(&self) -> PathBuf {
        self.path.join("target")
    }

    /// Calls `clean` with those of `packages` that another checkout may have built here. Cargo goes
    /// by file times, and would take them as fresh.
    pub fn claim(&self, packages: &[&str], job: &Job, clean: impl Fn(&[&str]) -> Result<()>) -> Result<()> {
        let marks = self.path.join(FROM_WORKING_TREE);
        fs_err::create_dir_all(&marks)?;
        let is_foreign = |name: &&str| !job.is_working_tree() || !marks.join(name).exists();
        let unclaimed = packages.iter().copied().filter(|&name| self.claimed.borrow_mut().insert(name.to_owned()));
        let foreign: Vec<_> = unclaimed.filter(is_foreign).collect();
        if !foreign.is_empty() {
            clean(&foreign)?;
        }
        for mark in foreign.iter().map(|name| marks.join(name)) {
            if job.is_working_tree() {
                fs_err::write(mark, "")?;
            } else if mark.exists() {
                fs_err::remove_file(mark)?;
            }
        }
        Ok(())
    }
}

/// Compiled crates are large, and of no use once their project has been moved or deleted.
fn remove_abandoned(all: &Path) -> Result<()> {
    for folder in fs_err::read_dir(all)?.flatten().map(|entry| entry.path()) {
        let owner = std::fs::read_to_string(folder.join(OWNER)).unwrap_or_default();
        if !owner.is_empty() && !Path::new(&owner).exists() {
            // Another run may be removing it too.
            let _ = std::fs::remove_dir_all(&folder);
        }
    }
    Ok(())
}
