//! The files that git tracks, which is what tells a game's files from private ones beside them.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

use super::program;
use crate::toolchain;

/// The paths start from `folder`. `None` when no repository covers it, and an error when git cannot read one that does.
pub fn tracked_files(folder: &Path) -> Result<Option<BTreeSet<PathBuf>>> {
    let is_top = |up: &Path| up.join(".git").is_file() || up.join(".git/HEAD").exists();
    if !fs_err::canonicalize(folder)?.ancestors().any(is_top) {
        return Ok(None);
    }
    let git = |args: &[&str]| -> Command {
        let mut git = toolchain::command("git");
        git.current_dir(folder).args(args);
        git
    };
    let listing = program::answer(
        &mut git(&["ls-files", "-z", "--recurse-submodules"]),
        "tell which files it tracks, and the others may be private",
        &format!("see that `git status` works in {}", folder.display()),
    )?;
    // A repository further up that ignores the whole project knows nothing about it.
    let is_ignored = listing.is_empty() && toolchain::ask(&mut git(&["check-ignore", "-q", "."])).is_some();
    Ok((!is_ignored).then(|| listing.split_terminator('\0').map(PathBuf::from).collect()))
}
