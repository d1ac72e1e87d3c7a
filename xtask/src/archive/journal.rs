//! The renames of one change, written down before the first is made.
//!
//! A change counts from the moment that the index is renamed into place. Until then readers follow
//! the journal to the old parts, and the next writer moves them back.

use std::{
    io,
    path::{Path, PathBuf},
};

use anyhow::Result;
use perennial_site::VersionName;
use serde::{Deserialize, Serialize};

use super::{
    FILE_LISTS, PICTURES,
    file_list::stays_inside,
    index::Index,
    staging::{self, STAGING},
};

#[derive(Debug, Serialize, Deserialize)]
pub struct Journal {
    pub name: VersionName,
    /// What the index said of `name` before. Looking at this one entry keeps the journal true when
    /// git brings in other versions between a kill and the next run.
    pub digest_before: Option<String>,
    /// Whether there was no index before.
    pub first: bool,
    /// Paths within the archive.
    pub outgoing: Vec<String>,
    pub incoming: Vec<String>,
}

impl Journal {
    fn path(dir: &Path) -> PathBuf {
        dir.join(STAGING).join("journal.json")
    }

    pub fn exists(dir: &Path) -> bool {
        Self::path(dir).exists()
    }

    /// Nothing moves before the journal is whole, so one that was cut short is as good as none.
    pub fn read(dir: &Path) -> Option<Self> {
        let journal: Self = serde_json::from_slice(&fs_err::read(Self::path(dir)).ok()?).ok()?;
        let sound = journal.outgoing.iter().chain(&journal.incoming).all(|part| stays_inside(part));
        sound.then_some(journal)
    }

    pub fn is_unfinished(&self, index: &Index) -> bool {
        index.get(&self.name).map(|version| &version.digest) == self.digest_before.as_ref()
    }

    pub fn apply(&self, dir: &Path) -> Result<()> {
        fs_err::write(Self::path(dir), serde_json::to_vec(self)?)?;
        Ok(self.moves(dir).try_for_each(|(from, to)| rename(&from, &to))?)
    }

    /// Takes back the moves that were made. Safe to repeat, so it may itself be killed.
    pub fn undo(&self, dir: &Path) -> io::Result<()> {
        let mut made = self.moves(dir).rev().filter(|(from, to)| is_taken(to) && !is_taken(from));
        made.try_for_each(|(from, to)| rename(&to, &from))
    }

    /// Ends the change, whether it was finished or undone.
    pub fn close(dir: &Path) -> io::Result<()> {
        for folder in [FILE_LISTS, PICTURES] {
            // Fails, as it should, unless the folder is empty.
            let _ = std::fs::remove_dir(dir.join(folder));
        }
        if Self::exists(dir) { fs_err::remove_file(Self::path(dir)) } else { Ok(()) }
    }

    fn moves(&self, dir: &Path) -> impl DoubleEndedIterator<Item = (PathBuf, PathBuf)> {
        let out = self.outgoing.iter().map(|part| (dir.join(part), staging::outgoing(dir, part)));
        out.chain(self.incoming.iter().map(|part| (staging::incoming(dir, part), dir.join(part))))
    }
}

/// Whether anything has this path, be it only a broken link.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs_err::create_dir_all(to.parent().expect("a part is in a folder"))?;
    fs_err::rename(from, to)
}
