//! What the tool remembers of files, so that it need not read them again.
//!
//! As git does with its index, it notes how a file looked when it was read. That includes the time
//! of its last change, which no program can set back. Losing a memory costs only time.

use std::{collections::BTreeSet, fs::Metadata, path::PathBuf};

use crate::{git::Repository, project::Project};

/// Lines of text in a file in git's folder. Outside a repository nothing is remembered.
pub struct Memory {
    file: Option<PathBuf>,
    pub lines: BTreeSet<String>,
}

impl Memory {
    pub fn open(project: &Project, name: &str) -> Self {
        let file = Repository::open(project).ok().map(|repository| repository.git_dir().join(name));
        let text = file.as_ref().and_then(|file| std::fs::read_to_string(file).ok()).unwrap_or_default();
        Self { file, lines: text.lines().map(str::to_owned).collect() }
    }

    pub fn replace(&self, lines: BTreeSet<String>) {
        if let Some(file) = self.file.as_ref().filter(|_| lines != self.lines) {
            let _ = std::fs::write(file, Vec::from_iter(lines).join("\n"));
        }
    }
}

/// How a file looks, in a word that any change to it will change. A file that has only just changed has none.
#[cfg(unix)]
pub fn look(file: &Metadata) -> Option<String> {
    use std::{os::unix::fs::MetadataExt, time::UNIX_EPOCH};
    /// File times can be this coarse, so a file that changed more lately could change again unseen.
    const SETTLED_AFTER_SECONDS: i64 = 2;
    let now = i64::try_from(UNIX_EPOCH.elapsed().ok()?.as_secs()).ok()?;
    let settled = now - file.ctime() > SETTLED_AFTER_SECONDS;
    settled.then(|| format!("{}-{}-{}-{}.{}", file.ino(), file.len(), file.mtime(), file.ctime(), file.ctime_nsec()))
}

/// No other time will do, so every file is read.
#[cfg(not(unix))]
pub fn look(_: &Metadata) -> Option<String> {
    None
}
