//! Putting one planned file in its place.

use std::{
    io::{self, BufRead, BufReader, Write},
    path::{Component, Path},
};

use anyhow::Result;
use fs_err::File;
use sha2::{Digest, Sha256};

use super::HOUSEKEEPING;
use crate::{
    disk::stamp::seal,
    manifest::{FileRecord, OWN_FOLDER},
    plan::{Content, SitePlan},
    problem,
};

const READ_BYTES: usize = 128 << 10;

/// The files of `plan`, less any that would take the place of the user's or the tool's own.
pub fn files_of(plan: &SitePlan) -> Result<Vec<(&str, &Content)>> {
    let leaves_site = |path: &&String| !Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
    if let Some(path) = plan.files.keys().find(leaves_site) {
        return Err(problem(
            format!("{path:?} is not a path within the site"),
            "run `perennial verify` to find the version that lists it",
        ));
    }
    let reserved =
        |path: &str| path.split('/').next().is_some_and(|top| top == OWN_FOLDER || HOUSEKEEPING.contains(&top));
    Ok(plan.files.iter().map(|(path, content)| (path.as_str(), content)).filter(|(path, _)| !reserved(path)).collect())
}

/// Writes `content` as a new file. It is never linked to its source, which an edit in the output
/// would then change.
pub fn copy(content: &Content, to: &Path) -> Result<FileRecord> {
    let mut file = File::create_new(to)?;
    let record = match content {
        Content::Frozen { path, .. } if !path.is_file() => return Err(damaged(path, "is missing")),
        _ => write_to(content, &mut file)?,
    };
    if let Content::Frozen { path, sha256, .. } = content
        && *sha256 != record.sha256
    {
        return Err(damaged(path, "has changed since it was frozen"));
    }
    seal(file.file(), &record.sha256)?;
    Ok(record)
}

pub fn link_or_copy(from: &Path, to: &Path) -> io::Result<()> {
    std::fs::hard_link(from, to).or_else(|_| match from.read_link() {
        #[cfg(unix)]
        Ok(target) => fs_err::os::unix::fs::symlink(target, to),
        _ => fs_err::copy(from, to).map(drop),
    })
}

/// Streams `content` into `sink`, and says what went by.
pub fn write_to(content: &Content, sink: &mut impl Write) -> io::Result<FileRecord> {
    let mut source: Box<dyn BufRead> = match content {
        Content::Bytes(bytes) => Box::new(bytes.as_slice()),
        Content::File(path) | Content::Unchanged { path, .. } | Content::Frozen { path, .. } => {
            Box::new(BufReader::with_capacity(READ_BYTES, File::open(path)?))
        }
        Content::Deployed { sha256, .. } => return Err(io::Error::other(format!("only the target has {sha256}"))),
    };
    let (mut hasher, mut size) = (Sha256::new(), 0);
    while let chunk @ [_, ..] = source.fill_buf()? {
        hasher.update(chunk);
        sink.write_all(chunk)?;
        let length = chunk.len();
        source.consume(length);
        size += length as u64;
    }
    Ok(FileRecord { size, sha256: hex::encode(hasher.finalize()) })
}

/// The size and hash of `content`, which is read only if they are not known.
pub fn identify(content: &Content) -> io::Result<FileRecord> {
    match content {
        Content::Unchanged { size, sha256, .. }
        | Content::Frozen { size, sha256, .. }
        | Content::Deployed { size, sha256 } => Ok(FileRecord { size: *size, sha256: sha256.clone() }),
        Content::Bytes(_) | Content::File(_) => write_to(content, &mut io::sink()),
    }
}

fn damaged(path: &Path, how: &str) -> anyhow::Error {
    problem(
        format!("the archive is damaged: {} {how}", path.display()),
        "restore the file from git; `perennial verify` lists all damage",
    )
}
