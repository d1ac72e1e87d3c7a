//! The bytes of one answer: in memory if they are few and there is room, and otherwise on the disk.

use std::{
    fs::File,
    io::{self, Read, Seek},
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use axum::{
    Extension,
    response::{IntoResponse, Response},
};
use bytes::Bytes;
use headers::ETag;
use tempfile::SpooledTempFile;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{
    disk::stamp::Stamp,
    server::http::{limits::LARGEST_HELD_BYTES, sendfile::FilePart},
};

pub struct FileBytes {
    pub size: u64,
    pub etag: ETag,
    place: Place,
}

enum Place {
    Memory(Bytes),
    /// A file of the site, which is opened for each answer.
    Named(PathBuf, Stamp),
    /// A temporary file. It has no name, so not even a kill leaves it behind.
    Unnamed(Arc<File>),
}

/// Bytes that count against the memory cap until their last reader is done.
struct Counted {
    bytes: Vec<u8>,
    _memory: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for Counted {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl FileBytes {
    /// Fails unless the file still has `stamp`.
    pub fn open(path: &Path, stamp: Stamp, tag: &str, memory: &Arc<Semaphore>) -> io::Result<Self> {
        let held = hold(open_unchanged(path, stamp)?, stamp.size, memory)?;
        Self::new(stamp.size, tag, held.unwrap_or_else(|| Place::Named(path.to_owned(), stamp)))
    }

    /// What was just written to `file`.
    pub fn temporary(mut file: SpooledTempFile, tag: &str, memory: &Arc<Semaphore>) -> io::Result<Self> {
        let size = file.stream_position()?;
        file.rewind()?;
        match hold(&mut file, size, memory)? {
            Some(held) => Self::new(size, tag, held),
            None => Self::new(size, tag, Place::Unnamed(Arc::new(file.into_file()?))),
        }
    }

    fn new(size: u64, tag: &str, place: Place) -> io::Result<Self> {
        Ok(Self { size, etag: format!("\"{tag}\"").parse().map_err(io::Error::other)?, place })
    }

    pub fn held_bytes(&self) -> u64 {
        if matches!(self.place, Place::Memory(_)) { self.size } else { 0 }
    }

    /// An answer with these bytes as its body, and no headers yet.
    pub fn part(&self, range: Range<u64>) -> io::Result<Response> {
        let file = match &self.place {
            Place::Memory(all) => return Ok(Response::new(all.slice(range.start as usize..range.end as usize).into())),
            Place::Named(path, stamp) => Arc::new(open_unchanged(path, *stamp)?),
            Place::Unnamed(file) => file.clone(),
        };
        Ok(Extension(FilePart { file, range }).into_response())
    }

    /// Reads a file of the site from its start.
    pub fn reader(&self) -> io::Result<Box<dyn Read + Send>> {
        match &self.place {
            Place::Memory(bytes) => Ok(Box::new(io::Cursor::new(bytes.clone()))),
            Place::Named(path, stamp) => Ok(Box::new(open_unchanged(path, *stamp)?)),
            Place::Unnamed(_) => Err(io::ErrorKind::Unsupported.into()),
        }
    }
}

fn hold(mut file: impl Read, size: u64, memory: &Arc<Semaphore>) -> io::Result<Option<Place>> {
    let room = (size <= LARGEST_HELD_BYTES).then(|| memory.clone().try_acquire_many_owned(size as u32));
    let Some(Ok(_memory)) = room else { return Ok(None) };
    let mut bytes = vec![0; size as usize];
    file.read_exact(&mut bytes)?;
    Ok(Some(Place::Memory(Bytes::from_owner(Counted { bytes, _memory }))))
}

fn open_unchanged(path: &Path, stamp: Stamp) -> io::Result<File> {
    let file = File::open(path)?;
    let same = Stamp::of(&file.metadata()?) == stamp;
    if same { Ok(file) } else { Err(io::Error::other("the file changed while it was read")) }
}
