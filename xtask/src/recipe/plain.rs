//! The static recipe: the source is the game.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{
    Built, Job,
    folders::{self, OUTPUT_FOLDERS, PAGE_FOLDERS},
    source,
    start::{self, Obstacle},
};
use crate::settings::{BuildSettings, RecipeKind};

pub fn build(settings: &BuildSettings, job: &Job) -> Result<Built> {
    let folder = folders::named(settings, job.source)?
        .or_else(|| find(job.source, settings.entry.as_deref()))
        .unwrap_or_else(|| job.source.to_owned());
    source::list(RecipeKind::Static, &folders::existing(folder, job.source)?, settings, job, |_| false)
}

/// The usual folder that holds the entry page. `src` comes after a build of it, if one is there, and so does a damaged page.
pub fn find(source: &Path, entry: Option<&str>) -> Option<PathBuf> {
    let (src, written) = PAGE_FOLDERS.split_last()?;
    let first = folders::first_with_entry(source, written.iter().chain(&OUTPUT_FOLDERS).chain([src]), entry)?;
    let is_damaged = matches!(start::obstacle_in(&first, entry), Some(Obstacle::NoText));
    is_damaged.then(|| start::ready_folder(source, entry)).flatten().or(Some(first))
}
