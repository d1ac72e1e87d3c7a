//! What git has of the files in a project.

use std::path::Path;

use super::{Repository, Revision};

impl Repository {
    /// Whether `revision` has something at `path`, which starts from the project's folder.
    pub fn holds(&self, revision: &Revision, path: &Path) -> bool {
        self.git.find_tree(revision.tree).is_ok_and(|tree| tree.get_path(&self.subfolder.join(path)).is_ok())
    }

    /// As [`holds`](Self::holds), for a submodule.
    pub fn holds_submodule(&self, revision: &Revision, path: &Path) -> bool {
        let entry = self.git.find_tree(revision.tree).and_then(|tree| tree.get_path(&self.subfolder.join(path)));
        entry.is_ok_and(|entry| entry.kind() == Some(git2::ObjectType::Commit))
    }

    /// Whether `HEAD` has every file of `folder` just as it is on disk.
    pub fn is_committed(&self, folder: &Path) -> bool {
        let (Ok(folder), Ok(top)) = (fs_err::canonicalize(folder), fs_err::canonicalize(&self.top)) else {
            return false;
        };
        let Ok(path) = folder.strip_prefix(top) else { return false };
        let mut options = git2::StatusOptions::new();
        options.include_untracked(true).recurse_untracked_dirs(true).include_ignored(true).recurse_ignored_dirs(true);
        options.pathspec(path).disable_pathspec_match(true);
        let in_head = self.git.head().and_then(|head| head.peel_to_tree()?.get_path(path)).is_ok();
        in_head && self.git.statuses(Some(&mut options)).is_ok_and(|changes| changes.is_empty())
    }

    /// Whether git has the file at `path`, which starts from the project's folder, or one of its submodules may.
    pub fn tracks(&self, path: &Path) -> bool {
        let path = self.subfolder.join(path);
        let mut names = path.ancestors().filter(|up| !up.as_os_str().is_empty());
        self.git.index().is_ok_and(|index| names.any(|name| index.get_path(name, 0).is_some()))
    }

    /// Whether `git add` would pass over what is at `path`, which starts from the project's folder.
    pub fn ignores(&self, path: &Path) -> bool {
        self.git.is_path_ignored(self.subfolder.join(path)) == Ok(true)
    }
}
