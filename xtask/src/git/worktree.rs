//! A real checkout of one commit, outside the repository.

use std::path::{Path, PathBuf};

use anyhow::Result;
use perennial_site::problem;

use super::{
    Repository, Revision,
    claim::{self, Claim},
    git_folder,
    program::{git, run},
    submodules,
};
use crate::progress::Step;

const HELP: &str = "see that the temporary folder has room (TMPDIR moves it); \
                    for Git LFS files, run `git lfs fetch --all` first";

/// Removed when dropped.
pub struct Worktree(Claim);

impl Worktree {
    /// Checks out `revision` with its submodules and LFS files. `skipped` is a folder of the project
    /// that no build needs.
    pub fn add(repository: &Repository, revision: &Revision, skipped: Option<&Path>) -> Result<Self> {
        let _step = Step::start(format_args!("Checking out {}", revision.label()));
        let git_dir = repository.git.commondir();
        claim::clear_abandoned(git_dir);
        let unwritable = |cause: anyhow::Error| {
            problem(
                format!("cannot make a worktree: {cause:#}"),
                "see that the repository and the temporary folder (TMPDIR) have room and may be written to",
            )
        };
        let claim = parent(&std::env::temp_dir(), &repository.top)
            .and_then(|parent| Claim::new(git_dir, &parent))
            .map_err(unwritable)?;

        git_folder::link(&claim.git_dir(), &repository.git, revision.commit).map_err(unwritable)?;
        let mut fill = git(&claim.folder, &claim)?;
        // Both are named, so that neither a search nor the user's `core.worktree` can lead to their files.
        fill.arg("--git-dir").arg(claim.git_dir()).arg("--work-tree").arg(&claim.folder);
        let skipped = skipped.map(|folder| repository.subfolder.join(folder));
        if let Some(skipped) = &skipped {
            skip(&claim, skipped).map_err(unwritable)?;
            fill.args(["-c", "core.sparseCheckout=true"]);
        }
        run(fill.args(["reset", "--quiet", "--hard"]), "check the files out", HELP)?;
        git_folder::separate(&claim.git_dir(), &repository.git).map_err(unwritable)?;
        submodules::check_out(&claim, &claim.folder, Some(&repository.git), skipped.as_deref())?;
        Ok(Self(claim))
    }

    pub fn path(&self) -> &Path {
        &self.0.folder
    }
}

/// The folder to make a worktree in, by its real name: Vite fails under a short one such as `RUNNER~1`.
/// Inside the repository at `top`, cargo and npm would find today's workspace above the tag's.
fn parent(temporary: &Path, top: &Path) -> Result<PathBuf> {
    let is_inside = fs_err::canonicalize(temporary)?.starts_with(fs_err::canonicalize(top)?);
    let folder = dirs::cache_dir().filter(|_| is_inside).unwrap_or_else(|| temporary.into());
    fs_err::create_dir_all(&folder)?;
    Ok(dunce::canonicalize(folder)?)
}

/// Leaves `folder` out by a sparse checkout, so that `git status` in a build still finds all clean.
fn skip(claim: &Claim, folder: &Path) -> Result<()> {
    let mut pattern = String::new();
    for name in folder {
        pattern.push('/');
        for letter in name.to_string_lossy().chars() {
            pattern.extend("\\*?[".contains(letter).then_some('\\').into_iter().chain([letter]));
        }
    }
    Ok(fs_err::write(claim.git_dir().join("info/sparse-checkout"), format!("/*\n!{pattern}/\n"))?)
}

#[cfg(all(test, unix))]
mod tests {
    /// A link is to Unix what a short name is to Windows: another name, which `canonicalize` resolves.
    #[test]
    fn a_worktree_is_made_under_the_real_name_of_the_temporary_folder() {
        let [real, top] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let other_name = top.path().join("RUNNER~1");
        std::os::unix::fs::symlink(real.path(), &other_name).unwrap();
        assert_eq!(super::parent(&other_name, top.path()).unwrap(), real.path().canonicalize().unwrap());
    }
}
