//! The files of a build, by the path that a browser asks for.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use anyhow::Result;
use icu_normalizer::ComposingNormalizerBorrowed;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use url::Url;

/// Stands for the site's origin, which is not known until a browser asks.
pub static ORIGIN: LazyLock<Url> = LazyLock::new(|| Url::parse("https://site.invalid/").expect("the origin is valid"));
const UNSAFE_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// Each path within a build, with `/` between folders, and the regular file that holds its bytes.
pub type Files = BTreeMap<String, PathBuf>;

/// A text file as an editor saved it.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(perennial_site::text::decode(&fs_err::read(path)?))
}

/// Removes `folder` with all that it holds, if it is there.
pub fn remove_folder(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs_err::remove_dir_all(folder)?;
    }
    Ok(())
}

/// A path as someone typed it (`./play\`), in the form that a build's files have (`play`).
pub fn build_path(typed: &str) -> String {
    let parts: Vec<_> = typed.trim().split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    parts.join("/")
}

/// A file's path as it is written in a URL.
pub fn url_path(path: &str) -> String {
    utf8_percent_encode(path, UNSAFE_IN_PATH).to_string()
}

/// In lower case, without its dot.
pub fn extension(path: &str) -> String {
    Path::new(path).extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Hosts take several slashes for one.
pub fn with_single_slashes(path: &str) -> String {
    let mut letters = Vec::from_iter(path.chars());
    letters.dedup_by(|next, last| *next == '/' && *last == '/');
    String::from_iter(letters)
}

/// A name as a disk that minds neither letter case nor Unicode form takes it. The runtime folds names in the same way.
pub fn fold(name: &str) -> String {
    ComposingNormalizerBorrowed::new_nfc().normalize(name).to_lowercase()
}
