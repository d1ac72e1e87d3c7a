//! Telling, without reading a file, that it still has the bytes that it was written with.
//!
//! The microseconds of a written file's modification time are taken from its hash, so any later
//! write breaks the seal, and the manifest need hold no times. On a file system with coarser
//! times no seal holds, and files are merely written again.

use std::{
    fs::{File, Metadata},
    io,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

fn micros(sha256: &str) -> u32 {
    let head = sha256.get(..8).and_then(|head| u32::from_str_radix(head, 16).ok());
    1 + head.unwrap_or_default() % 999_999
}

pub fn seal(file: &File, sha256: &str) -> io::Result<()> {
    let second = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
    file.set_modified(UNIX_EPOCH + Duration::new(second, micros(sha256) * 1000))
}

pub fn is_sealed(metadata: &Metadata, size: u64, sha256: &str) -> bool {
    Seal::on(metadata).fits(size, sha256)
}

/// The little of a file's metadata that tells whether it is sealed.
#[derive(Clone, Copy)]
pub struct Seal {
    size: u64,
    micros: Option<u32>,
}

impl Seal {
    pub fn on(metadata: &Metadata) -> Self {
        let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Self { size: metadata.len(), micros: modified.filter(|_| metadata.is_file()).map(|time| time.subsec_micros()) }
    }

    pub fn fits(self, size: u64, sha256: &str) -> bool {
        self.size == size && self.micros == Some(micros(sha256))
    }
}
