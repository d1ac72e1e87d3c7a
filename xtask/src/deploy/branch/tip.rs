//! Whether a branch may be deployed to, and which commit a deploy builds on.

use std::path::Path;

use anyhow::Result;
use git2::{Oid, Repository};
use perennial_site::problem;

use super::{
    commit::{folder_of, is_a_deploy},
    remote::Remote,
};
use crate::{deploy::record::RECORD_FILE, settings};

const OWN_BRANCH: &str = "give the site a branch of its own, such as --branch gh-pages";

pub fn refuse_unusable(git: &Repository, name: &str) -> Result<()> {
    if git2::Branch::name_is_valid(name) != Ok(true) {
        return Err(problem(format!("{name:?} cannot name a git branch"), OWN_BRANCH));
    }
    let names = git.worktrees()?;
    let linked = names.iter_bytes().filter_map(|name| git.find_worktree(str::from_utf8(name).ok()?).ok());
    let checkouts = linked.flat_map(|it| Repository::open_from_worktree(&it)).chain(Repository::open(git.commondir()));
    let reference = format!("refs/heads/{name}");
    for checkout in checkouts {
        if let Some(folder) = checkout.workdir()
            && checkout.find_reference("HEAD")?.symbolic_target_bytes() == Some(reference.as_bytes())
        {
            return Err(problem(
                format!("the branch {name} is checked out in {}", folder.display()),
                format!("{OWN_BRANCH}; to write into a checkout, use --to"),
            ));
        }
    }
    Ok(())
}

/// The later of the local branch and the remote's, so that a push never needs force.
pub fn choose(git: &Repository, name: &str, local: Option<Oid>, remote: Option<&Remote>) -> Result<Option<Oid>> {
    let theirs = remote.and_then(|remote| Some((git.refname_to_id(&remote.tracking()).ok()?, &remote.name)));
    let tip = match (local, theirs) {
        (Some(local), Some((theirs, _))) if git.graph_descendant_of(local, theirs)? => Some(local),
        (Some(local), Some((theirs, remote))) if !unpushed(git, theirs, local)?.iter().all(is_a_deploy) => {
            return Err(problem(
                format!("the branch {name} and {remote}/{name} each have commits that the other lacks"),
                format!("merge them, or drop the local ones with `git branch -f {name} {remote}/{name}`"),
            ));
        }
        _ => theirs.map(|(theirs, _)| theirs).or(local),
    };
    if tip.map_or(Ok(false), |tip| is_source(git, name, tip))? {
        return Err(problem(format!("the branch {name} holds the project's source"), OWN_BRANCH));
    }
    Ok(tip)
}

/// A deploy that was never pushed is superseded by the next to its `folder`, and by no other.
pub fn refuse_dropping_others(
    git: &Repository,
    name: &str,
    local: Option<Oid>,
    parent: Option<Oid>,
    folder: &str,
) -> Result<()> {
    let Some((local, parent)) = local.zip(parent) else { return Ok(()) };
    let Some(other) = unpushed(git, parent, local)?.iter().map(folder_of).find(|it| it != folder) else {
        return Ok(());
    };
    Err(problem(
        format!(
            "the branch {name} and its remote each have commits that the other lacks, and one is a deploy to /{other}"
        ),
        format!("deploy that game again first, or drop the local commits with `git branch -D {name}`"),
    ))
}

fn unpushed(git: &Repository, theirs: Oid, local: Oid) -> Result<Vec<git2::Commit<'_>>> {
    let mut unpushed = git.revwalk()?;
    unpushed.push(local)?;
    unpushed.hide(theirs)?;
    Ok(unpushed.map(|id| git.find_commit(id?)).collect::<Result<_, _>>()?)
}

/// Many a `gh-pages` began as a copy of the source. A shallow clone shows no shared history.
fn is_source(git: &Repository, name: &str, tip: Oid) -> Result<bool> {
    let tree = git.find_commit(tip)?.tree()?;
    let has = |path: &str| tree.get_path(Path::new(path)).is_ok();
    let shares_history = || git.refname_to_id("HEAD").is_ok_and(|head| git.merge_base(head, tip).is_ok());
    let looks_like_source = || ["main", "master"].contains(&name) || shares_history();
    Ok(!has(RECORD_FILE) && (has(settings::FILE_NAME) || name != super::PAGES_BRANCH && looks_like_source()))
}
