//! The brotli and gzip bodies that the server sends in a file's place.

use std::{
    collections::BTreeMap,
    io::{self, BufReader, BufWriter, Read, Write},
    path::Path,
};

use anyhow::Result;
use brotli::enc::BrotliEncoderParams;
use flate2::{Compression, read::GzEncoder};
use fs_err::File;
use rayon::prelude::*;

use super::seal::seal;
use crate::{
    manifest::{Bodies, FileRecord, body_path},
    media::{Encoding, Media},
};

/// A smaller file fits one packet as it is.
const SMALLEST_BYTES: u64 = 1024;
/// A body is kept when it is at most this share of its file.
const WORTHWHILE_SHARE: f64 = 0.9;
/// The best of the settings that run about as fast as gzip. The highest is some 50 times slower.
const BROTLI_QUALITY: i32 = 5;
const BROTLI_WINDOW_BITS: u32 = 22;

/// Each distinct hash that may be worth compressing, and a file that has it.
pub fn candidates(files: &BTreeMap<String, FileRecord>) -> BTreeMap<&str, &str> {
    (files.par_iter())
        .filter(|(path, record)| record.size >= SMALLEST_BYTES && Media::of(path).may_compress())
        .map(|(path, record)| (record.sha256.as_str(), path.as_str()))
        .collect()
}

/// Compresses the file at `path` in `site`, and keeps the bodies that pay.
pub fn bodies(site: &Path, path: &str, record: &FileRecord) -> Result<Bodies> {
    let mut bodies = Bodies::new();
    // Brotli goes first because it passes quickly over bytes that will not shrink.
    for encoding in Encoding::ALL {
        let body = site.join(body_path(&record.sha256, encoding));
        let mut file = BufWriter::new(File::create_new(&body)?);
        encode(BufReader::new(File::open(site.join(path))?), &mut file, encoding, record.size)?;
        let file = file.into_inner().map_err(io::IntoInnerError::into_error)?;
        let size = file.metadata()?.len();
        if size as f64 > record.size as f64 * WORTHWHILE_SHARE {
            drop(file);
            fs_err::remove_file(body)?;
            break;
        }
        seal(file.file(), &record.sha256)?;
        bodies.insert(encoding, size);
    }
    Ok(bodies)
}

fn encode(mut source: impl Read, sink: &mut impl Write, encoding: Encoding, size: u64) -> io::Result<()> {
    match encoding {
        Encoding::Gzip => io::copy(&mut GzEncoder::new(source, Compression::default()), sink).map(drop),
        Encoding::Brotli => {
            // The encoder clears a whole window for each file, so it is no larger than the file.
            let lgwin = (size.ilog2() + 1).clamp(17, BROTLI_WINDOW_BITS) as i32;
            let params = BrotliEncoderParams { quality: BROTLI_QUALITY, lgwin, ..Default::default() };
            brotli::BrotliCompress(&mut source, sink, &params).map(drop)
        }
    }
}
