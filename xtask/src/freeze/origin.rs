//! What a request to freeze refers to: a commit or an export.

use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;

use super::{Request, checkout};
use crate::{
    archive::{Archive, Version, file_list},
    git::{Repository, Revision},
    progress::warn,
    project::Project,
    recipe::{self, Built},
};

pub enum Origin {
    Commit(Repository, Revision),
    Export { label: String, built: Built, digest: String },
}

/// Either what is to be frozen, or the version that the request can only mean.
pub enum Found<'a> {
    Origin(Box<Origin>),
    Frozen(&'a Version),
}

pub fn find<'a>(project: &Project, archive: &'a Archive, request: &Request) -> Result<Found<'a>> {
    if let Some(export) = &request.from {
        return Ok(Found::Origin(Box::new(import(&request.tag, export, request.zip_encoding.as_deref())?)));
    }
    let repository = Repository::open(project)?;
    let tagged = repository.tag(&request.tag)?;
    // Tags may not travel with a clone, but the index knows what they were.
    let recorded = archive.frozen_from(&request.tag, request.name.as_ref());
    let is_asked_for = |version: &Version| request.name.as_ref().is_none_or(|name| *name == version.name);
    let revision = match (tagged, recorded) {
        (Some(revision), _) => revision,
        (None, Some(version)) if is_asked_for(version) && !request.replace => return Ok(Found::Frozen(version)),
        (None, Some(version @ Version { commit: Some(commit), .. })) => {
            checkout::recorded_revision(&repository, version, commit)?
        }
        (None, _) => repository.revision(&request.tag)?,
    };
    Ok(Found::Origin(Box::new(Origin::Commit(repository, revision))))
}

fn import(label: &str, export: &Path, zip_encoding: Option<&str>) -> Result<Origin> {
    let built = recipe::import(export, zip_encoding)?;
    let hashed = built.files.par_iter().map(|(name, path)| Ok((name.clone(), file_list::record_of_file(path)?)));
    let digest = file_list::digest(&hashed.collect::<Result<_>>()?);
    Ok(Origin::Export { label: label.into(), built, digest })
}

impl Origin {
    /// The text that a name may be taken from. A commit without a tag has none.
    pub fn tag(&self) -> Option<&str> {
        match self {
            Self::Commit(_, revision) => revision.tag.as_deref(),
            Self::Export { label, .. } => Some(label),
        }
    }

    pub fn label(&self) -> String {
        match self {
            Self::Commit(_, revision) => revision.label(),
            Self::Export { label, .. } => label.clone(),
        }
    }

    pub fn revision(&self) -> Option<&Revision> {
        if let Self::Commit(_, revision) = self { Some(revision) } else { None }
    }

    /// RFC 3339.
    pub fn date(&self) -> String {
        match self {
            Self::Commit(_, revision) => revision.date.clone(),
            Self::Export { built, .. } => {
                built.made.unwrap_or_else(jiff::Timestamp::now).strftime("%FT%T%:z").to_string()
            }
        }
    }

    pub fn export_digest(&self) -> Option<&str> {
        if let Self::Export { digest, .. } = self { Some(digest) } else { None }
    }

    /// No rule inside the archive can bring back a folder that git does not look into.
    pub fn warn_if_ignored(&self, project: &Project) {
        if let (Self::Commit(repository, _), Some(path)) = (self, checkout::archive_path(project))
            && repository.ignores(&path)
            && !checkout::has_own_repository(project)
        {
            warn(format_args!(
                "git ignores {}, so it will not be committed: take it out of .gitignore",
                path.display()
            ));
        }
    }

    pub fn is_frozen_as(&self, version: &Version) -> bool {
        match self {
            Self::Commit(_, revision) => version.commit == Some(revision.commit.to_string()),
            Self::Export { digest, .. } => version.export.as_ref() == Some(digest),
        }
    }
}
