//! Which version the working tree is.

use perennial_site::VersionName;

use super::{Releases, Repository, TagVersion, source_of};
use crate::project::Project;

/// Where HEAD is among the releases.
#[derive(Debug, Default)]
pub struct Head {
    pub commit: Option<String>,
    /// The newest version tag behind it.
    pub version: Option<TagVersion>,
    pub tag: Option<String>,
    /// Whether that tag is on HEAD itself, or only the archive has changed since.
    pub tagged: bool,
}

/// The version at the site's root: the `current` setting, or else the newest version tag behind HEAD.
pub fn current_version(project: &Project) -> Option<VersionName> {
    project.settings.current.clone().or_else(|| Some(head(project).version?.name()))
}

pub fn head(project: &Project) -> Head {
    let Ok(repository) = Repository::open(project) else { return Head::default() };
    let commit_of = |name: &str| Some(repository.git.find_reference(name).ok()?.peel_to_commit().ok()?.id());
    let (commit, (version, tag)) = (commit_of("HEAD"), newest_release(project, &repository).unzip());
    let source = |name: &str| source_of(project, &repository, &commit_of(name)?.to_string());
    let tagged = tag.as_ref().is_some_and(|tag| source(&format!("refs/tags/{tag}")) == source("HEAD"));
    Head { commit: commit.map(|id| id.to_string()), version, tag, tagged }
}

fn newest_release(project: &Project, repository: &Repository) -> Option<(TagVersion, String)> {
    let tags = Releases::of(project, repository).ok()?.likely();
    let newest = |is_date: bool| {
        tags.iter().rfind(|(version, tag)| version.is_date() == is_date && repository.is_behind_head(tag))
    };
    // A date is always the higher number, so between the two kinds history decides.
    match (newest(true), newest(false)) {
        (Some((_, dated)), Some(numbered)) if repository.is_behind(dated, &format!("refs/tags/{}", numbered.1)) => {
            Some(numbered.clone())
        }
        (dated, numbered) => dated.or(numbered).cloned(),
    }
}
