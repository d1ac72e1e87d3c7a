//! A release, built to be today's game in place of the working tree.

use anyhow::{Context, Result};
use perennial_site::{VersionName, problem};

use super::{checkout::Checkout, recipe_order};
use crate::{
    archive::Archive,
    git::{Releases, Repository, Revision},
    project::Project,
    recipe::{Built, Job},
};

/// The stable tag with the highest version.
pub fn latest_tag(project: &Project) -> Result<String> {
    let repository = Repository::open(project)?;
    let latest = Releases::of(project, &repository)?.certain()?.into_iter().rfind(|(version, _)| version.stable);
    latest.map(|(_, tag)| tag).ok_or_else(|| {
        problem(
            "no tag names a stable version of this game, as v1.0.0 does",
            format!(
                "tag a release, set `tags`, or leave out --latest-tag to deploy the working tree; {}",
                repository.fetch_hint()
            ),
        )
    })
}

/// Builds `revision` for the site's root, as `archive` would build it under `name`. `project` takes
/// on that name and the settings that built it. The files last as long as the checkout.
pub fn build_for_root(project: &mut Project, revision: &Revision, name: VersionName) -> Result<(Built, Checkout)> {
    let (repository, tag) = (Repository::open(project)?, revision.label());
    let flags = Archive::read(project)?.frozen_from(&tag, Some(&name)).map(|frozen| frozen.flags.clone());
    let given = project.settings.version(&name).build.or(flags.unwrap_or_default());
    let checkout = Checkout::new(project, &repository, revision, &given)?;
    let job = Job::new(project, &checkout.source, &project.settings.base, Some(&name));
    let (recipe, built) = recipe_order::build(given, &job, &name).with_context(|| format!("cannot build {tag}"))?;
    (project.settings.build, project.settings.current) = (recipe, Some(name));
    Ok((built, checkout))
}
