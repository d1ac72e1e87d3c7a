//! Knowing that the whole archive is sound, without reading all of it every time.
//!
//! As git does with its index, the tool remembers how the files looked when they last verified.
//! That includes the time of their last change, which no program can set back.

use std::{
    collections::BTreeSet,
    fs::Metadata,
    io,
    path::Path,
    time::{Duration, UNIX_EPOCH},
};

use anyhow::Result;
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::{Archive, Version};
use crate::{git::Repository, project::Project};

/// In git's folder: a fingerprint on each line. Losing it costs only time.
const MEMORY_FILE: &str = "perennial-verified";
/// File times can be this coarse, so a file that changed more lately could change again unseen.
const SETTLED_AFTER: Duration = Duration::from_secs(2);

impl Archive {
    /// Fails, naming the files, if any version is not as it was frozen.
    pub fn refuse_damage(&self, project: &Project) -> Result<()> {
        let memory = Repository::open(project).ok().map(|repository| repository.git_dir().join(MEMORY_FILE));
        let text = memory.as_ref().and_then(|file| std::fs::read_to_string(file).ok()).unwrap_or_default();
        let known: BTreeSet<_> = text.lines().map(str::to_owned).collect();
        let confirm = |version: &Version| {
            let print = fingerprint(&self.folder(&version.name), version).ok();
            if !print.as_ref().is_some_and(|print| known.contains(print)) {
                self.verify(version)?.ensure_none(version)?;
            }
            Ok(print)
        };
        let prints: Vec<_> = self.versions().par_iter().map(confirm).collect::<Result<_>>()?;
        let sound: BTreeSet<_> = prints.into_iter().flatten().collect();
        if let Some(file) = memory.filter(|_| sound != known) {
            let _ = std::fs::write(file, Vec::from_iter(sound).join("\n"));
        }
        Ok(())
    }
}

/// Fails for a folder that has not settled.
fn fingerprint(folder: &Path, version: &Version) -> io::Result<String> {
    let mut hash = Sha256::new_with_prefix(&version.digest);
    add_folder(&mut hash, folder, UNIX_EPOCH.elapsed().unwrap_or_default().saturating_sub(SETTLED_AFTER))?;
    Ok(hex::encode(hash.finalize()))
}

fn add_folder(hash: &mut Sha256, folder: &Path, settled: Duration) -> io::Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        let metadata = entry.metadata()?;
        let changed = changed(&metadata).filter(|time| *time < settled).ok_or(io::ErrorKind::Other)?;
        hash.update(entry.file_name().as_encoded_bytes());
        hash.update([0]);
        hash.update(metadata.len().to_le_bytes());
        hash.update(changed.as_nanos().to_le_bytes());
        if metadata.is_dir() {
            add_folder(hash, &entry.path(), settled)?;
        }
    }
    hash.update("/");
    Ok(())
}

#[cfg(unix)]
fn changed(metadata: &Metadata) -> Option<Duration> {
    use std::os::unix::fs::MetadataExt;
    Some(Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?))
}

/// No other time will do, so every file is read.
#[cfg(not(unix))]
fn changed(_: &Metadata) -> Option<Duration> {
    None
}
