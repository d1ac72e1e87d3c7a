//! Reading and editing the tree that the deploy's commit will have.

use std::path::Path;

use anyhow::Result;
use git2::{FileMode, ObjectType, Oid, Tree, build::TreeUpdateBuilder};
use perennial_site::hosts::NO_JEKYLL_FILE;

use super::Branch;
use crate::progress::warn;

/// Files by which the top of a branch is a site that Jekyll has to build.
const JEKYLL_FILES: [&str; 2] = ["_config.yml", "index.md"];

impl Branch {
    pub(super) fn tree(&self) -> Result<Option<Tree<'_>>> {
        Ok(self.tree.map(|id| self.git.find_tree(id)).transpose()?)
    }

    pub(super) fn entry(&self, path: &str) -> Result<Option<git2::TreeEntry<'static>>> {
        Ok(self.tree()?.and_then(|tree| tree.get_path(Path::new(path)).ok()))
    }

    /// The site's part of the tree.
    pub(super) fn own_tree(&self) -> Result<Option<Tree<'_>>> {
        let Some(folder) = self.folder.strip_suffix('/') else { return self.tree() };
        Ok(self.entry(folder)?.map(|entry| self.git.find_tree(entry.id())).transpose()?)
    }

    pub(super) fn in_folder(&self, path: &str) -> String {
        format!("{}{path}", self.folder)
    }

    /// GitHub Pages looks for the file that turns Jekyll off only at the top.
    pub(super) fn turn_jekyll_off(&mut self) -> Result<()> {
        let has = |name: &str| self.entry(name).is_ok_and(|entry| entry.is_some());
        if self.folder.is_empty() || has(NO_JEKYLL_FILE) {
            return Ok(());
        }
        if JEKYLL_FILES.into_iter().any(has) {
            warn("the top of the branch is a Jekyll site, which leaves out files whose names start with `_` or `.`");
            return Ok(());
        }
        let mut edits = TreeUpdateBuilder::new();
        edits.upsert(NO_JEKYLL_FILE, self.git.blob(&[])?, FileMode::Blob);
        self.update(edits)
    }

    pub(super) fn update(&mut self, mut edits: TreeUpdateBuilder) -> Result<()> {
        let before = self.tree.map_or_else(|| self.git.treebuilder(None)?.write(), Ok)?;
        self.tree = Some(edits.create_updated(&self.git, &self.git.find_tree(before)?)?);
        Ok(())
    }

    /// Calls `visit` with the path of everything but folders, and the blob if it is a regular file.
    pub(super) fn walk(
        &self,
        tree: &Tree,
        folder: &str,
        visit: &mut impl FnMut(String, Option<Oid>) -> Result<()>,
    ) -> Result<()> {
        for entry in tree {
            let path = format!("{folder}{}", String::from_utf8_lossy(entry.name_bytes()));
            match entry.kind() {
                Some(ObjectType::Tree) => self.walk(&self.git.find_tree(entry.id())?, &(path + "/"), visit)?,
                Some(ObjectType::Blob) if entry.filemode() != i32::from(FileMode::Link) => {
                    visit(path, Some(entry.id()))?
                }
                _ => visit(path, None)?,
            }
        }
        Ok(())
    }
}
