//! The author's files that a package manager rewrites when it only has to install.

use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::Result;
use serde_json::Value;

use crate::progress::warn;

/// Yarn adds to its settings when it is newer than the lockfile, and pnpm lists the install scripts that it met.
const SETTINGS_FILES: [&str; 2] = [".yarnrc.yml", "pnpm-workspace.yaml"];
/// Yarn sorts and indents it in its own way.
const MANIFEST: &str = "package.json";

/// Dropping this puts the files back as they were.
pub struct OwnFiles(Vec<Saved>);

struct Saved {
    path: PathBuf,
    /// `None` if there was no such file.
    content: Option<(Vec<u8>, SystemTime)>,
}

impl OwnFiles {
    /// `root` is where packages are installed: the folder of `package`, or of its workspace.
    pub fn save(root: &Path, package: &Path) -> Result<Self> {
        let manifests = [root, package].map(|folder| folder.join(MANIFEST));
        let save = |path: PathBuf| {
            let read = || Ok::<_, std::io::Error>((fs_err::read(&path)?, fs_err::metadata(&path)?.modified()?));
            Ok(Saved { content: path.exists().then(read).transpose()?, path })
        };
        let paths = SETTINGS_FILES.map(|name| root.join(name)).into_iter().chain(manifests);
        paths.map(save).collect::<Result<_>>().map(Self)
    }
}

impl Drop for OwnFiles {
    fn drop(&mut self) {
        self.0.iter().filter_map(|saved| saved.put_back().err()).for_each(warn);
    }
}

impl Saved {
    fn put_back(&self) -> Result<()> {
        let Ok(now) = std::fs::read(&self.path) else { return Ok(()) };
        let Some((before, modified)) = &self.content else { return Ok(fs_err::remove_file(&self.path)?) };
        // A manifest that now means something else was edited by its author meanwhile.
        if now == *before || self.path.ends_with(MANIFEST) && meaning(&now) != meaning(before) {
            return Ok(());
        }
        fs_err::write(&self.path, before)?;
        Ok(fs_err::OpenOptions::new().write(true).open(&self.path)?.file().set_modified(*modified)?)
    }
}

/// Without the empty tables, which Yarn drops.
fn meaning(manifest: &[u8]) -> Option<serde_json::Map<String, Value>> {
    let mut keys: serde_json::Map<_, _> = serde_json::from_str(&encoding_rs::UTF_8.decode(manifest).0).ok()?;
    keys.retain(|_, value| !value.as_object().is_some_and(|table| table.is_empty()));
    Some(keys)
}
