//! The served folder, followed through rebuilds and deploys.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, PoisonError, RwLock},
};

use anyhow::Result;

use super::recheck::Recheck;
use crate::{
    BasePath,
    disk::stamp::Stamp,
    layout::Layout,
    manifest::{MANIFEST_FILE, Manifest},
    problem,
};

/// A folder under one manifest. An unmarked folder has an empty one.
pub struct ServedFolder {
    pub root: PathBuf,
    pub manifest: Manifest,
    pub stamp: Option<Stamp>,
    only_built_files: bool,
}

impl ServedFolder {
    pub fn layout(&self) -> &Layout {
        &self.manifest.layout
    }

    pub fn base(&self) -> &BasePath {
        &self.layout().base
    }

    /// Dot files, such as `.git` and the tool's own folder, are served only if the build made them.
    pub fn hides(&self, path: &str) -> bool {
        let hidden = |segment: &str| segment.starts_with('.') && segment != ".well-known";
        path.split('/').any(hidden) && !self.manifest.files.contains_key(path)
    }

    /// Whether `path` is a file of the user's that lies beside a site which is served as it would be deployed.
    pub fn leaves_out(&self, path: &str) -> bool {
        self.only_built_files && !self.manifest.files.contains_key(path)
    }
}

pub struct Folder {
    manifest_path: PathBuf,
    current: RwLock<Arc<ServedFolder>>,
    recheck: Recheck,
}

impl Folder {
    pub fn open(folder: &Path, only_built_files: bool) -> Result<Self> {
        if !folder.is_dir() {
            return Err(problem(
                format!("there is no folder at {}", folder.display()),
                "give --dir a folder that `build-site` or `deploy` wrote, or leave it out to build the site",
            ));
        }
        let root = std::path::absolute(folder)?;
        let manifest_path = root.join(MANIFEST_FILE);
        let site = ServedFolder {
            stamp: Stamp::at(&manifest_path),
            manifest: Manifest::read(&root)?.unwrap_or_default(),
            root,
            only_built_files,
        };
        Ok(Self { manifest_path, current: RwLock::new(Arc::new(site)), recheck: Recheck::default() })
    }

    /// The site as it is now. Requests wait while a new manifest is read, so none sees a mixture.
    pub fn site(&self) -> Arc<ServedFolder> {
        let site = self.current.read().unwrap_or_else(PoisonError::into_inner).clone();
        if self.recheck.passes(|| site.stamp == Stamp::at(&self.manifest_path)) {
            return site;
        }
        let mut current = self.current.write().unwrap_or_else(PoisonError::into_inner);
        let stamp = Stamp::at(&self.manifest_path);
        if current.stamp != stamp {
            let manifest = Manifest::read(&site.root).unwrap_or_else(|error| {
                tracing::warn!("keeping the last layout: {error:#}");
                Some(site.manifest.clone())
            });
            *current = Arc::new(ServedFolder {
                root: site.root.clone(),
                manifest: manifest.unwrap_or_default(),
                stamp,
                ..*site
            });
        }
        current.clone()
    }
}
