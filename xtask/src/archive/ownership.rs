//! Telling the tool's archive from a folder of the user's that has the same name.

use std::path::Path;

use super::FILE_LISTS;
use crate::files::read_text;

pub const ATTRIBUTES_FILE: &str = ".gitattributes";
const MARK: &str = "# Perennial's archive";

pub fn is_marked(dir: &Path) -> bool {
    read_text(&dir.join(ATTRIBUTES_FILE)).is_ok_and(|text| text.contains(MARK)) || dir.join(FILE_LISTS).is_dir()
}

/// Whether a file manager leaves files of this name in folders that it shows.
pub fn is_litter(name: &str) -> bool {
    [".DS_Store", "Thumbs.db", "desktop.ini"].contains(&name)
}
