//! The user's repository: its tags and commits, and worktrees to build them in.

mod branch;
mod claim;
mod contents;
mod current;
mod git_folder;
mod github;
mod names;
mod program;
mod releases;
mod repository;
mod revision;
mod source;
mod submodules;
mod tag_version;
mod tracked;
mod worktree;

pub use current::current_version;
pub(crate) use current::{Head, head};
pub(crate) use names::plain as plain_name;
pub(crate) use program::run;
pub(crate) use releases::Releases;
pub(crate) use repository::Repository;
pub(crate) use revision::Revision;
pub(crate) use source::source_of;
pub(crate) use tag_version::TagVersion;
pub(crate) use tracked::tracked_files;
pub(crate) use worktree::Worktree;

use crate::project::Project;

/// Removes the worktrees of runs that were killed.
pub(crate) fn clear_abandoned_worktrees(project: &Project) {
    if let Ok(repository) = Repository::open(project) {
        claim::clear_abandoned(repository.git.commondir());
    }
}
