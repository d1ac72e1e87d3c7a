//! Which folders a site may be deployed to.

use std::path::{Path, PathBuf};

use anyhow::Result;
use perennial_site::{manifest, problem};

use crate::{git::Repository, out_dir::resolve, project::Project};

/// The real path of `folder`, unless a deploy there would mix with the project's own files.
pub fn deployable(project: &Project, folder: &Path) -> Result<PathBuf> {
    let (real, root) = (resolve(folder)?, resolve(&project.root)?);
    let overlaps = |other: &Path| resolve(other).is_ok_and(|it| it.starts_with(&real) || real.starts_with(&it));
    let is_dist = project.settings.build.dist.as_ref().is_some_and(|dist| root.join(dist).starts_with(&real));
    let cause = if root.starts_with(&real) {
        "holds the project itself"
    } else if overlaps(&project.archive_dir()) {
        "overlaps the archive"
    } else if overlaps(&project.out_dir()) {
        "overlaps the folder in which the site is built"
    } else if real.iter().any(|name| name == ".git") {
        "is git's own"
    } else if real.exists() && !real.is_dir() {
        "is not a folder"
    } else if is_dist || real.strip_prefix(&root).is_ok_and(|within| is_source(project, within)) {
        "is a part of the game's source or build"
    } else {
        return Ok(real);
    };
    Err(problem(
        format!("the site cannot be deployed to {}, which {cause}", real.display()),
        "give --to a folder of its own, such as ../www",
    ))
}

/// A folder that is deployed to drops out of the game's build, so nothing of the game may be in it.
fn is_source(project: &Project, within: &Path) -> bool {
    let folder = project.root.join(within);
    if within == Path::new("public") && project.reads_public() {
        return true;
    }
    let is_hosts_own = |name: &str| name == "CNAME" || name.starts_with('.');
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    entries.any(|entry| !is_hosts_own(&entry.file_name().to_string_lossy()))
        && !manifest::is_deployed(&folder)
        && !manifest::is_marked(&folder)
        && !Repository::open(project).is_ok_and(|repository| repository.ignores(within))
}
