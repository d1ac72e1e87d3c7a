//! The bytes of an answer: from memory while there is room, and otherwise from the disk.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use axum::{body::Body, http::HeaderValue};
use bytes::Bytes;
use memmap2::MmapMut;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::site::Stamp;
use crate::{
    http::{
        Limits,
        limits::{BUFFER_BYTES, LARGEST_HELD_BYTES},
    },
    media::Encoding,
};

/// Unpacking takes a window of up to 16 MB, which is this many streams' share of memory.
const STREAMS_TO_UNPACK: u32 = 128;

/// One form of a file.
pub struct Source {
    pub path: PathBuf,
    pub stamp: Stamp,
    pub etag: HeaderValue,
    held: Option<Bytes>,
}

/// Bytes that count against the memory cap until their last reader is done.
struct Counted<B> {
    bytes: B,
    _memory: OwnedSemaphorePermit,
}

impl<B: AsRef<[u8]>> AsRef<[u8]> for Counted<B> {
    fn as_ref(&self) -> &[u8] {
        self.bytes.as_ref()
    }
}

fn hold(mut file: File, size: usize, _memory: OwnedSemaphorePermit) -> io::Result<Bytes> {
    if size < BUFFER_BYTES {
        let mut bytes = vec![0; size];
        file.read_exact(&mut bytes)?;
        return Ok(Bytes::from_owner(Counted { bytes, _memory }));
    }
    // Pages of its own go back to the system when freed. The allocator would keep them, for each thread.
    let mut bytes = MmapMut::map_anon(size)?;
    file.read_exact(&mut bytes)?;
    Ok(Bytes::from_owner(Counted { bytes, _memory }))
}

impl Source {
    pub fn open(path: PathBuf, tag: &str, memory: &Arc<Semaphore>) -> io::Result<Self> {
        let file = File::open(&path)?;
        let stamp = Stamp::of(&file.metadata()?);
        let mut held = None;
        if stamp.size <= LARGEST_HELD_BYTES
            && let Ok(permit) = memory.clone().try_acquire_many_owned(stamp.size as u32)
        {
            held = Some(hold(file, stamp.size as usize, permit)?);
        }
        Ok(Self { path, stamp, etag: format!("\"{tag}\"").try_into().map_err(io::Error::other)?, held })
    }

    pub fn held(&self) -> Option<&Bytes> {
        self.held.as_ref()
    }

    fn reopen(&self) -> io::Result<File> {
        let file = File::open(&self.path)?;
        let same = Stamp::of(&file.metadata()?) == self.stamp;
        if same { Ok(file) } else { Err(io::Error::other("the file changed before it was sent")) }
    }
}

/// The files that are being read from the disk for clients. Past the limit, requests wait their turn.
pub struct Streams {
    free: Arc<Semaphore>,
    patience: Duration,
}

impl Streams {
    pub fn new(limits: Limits) -> Self {
        Self { free: Arc::new(Semaphore::new(limits.streams())), patience: limits.timeout }
    }

    pub async fn part(&self, source: &Source, range: Range<u64>) -> io::Result<Body> {
        if let Some(bytes) = source.held() {
            return Ok(bytes.slice(range.start as usize..range.end as usize).into());
        }
        let turn = Box::pin(self.wait_for(1)).await?;
        let mut file = source.reopen()?;
        file.seek(SeekFrom::Start(range.start))?;
        Ok(stream(file.take(range.end - range.start), turn))
    }

    pub async fn unpacked(&self, source: &Source, encoding: Encoding) -> io::Result<Body> {
        let turn = Box::pin(self.wait_for(STREAMS_TO_UNPACK)).await?;
        Ok(match encoding {
            Encoding::Brotli => stream(brotli::Decompressor::new(source.reopen()?, BUFFER_BYTES), turn),
            Encoding::Gzip => stream(flate2::read::GzDecoder::new(source.reopen()?), turn),
        })
    }

    async fn wait_for(&self, shares: u32) -> io::Result<OwnedSemaphorePermit> {
        tokio::time::timeout(self.patience, self.free.clone().acquire_many_owned(shares))
            .await?
            .map_err(io::Error::other)
    }
}

fn stream(reader: impl Read + Send + 'static, turn: OwnedSemaphorePermit) -> Body {
    Body::from_stream(futures_util::stream::try_unfold((reader, turn), async |(mut reader, turn)| {
        let mut chunk = Vec::with_capacity(BUFFER_BYTES);
        let read = move || -> io::Result<_> {
            reader.by_ref().take(BUFFER_BYTES as u64).read_to_end(&mut chunk)?;
            Ok((!chunk.is_empty()).then_some((chunk, (reader, turn))))
        };
        tokio::task::spawn_blocking(read).await?
    }))
}
