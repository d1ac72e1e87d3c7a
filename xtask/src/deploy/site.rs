//! The built site that is being shipped.

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use perennial_site::{
    manifest::{FileRecord, Manifest},
    output,
    plan::Content,
    problem,
};

pub struct Site {
    pub folder: PathBuf,
    pub manifest: Manifest,
}

impl Site {
    pub fn has(&self, path: &str) -> bool {
        self.manifest.files.contains_key(path)
    }

    pub fn file(&self, path: &str) -> &FileRecord {
        &self.manifest.files[path]
    }

    pub fn content(&self, path: &str) -> Content {
        Content::File(self.folder.join(path))
    }

    pub fn pour(&self, path: &str, sink: &mut impl Write) -> Result<()> {
        self.confirm(path, &output::pour(&self.content(path), sink)?)
    }

    /// Another command may have built the site again since this one did.
    pub fn confirm(&self, path: &str, read: &FileRecord) -> Result<()> {
        if read == self.file(path) {
            return Ok(());
        }
        Err(problem(
            format!("{} changed while it was being deployed", self.folder.join(path).display()),
            "stop whatever else builds the site, such as `serve --watch`, and deploy again",
        ))
    }
}
