//! What a folder holds. A file that still has the seal that it was written with is not read.

use std::{collections::HashSet, path::Path};

use anyhow::Result;
use perennial_site::{
    disk::stamp::Stamp,
    manifest::{DEPLOY_FOLDER, OWN_FOLDER},
    output,
    plan::Content,
};
use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use crate::deploy::{
    record::{KEPT_FOLDER, Record},
    site::PlannedSite,
    target::{Held, Survey},
};

pub fn take(root: &Path, record: &Record, site: &PlannedSite) -> Result<Survey> {
    if !root.exists() {
        return Ok(Survey::default());
    }
    // The rest of a web root may be vast, or closed to us.
    let paths = record.paths().chain(site.manifest.files.keys()).map(String::as_str).chain([KEPT_FOLDER]);
    let tops: HashSet<_> = paths.filter_map(|path| path.split('/').next()).map(str::to_lowercase).collect();
    let matters = |it: &DirEntry| it.depth() != 1 || tops.contains(&it.file_name().to_string_lossy().to_lowercase());
    // A dry run does not wait for a deploy, whose staged files come and go.
    let staging = root.join(DEPLOY_FOLDER);
    let matters = |it: &DirEntry| matters(it) && (it.depth() != 2 || it.path() != staging);
    let found: Vec<_> = WalkDir::new(root).into_iter().filter_entry(matters).collect::<Result<_, _>>()?;

    let examine = |entry: &DirEntry| {
        let names: Vec<_> = entry.path().strip_prefix(root)?.iter().map(|name| name.to_string_lossy()).collect();
        let path = names.join("/");
        let is_named = entry.file_type().is_file() && (site.has(&path) || record.names(&path));
        let held = is_named.then(|| identify(entry, record.files.get(&path).map(|it| &it.sha256))).transpose()?;
        Ok((path, held))
    };
    Ok(Survey {
        entries: found.par_iter().filter(|entry| !entry.file_type().is_dir()).map(examine).collect::<Result<_>>()?,
        ignores_case: root.join(OWN_FOLDER.to_uppercase()).exists(),
    })
}

fn identify(file: &DirEntry, recorded: Option<&String>) -> Result<Held> {
    let metadata = file.metadata()?;
    let sha256 = match recorded.filter(|sha256| Stamp::of(&metadata).is_sealed(metadata.len(), sha256)) {
        Some(sha256) => sha256.clone(),
        None => output::identify(&Content::File(file.path().into()))?.sha256,
    };
    Ok(Held { sha256, size: metadata.len(), ..Held::default() })
}
