//! A bucket of S3, or of a store that speaks its protocol, as a target.

mod address;
mod label;
mod lease;
mod listing;
mod sending;
mod transport;
mod upload;

use std::sync::Arc;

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
        let (label, e_tag) = (Label::of(site, path), object.e_tag.as_deref());
        // A file that is not the site's keeps the headers that it has, so only its tag counts.
        let recorded = record.files.get(path).and_then(|entry| entry.content_id.clone()).filter(|_| !site.has(path));
        let recorded = recorded.filter(|id| id.split(' ').next() == e_tag.map(|tag| tag.trim_matches('"')));
        if let Some(held) = recorded.or(label.content_id(e_tag)).and_then(|id| Held::as_recorded(record, path, &id)) {
            return Ok(Held { size: object.size, ..held });
        }
        Ok(label.identify(&self.run(self.store.get_opts(&object.location, GetOptions::new().with_head(true)))?))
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
        sending::send(self, site, waves)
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
