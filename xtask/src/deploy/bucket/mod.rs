//! A bucket of S3, or of a store that speaks its protocol, as a target.

mod address;
mod label;
mod lease;
mod listing;
mod transport;
mod upload;

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use anyhow::Result;
use futures_util::{StreamExt, TryStreamExt, stream};
use object_store::{Error, GetOptions, ObjectMeta, ObjectStore, ObjectStoreExt, aws::AmazonS3};
use perennial_site::{manifest::DEPLOY_FOLDER, problem};
use rayon::{ThreadPool, prelude::*};
use tokio::runtime::Runtime;

use super::{
    Options,
    record::{RECORD_FILE, Record},
    site::PlannedSite,
    target::{ContentIds, Held, Survey, Target},
};
pub use address::Address;
use label::Label;
use lease::Lease;

const PARALLEL_REQUESTS: usize = 8;

pub struct Bucket {
    address: Address,
    store: Arc<AmazonS3>,
    /// Each of these waits on one request at a time.
    threads: ThreadPool,
    /// A dry run has none.
    lease: Option<Lease>,
    runtime: Runtime,
}

impl Bucket {
    pub fn open(address: &Address, options: &Options) -> Result<Self> {
        let store = Arc::new(address.connect()?);
        let threads = rayon::ThreadPoolBuilder::new().num_threads(PARALLEL_REQUESTS).build()?;
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let mut bucket = Self { address: address.clone(), store, threads, lease: None, runtime };
        if !options.dry_run {
            let key = address.key(&format!("{DEPLOY_FOLDER}/lock"))?;
            bucket.lease = Some(bucket.run(Lease::take(bucket.store.clone(), key))?);
        }
        Ok(bucket)
    }

    fn run<T>(&self, request: impl Future<Output = object_store::Result<T>>) -> Result<T> {
        self.require_lease()?;
        self.runtime.block_on(request).map_err(|error| self.address.explain(error))
    }

    fn require_lease(&self) -> Result<()> {
        if !self.lease.as_ref().is_some_and(Lease::is_lost) {
            return Ok(());
        }
        Err(problem(format!("lost touch with {}, where another deploy may have begun", self.address), "deploy again"))
    }

    fn examine(&self, path: &str, object: &ObjectMeta, record: &Record, site: &PlannedSite) -> Result<Held> {
        let label = Label::of(site, path);
        let content_id = label.content_id(object.e_tag.as_deref());
        if let Some(held) = content_id.as_ref().and_then(|content_id| Held::as_recorded(record, path, content_id)) {
            return Ok(held);
        }
        let found = self.run(self.store.get_opts(&object.location, GetOptions::new().with_head(true)))?;
        Ok(label.identify(&found.attributes, content_id))
    }

    fn upload(&self, site: &PlannedSite, path: &str) -> Result<Option<(String, String)>> {
        let label = Label::of(site, path);
        let stored = upload::upload(self, site, path, label.with_hash(&site.file(path).sha256))?;
        Ok(label.content_id(stored.e_tag.as_deref()).map(|content_id| (path.into(), content_id)))
    }

    /// Has the store copy the object `from`, which has the same bytes and label. One that cannot gets an upload.
    fn copy(&self, site: &PlannedSite, from: &str, path: &str) -> Result<Option<(String, String)>> {
        let (from, key) = (self.address.key(from)?, self.address.key(path)?);
        let copied = self.run(async {
            self.store.copy(&from, &key).await?;
            self.store.get_opts(&key, GetOptions::new().with_head(true)).await
        });
        let label = Label::of(site, path);
        let held = copied.map(|it| label.identify(&it.attributes, label.content_id(it.meta.e_tag.as_deref())));
        match held {
            Ok(held) if held.sha256 == site.file(path).sha256 && !held.mislabelled => {
                Ok(held.content_id.map(|content_id| (path.into(), content_id)))
            }
            _ => self.upload(site, path),
        }
    }
}

impl Target for Bucket {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let key = self.address.key(path)?;
        self.run(async {
            match self.store.get(&key).await {
                Err(Error::NotFound { .. }) => Ok(None),
                found => found?.bytes().await.map(|bytes| Some(bytes.into())),
            }
        })
    }

    /// In a bucket no object is in the way of another, so only those that are named matter.
    fn survey(&self, record: &Record, site: &PlannedSite) -> Result<Survey> {
        let prefix = &self.address.prefix;
        let named = self.store.list(Some(prefix)).try_filter_map(async |object| {
            let path = object.location.as_ref()[prefix.as_ref().len()..].trim_start_matches('/').to_owned();
            Ok((site.has(&path) || record.names(&path)).then_some((path, object)))
        });
        let objects: Vec<_> = self.run(named.try_collect())?;
        let examine =
            |(path, object): &(String, _)| Ok((path.clone(), Some(self.examine(path, object, record, site)?)));
        let entries = self.threads.install(|| objects.par_iter().map(examine).collect::<Result<_>>())?;
        Ok(Survey { entries, ignores_case: false })
    }

    fn send(&mut self, site: &PlannedSite, waves: &[Vec<&str>]) -> Result<ContentIds> {
        let mut ids = ContentIds::new();
        let identity = |path: &str| (&site.file(path).sha256, Label::of(site, path));
        let to_send: HashSet<_> = waves.iter().flatten().copied().collect();
        let there = site.manifest.files.keys().map(String::as_str).filter(|path| !to_send.contains(path));
        let mut holders: HashMap<_, _> = there.map(|path| (identity(path), path)).collect();
        for wave in waves {
            let with_holder = wave.iter().map(|&path| (*holders.entry(identity(path)).or_insert(path), path));
            let (uploads, copies): (Vec<_>, Vec<_>) = with_holder.partition(|(holder, path)| holder == path);
            let uploaded = uploads.par_iter().with_max_len(1).map(|(_, path)| self.upload(site, path));
            ids.extend(self.threads.install(|| uploaded.collect::<Result<Vec<_>>>())?.into_iter().flatten());
            let copied = copies.par_iter().with_max_len(1).map(|(holder, path)| self.copy(site, holder, path));
            ids.extend(self.threads.install(|| copied.collect::<Result<Vec<_>>>())?.into_iter().flatten());
        }
        Ok(ids)
    }

    fn remove(&mut self, paths: &[String]) -> Result<()> {
        let keys = paths.iter().map(|path| self.address.key(path)).collect::<Result<Vec<_>>>()?;
        self.run(self.store.delete_stream(stream::iter(keys).map(Ok).boxed()).try_for_each(async |_| Ok(())))
    }

    fn write_record(&mut self, record: &Record) -> Result<()> {
        self.run(self.store.put(&self.address.key(RECORD_FILE)?, record.to_json()?.into())).map(drop)
    }
}

impl Drop for Bucket {
    fn drop(&mut self) {
        if let Some(lease) = self.lease.take() {
            self.runtime.block_on(lease.release());
        }
    }
}
