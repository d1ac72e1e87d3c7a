//! The user's repository: its tags and commits, and worktrees to build them in.

mod tag_version;

use perennial_site::VersionName;

pub use tag_version::TagVersion;

use crate::project::Project;

/// The version at the site's root: the `current` setting, or else the newest version tag behind HEAD.
pub fn current_version(project: &Project) -> Option<VersionName> {
    project.settings.current.clone().or_else(|| {
        let git = git2::Repository::discover(&project.root).ok()?;
        let head = git.head().ok()?.peel_to_commit().ok()?.id();
        let names = git.tag_names(None).ok()?;
        let names = names.iter_bytes().filter_map(|name| str::from_utf8(name).ok());
        let mut tags: Vec<_> = names.filter_map(|tag| Some((TagVersion::parse(tag)?, tag))).collect();
        tags.sort();
        let behind = |tag: &str| {
            let commit = git.find_reference(&format!("refs/tags/{tag}")).and_then(|tag| tag.peel_to_commit());
            commit.is_ok_and(|commit| commit.id() == head || git.graph_descendant_of(head, commit.id()) == Ok(true))
        };
        tags.iter().rfind(|(_, tag)| behind(tag)).map(|(version, _)| version.name())
    })
}
