//! Which release each of a site's versions is.

use std::collections::BTreeMap;

use anyhow::Result;
use perennial_site::{BasePath, VersionName, problem};
use serde::{Deserialize, Serialize};

use crate::{
    archive::{Archive, Removal, Version},
    git::Repository,
    project::Project,
};

/// What a target's record keeps of the archive that was last deployed there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Deployed {
    /// The project's folder in its repository. Two games in one repository share their commits.
    pub project: String,
    /// The path that the site was made for. Earlier releases did not record it.
    #[serde(default)]
    pub base: Option<BasePath>,
    versions: BTreeMap<VersionName, Release>,
    /// By id, the digest of what each of its removals took out. Such a removal is older than
    /// whatever is live, and so gives no right to take that away.
    removals: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Release {
    /// For messages: `v2.0.0 (3f9c2ab)`.
    origin: String,
    /// Its commit, or the digest of its export.
    source: Option<String>,
    digest: String,
}

/// A live version that the deploy would remove or overwrite, with no record that this is meant.
pub struct Loss {
    pub name: VersionName,
    /// What is live, where the target says.
    pub origin: Option<String>,
}

impl Deployed {
    pub fn of(project: &Project, archive: &Archive) -> Self {
        let release = |version: &Version| Release {
            origin: version.origin(),
            source: version.commit.clone().or(version.export.clone()),
            digest: version.digest.clone(),
        };
        Self {
            project: Repository::open(project).map(|repository| project_of(&repository)).unwrap_or_default(),
            base: Some(project.settings.base.clone()),
            versions: archive.versions().iter().map(|version| (version.name.clone(), release(version))).collect(),
            removals: archive.removals().iter().map(|removal| (removal.id.clone(), removal.digest.clone())).collect(),
        }
    }

    /// Each version, and the release that it holds.
    pub fn origins(&self) -> impl DoubleEndedIterator<Item = (&VersionName, &str)> {
        self.versions.iter().map(|(name, release)| (name, release.origin.as_str()))
    }

    /// Fails if this is the site of another game in the repository of `project`. One that has moved is no other.
    pub fn refuse_other_game(&self, project: &Project) -> Result<()> {
        let is_other = |it: Repository| project_of(&it) != self.project && it.has_project_in(self.project.as_ref());
        if !Repository::open(project).is_ok_and(is_other) {
            return Ok(());
        }
        Err(problem(
            format!("the target holds the game in {}/, so nothing was changed", self.project),
            "give each game a `base` of its own in its perennial.toml, such as \"/REPOSITORY/my-game/\", \
             and a folder of its own with --to; or pass --replace if this game should take the other's place",
        ))
    }

    /// What putting `next`, whose archive has `removals`, in its place would lose.
    pub fn losses(&self, next: &Self, removals: &[Removal]) -> Vec<Loss> {
        let is_same = |live: &Release, source: Option<&String>, digest: &String| {
            *digest == live.digest || self.project == next.project && source.is_some() && source == live.source.as_ref()
        };
        let was_replaced = |release: &Release| {
            self.removals.iter().any(|(id, digest)| *digest == release.digest && !next.removals.contains_key(id))
        };
        let stays = |name: &VersionName, live: &Release| {
            next.versions.get(name).is_some_and(|ours| {
                ours.digest == live.digest || is_same(live, ours.source.as_ref(), &ours.digest) && !was_replaced(ours)
            })
        };
        let was_given_up = |name: &VersionName, live: &Release| {
            let mut unseen = removals.iter().filter(|it| it.name == *name && !self.removals.contains_key(&it.id));
            unseen.any(|removal| is_same(live, removal.commit.as_ref().or(removal.export.as_ref()), &removal.digest))
        };
        let lost = self.versions.iter().filter(|(name, live)| !stays(name, live) && !was_given_up(name, live));
        lost.map(|(name, live)| Loss { name: name.clone(), origin: Some(live.origin.clone()) }).collect()
    }
}

/// How a record names the project.
pub fn project_of(repository: &Repository) -> String {
    Vec::from_iter(repository.subfolder.iter().map(|name| name.to_string_lossy())).join("/")
}
