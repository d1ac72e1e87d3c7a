//! Making a deploy's commit.

use anyhow::Result;
use git2::{Commit, Oid, Repository, Signature, Tree};
use perennial_site::layout::Layout;

const TRAILER: &str = "Deployed-with: Perennial";
const FOLDER_TRAILER: &str = "Deployed-to: ";

/// A commit of `tree`: `parent` itself, if that has it.
pub fn on_top_of(
    git: &Repository,
    parent: Option<Oid>,
    tree: &Tree,
    (subject, layout): (&str, &Layout),
    folder: &str,
) -> Result<Oid> {
    let parent = parent.map(|id| git.find_commit(id)).transpose()?;
    if let Some(parent) = parent.as_ref().filter(|parent| parent.tree_id() == tree.id()) {
        return Ok(parent.id());
    }
    let games: Vec<_> = layout.mounts.iter().map(|mount| format!("{}{}", layout.base, mount.folder())).collect();
    let place = if folder.is_empty() { String::new() } else { format!("{FOLDER_TRAILER}{folder}\n") };
    let body = if games.is_empty() { String::new() } else { format!("It holds {}\n\n", games.join(" ")) };
    let message = format!("{subject}\n\n{body}{place}{TRAILER}\n");
    // A CI job often has no identity.
    let nobody = |_| Signature::now("Perennial", "perennial@localhost");
    let (author, committer) = (git.author_from_env().or_else(nobody)?, git.committer_from_env().or_else(nobody)?);
    Ok(git.commit(None, &author, &committer, &message, tree, &Vec::from_iter(&parent))?)
}

pub fn is_a_deploy(commit: &Commit) -> bool {
    commit.message_bytes().trim_ascii_end().ends_with(TRAILER.as_bytes())
}

/// The folder of the branch that a deploy's commit is for; empty for the top.
pub fn folder_of(commit: &Commit) -> String {
    let message = String::from_utf8_lossy(commit.message_bytes());
    message.lines().find_map(|line| line.strip_prefix(FOLDER_TRAILER)).unwrap_or_default().into()
}
