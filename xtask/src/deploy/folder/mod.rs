//! A folder as a target. Every file is written aside and then renamed into place, so a web server
//! never sees half of one, and a full disk stops the deploy before any is replaced.
//! Bytes reach the disk before their rename, and each step before the next, so a power cut leaves
//! what a kill would.

mod durable;
mod survey;

use std::path::PathBuf;

use anyhow::Result;
use perennial_site::{
    disk::lock_file::LockFile,
    layout::Layout,
    manifest::{DEPLOY_FOLDER, FORMER_BODIES_FOLDER, FileRecord, MANIFEST_FILE, Manifest, OWN_FOLDER},
    media::Media,
    problem,
};

use super::{
    Options,
    history::History,
    record::{Entry, RECORD_FILE, Record, is_kept},
    site::PlannedSite,
    space::folders,
    target::{ContentIds, Survey, Target, wait_for_lock},
};
use crate::files::remove_folder;

pub struct Folder {
    root: PathBuf,
    /// Whether the folder was there before this run.
    existed: bool,
    /// A dry run has none.
    lock: Option<LockFile>,
}

impl Folder {
    pub fn open(root: PathBuf, options: &Options) -> Result<Self> {
        let mut folder = Self { existed: root.exists(), root, lock: None };
        if !options.dry_run {
            let lock = wait_for_lock(&folder.root.join(DEPLOY_FOLDER).join("lock"));
            folder.lock = Some(lock.map_err(|error| folder.unwritable(error))?);
            remove_folder(&folder.staging())?;
            fs_err::create_dir(folder.staging())?;
        }
        Ok(folder)
    }

    fn staging(&self) -> PathBuf {
        self.root.join(DEPLOY_FOLDER).join("staging")
    }

    fn replace(&self, path: &str, bytes: &[u8]) -> Result<()> {
        durable::replace(&self.root, &self.staging(), path, bytes).map_err(|error| self.unwritable(error))
    }

    /// The last manifest describes what `site` leaves as it is.
    fn manifest_for(&self, site: &PlannedSite) -> Result<Manifest> {
        let mut manifest = site.whole().into_owned();
        manifest.files.retain(|path, _| !is_kept(path));
        let (is_preview, layout) = (manifest.layout.mounts.is_empty(), &mut manifest.layout);
        let needs_last = is_preview || site.untouched.keys().any(|path| Media::encoding_of(path).is_some());
        if let Some(last) = needs_last.then(|| Manifest::read(&self.root)).transpose()?.flatten() {
            let mut unpacked_by_game = std::mem::take(&mut layout.unpacked_by_game);
            let untouched = last.layout.unpacked_by_game.iter().filter(|path| site.untouched.contains_key(*path));
            unpacked_by_game.extend(untouched.cloned());
            *layout = Layout { unpacked_by_game, ..if is_preview { last.layout } else { layout.clone() } };
        }
        Ok(manifest)
    }

    fn unwritable(&self, error: anyhow::Error) -> anyhow::Error {
        if !error.is::<std::io::Error>() {
            return error;
        }
        problem(
            format!("cannot write to {}: {error}", self.root.display()),
            "make room there or mend its permissions, and deploy again to finish the job",
        )
    }
}

impl Target for Folder {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let file = self.root.join(path);
        Ok(file.is_file().then(|| fs_err::read(file)).transpose()?)
    }

    fn record(&self) -> Result<Record> {
        if let Some(json) = self.read(RECORD_FILE)? {
            return Record::parse(&json);
        }
        // What `build-site --out` wrote here is the tool's too.
        let built = Manifest::read(&self.root)?.unwrap_or_default().files.into_iter();
        let entry = |FileRecord { size, sha256 }| Entry { sha256, size, ..Entry::default() };
        Ok(Record::of(built.map(|(path, file)| (path, entry(file))).collect(), None, History::default()))
    }

    fn survey(&self, record: &Record, site: &PlannedSite) -> Result<Survey> {
        survey::take(&self.root, record, site)
    }

    fn send(&mut self, site: &PlannedSite, waves: &[Vec<&str>]) -> Result<ContentIds> {
        durable::send(&self.root, &self.staging(), site, waves).map_err(|error| self.unwritable(error))?;
        Ok(ContentIds::new())
    }

    fn remove(&mut self, paths: &[String]) -> Result<()> {
        durable::remove(&self.root, paths).map_err(|error| self.unwritable(error))?;
        self.remove_empty_folders(paths);
        Ok(())
    }

    fn remove_empty_folders(&mut self, paths: &[String]) {
        for path in paths.iter().filter(|path| !folders(path).any(|folder| self.root.join(folder).is_symlink())) {
            // Only an empty folder can be removed this way.
            folders(path).rev().for_each(|folder| drop(std::fs::remove_dir(self.root.join(folder))));
        }
    }

    fn write_record(&mut self, record: &Record) -> Result<()> {
        self.replace(RECORD_FILE, &record.to_json()?)
    }

    /// `serve --dir` reads the manifest.
    fn finish(&mut self, site: &PlannedSite, _: &str) -> Result<()> {
        let manifest = serde_json::to_vec(&self.manifest_for(site)?)?;
        if self.read(MANIFEST_FILE)?.as_ref() != Some(&manifest) {
            self.replace(MANIFEST_FILE, &manifest)?;
        }
        remove_folder(&self.root.join(FORMER_BODIES_FOLDER))
    }
}

/// A first deploy that was refused leaves no trace. What cannot be cleared waits for the next run.
impl Drop for Folder {
    fn drop(&mut self) {
        if let Some(lock) = self.lock.take() {
            let _ = remove_folder(&self.staging());
            drop(lock);
            for folder in [DEPLOY_FOLDER, OWN_FOLDER].into_iter().chain((!self.existed).then_some("")) {
                let _ = std::fs::remove_dir(self.root.join(folder));
            }
        }
    }
}
