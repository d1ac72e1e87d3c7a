//! Getting files into a bucket. Bytes that it has already are copied there.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use object_store::{GetOptions, ObjectStore, ObjectStoreExt};
use rayon::prelude::*;

use super::{Bucket, label::Label, upload};
use crate::deploy::{record::is_kept, site::PlannedSite, target::ContentIds};

/// A file's path, and the target's name for its bytes.
type Sent = Option<(String, String)>;

pub fn send(bucket: &Bucket, site: &PlannedSite, waves: &[Vec<&str>]) -> Result<ContentIds> {
    let mut ids = ContentIds::new();
    let identity = |path: &str| (&site.file(path).sha256, Label::of(site, path));
    let to_send: HashSet<_> = waves.iter().flatten().copied().collect();
    let there = site.manifest.files.keys().map(String::as_str).filter(|path| !to_send.contains(path) && !is_kept(path));
    let mut holders: HashMap<_, _> = there.map(|path| (identity(path), path)).collect();
    for wave in waves {
        let with_holder = wave.iter().map(|&path| match site.holders.get(path) {
            Some(holder) => (holder.as_str(), path),
            None => (*holders.entry(identity(path)).or_insert(path), path),
        });
        let (uploads, copies): (Vec<_>, Vec<_>) = with_holder.partition(|(holder, path)| holder == path);
        let uploaded = uploads.par_iter().with_max_len(1).map(|(_, path)| upload(bucket, site, path));
        ids.extend(bucket.threads.install(|| uploaded.collect::<Result<Vec<_>>>())?.into_iter().flatten());
        let copied = copies.par_iter().with_max_len(1).map(|(holder, path)| copy(bucket, site, holder, path));
        ids.extend(bucket.threads.install(|| copied.collect::<Result<Vec<_>>>())?.into_iter().flatten());
    }
    Ok(ids)
}

fn upload(bucket: &Bucket, site: &PlannedSite, path: &str) -> Result<Sent> {
    let label = Label::of(site, path);
    let stored = upload::upload(bucket, site, path, label.with_hash(&site.file(path).sha256))?;
    Ok(label.content_id(stored.e_tag.as_deref()).map(|content_id| (path.into(), content_id)))
}

/// Has the store copy the object `from`, which has the same bytes. If it cannot, or the label is another, uploads.
fn copy(bucket: &Bucket, site: &PlannedSite, from: &str, path: &str) -> Result<Sent> {
    let (from, key) = (bucket.address.key(from)?, bucket.address.key(path)?);
    let copied = bucket.run(async {
        bucket.store.copy(&from, &key).await?;
        bucket.store.get_opts(&key, GetOptions::new().with_head(true)).await
    });
    match copied.map(|found| Label::of(site, path).identify(&found)) {
        Ok(held) if held.sha256 == site.file(path).sha256 && !held.mislabelled => {
            Ok(held.content_id.map(|content_id| (path.into(), content_id)))
        }
        _ => upload(bucket, site, path),
    }
}
