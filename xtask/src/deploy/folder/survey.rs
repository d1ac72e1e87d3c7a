//! What a folder holds. A file that still has the seal that it was written with is not read.

use std::{collections::HashSet, path::Path};

use anyhow::Result;
use perennial_site::{disk::stamp::Stamp, manifest::OWN_FOLDER, output, plan::Content};
use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use crate::deploy::{
    record::Record,
    site::PlannedSite,
    target::{Held, Survey},
};

pub fn take(root: &Path, record: &Record, site: &PlannedSite) -> Result<Survey> {
    if !root.exists() {
        return Ok(Survey::default());
    }
    // The rest of a web root may be vast, or closed to us.
    let paths = record.paths().chain(site.manifest.files.keys());
    let tops: HashSet<_> = paths.filter_map(|path| path.split('/').next()).map(str::to_lowercase).collect();
    let matters = |it: &DirEntry| it.depth() != 1 || tops.contains(&it.file_name().to_string_lossy().to_lowercase());
    let found: Vec<_> = WalkDir::new(root).into_iter().filter_entry(matters).collect::<Result<_, _>>()?;

    let examine = |entry: &DirEntry| {
        let names: Vec<_> = entry.path().strip_prefix(root)?.iter().map(|name| name.to_string_lossy()).collect();
        let path = names.join("/");
        let is_named = entry.file_type().is_file() && (site.has(&path) || record.names(&path));
        let sha256 = is_named.then(|| hash(entry, record.files.get(&path).map(|it| &it.sha256))).transpose()?;
        Ok((path, sha256.map(|sha256| Held { sha256, ..Held::default() })))
    };
    Ok(Survey {
        entries: found.par_iter().filter(|entry| !entry.file_type().is_dir()).map(examine).collect::<Result<_>>()?,
        ignores_case: root.join(OWN_FOLDER.to_uppercase()).exists(),
    })
}

fn hash(file: &DirEntry, recorded: Option<&String>) -> Result<String> {
    let metadata = file.metadata()?;
    match recorded.filter(|sha256| Stamp::of(&metadata).is_sealed(metadata.len(), sha256)) {
        Some(sha256) => Ok(sha256.clone()),
        None => Ok(output::identify(&Content::File(file.path().into()))?.sha256),
    }
}
