//! Putting a change in place, so that a kill at any moment leaves the old state or the new one.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{FileRecord, file_list::stays_inside, index};

pub const STAGING: &str = ".staging";
const FILE_NAME: &str = "journal.json";

#[derive(Debug, Serialize, Deserialize)]
pub struct Journal {
    /// The hash of the index before the change. Once the index differs, the change is over.
    index_before: Option<String>,
    outgoing: Vec<String>,
    incoming: Vec<String>,
}

impl Journal {
    /// The change that was begun in `dir` and has not reached the index.
    pub fn unfinished(dir: &Path) -> Result<Option<Self>> {
        // Nothing moves before the journal is whole, so one that was cut short has nothing to undo.
        let text = fs_err::read(dir.join(STAGING).join(FILE_NAME)).ok();
        let Some(journal) = text.and_then(|text| serde_json::from_slice::<Self>(&text).ok()) else { return Ok(None) };
        let sound = journal.outgoing.iter().chain(&journal.incoming).all(|part| stays_inside(part));
        Ok((sound && journal.index_before == index_hash(dir)?).then_some(journal))
    }

    pub fn is_first(&self) -> bool {
        self.index_before.is_none()
    }

    /// Where `part` of the old state is, if the change has moved it out of the way.
    pub fn set_aside(&self, dir: &Path, part: &str) -> Option<PathBuf> {
        Some(dir.join(STAGING).join("old").join(part)).filter(|path| path.exists())
    }
}

fn index_hash(dir: &Path) -> Result<Option<String>> {
    let path = dir.join(index::FILE_NAME);
    path.is_file().then(|| Ok(FileRecord::of_file(&path)?.sha256)).transpose()
}
