//! What a deploy needs of the place that it ships to.

use std::{collections::BTreeMap, path::Path};

use anyhow::Result;
use perennial_site::{BasePath, disk::lock_file::LockFile, manifest::FileRecord};

use super::{
    record::{Entry, RECORD_FILE, Record},
    site::PlannedSite,
};
use crate::progress::waiting;

pub trait Target {
    /// The bytes of a small file, if it is there.
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>>;

    /// Makes all paths start from `folder`. Only a branch needs this: any other target is named with its folder.
    fn enter(&mut self, _folder: &BasePath) -> Result<()> {
        Ok(())
    }

    fn record(&self) -> Result<Record> {
        self.read(RECORD_FILE)?.map_or(Ok(Record::default()), |json| Record::parse(&json))
    }

    /// What players get, where that may be behind [`record`](Self::record) and this run would push.
    fn pushed_record(&self) -> Result<Option<Record>> {
        Ok(None)
    }

    fn survey(&self, record: &Record, site: &PlannedSite) -> Result<Survey>;

    /// Says what is about to be sent, where a kill could leave only a part of it.
    fn announce(&mut self, record: &Record) -> Result<()> {
        self.write_record(record)
    }

    /// Puts each file in place whole, and none before the waves ahead of it are all there.
    fn send(&mut self, site: &PlannedSite, waves: &[Vec<&str>]) -> Result<ContentIds>;

    fn remove(&mut self, paths: &[String]) -> Result<()>;

    /// Those that `paths` were in, where a folder can outlive its files.
    fn remove_empty_folders(&mut self, _paths: &[String]) {}

    fn write_record(&mut self, record: &Record) -> Result<()>;

    /// Runs even when no file changed, since a killed run may have got no further. `subject` says what was done.
    fn finish(&mut self, _site: &PlannedSite, _subject: &str) -> Result<()> {
        Ok(())
    }
}

/// The target's own name for each file's bytes, by path.
pub type ContentIds = BTreeMap<String, String>;

/// What a target holds now.
#[derive(Debug, Default)]
pub struct Survey {
    /// `None` for a link, and for a file that neither the site nor the record names.
    pub entries: BTreeMap<String, Option<Held>>,
    /// Whether `Hero.png` and `hero.png` are one file there.
    pub ignores_case: bool,
}

impl Survey {
    /// The files that the site or the record names.
    pub fn files(&self) -> impl Iterator<Item = (&String, &Held)> {
        self.entries.iter().filter_map(|(path, held)| Some((path, held.as_ref()?)))
    }

    pub fn get(&self, path: &str) -> Option<&Held> {
        self.entries.get(path)?.as_ref()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Held {
    pub sha256: String,
    pub size: u64,
    pub content_id: Option<String>,
    /// It is stored with other headers than it should have.
    pub mislabelled: bool,
}

impl Held {
    /// The file at `path`, if its id shows that it is as the last deploy left it.
    pub fn as_recorded(record: &Record, path: &str, content_id: &str) -> Option<Self> {
        let entry = record.files.get(path).filter(|entry| entry.content_id.as_deref() == Some(content_id))?;
        let Entry { sha256, size, content_id, .. } = entry.clone();
        Some(Self { sha256, size, content_id, mislabelled: false })
    }

    pub fn file(&self) -> FileRecord {
        FileRecord { size: self.size, sha256: self.sha256.clone() }
    }
}

/// Waits until no other deploy holds the lock at `path`.
pub fn wait_for_lock(path: &Path) -> Result<LockFile> {
    Ok(LockFile::take(path, waiting("another deploy to finish"))?)
}
