//! What is asked of one freeze, and what comes of it.

use std::path::PathBuf;

use perennial_site::VersionName;

use crate::{
    archive::{FileList, Version},
    project::Project,
    settings::{BuildSettings, Date},
};

#[derive(Clone, Debug, Default)]
pub struct Request {
    /// A tag, a commit, or the label of an export.
    pub tag: String,
    pub name: Option<VersionName>,
    pub title: Option<String>,
    pub date: Option<Date>,
    pub replace: bool,
    /// Whether an older release may replace a newer one.
    pub downgrade: bool,
    pub build: BuildSettings,
    /// A finished export to take in place of a build.
    pub from: Option<PathBuf>,
    pub zip_encoding: Option<String>,
    /// Whether to copy in what it loads from other hosts.
    pub vendor: bool,
    /// Whether the commit is a site as it was served, and not source.
    pub is_deploy: bool,
    /// Whether to freeze nothing if the archive has an equal build.
    pub skips_equal: bool,
}

impl Request {
    /// What it would freeze and where, for a list: `v2.1.0 at /v2/`.
    pub fn plan(&self, project: &Project) -> String {
        let is_commit = self.tag.parse::<git2::Oid>().is_ok_and(|id| id.to_string() == self.tag);
        let what = if is_commit { format!("commit {:.7}", self.tag) } else { self.tag.clone() };
        self.name.as_ref().map_or(what.clone(), |name| format!("{what} at {}", project.settings.base.join(name)))
    }
}

#[derive(Debug)]
pub enum Outcome {
    /// `kept` is where the files of the version that it replaced are, if git does not have them.
    Frozen {
        version: Version,
        files: FileList,
        kept: Option<PathBuf>,
    },
    AlreadyFrozen(Version),
    /// The build is that of the version `earlier`, so it did not become `name`.
    Equal {
        name: VersionName,
        earlier: VersionName,
    },
}
