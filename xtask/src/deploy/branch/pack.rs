//! Many new blobs as one pack, in version 2 of the formats that gitformat-pack(5) describes.
//!
//! libgit2 would make a file of each blob, and deflate the pictures and sounds that are most of a
//! game. That takes several times as long as all the rest of a deploy.

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use flate2::{Compression, Crc, write::ZlibEncoder};
use fs_err::File;
use git2::Oid;
use sha1::{Digest, Sha1};

/// Deploys take turns, so the next one reuses what a killed one left. `git gc` clears such names too.
const UNFINISHED: [&str; 2] = ["tmp_pack_perennial", "tmp_idx_perennial"];
const BLOB_TYPE: u8 = 3;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
/// An offset from here on goes in a table of its own.
const FAR: u64 = 1 << 31;

/// A blob as a pack has it.
pub struct Blob {
    id: [u8; 20],
    entry: Vec<u8>,
    crc: u32,
}

impl Blob {
    pub fn new(bytes: &[u8], may_compress: bool) -> io::Result<Self> {
        let id = Sha1::new_with_prefix(format!("blob {}\0", bytes.len())).chain_update(bytes).finalize().into();
        let mut entry = Vec::with_capacity(bytes.len() + 1024);
        let (mut byte, mut rest) = (BLOB_TYPE << 4 | (bytes.len() & 0xf) as u8, bytes.len() >> 4);
        while rest > 0 {
            entry.push(byte | 0x80);
            (byte, rest) = ((rest & 0x7f) as u8, rest >> 7);
        }
        entry.push(byte);
        if may_compress || bytes.is_empty() {
            let mut encoder = ZlibEncoder::new(&mut entry, Compression::fast());
            encoder.write_all(bytes)?;
            encoder.finish()?;
        } else {
            append_stored(&mut entry, bytes);
        }
        let mut crc = Crc::new();
        crc.update(&entry);
        Ok(Self { id, entry, crc: crc.sum() })
    }
}

/// A zlib stream of stored blocks (RFC 1950 and 1951). flate2 makes those a byte at a time.
fn append_stored(entry: &mut Vec<u8>, bytes: &[u8]) {
    entry.extend(ZLIB_HEADER);
    let mut blocks = bytes.chunks(u16::MAX.into());
    while let Some(block) = blocks.next() {
        let (is_last, length) = (blocks.len() == 0, block.len() as u16);
        entry.push(is_last.into());
        entry.extend([length.to_le_bytes(), (!length).to_le_bytes()].as_flattened());
        entry.extend(block);
    }
    entry.extend(simd_adler32::adler32(&bytes).to_be_bytes());
}

pub struct Pack {
    folder: Unfinished,
    written: Mutex<Written>,
}

struct Written {
    file: BufWriter<File>,
    hash: Sha1,
    length: u64,
    /// Each blob's id, checksum and offset.
    entries: Vec<([u8; 20], u32, u64)>,
}

impl Written {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.hash.update(bytes);
        self.length += bytes.len() as u64;
        self.file.write_all(bytes)
    }
}

impl Pack {
    /// Exactly `count` blobs must be added, all different.
    pub fn begin(folder: &Path, count: usize) -> io::Result<Self> {
        fs_err::create_dir_all(folder)?;
        let folder = Unfinished(folder.to_owned());
        let file = BufWriter::new(File::create(folder.0.join(UNFINISHED[0]))?);
        let mut written = Written { file, hash: Sha1::new(), length: 0, entries: Vec::new() };
        written.append(&[*b"PACK", 2u32.to_be_bytes(), (count as u32).to_be_bytes()].concat())?;
        Ok(Self { folder, written: Mutex::new(written) })
    }

    pub fn add(&self, blob: &Blob) -> anyhow::Result<Oid> {
        let mut written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        let offset = written.length;
        written.entries.push((blob.id, blob.crc, offset));
        written.append(&blob.entry)?;
        Ok(Oid::from_bytes(&blob.id)?)
    }

    /// Git sees a pack once its index is there, so that comes last.
    pub fn finish(self) -> io::Result<()> {
        let Written { mut file, hash, entries, .. } = self.written.into_inner().unwrap_or_else(PoisonError::into_inner);
        let (checksum, [pack, index]) = (hash.finalize(), UNFINISHED.map(|name| self.folder.0.join(name)));
        file.write_all(&checksum)?;
        drop(file.into_inner()?);
        fs_err::write(&index, index_of(entries, &checksum))?;
        let named = |extension| self.folder.0.join(format!("pack-{}.{extension}", hex::encode(checksum)));
        fs_err::rename(pack, named("pack"))?;
        fs_err::rename(index, named("idx"))
    }
}

fn index_of(mut entries: Vec<([u8; 20], u32, u64)>, pack_checksum: &[u8]) -> Vec<u8> {
    entries.sort_unstable();
    let mut index = [*b"\xfftOc", 2u32.to_be_bytes()].concat();
    index.extend((0..=u8::MAX).flat_map(|first| (entries.partition_point(|it| it.0[0] <= first) as u32).to_be_bytes()));
    index.extend(entries.iter().flat_map(|(id, ..)| *id));
    index.extend(entries.iter().flat_map(|(_, crc, _)| crc.to_be_bytes()));
    let mut far = Vec::new();
    for &(.., offset) in &entries {
        let short = if offset < FAR { offset } else { FAR | far.len() as u64 };
        far.extend((offset >= FAR).then_some(offset.to_be_bytes()));
        index.extend((short as u32).to_be_bytes());
    }
    index.extend(far.concat());
    index.extend(pack_checksum);
    index.extend(Sha1::digest(&index));
    index
}

/// The folder of packs, from which a failed run takes its files again.
struct Unfinished(PathBuf);

impl Drop for Unfinished {
    fn drop(&mut self) {
        UNFINISHED.iter().for_each(|name| drop(std::fs::remove_file(self.0.join(name))));
    }
}

#[cfg(test)]
mod tests {
    use std::{io::Seek, process::Command};

    use super::*;

    #[test]
    fn git_reads_blobs_of_every_size_around_a_stored_block() {
        let folder = tempfile::tempdir().unwrap();
        let git = git2::Repository::init_bare(&folder).unwrap();
        let block = usize::from(u16::MAX);
        let contents =
            [0, 1, block - 1, block, block + 1, 2 * block].map(|size| Vec::from_iter((0..size).map(|at| at as u8)));
        let pack = Pack::begin(&git.path().join("objects/pack"), contents.len()).unwrap();
        let ids = contents.each_ref().map(|bytes| pack.add(&Blob::new(bytes, false).unwrap()).unwrap());
        pack.finish().unwrap();
        for (id, bytes) in ids.iter().zip(&contents) {
            assert_eq!(git.find_blob(*id).unwrap().content(), bytes);
        }
        assert!(Command::new("git").arg("--git-dir").arg(git.path()).arg("fsck").output().unwrap().status.success());
    }

    #[test]
    fn git_reads_offsets_past_two_gigabytes() {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(&index_of(vec![([9; 20], 1, 5 << 30), ([1; 20], 2, 12), ([255; 20], 3, FAR)], &[0; 20]))
            .unwrap();
        file.rewind().unwrap();
        let shown =
            String::from_utf8(Command::new("git").arg("show-index").stdin(file).output().unwrap().stdout).unwrap();
        let offsets: Vec<u64> = shown.lines().map(|line| line.split(' ').next().unwrap().parse().unwrap()).collect();
        assert_eq!(offsets, [12, 5 << 30, FAR]);
    }
}
