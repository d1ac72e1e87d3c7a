//! Telling what a server has done to its checkout from what it was given.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::Result;
use perennial_site::disk::stamp::Stamp;

use crate::toolchain::cache::INSTALLED;

/// Lists the files that the checkout had once it was prepared.
const GIVEN_FILE: &str = ".perennial-given.json";
/// Is there from a server's start until its last files have been copied out.
pub const RUNNING_FILE: &str = ".perennial-running";
/// A start command may install or compile. What that makes belongs to one release's code, and is no data.
const TOOLS_FOLDERS: [&str; 3] = ["node_modules", "__pycache__", ".git"];
const TOOLS_MARKS: [&str; 2] = ["CACHEDIR.TAG", "pyvenv.cfg"];

/// Regular files, by their path within a folder.
pub type Listing = BTreeMap<PathBuf, Stamp>;

pub fn list(folder: &Path) -> Result<Listing> {
    let is_tools = |entry: &walkdir::DirEntry| {
        let is_marked = || TOOLS_MARKS.iter().any(|mark| entry.path().join(mark).exists());
        entry.file_type().is_dir() && (TOOLS_FOLDERS.iter().any(|name| entry.file_name() == *name) || is_marked())
    };
    let mut files = Listing::new();
    for entry in walkdir::WalkDir::new(folder).min_depth(1).into_iter().filter_entry(|entry| !is_tools(entry)) {
        // A running server's files come and go.
        let entry = match entry {
            Err(error) if error.io_error().is_some_and(|it| it.kind() == std::io::ErrorKind::NotFound) => continue,
            entry => entry?,
        };
        let path = entry.path().strip_prefix(folder)?;
        if entry.file_type().is_file() && ![INSTALLED, GIVEN_FILE, RUNNING_FILE].iter().any(|own| path == *own) {
            files.extend(Stamp::at(entry.path()).map(|stamp| (path.to_owned(), stamp)));
        }
    }
    Ok(files)
}

pub struct Checkout {
    pub folder: PathBuf,
    given: BTreeSet<PathBuf>,
    prepared_at: std::time::Duration,
    /// Whether this is the first look at it, so that whatever a server wrote there has not been kept yet.
    pub is_new: bool,
}

impl Checkout {
    pub fn open(folder: &Path) -> Result<Self> {
        let prepared_at =
            fs_err::metadata(folder.join(INSTALLED))?.modified()?.duration_since(SystemTime::UNIX_EPOCH)?;
        let listed = std::fs::read(folder.join(GIVEN_FILE)).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let is_new = listed.is_none();
        let older = || Ok::<_, anyhow::Error>(list(folder)?.into_iter().filter(|(_, it)| it.modified <= prepared_at));
        let given = match listed {
            Some(given) => given,
            None => older()?.map(|(path, _)| path).filter(|path| path.to_str().is_some()).collect(),
        };
        Ok(Self { folder: folder.into(), given, prepared_at, is_new })
    }

    /// From now on it is not new.
    pub fn record(&self) -> Result<()> {
        Ok(fs_err::write(self.folder.join(GIVEN_FILE), serde_json::to_vec(&self.given)?)?)
    }

    /// The files that were made or changed, and those of `kept`, whose times may be older than the checkout.
    pub fn written(&self, kept: &Listing) -> Result<Listing> {
        let mut files = list(&self.folder)?;
        files
            .retain(|path, it| it.modified > self.prepared_at || !self.given.contains(path) || kept.contains_key(path));
        Ok(files)
    }

    pub fn deleted(&self) -> BTreeSet<PathBuf> {
        self.given.iter().filter(|path| !self.folder.join(path).exists()).cloned().collect()
    }

    pub fn was_given(&self, path: &Path) -> bool {
        self.given.contains(path)
    }
}
