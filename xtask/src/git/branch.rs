//! A branch's own line of commits.

use anyhow::Result;
use git2::{BranchType, Commit, Oid};
use perennial_site::{manifest::OWN_FOLDER, problem};

use super::{Repository, Revision};
use crate::settings::nearest;

/// What people call a branch that a host serves, likeliest first.
const DEPLOY_BRANCHES: [&str; 8] = ["gh-pages", "github-pages", "pages", "gl-pages", "deploy", "site", "dist", "build"];

pub struct Branch {
    pub name: String,
    tip: Oid,
}

impl Repository {
    /// The branch `name`, here or on a remote, whichever is ahead. Without a name, `HEAD`.
    pub fn branch(&self, name: Option<&str>) -> Result<Branch> {
        let Some(name) = name.map(str::trim) else {
            return Ok(Branch { name: "HEAD".into(), tip: self.revision("HEAD")?.commit });
        };
        let all = self.branches();
        let tips = all.iter().filter(|(full, short, _)| full == name || short == name).map(|(.., tip)| *tip);
        let later = |own, other| if self.git.graph_descendant_of(other, own) == Ok(true) { other } else { own };
        tips.reduce(later).map(|tip| Branch { name: name.into(), tip }).ok_or_else(|| {
            let near = nearest(name, all.iter().map(|(_, short, _)| short.as_str()));
            let guess = near.first().map(|meant| format!("did you mean {meant}? If not, ")).unwrap_or_default();
            problem(
                format!("there is no branch {name:?} in this clone"),
                format!("{guess}`git fetch origin {name}:{name}` gets it from the remote"),
            )
        })
    }

    /// Each one's full name, its name without a remote's, and its tip. Local ones come first.
    fn branches(&self) -> Vec<(String, String, Oid)> {
        let of_kind = |kind| self.git.branches(Some(kind)).into_iter().flatten().flatten();
        let describe = |(branch, kind): (git2::Branch, BranchType)| {
            let full = str::from_utf8(branch.name_bytes().ok()?).ok()?.to_owned();
            let short = if kind == BranchType::Remote { full.split_once('/')?.1 } else { &full }.to_owned();
            Some((full, short, branch.get().target()?))
        };
        of_kind(BranchType::Local).chain(of_kind(BranchType::Remote)).filter_map(describe).collect()
    }

    /// The branch that holds the deploys from before Perennial, if one has a usual name and a page at its top.
    pub fn deploy_branch(&self) -> Option<Branch> {
        let has_page = |branch: &Branch| {
            let last = self.line_of(branch).next();
            last.is_some_and(|revision| self.has_object(&format!("{}:index.html", revision.commit)))
        };
        DEPLOY_BRANCHES.iter().filter_map(|name| self.branch(Some(name)).ok()).find(has_page)
    }

    /// Whether its commits are sites as they were served, and not source.
    pub fn holds_deploys(&self, branch: &Branch) -> bool {
        let is_apart = self.revision("HEAD").is_ok_and(|head| self.git.merge_base(head.commit, branch.tip).is_err());
        is_apart || DEPLOY_BRANCHES.contains(&branch.name.rsplit('/').next().unwrap_or_default())
    }

    /// The commits that the branch itself has been at, newest first, less Perennial's own deploys.
    pub fn line_of(&self, branch: &Branch) -> impl Iterator<Item = Revision> + use<'_> {
        let is_ours = |commit: &Commit| commit.tree().is_ok_and(|tree| tree.get_name(OWN_FOLDER).is_some());
        let line = std::iter::successors(self.git.find_commit(branch.tip).ok(), |commit| commit.parent(0).ok());
        line.filter(move |commit| !is_ours(commit)).map(|commit| Revision::of_commit(&commit))
    }
}
