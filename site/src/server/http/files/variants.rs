//! A file in another encoding than it is stored in: compressed, or unpacked.
//!
//! Each is made once for each distinct content, when it is first asked for, and then sent like any
//! file. So building a site compresses nothing, and a slow client never holds a decoder.

use std::{
    io::{self, BufWriter, ErrorKind},
    sync::Arc,
};

use quick_cache::{DefaultHashBuilder, OptionsBuilder, Weighter, sync::Cache, sync::DefaultLifecycle};
use tempfile::SpooledTempFile;
use tokio::sync::Semaphore;

use super::{asset::Asset, coding, file_bytes::FileBytes};
use crate::{
    media::Encoding,
    server::http::limits::{BUFFER_BYTES, LARGEST_HELD_BYTES, Limits, VARIANT_FILE_WEIGHT},
};

/// A compressed variant is kept when it is at most this share of its file.
const WORTHWHILE_SHARE: f64 = 0.9;
/// A larger file is sent as it is until it has been compressed, which takes seconds.
const LARGEST_AWAITED_BYTES: u64 = 32 << 20;
/// What an entry takes apart from its bytes.
const ENTRY_BYTES: u64 = 512;
/// The disk may hold this many times what memory does.
const DISK_TO_MEMORY: u64 = 64;
const EXPECTED_ENTRIES: usize = 4096;

/// The content, and the encoding that it is wanted in.
type Key = (Arc<str>, Option<Encoding>);
/// `None` where compressing did not pay, or the file is not what its name says.
type Variant = Option<Arc<FileBytes>>;

pub struct Variants {
    cache: Cache<Key, Variant, ByCost>,
    /// One permit for each byte that may still be held in memory.
    memory: Arc<Semaphore>,
    /// Large files have their own queue, so that a small one never waits behind them.
    small_jobs: Semaphore,
    large_jobs: Semaphore,
}

#[derive(Clone)]
struct ByCost {
    /// The cache would refuse an entry that nearly fills it, which would then be made for every request.
    most: u64,
}

impl Weighter<Key, Variant> for ByCost {
    fn weight(&self, _key: &Key, variant: &Variant) -> u64 {
        let cost = |source: &FileBytes| match source.held_bytes() {
            0 => (source.size / DISK_TO_MEMORY).clamp(VARIANT_FILE_WEIGHT, self.most),
            held => held,
        };
        ENTRY_BYTES + variant.as_deref().map_or(0, cost)
    }
}

impl Variants {
    pub fn new(limits: Limits) -> Self {
        let capacity = limits.cache_bytes() as u64;
        let options = (OptionsBuilder::new().shards(1))
            .estimated_items_capacity(EXPECTED_ENTRIES)
            .weight_capacity(capacity)
            .build()
            .expect("both capacities are set");
        let weigher = ByCost { most: capacity / 4 };
        Self {
            cache: Cache::with_options(options, weigher, DefaultHashBuilder::default(), DefaultLifecycle::default()),
            memory: Arc::new(Semaphore::new(limits.held_bytes())),
            small_jobs: Semaphore::new(limits.coders()),
            large_jobs: Semaphore::new(limits.coders()),
        }
    }

    /// `asset` in `encoding`, or unpacked for `None`.
    pub async fn get(self: &Arc<Self>, asset: &Arc<Asset>, encoding: Option<Encoding>) -> io::Result<Variant> {
        let key = (asset.content.clone(), encoding);
        if let Some(variant) = self.cache.get(&key) {
            return Ok(variant);
        }
        // As a task of its own, the work is not lost when the first client leaves.
        let making = tokio::spawn(self.clone().make_once(key, asset.clone()));
        if encoding.is_some() && asset.stored.size > LARGEST_AWAITED_BYTES { Ok(None) } else { making.await? }
    }

    async fn make_once(self: Arc<Self>, key: Key, asset: Arc<Asset>) -> io::Result<Variant> {
        let queue = if asset.stored.size > LARGEST_AWAITED_BYTES / 16 { &self.large_jobs } else { &self.small_jobs };
        let (encoding, memory) = (key.1, self.memory.clone());
        let job = async {
            let _permit = queue.acquire().await.map_err(io::Error::other)?;
            tokio::task::spawn_blocking(move || make(&asset, encoding, &memory)).await?
        };
        self.cache.get_or_insert_async(&key, job).await
    }
}

fn make(asset: &Asset, encoding: Option<Encoding>, memory: &Arc<Semaphore>) -> io::Result<Variant> {
    let (stored, source) = (&asset.stored, asset.stored.reader()?);
    let mut sink = BufWriter::with_capacity(BUFFER_BYTES, SpooledTempFile::new(LARGEST_HELD_BYTES as usize));
    let coded = match (encoding, asset.media.encoding) {
        (Some(encoding), _) => coding::compress(source, stored.size, encoding, &mut sink),
        (None, Some(own)) => coding::unpack(source, own, &mut sink),
        (None, None) => return Ok(None),
    };
    let made = coded.and_then(|()| sink.into_inner().map_err(io::IntoInnerError::into_error));
    // Bytes from a file that was written to meanwhile are not those of its content.
    stored.reader()?;
    let tag = format!("{}-{}", asset.tag, encoding.map_or("identity", Encoding::token));
    match made.and_then(|made| FileBytes::temporary(made, &tag, memory)) {
        Ok(made) if encoding.is_some() && made.size as f64 > stored.size as f64 * WORTHWHILE_SHARE => Ok(None),
        Ok(made) => Ok(Some(Arc::new(made))),
        Err(error) if encoding.is_some() || is_bad_data(&error) => {
            tracing::warn!("sending {} as it is stored: {error}", asset.path.display());
            Ok(None)
        }
        Err(error) => Err(error),
    }
}

fn is_bad_data(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::InvalidData | ErrorKind::InvalidInput | ErrorKind::UnexpectedEof)
}
