//! What an old server writes beside its code, kept in the data folder.
//!
//! The code is in the cache, where it is checked out anew for another commit or other settings. So the server's
//! files are copied out while it runs and when it stops, and copied into whichever checkout runs next.

mod checkout;

use std::{
    collections::BTreeSet,
    fs::File,
    path::{Path, PathBuf},
};

use anyhow::Result;
use perennial_site::disk::{self, stamp::Stamp, sync};
use serde::{Deserialize, Serialize};

use self::checkout::{Checkout, Listing, RUNNING_FILE, list};
use crate::{files::remove_folder, progress::waiting, toolchain::cache};

const STATE_FILE: &str = "state.json";

#[derive(Default, Serialize, Deserialize)]
struct State {
    /// The checkout of a run that has not been seen to end, and so may hold newer files.
    running_in: Option<PathBuf>,
    /// The checkout's own files that the server has deleted.
    deleted: BTreeSet<PathBuf>,
}

/// One backend's folder. No other run can use it while this lives.
pub struct KeptFiles {
    folder: PathBuf,
    state: State,
    _lock: File,
}

impl KeptFiles {
    /// Also fetches what a run that was killed left in its checkout.
    pub fn open(folder: PathBuf) -> Result<Self> {
        fs_err::create_dir_all(folder.join("files"))?;
        let lock = fs_err::File::create(folder.join("lock"))?.into_file();
        disk::lock::exclusive(&lock, waiting(format!("another server to finish with {}", folder.display())))?;
        let state = match folder.join(STATE_FILE) {
            file if file.exists() => serde_json::from_slice(&fs_err::read(file)?)?,
            _ => State::default(),
        };
        let mut kept = Self { folder, state, _lock: lock };
        kept.end_run()?;
        Ok(kept)
    }

    /// Makes the checkout that `prepare` gives hold the kept files, and no others of an earlier run.
    pub fn begin_run(&mut self, prepare: impl Fn() -> Result<PathBuf>) -> Result<()> {
        let mut checkout = Checkout::open(&prepare()?)?;
        if checkout.is_new && !self.folder.join(STATE_FILE).exists() && list(&self.files())?.is_empty() {
            self.copy_out(&checkout, true)?;
        }
        let kept = list(&self.files())?;
        let mut stale = checkout.written(&kept)?.into_keys().filter(|path| !kept.contains_key(path));
        // Only a new checkout has the originals of what was changed or deleted.
        if !checkout.is_new && (stale.next().is_some() || !checkout.deleted().is_subset(&self.state.deleted)) {
            cache::forget(&checkout.folder)?;
            checkout = Checkout::open(&prepare()?)?;
        }
        checkout.record()?;
        for path in self.state.deleted.iter().filter(|path| checkout.was_given(path)) {
            let _ = std::fs::remove_file(checkout.folder.join(path));
        }
        for path in differing(&kept, &checkout.folder) {
            copy(&self.files().join(path), &checkout.folder.join(path))?;
        }
        fs_err::write(checkout.folder.join(RUNNING_FILE), "")?;
        sync::entry(&checkout.folder)?;
        self.state.running_in = Some(checkout.folder);
        self.write_state()
    }

    /// Copies the running server's files out, unless it writes to them meanwhile.
    pub fn checkpoint(&mut self) -> Result<()> {
        self.running()?.map_or(Ok(()), |checkout| self.copy_out(&checkout, false))
    }

    /// For when the server has stopped.
    pub fn end_run(&mut self) -> Result<()> {
        if let Some(checkout) = self.running()? {
            self.copy_out(&checkout, true)?;
            fs_err::remove_file(checkout.folder.join(RUNNING_FILE))?;
        }
        self.state.running_in.take().map_or(Ok(()), |_| self.write_state())
    }

    /// The checkout must agree: it may have been made again since, or the state may be a backup's.
    fn running(&self) -> Result<Option<Checkout>> {
        let is_marked = |folder: &&Path| [cache::INSTALLED, RUNNING_FILE].iter().all(|mark| folder.join(mark).exists());
        self.state.running_in.as_deref().filter(is_marked).map(Checkout::open).transpose()
    }

    fn files(&self) -> PathBuf {
        self.folder.join("files")
    }

    fn copy_out(&mut self, checkout: &Checkout, has_stopped: bool) -> Result<()> {
        let (kept, staging) = (list(&self.files())?, self.folder.join("staging"));
        let written = checkout.written(&kept)?;
        let changed = differing(&written, &self.files());
        remove_folder(&staging)?;
        let staged = changed.iter().try_for_each(|path| copy(&checkout.folder.join(path), &staging.join(path)));
        // A database and its journal are of use only as they were at one moment.
        if !has_stopped && checkout.written(&kept)? != written || !checkout.folder.join(cache::INSTALLED).exists() {
            return remove_folder(&staging);
        }
        staged?;
        for path in kept.keys().filter(|path| !written.contains_key(*path)) {
            fs_err::remove_file(self.files().join(path))?;
        }
        for path in changed {
            let target = self.files().join(path);
            make_room_for(&target)?;
            fs_err::rename(staging.join(path), &target)?;
            sync::entry(target.parent().unwrap_or(&target))?;
        }
        let deleted = checkout.deleted();
        if deleted != self.state.deleted {
            self.state.deleted = deleted;
            self.write_state()?;
        }
        remove_folder(&staging)
    }

    fn write_state(&self) -> Result<()> {
        let draft = self.folder.join("state.new");
        fs_err::write(&draft, serde_json::to_vec(&self.state)?)?;
        sync::entry(&draft)?;
        fs_err::rename(draft, self.folder.join(STATE_FILE))?;
        Ok(sync::entry(&self.folder)?)
    }
}

/// Whether a server wrote files in the checkout at `folder` that were never copied out.
pub fn are_only_in(folder: &Path) -> Result<bool> {
    let checkout = Checkout::open(folder)?;
    Ok(checkout.is_new && !checkout.written(&Listing::new())?.is_empty())
}

/// Those of `files` that `folder` lacks, or has with another size or time.
fn differing<'a>(files: &'a Listing, folder: &Path) -> Vec<&'a PathBuf> {
    let is_same = |ours: &Stamp, theirs: Stamp| (ours.size, ours.modified) == (theirs.size, theirs.modified);
    files.keys().filter(|path| !Stamp::at(&folder.join(path)).is_some_and(|it| is_same(&files[*path], it))).collect()
}

/// Keeps the time, by which the two are later known to be the same.
fn copy(from: &Path, to: &Path) -> Result<()> {
    make_room_for(to)?;
    let _ = std::fs::remove_file(to);
    let mut source = fs_err::File::open(from)?;
    let (metadata, mut target) = (source.metadata()?, fs_err::File::create(to)?);
    target.set_permissions(metadata.permissions())?;
    std::io::copy(source.file_mut(), target.file_mut())?;
    target.file().set_modified(metadata.modified()?)?;
    Ok(target.sync_all()?)
}

/// An empty folder may have the name of what is now a file.
fn make_room_for(file: &Path) -> Result<()> {
    let _ = std::fs::remove_dir(file);
    Ok(fs_err::create_dir_all(file.parent().unwrap_or(file))?)
}
