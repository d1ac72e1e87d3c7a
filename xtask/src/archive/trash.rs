//! Where a version goes when it leaves the archive and git could not bring it back.

use std::{
    io,
    path::{Path, PathBuf},
};

use perennial_site::VersionName;

use super::paths::{self, copies_part, is_taken};
use crate::{git::Repository, project::Project};

const TRASH: &str = ".trash";

/// A free place in the trash for the version `name`, unless all its files are in git's `HEAD`.
pub fn place_for(project: &Project, name: &VersionName) -> Option<String> {
    let dir = project.archive_dir();
    let repository = Repository::around(&dir).ok();
    let is_safe = |part: &String| {
        let folder = dir.join(part);
        !is_taken(&folder) || repository.as_ref().is_some_and(|repository| repository.is_committed(&folder))
    };
    if [name.to_string(), copies_part(name)].iter().all(is_safe) {
        return None;
    }
    (1..).map(|count| format!("{TRASH}/{name}-{count}")).find(|place| !is_taken(&dir.join(place)))
}

/// Moves the parts that a change has set aside to `place`. Safe to repeat.
pub fn keep(dir: &Path, place: &str) -> io::Result<()> {
    let set_aside: PathBuf = paths::outgoing(dir, "").components().collect();
    if !set_aside.exists() {
        return Ok(());
    }
    fs_err::create_dir_all(dir.join(TRASH))?;
    fs_err::write(dir.join(TRASH).join(".gitignore"), "*\n")?;
    fs_err::rename(set_aside, dir.join(place))
}
