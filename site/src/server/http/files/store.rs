//! The files that were asked for lately, kept ready to send.

use std::{io, sync::Arc};

use quick_cache::{DefaultHashBuilder, OptionsBuilder, Weighter, sync::Cache, sync::DefaultLifecycle};
use tokio::sync::Semaphore;

use super::{asset::Asset, served_folder::ServedFolder};
use crate::server::http::Limits;

/// What an entry takes apart from its bodies: its paths and headers.
const ENTRY_BYTES: u64 = 2048;
const EXPECTED_ENTRIES: usize = 4096;

pub enum Found {
    File(Arc<Asset>),
    Folder,
    Nothing,
}

pub struct Store {
    cache: Cache<String, Arc<Asset>, ByMemory>,
    /// One permit for each byte that may still be held in memory.
    memory: Arc<Semaphore>,
}

#[derive(Clone)]
struct ByMemory;

impl Weighter<String, Arc<Asset>> for ByMemory {
    fn weight(&self, _path: &String, asset: &Arc<Asset>) -> u64 {
        ENTRY_BYTES + asset.stored.held_bytes()
    }
}

impl Store {
    pub fn new(limits: Limits) -> Self {
        // One shard, because each would get only its share of the memory, too little for a large file.
        let options = (OptionsBuilder::new().shards(1))
            .estimated_items_capacity(EXPECTED_ENTRIES)
            .weight_capacity(limits.cache_bytes() as u64)
            .build()
            .expect("both capacities are set");
        let cache = Cache::with_options(options, ByMemory, DefaultHashBuilder::default(), DefaultLifecycle::default());
        Self { cache, memory: Arc::new(Semaphore::new(limits.held_bytes())) }
    }

    /// What is at `path` within the site, at this moment.
    pub async fn find(&self, site: &Arc<ServedFolder>, path: &str) -> io::Result<Found> {
        if let Some(asset) = self.cache.get(path) {
            if asset.is_current(site) {
                return Ok(Found::File(asset));
            }
            self.cache.remove(path);
        }
        // Requests for a file that is being loaded wait for it, rather than each load a copy.
        let load = async {
            let (site, path, memory) = (site.clone(), path.to_owned(), self.memory.clone());
            match tokio::task::spawn_blocking(move || load_file(&site, &path, &memory)).await {
                Ok(Ok(Found::File(asset))) => Ok(asset),
                Ok(other) => Err(other),
                Err(panic) => Err(Err(panic.into())),
            }
        };
        Box::pin(self.cache.get_or_insert_async(path, load)).await.map_or_else(|other| other, |it| Ok(Found::File(it)))
    }
}

fn load_file(site: &ServedFolder, path: &str, memory: &Arc<Semaphore>) -> io::Result<Found> {
    let Ok(real) = site.root.join(path).canonicalize() else { return Ok(Found::Nothing) };
    // A link may lead anywhere, so the place that it leads to must pass the same test.
    let root = site.root.canonicalize()?;
    let within = real.strip_prefix(root).ok().map(|within| within.to_string_lossy().replace('\\', "/"));
    Ok(match within {
        Some(within) if site.hides(path) || site.hides(&within) => Found::Nothing,
        Some(_) if real.is_dir() => Found::Folder,
        Some(_) if site.leaves_out(path) => Found::Nothing,
        Some(_) if real.is_file() => Found::File(Arc::new(Asset::load(site, path, memory)?)),
        _ => Found::Nothing,
    })
}
