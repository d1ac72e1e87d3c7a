//! An archive that is a submodule.

use std::path::Path;

use anyhow::Result;
use perennial_site::problem;

use super::paths::INDEX_FILE;
use crate::{git::Repository, project::Project};

/// A submodule that was not checked out is an empty folder, which would pass for an archive with no versions.
pub fn refuse_absent(project: &Project, dir: &Path) -> Result<()> {
    let is_there = dir.join(INDEX_FILE).exists() || dir.join(".git").exists();
    match dir.strip_prefix(&project.root) {
        Ok(path) if !is_there && is_submodule(project, path) => Err(problem(
            format!("the archive is the submodule {}, which is not checked out", path.display()),
            format!("run `git submodule update --init {}`", path.display()),
        )),
        _ => Ok(()),
    }
}

fn is_submodule(project: &Project, path: &Path) -> bool {
    Repository::open(project)
        .is_ok_and(|repository| repository.revision("HEAD").is_ok_and(|head| repository.holds_submodule(&head, path)))
}
