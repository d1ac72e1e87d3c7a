//! What the site that is about to be replaced can hand on.

use std::{
    collections::HashMap,
    io,
    path::{Path, PathBuf},
};

use anyhow::Result;
use rayon::prelude::*;

use super::{KEPT, compress, place, seal::Seal, staging::link_or_copy};
use crate::{
    manifest::{Bodies, FileRecord, Layout, Manifest, body_path},
    plan::Content,
};

pub struct Previous {
    folder: PathBuf,
    pub manifest: Manifest,
    /// Every file that is there now, apart from the user's.
    found: HashMap<String, Seal>,
}

impl Previous {
    pub fn survey(folder: &Path) -> Result<Self> {
        let list = || if folder.exists() { files_under(folder, "") } else { Ok(Vec::new()) };
        let (manifest, found) = rayon::join(|| Manifest::read(folder), list);
        Ok(Self {
            folder: folder.to_owned(),
            manifest: manifest?.unwrap_or_default(),
            found: found?.into_iter().collect(),
        })
    }

    /// The record of the file at `path`, if it is untouched and has the bytes of `content`.
    pub fn holds(&self, path: &str, content: &Content) -> Result<Option<&FileRecord>> {
        let Some(record) = self.manifest.files.get(path).filter(|it| self.intact(path, it.size, &it.sha256)) else {
            return Ok(None);
        };
        let same = match content {
            Content::File(source) if fs_err::metadata(source)?.len() != record.size => false,
            _ => place::identify(content)? == *record,
        };
        Ok(same.then_some(record))
    }

    /// Whether the site has this layout, this many files and nothing besides.
    pub fn is_exactly(&self, layout: &Layout, files: usize) -> bool {
        let Manifest { layout: own_layout, files: own_files, bodies, .. } = &self.manifest;
        let with_bodies_and_manifest = files + bodies.values().map(Bodies::len).sum::<usize>() + 1;
        own_layout == layout && own_files.len() == files && self.found.len() == with_bodies_and_manifest
    }

    pub fn lacks_bodies(&self) -> bool {
        compress::candidates(&self.manifest.files).par_iter().any(|(sha256, _)| self.bodies(sha256).is_none())
    }

    /// What came of compressing these bytes, if that was done and the result is untouched.
    pub fn bodies(&self, sha256: &str) -> Option<&Bodies> {
        let intact = |(&encoding, &size): (_, &u64)| self.intact(&body_path(sha256, encoding), size, sha256);
        self.manifest.bodies.get(sha256).filter(|bodies| bodies.iter().all(intact))
    }

    pub fn carry(&self, path: &str, next: &Path) -> Result<()> {
        Ok(link_or_copy(&self.folder.join(path), &next.join(path))?)
    }

    pub fn carry_bodies(&self, sha256: &str, next: &Path) -> Result<Bodies> {
        let bodies = &self.manifest.bodies[sha256];
        bodies.keys().try_for_each(|&encoding| self.carry(&body_path(sha256, encoding), next))?;
        Ok(bodies.clone())
    }

    fn intact(&self, path: &str, size: u64, sha256: &str) -> bool {
        self.found.get(path).is_some_and(|seal| seal.fits(size, sha256))
    }
}

/// Folders are listed in parallel, since this is most of a build in which nothing changed.
fn files_under(folder: &Path, prefix: &str) -> io::Result<Vec<(String, Seal)>> {
    let (mut files, mut folders) = (Vec::new(), Vec::new());
    for entry in fs_err::read_dir(folder)? {
        let entry = entry?;
        let (path, metadata) = (format!("{prefix}{}", entry.file_name().to_string_lossy()), entry.metadata()?);
        match metadata.is_dir() {
            _ if KEPT.contains(&path.as_str()) => {}
            true => folders.push((entry.path(), path + "/")),
            false => files.push((path, Seal::on(&metadata))),
        }
    }
    let below: io::Result<Vec<_>> = folders.par_iter().map(|(folder, prefix)| files_under(folder, prefix)).collect();
    files.extend(below?.into_iter().flatten());
    Ok(files)
}
