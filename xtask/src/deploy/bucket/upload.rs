//! One file on its way to a bucket, with only a part of it in memory. It appears whole or not at all.

use std::io::{self, Write};

use anyhow::Result;
use object_store::{Attributes, ObjectStore, ObjectStoreExt, PutResult, WriteMultipart};
use perennial_site::manifest::FileRecord;
use sha2::{Digest, Sha256};
use tokio::runtime::Runtime;

use super::Bucket;
use crate::deploy::site::PlannedSite;

/// The least that S3 takes. R2 wants all parts but the last to be of one size.
const PART_BYTES: usize = 5 << 20;

pub fn upload(bucket: &Bucket, site: &PlannedSite, path: &str, attributes: Attributes) -> Result<PutResult> {
    let (key, store) = (bucket.address.key(path)?, &bucket.store);
    if site.file(path).size <= PART_BYTES as u64 {
        let mut bytes = Vec::new();
        write(bucket, site, path, &mut bytes)?;
        return bucket.run(store.put_opts(&key, bytes.into(), attributes.into()));
    }
    let begun = bucket.run(store.put_multipart_opts(&key, attributes.into()))?;
    let mut parts = WriteMultipart::new_with_chunk_size(begun, PART_BYTES);
    match write(bucket, site, path, &mut Blocking(&mut parts, &bucket.runtime)) {
        Ok(()) => bucket.run(parts.finish()),
        Err(error) => {
            // The parts of an unfinished upload are billed for until it is given up.
            let _ = bucket.runtime.block_on(parts.abort());
            Err(error)
        }
    }
}

/// Bytes that only the bucket has are fetched from it, a part at a time.
fn write(bucket: &Bucket, site: &PlannedSite, path: &str, sink: &mut impl Write) -> Result<()> {
    let Some(holder) = site.holders.get(path) else { return site.write_to(path, sink) };
    let (key, size, mut digest) = (bucket.address.key(holder)?, site.file(path).size, Sha256::new());
    for start in (0..size).step_by(PART_BYTES) {
        let part = bucket.run(bucket.store.get_range(&key, start..size.min(start + PART_BYTES as u64)))?;
        digest.update(&part);
        sink.write_all(&part)?;
    }
    site.confirm(path, &FileRecord { size, sha256: hex::encode(digest.finalize()) })
}

/// Lets one part be on its way at a time.
struct Blocking<'a>(&'a mut WriteMultipart, &'a Runtime);

impl Write for Blocking<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Self(parts, runtime) = self;
        let taken = &bytes[..bytes.len().min(PART_BYTES)];
        let sending = async { parts.wait_for_capacity(1).await.map(|()| parts.write(taken)) };
        runtime.block_on(sending).map(|()| taken.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
