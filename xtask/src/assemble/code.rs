//! Telling whether two builds are the same release. A build may give other bytes each time, so its source counts too.

use git2::StatusOptions;
use serde::{Deserialize, Serialize};

use crate::{
    adapt::SiteState,
    git::{Repository, source_of},
    recipe::Built,
    settings::RecipeKind,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Code {
    /// As the runtime's `Release` has it.
    pub build: String,
    /// A digest of the commit's files outside the archive, so that committing the archive does not change it.
    pub source: Option<String>,
    /// The tag that it is, with no edit.
    pub tag: Option<String>,
    /// For messages: `v2.0.0 (3f9c2ab)`.
    pub origin: String,
}

impl Code {
    /// Of today's game or a preview. `is_release` tells that it does not come from the working tree.
    pub(super) fn of(site: &SiteState, build: String, built: &Built, is_release: bool) -> Self {
        let SiteState { project, head, .. } = site;
        let repository = Repository::open(project).ok();
        // A static game gives the same bytes each time, and may be an export that git does not have.
        let goes_by_source = is_release || built.kind != Some(RecipeKind::Static);
        let is_committed = is_release || (goes_by_source || head.tagged) && repository.as_ref().is_some_and(is_clean);
        let commit = head.commit.as_deref().filter(|_| goes_by_source && is_committed);
        let tag = head.tag.clone().filter(|_| head.tagged && is_committed);
        let what = match (&tag, &head.tag) {
            (Some(tag), _) => tag.clone(),
            (None, Some(earlier)) => format!("the working tree after {earlier}"),
            (None, None) => "the working tree".into(),
        };
        let origin = head.commit.as_ref().map_or(what.clone(), |commit| format!("{what} ({commit:.7})"));
        Self { build, source: repository.and_then(|it| source_of(project, &it, commit?)), tag, origin }
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.build == other.build || self.has_source_of(other)
    }

    pub fn has_source_of(&self, other: &Self) -> bool {
        self.source.is_some() && self.source == other.source
    }
}

fn is_clean(repository: &Repository) -> bool {
    repository.git().statuses(Some(StatusOptions::new().include_untracked(true))).is_ok_and(|it| it.is_empty())
}
