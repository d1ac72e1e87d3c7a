//! Which folder of a project the archive is in.

use std::path::PathBuf;

use crate::{archive, project::Project};

impl Project {
    /// `archive` in the settings, or else `archive/`, unless the game has a folder of that name, as Defold's do.
    pub fn archive_dir(&self) -> PathBuf {
        if let Some(chosen) = &self.settings.archive {
            return self.root.join(chosen);
        }
        let [usual, other] = Self::ARCHIVE_FOLDERS.map(|name| self.root.join(name));
        // It stays in the other one when the game's folder goes.
        let is_in_other = !archive::is_marked(&usual) && archive::is_archive(&other);
        if is_in_other || archive::is_foreign(&usual) { other } else { usual }
    }
}
