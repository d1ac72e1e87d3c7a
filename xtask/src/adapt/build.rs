//! What is to be adapted: a build's files, and the address that they were made for.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::Result;
use indicatif::HumanBytes;
use perennial_site::{BasePath, plan::Content, problem};
use sha2::{Digest, Sha256};

use crate::{
    archive::{FileList, FileRecord, Stored, file_list},
    files::Files,
};

/// The largest page, style sheet or script. `docs/first-archive.md` states the same figure.
const LARGEST_TEXT_BYTES: u64 = 128 << 20;

#[derive(Debug)]
pub struct Build {
    pub files: BTreeMap<String, File>,
    /// Changes whenever a file's name or bytes do.
    pub digest: String,
    /// Its digest before a patch was laid over it. Players' saves know the build by that one.
    pub unpatched_digest: Option<String>,
    /// The URL path that it had as `PERENNIAL_BASE`, and may have used.
    pub base: BasePath,
    /// The URL path at which it plays as it is.
    pub built_for: BasePath,
    /// False for a version that format 1 stored, which was adapted to `built_for` once already.
    pub original: bool,
    /// Whether it is today's game, and plays as it is at the site's address.
    pub fits: bool,
}

#[derive(Clone, Debug)]
pub struct File {
    pub path: PathBuf,
    pub record: FileRecord,
    /// Whether it is in the archive, where other bytes than the recorded ones are damage.
    is_frozen: bool,
}

impl Build {
    /// Files that were just hashed, made for the root.
    pub fn hashed(files: &Files, records: FileList) -> Self {
        let digest = file_list::digest(&records);
        let file =
            |(name, record): (String, _)| (name.clone(), File { path: files[&name].clone(), record, is_frozen: false });
        Self::new(records.into_iter().map(file).collect(), digest)
    }

    /// A version's files with its local copies, made for the root.
    pub fn stored(stored: Stored, digest: &str) -> Self {
        let lists = [(stored.folder, stored.files), (stored.copies_folder, stored.copies)];
        let files = lists.into_iter().flat_map(|(folder, list)| {
            list.into_iter().map(move |(name, record)| {
                let path = folder.join(&name);
                (name, File { path, record, is_frozen: true })
            })
        });
        Self::new(files.collect(), digest.into())
    }

    fn new(files: BTreeMap<String, File>, digest: String) -> Self {
        Self {
            files,
            digest,
            unpatched_digest: None,
            base: BasePath::default(),
            built_for: BasePath::default(),
            original: true,
            fits: false,
        }
    }

    /// What tells this build from others to the saves.
    pub fn identity(&self) -> &str {
        self.unpatched_digest.as_ref().unwrap_or(&self.digest)
    }

    /// Takes in files from the project, such as local copies.
    pub fn add(&mut self, files: Files) -> Result<()> {
        for (name, path) in files {
            let record = file_list::record_of_file(&path)?;
            self.digest = hex::encode(Sha256::digest(format!("{} {} {name}", self.digest, record.sha256)));
            self.files.insert(name, File { path, record, is_frozen: false });
        }
        Ok(())
    }
}

impl File {
    /// The recorded bytes and no others, because what is made of them is cached under their hash.
    pub fn read(&self) -> Result<Vec<u8>> {
        let shown = self.path.file_name().unwrap_or_default().display();
        if self.record.size > LARGEST_TEXT_BYTES {
            let (size, most) = (HumanBytes(self.record.size), HumanBytes(LARGEST_TEXT_BYTES));
            return Err(problem(
                format!("{shown} is {size}, and a page, style sheet or script may be at most {most}"),
                "move its data to a file of another kind, such as .json or .bin, or split it",
            ));
        }
        let bytes = fs_err::read(&self.path).map_err(|cause| self.unreadable(cause))?;
        self.confirm(&hex::encode(Sha256::digest(&bytes)))?;
        Ok(bytes)
    }

    /// As [`read`](Self::read), for a file of any size.
    pub fn open(&self) -> Result<fs_err::File> {
        self.confirm(&file_list::record_of_file(&self.path).map_err(|cause| self.unreadable(cause))?.sha256)?;
        Ok(fs_err::File::open(&self.path)?)
    }

    fn confirm(&self, sha256: &str) -> Result<()> {
        if sha256 == self.record.sha256 { Ok(()) } else { Err(self.differs("has changed since it was frozen")) }
    }

    fn unreadable(&self, cause: std::io::Error) -> anyhow::Error {
        if self.path.is_file() { cause.into() } else { self.differs("is missing") }
    }

    fn differs(&self, how: &str) -> anyhow::Error {
        let shown = self.path.display();
        if self.is_frozen {
            problem(
                format!("the archive is damaged: {shown} {how}"),
                "restore the file from git; `perennial verify` lists all damage",
            )
        } else {
            problem(format!("{shown} changed while the site was being built"), "build it again")
        }
    }

    pub fn read_text(&self) -> Result<String> {
        Ok(perennial_site::text::decode(&self.read()?))
    }

    pub fn into_content(self) -> Content {
        let Self { path, record: FileRecord { size, sha256 }, is_frozen } = self;
        if is_frozen { Content::Frozen { path, size, sha256 } } else { Content::Unchanged { path, size, sha256 } }
    }
}
