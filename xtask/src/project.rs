//! The user's project: where it is, and which of its folders are the tool's.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::settings::{self, Settings};

#[derive(Clone, Debug)]
pub struct Project {
    pub root: PathBuf,
    pub settings: Settings,
}

impl Project {
    /// Where an archive is when the settings do not say: the usual folder, and the one for a game that has its own.
    pub const ARCHIVE_FOLDERS: [&str; 2] = ["archive", "frozen"];

    /// The project that the working directory is in.
    pub fn here() -> Result<Self> {
        Self::find(&std::env::current_dir()?)
    }

    /// The project that `folder` is in: the nearest folder with settings, an archive or a
    /// repository of its own, or else `folder` itself.
    pub fn find(folder: &Path) -> Result<Self> {
        let folder = std::path::absolute(folder)?;
        let is_root = |candidate: &&Path| Self::is_marked(candidate) || candidate.join(".git").exists();
        let root = folder.ancestors().find(is_root).unwrap_or(&folder).to_owned();
        Ok(Self { settings: Settings::load(&root)?, root })
    }

    /// Whether `folder` has settings or an archive.
    pub fn is_marked(folder: &Path) -> bool {
        folder.join(settings::FILE_NAME).exists()
            || Self::ARCHIVE_FOLDERS.iter().any(|name| folder.join(name).join("versions.json").exists())
    }

    pub fn title(&self) -> String {
        let folder = || self.root.file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.settings.title.clone().filter(|title| !title.trim().is_empty()).unwrap_or_else(folder)
    }
}
