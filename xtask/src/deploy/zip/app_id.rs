//! The name under which a game's saves are stored on a portal, whose origin it shares with strangers' games.

use anyhow::Result;
use perennial_site::problem;

use crate::{git::Repository, progress::note, project::Project};

/// A title will not do: it may change, and others may have it too.
pub fn of(project: &Project) -> Result<String> {
    if let Some(chosen) = &project.settings.app_id {
        return Ok(chosen.clone());
    }
    let id = from_first_commit(project).ok_or_else(|| {
        problem(
            "a zip needs a name for its players' saves, and there is no whole git history here to make one from",
            "set `app_id` in perennial.toml: the name that earlier zips were given, or one that no other game has",
        )
    })?;
    note(format_args!("Saves are stored under app_id = {id:?}. Put that in perennial.toml to keep it for good"));
    Ok(id)
}

fn from_first_commit(project: &Project) -> Option<String> {
    let repository = Repository::open(project).ok().filter(|it| !it.git().is_shallow())?;
    let head = repository.git().head().ok()?.peel_to_commit().ok()?;
    let first = std::iter::successors(Some(head), |commit| commit.parent(0).ok()).last()?.id();
    let folders = repository.subfolder.iter().map(|name| format!("/{}", name.to_string_lossy()));
    Some(format!("{first:.12}{}", String::from_iter(folders)))
}
