//! Building a frozen version again, to see whether its source still gives the same bytes.

use anyhow::Result;
use perennial_site::layout::{
    Game,
    reserved::{GUARD_FILE, RUNTIME_FILE},
};
use rayon::prelude::*;

use super::checkout::{self, Checkout};
use crate::{
    adapt::{self, Build, SiteState},
    archive::{Archive, Differences, FileList, Version, file_list},
    files::build_path,
    git::Repository,
    project::Project,
    recipe::{self, Job},
};

pub struct Rebuilt {
    pub differences: Differences,
    /// How many files could not be compared, because format 1 stored them adapted.
    pub adapted: usize,
}

/// How a new build by the recorded recipe differs. `None` for an export, which has no source.
pub fn rebuild(project: &Project, archive: &Archive, version: &Version) -> Result<Option<Rebuilt>> {
    let Version { name, base, recipe, commit: Some(commit), .. } = version else { return Ok(None) };
    let repository = Repository::open(project)?;
    let revision = checkout::recorded_revision(&repository, version, commit)?;
    let checkout = Checkout::new(project, &repository, &revision, recipe)?;
    let built = recipe::build(recipe, &Job::new(project, &checkout.source, base, Some(name)))?;
    let hash = |(name, file): (&String, &std::path::PathBuf)| Ok((name.clone(), file_list::record_of_file(file)?));
    let rebuilt: FileList = built.files.par_iter().map(hash).collect::<Result<_>>()?;
    let mut differences = Differences::between(&archive.files(version)?, &rebuilt);
    if version.original {
        return Ok(Some(Rebuilt { differences, adapted: 0 }));
    }

    let mut project = project.clone();
    project.settings.base = base.parent();
    let site = SiteState::new(&project, archive, None);
    let build =
        Build { base: base.clone(), built_for: built.built_for.clone(), ..Build::hashed(&built.files, rebuilt) };
    let adapted =
        adapt::dry_run(&adapt::Job { site: &site, game: Game::Frozen(name.clone()), build, settings: recipe.clone() })?;
    let is_copy = |path: &str| recipe.local_copies.values().any(|copy| path.starts_with(&build_path(copy)));
    let is_added = |path: &str| [RUNTIME_FILE, GUARD_FILE].contains(&path) || is_copy(path);
    let changed = differences.changed.len();
    differences.changed.retain(|path| !adapted.written.contains_key(path));
    differences.missing.retain(|path| {
        !adapted.written.contains_key(path) && !is_added(path) && built.left_out.reason_for(path).is_none()
    });
    differences.extra.retain(|path| !adapted.dropped.contains(path));
    Ok(Some(Rebuilt { adapted: changed - differences.changed.len(), differences }))
}
