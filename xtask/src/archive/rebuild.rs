//! Building a frozen version again, to see whether its source still gives the same bytes.

use std::io;

use anyhow::{Context, Result};
use perennial_site::runtime;
use rayon::prelude::*;

use super::{
    Archive, Differences, Version,
    build::{self, Checkout},
    file_list,
};
use crate::{
    git::Repository,
    project::Project,
    recipe::{self, Job},
};

/// How a new build by the recorded recipe differs. `None` for an export, which has no source.
pub fn rebuild(project: &Project, archive: &Archive, version: &Version) -> Result<Option<Differences>> {
    let Version { name, base, recipe, commit: Some(commit), .. } = version else { return Ok(None) };
    let mut project = project.clone();
    let site_base = base.as_str().strip_suffix(&format!("{name}/")).and_then(|base| base.parse().ok());
    project.settings.base = site_base.with_context(|| format!("the index gives {name} the base {base}"))?;

    let repository = Repository::open(&project)?;
    let revision = build::recorded_revision(&repository, version, commit)?;
    let checkout = Checkout::new(&project, &repository, &revision, recipe)?;
    let built = recipe::build(recipe, &Job { project: &project, source: &checkout.source, base, version: Some(name) })?;
    let relocated = build::relocate(&project, name, recipe, &built, Some(&checkout.source), &archive.neighbours(name))?;

    let hash = |(path, content)| Ok((path, file_list::record(&content, io::sink())?));
    let rebuilt = relocated.files.into_par_iter().map(hash).collect::<Result<_>>()?;
    let mut differences = Differences::between(&archive.files(version)?, &rebuilt);
    // These change with each release of the tool, and a site gets today's copies anyway.
    differences.changed.retain(|path| ![runtime::FILE_NAME, runtime::GUARD_FILE_NAME].contains(&path.as_str()));
    Ok(Some(differences))
}
