//! A site's files as git objects, byte for byte: no filter or line-ending rule sees them.

use std::{collections::BTreeMap, path::Path};

use anyhow::Result;
use git2::{ObjectType, Oid, Repository};
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use crate::deploy::site::Site;

/// A larger file is streamed. A smaller one is hashed first, and is not packed again if git has it.
const LARGEST_HELD_BYTES: u64 = 16 << 20;

/// Adds to `blobs`, by SHA-256, those of `paths` that it lacks.
pub fn write(git_dir: &Path, site: &Site, paths: &[&str], blobs: &mut BTreeMap<String, Oid>) -> Result<()> {
    let by_hash = paths.iter().map(|path| (&site.file(path).sha256, *path));
    let new: BTreeMap<_, _> = by_hash.filter(|(sha256, _)| !blobs.contains_key(*sha256)).collect();
    let written = new.into_par_iter().map_init(
        // A repository's handle belongs to one thread.
        || Repository::open(git_dir),
        |git, (sha256, path)| {
            let git = git.as_ref().map_err(|error| anyhow::anyhow!("{error}"))?;
            Ok((sha256.clone(), write_one(git, site, path)?))
        },
    );
    blobs.extend(written.collect::<Result<Vec<_>>>()?);
    Ok(())
}

fn write_one(git: &Repository, site: &Site, path: &str) -> Result<Oid> {
    let (objects, size) = (git.odb()?, site.file(path).size);
    if size > LARGEST_HELD_BYTES {
        let mut stream = objects.writer(size.try_into()?, ObjectType::Blob)?;
        site.pour(path, &mut stream)?;
        return Ok(stream.finalize()?);
    }
    let mut bytes = Vec::with_capacity(size.try_into()?);
    site.pour(path, &mut bytes)?;
    Ok(objects.write(ObjectType::Blob, &bytes)?)
}

pub fn sha256(git: &Repository, blob: Oid) -> Result<String> {
    Ok(hex::encode(Sha256::digest(git.find_blob(blob)?.content())))
}
