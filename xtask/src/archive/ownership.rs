//! Telling the tool's archive from a folder of the user's that has the same name.

use std::path::Path;

use anyhow::Result;
use perennial_site::problem;

use super::{
    index,
    paths::{FILE_LISTS, INDEX_FILE, STAGING, is_taken},
};
use crate::{files::read_text, settings};

pub const ATTRIBUTES_FILE: &str = ".gitattributes";
const MARK: &str = "# Perennial's archive";

/// What keeps git from dropping or changing frozen bytes, whatever the rules further up say.
/// The marked file is first, so that no other stands in the folder without it.
pub const GIT_FILES: [(&str, &str); 2] = [
    (
        ATTRIBUTES_FILE,
        // Cargo's git library refuses an encoding that is unset with `-`.
        "# Perennial's archive. Git must store these files byte for byte.\n\
         * -text\n\
         * -filter -ident !working-tree-encoding -export-ignore -export-subst\n",
    ),
    (".gitignore", "!*\n"),
];

pub fn is_marked(dir: &Path) -> bool {
    read_text(&dir.join(ATTRIBUTES_FILE)).is_ok_and(|text| text.contains(MARK)) || dir.join(FILE_LISTS).is_dir()
}

/// Whether `dir` holds files that the tool did not put there.
pub fn is_foreign(dir: &Path) -> bool {
    // A host starts a new repository with these.
    let is_boilerplate = |name: &str| {
        let stem = name.split('.').next().unwrap_or_default().to_lowercase();
        dir.join(".git").exists() && (name == ".git" || ["readme", "license", "licence"].contains(&stem.as_str()))
    };
    let is_content =
        |name: &str| !is_housekeeping(name) && ![STAGING, ".gitkeep"].contains(&name) && !is_boilerplate(name);
    let occupied = match fs_err::read_dir(dir) {
        Ok(entries) => entries.flatten().any(|entry| is_content(&entry.file_name().to_string_lossy())),
        Err(_) => is_taken(dir) && !dir.is_dir(),
    };
    occupied && !is_marked(dir) && !is_archive(dir)
}

pub fn ensure_ours(dir: &Path) -> Result<()> {
    if !is_foreign(dir) {
        return Ok(());
    }
    let other = if dir.ends_with("frozen") { "frozen-versions" } else { "frozen" };
    Err(problem(
        format!("{} is not Perennial's: it holds files of your own", dir.display()),
        format!("put `archive = \"{other}\"` at the top of {}, to keep the versions there", settings::FILE_NAME),
    ))
}

/// Whether a file manager leaves files of this name in folders that it shows.
pub fn is_housekeeping(name: &str) -> bool {
    [".DS_Store", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// Whether `dir` has an archive of any release of the tool.
pub fn is_archive(dir: &Path) -> bool {
    read_text(&dir.join(INDEX_FILE)).is_ok_and(|text| {
        index::parse_marker(&text).is_ok_and(|marker| marker.get("versions").is_some() || is_marked(dir))
    })
}
