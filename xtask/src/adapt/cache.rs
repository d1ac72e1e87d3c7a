//! What has been adapted before, kept in git's folder. Losing it costs only time.
//!
//! Each game has a folder, named for the game and for a hash of all that went into it.

use std::{
    collections::BTreeMap,
    fs::File,
    path::{Path, PathBuf},
    sync::Mutex,
};

use anyhow::Result;
use perennial_site::{
    VersionName,
    disk::{self, stamp::Stamp},
    layout::Game,
};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use super::{Adapted, Keep};
use crate::{archive::FileRecord, git::Repository, progress::waiting, project::Project};

const FOLDER: &str = "perennial-adapted";
const RESULT_FILE: &str = "adapted.json";
const LOCK_FILE: &str = "in-use";

pub struct Cache {
    dir: PathBuf,
    /// Shared by the runs that use the cache. Only a run that is alone deletes from it.
    lock: File,
    /// Tells one build of the tool from another.
    tool: String,
    /// For each game on the site, the folder that this run used.
    used: Mutex<BTreeMap<String, Option<String>>>,
    /// Games are adapted one at a time, each on all cores, so memory does not grow with their number.
    adapting: Mutex<()>,
    _temporary: Option<TempDir>,
}

impl Cache {
    /// Without a repository that may be written to, the cache lasts for this run.
    pub fn open(project: &Project, frozen: &[VersionName]) -> Result<Self> {
        let open_lock = |dir: PathBuf| {
            fs_err::create_dir_all(&dir)?;
            let lock = File::options().read(true).append(true).create(true).open(dir.join(LOCK_FILE))?;
            disk::lock::shared(&lock, waiting("another run that is clearing the cache"))?;
            anyhow::Ok((dir, lock))
        };
        let (dir, lock, _temporary) =
            match Repository::open(project).and_then(|it| open_lock(it.git_dir().join(FOLDER))) {
                Ok((dir, lock)) => (dir, lock, None),
                Err(_) => {
                    let temporary = TempDir::with_prefix("perennial-adapted-")?;
                    let (dir, lock) = open_lock(temporary.path().into())?;
                    (dir, lock, Some(temporary))
                }
            };
        let program = Stamp::at(&std::env::current_exe()?);
        // A program that was replaced while it ran cannot be told from the next, so it shares with none.
        let tool = format!("{:?}", program.map(|it| (it.size, it.modified)).ok_or_else(jiff::Timestamp::now));
        let games = frozen.iter().cloned().map(Game::Frozen).chain([Game::Today]);
        let used = Mutex::new(games.map(|game| (label(&game), None)).collect());
        Ok(Self { dir, lock, tool, used, adapting: Mutex::default(), _temporary })
    }

    /// What `adapt` makes of `inputs`, and the folder that holds each written file under its hash.
    pub(super) fn get(
        &self,
        game: &Game,
        inputs: &str,
        adapt: impl FnOnce(Keep) -> Result<Adapted>,
    ) -> Result<(Adapted, PathBuf)> {
        let name = format!("{}~{:.32}", label(game), hex::encode(Sha256::digest(format!("{} {inputs}", self.tool))));
        let folder = self.dir.join(&name);
        self.used.lock().expect("no holder panics").insert(label(game), Some(name));
        if let Some(adapted) = read(&folder) {
            return Ok((adapted, folder));
        }
        let _one_at_a_time = self.adapting.lock();
        fs_err::create_dir_all(&folder)?;
        let adapted = adapt(&|bytes| {
            let record = record_of(bytes);
            write_whole(&folder.join(&record.sha256), bytes)?;
            Ok(record)
        })?;
        write_whole(&folder.join(RESULT_FILE), &serde_json::to_vec(&adapted)?)?;
        Ok((adapted, folder))
    }
}

impl Drop for Cache {
    /// Deletes what this run made stale, and what belongs to games that are gone.
    fn drop(&mut self) {
        if self.lock.unlock().is_err() || self.lock.try_lock().is_err() {
            return;
        }
        let Ok(used) = self.used.get_mut() else { return };
        for entry in self.dir.read_dir().into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let Some((game, _)) = name.rsplit_once('~') else { continue };
            if used.get(game).is_none_or(|folder| folder.as_ref().is_some_and(|folder| *folder != name)) {
                let _ = std::fs::remove_dir_all(entry.path());
            }
        }
    }
}

/// No version's name starts with `_`.
fn label(game: &Game) -> String {
    match game {
        Game::Today => "_today".into(),
        Game::Preview(_) => "_preview".into(),
        Game::Frozen(name) => name.to_string(),
    }
}

pub(super) fn record_of(bytes: &[u8]) -> FileRecord {
    FileRecord { size: bytes.len() as u64, sha256: hex::encode(Sha256::digest(bytes)) }
}

/// A power cut leaves files that are missing or short, so their sizes are checked.
fn read(folder: &Path) -> Option<Adapted> {
    let adapted: Adapted = serde_json::from_slice(&std::fs::read(folder.join(RESULT_FILE)).ok()?).ok()?;
    let is_whole = |record: &FileRecord| folder.join(&record.sha256).metadata().is_ok_and(|it| it.len() == record.size);
    adapted.written.values().all(is_whole).then_some(adapted)
}

/// Another run may be reading the same file, so it is replaced by a rename.
fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let file = tempfile::NamedTempFile::new_in(path.parent().expect("a cached file is in a folder"))?;
    fs_err::write(file.path(), bytes)?;
    file.persist(path)?;
    Ok(())
}
