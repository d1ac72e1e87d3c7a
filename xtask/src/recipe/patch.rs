//! The files in a version's `patch` folder.

use std::path::PathBuf;

use anyhow::{Context, Result};
use perennial_site::{VersionName, problem};

use super::{collect, folders};
use crate::{
    files::{Files, build_path},
    project::Project,
    publish::{self, LeftOut, Reason, kinds},
};

/// The files that mend the version `name`, and those beside them that may not be published.
pub fn of(project: &Project, name: &VersionName) -> Result<(Files, LeftOut)> {
    let (settings, mut left_out) = (project.settings.version(name), LeftOut::default());
    let Some(typed) = &settings.patch else { return Ok((Files::new(), left_out)) };
    let mut files = collect::whole(&folder(project, name, typed)?).with_context(|| format!("cannot patch {name}"))?;
    publish::withhold(&mut files, &settings.build.or(project.settings.build.for_every_version()), &mut left_out);
    for (path, _) in files.extract_if(.., |path, _| kinds::is_hidden(path)) {
        left_out.add(Reason::Hidden, path);
    }
    Ok((files, left_out))
}

fn folder(project: &Project, name: &VersionName, typed: &str) -> Result<PathBuf> {
    let folder = project.root.join(build_path(typed));
    let (real, root) = (fs_err::canonicalize(&folder).ok(), fs_err::canonicalize(&project.root)?);
    let cause = match real.filter(|real| real.is_dir()) {
        None => "is not a folder",
        Some(real) if real == root || !real.starts_with(&root) => "is not a folder of its own within the project",
        Some(_) if folders::names_in(&folder, |it| !collect::is_housekeeping(it)).is_empty() => "is empty",
        Some(_) => return Ok(folder),
    };
    Err(problem(
        format!("the patch of {name}, {typed:?}, {cause}"),
        format!(
            "put the mended files in a folder such as \"patches/{name}\", at the paths that they have in the version"
        ),
    ))
}
