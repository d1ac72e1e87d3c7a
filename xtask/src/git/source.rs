//! What a commit holds of the game, which committing the archive does not change.

use std::path::Path;

use git2::{Oid, Repository as Git, Tree};
use sha2::{Digest, Sha256};

use super::Repository;
use crate::project::Project;

/// A digest of the files of `commit` outside the archive.
pub fn source_of(project: &Project, repository: &Repository, commit: &str) -> Option<String> {
    let git = repository.git();
    let tree = git.find_commit(Oid::from_str(commit).ok()?).ok()?.tree().ok()?;
    let archive = project.archive_dir().strip_prefix(&project.root).map(|path| repository.subfolder.join(path));
    let mut digest = Sha256::new();
    add_entries(git, &tree, &archive.unwrap_or_default(), &mut digest)?;
    Some(format!("{:.32}", hex::encode(digest.finalize())))
}

fn add_entries(git: &Git, tree: &Tree, left_out: &Path, digest: &mut Sha256) -> Option<()> {
    for entry in tree {
        match left_out.strip_prefix(&*String::from_utf8_lossy(entry.name_bytes())) {
            Ok(rest) if rest.as_os_str().is_empty() => {}
            Ok(rest) => add_entries(git, &git.find_tree(entry.id()).ok()?, rest, digest)?,
            Err(_) => digest.update([entry.name_bytes(), entry.id().as_bytes()].concat()),
        }
    }
    Some(())
}
