//! Where a file is stored when versions share their files.

use std::collections::BTreeMap;

use perennial_site::layout::reserved::SHARED_FOLDER;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SharedAddress {
    /// Made from the file's content.
    pub hash: String,
    pub name: String,
}

impl SharedAddress {
    /// Within the site.
    pub fn path(&self) -> String {
        format!("{SHARED_FOLDER}{}/{}", self.hash, self.name)
    }
}

/// By path in the version's build.
pub type SharedFiles = BTreeMap<String, SharedAddress>;
