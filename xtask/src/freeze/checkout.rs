//! A tag's source, in a worktree.

use std::path::{Path, PathBuf};

use anyhow::Result;
use perennial_site::problem;

use crate::{
    archive::{self, Version},
    git::{Repository, Revision, Worktree},
    progress::note,
    project::Project,
    settings::BuildSettings,
};

/// A commit's files, for as long as this lives.
pub struct Checkout {
    /// The project's folder in the worktree.
    pub source: PathBuf,
    _worktree: Worktree,
}

impl Checkout {
    pub fn new(project: &Project, repository: &Repository, revision: &Revision, given: &BuildSettings) -> Result<Self> {
        // Each tag holds every version before it. Checking those out would make each release slower.
        let archive = archive_path(project).filter(|folder| {
            let has = |path: &Path| repository.holds(revision, path);
            let is_submodule = repository.holds_submodule(revision, folder) && has_own_repository(project);
            is_submodule || archive::MARKS.iter().all(|part| has(&folder.join(part)))
        });
        let worktree = Worktree::add(repository, revision, archive.as_deref())?;
        let mut source = worktree.path().to_owned();
        source.extend(&repository.subfolder);
        if !source.is_dir() {
            let lack = format!("{} has no folder {}", revision.label(), repository.subfolder.display());
            if given.kind().is_none() && given.dist.is_none() {
                return Err(problem(
                    format!("{lack}, where the project is today"),
                    "say where the game was then, from the top of the repository: \
                     --dist DIR, --recipe KIND or --command CMD",
                ));
            }
            note(format_args!("{lack}, so the build starts from the top of the repository"));
            source = worktree.path().to_owned();
        }
        Ok(Self { source, _worktree: worktree })
    }
}

/// The archive's folder from the project's, if it is inside.
pub fn archive_path(project: &Project) -> Option<PathBuf> {
    let path: PathBuf = project.archive_dir().strip_prefix(&project.root).ok()?.components().collect();
    (!path.starts_with("..")).then_some(path)
}

/// Whether the archive is a submodule, or a clone of a second repository.
pub fn has_own_repository(project: &Project) -> bool {
    project.archive_dir().join(".git").exists()
}

/// The commit that `version` was made from, whether or not its tag came with this clone.
pub fn recorded_revision(repository: &Repository, version: &Version, commit: &str) -> Result<Revision> {
    let found = repository.recorded(commit, version.tree.as_deref())?.ok_or_else(|| {
        problem(
            format!("{} was built from {}, which is not in this clone", version.name, version.origin()),
            repository.fetch_hint(),
        )
    })?;
    Ok(Revision { tag: Some(version.tag.clone()), date: version.date.clone(), notes: version.notes.clone(), ..found })
}
