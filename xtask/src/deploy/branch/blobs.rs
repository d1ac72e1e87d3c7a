//! A site's files as git objects, byte for byte: no filter or line-ending rule sees them.

use std::collections::BTreeMap;

use anyhow::Result;
use git2::{Oid, Repository};
use perennial_site::media::Media;
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::{lock::Lock, pack};
use crate::deploy::{record::Record, site::PlannedSite, target::Held};

/// Less than this is not worth a process and a pack of its own.
const LEAST_PACK_BYTES: u64 = 4 << 20;

/// Adds to `blobs`, by SHA-256, those of `paths` that it lacks.
pub fn write(lock: &Lock, site: &PlannedSite, paths: &[&str], blobs: &mut BTreeMap<String, Oid>) -> Result<()> {
    let by_hash = paths.iter().map(|path| (&site.file(path).sha256, *path));
    let new: BTreeMap<_, _> = by_hash.filter(|(sha256, _)| !blobs.contains_key(*sha256)).collect();
    let (text, media): (Vec<_>, Vec<_>) = new.into_values().partition(|path| Media::of(path).may_compress());
    let packs = lock.repository()?.commondir().join("objects/pack");
    let staging = &lock.staging;
    let write_pack = |(paths, compress): (&[&str], bool)| {
        let ids = pack::write(staging, &packs, site, paths, compress)?;
        Ok(Vec::from_iter(paths.iter().map(|path| site.file(path).sha256.clone()).zip(ids)))
    };
    let text = shares(site, &text).map(|paths| (paths, true));
    let jobs = Vec::from_iter(text.chain(shares(site, &media).map(|paths| (paths, false))));
    let written = jobs.into_par_iter().with_max_len(1).map(write_pack).collect::<Result<Vec<_>>>()?;
    blobs.extend(written.into_iter().flatten());
    Ok(())
}

/// At most one part of `paths` for each core.
fn shares<'a>(site: &PlannedSite, paths: &'a [&'a str]) -> impl Iterator<Item = &'a [&'a str]> + use<'a> {
    let bytes: u64 = paths.iter().map(|path| site.file(path).size).sum();
    let count = ((bytes / LEAST_PACK_BYTES) as usize).clamp(1, rayon::current_num_threads());
    paths.chunks(paths.len().div_ceil(count).max(1))
}

pub fn identify(git: &Repository, record: &Record, path: &str, blob: Oid) -> Result<Held> {
    let content_id = blob.to_string();
    Ok(match Held::as_recorded(record, path, &content_id) {
        Some(held) if held.size > 0 => held,
        Some(held) => Held { size: git.odb()?.read_header(blob)?.0 as u64, ..held },
        None => {
            let blob = git.find_blob(blob)?;
            let sha256 = hex::encode(Sha256::digest(blob.content()));
            Held { sha256, size: blob.size() as u64, content_id: Some(content_id), mislabelled: false }
        }
    })
}
