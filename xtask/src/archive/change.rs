//! One change to the archive: all of it happens, or none.

use std::{collections::BTreeMap, path::Path};

use anyhow::Result;
use perennial_site::{VersionName, plan::Content, problem};

use super::{
    Archive, FileList, Version, file_list, file_list_part,
    index::{self, Index},
    journal::{Journal, is_taken},
    lock, ownership, picture_part,
    staging::{self, Staging},
};
use crate::{git, interrupt, project::Project};

/// The right to change the archive. Other writers wait until it is used or dropped.
pub struct Change {
    before: Archive,
    staging: Staging,
}

impl Change {
    /// Waits its turn, then clears up after any run that was killed.
    pub fn begin(project: &Project) -> Result<Self> {
        let dir = project.archive_dir();
        ownership::ensure_ours(&dir)?;
        // An index that is damaged or too new is refused before anything is written beside it.
        drop(Archive::read(project)?);
        let staging = Staging::take(&dir).map_err(|cause| unwritable(&dir, cause))?;
        if Journal::exists(&dir) {
            let _alone = lock::against_readers(&dir)?;
            settle(&dir)?;
        }
        staging.clear().map_err(|cause| unwritable(&dir, cause.into()))?;
        git::clear_abandoned_worktrees(project);
        Ok(Self { before: Archive::read_unlocked(dir)?, staging })
    }

    pub fn before(&self) -> &Archive {
        &self.before
    }

    /// Writes the files that [`put`](Self::put) will move in.
    pub fn stage(&self, name: &VersionName, files: &BTreeMap<String, Content>) -> Result<FileList> {
        let write = || {
            let list = self.staging.write_folder(name.as_str(), files)?;
            self.staging.write(&file_list_part(name), &file_list::to_json(&list))?;
            Ok(list)
        };
        write().map_err(|cause| unwritable(&self.before.dir, cause))
    }

    /// Adds the staged version, in place of any that has its name.
    pub fn put(self, version: &Version) -> Result<()> {
        let name = &version.name;
        let index = self.before.index.with(version)?;
        self.commit(&index, name, &parts(name), &[name.to_string(), file_list_part(name)])
    }

    pub fn remove(self, name: &VersionName) -> Result<()> {
        let index = self.before.index.without(name)?;
        self.commit(&index, name, &parts(name), &[])
    }

    /// Leads `alias` to `target`, or to nothing.
    pub fn point_alias(self, alias: &VersionName, target: Option<&VersionName>) -> Result<()> {
        let index = self.before.index.with_alias(alias, target)?;
        self.commit(&index, alias, &[], &[])
    }

    fn commit(self, index: &Index, name: &VersionName, outgoing: &[String], incoming: &[String]) -> Result<()> {
        let dir = &self.before.dir;
        let git_files = ownership::GIT_FILES.iter().filter(|(part, _)| !is_taken(&dir.join(part)));
        let journal = Journal {
            name: name.clone(),
            digest_before: self.before.index.get(name).map(|version| version.digest.clone()),
            first: !dir.join(index::FILE_NAME).exists(),
            outgoing: outgoing.iter().filter(|part| is_taken(&dir.join(part))).cloned().collect(),
            incoming: git_files.clone().map(|(part, _)| part.to_string()).chain(incoming.iter().cloned()).collect(),
        };
        let _alone = lock::against_readers(dir)?;
        interrupt::check()?;
        let write = || {
            git_files.clone().try_for_each(|(part, text)| self.staging.write(part, text))?;
            self.staging.write(index::FILE_NAME, &index.to_json())?;
            journal.apply(dir)?;
            Ok(fs_err::rename(staging::incoming(dir, index::FILE_NAME), dir.join(index::FILE_NAME))?)
        };
        match write() {
            Ok(()) => Ok(Journal::close(dir)?),
            Err(cause) => settle(dir).and(Err(unwritable(dir, cause))),
        }
    }
}

fn parts(name: &VersionName) -> [String; 3] {
    [name.to_string(), file_list_part(name), picture_part(name)]
}

/// Brings the folders into line with the index, after a change that did not end.
fn settle(dir: &Path) -> Result<()> {
    let unfinished = Archive::read_unlocked(dir.to_owned())?.unfinished;
    let undone = unfinished.map_or(Ok(()), |journal| journal.undo(dir));
    undone.and_then(|()| Journal::close(dir)).map_err(|cause| unwritable(dir, cause.into()))
}

fn unwritable(dir: &Path, cause: anyhow::Error) -> anyhow::Error {
    problem(
        format!("cannot write to {}: {cause:#}", dir.display()),
        "nothing was changed; see that the disk has room and that you may write there, then try again",
    )
}
