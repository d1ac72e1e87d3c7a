//! The frozen versions, as they are kept in the project.
//!
//! ```text
//! versions.json       the format
//! _versions/v1.json   a version's entry: it exists when, and only when, it has one
//! v1/                 its files, as they were built
//! _copies/v1/         the outside files that were frozen with it
//! _files/v1.json      the sizes and hashes of both
//! _pictures/v1.jpg    its picture for the gallery
//! _removed/           a record of each version that was removed or replaced
//! .staging/           a change in the making
//! .trash/             what left the archive before git had it
//! ```
//!
//! No version's name starts with `_` or `.`, so none can meet the archive's own entries.

mod change;
pub(crate) mod file_list;
mod index;
mod journal;
mod lock;
mod order;
mod ownership;
mod parts;
mod paths;
mod removal;
mod soundness;
mod staging;
mod submodule;
mod trash;
mod unlisted;
mod verify;
mod version;

use std::path::PathBuf;

use anyhow::Result;
use perennial_site::{VersionName, problem};

pub(crate) use change::Change;
pub use file_list::{FileList, FileRecord, Stored};
pub(crate) use ownership::{is_archive, is_foreign, is_marked};
pub(crate) use paths::stays_inside;
pub use removal::Removal;
pub(crate) use staging::Transfer;
pub use verify::Differences;
pub use version::Version;

use crate::{project::Project, settings::nearest};
use index::Index;
use parts::Parts;
use paths::{INDEX_FILE, PICTURES, copies_part, file_list_part, picture_part};

/// What every archive with a version in it has, and a folder of the user's would not.
pub(crate) const MARKS: [&str; 2] = [paths::FILE_LISTS, INDEX_FILE];

/// One whole state of the archive. A change waits until this is dropped, so keep it for one job,
/// and not for the life of a server.
#[derive(Debug)]
pub struct Archive {
    parts: Parts,
    index: Index,
    removals: Vec<Removal>,
    _reading: Option<std::fs::File>,
}

impl Archive {
    /// The project's archive. It is empty when there is none, or when the folder is the user's own.
    pub fn read(project: &Project) -> Result<Self> {
        let dir = project.archive_dir();
        submodule::refuse_absent(project, &dir)?;
        let reading = lock::for_reading(&dir)?;
        let mut archive = Self { _reading: reading, ..Self::read_unlocked(dir)? };
        archive.index.overrule_dates(&project.settings);
        Ok(archive)
    }

    fn read_unlocked(dir: PathBuf) -> Result<Self> {
        // A first change writes the journal, the marks, then the index, and there is no lock to
        // share yet. Looking in this order never shows the marks without one of the other two.
        let marked = ownership::is_marked(&dir);
        let parts = Parts::read(dir);
        let index = Index::read(&parts, marked && !parts.unfinished.as_ref().is_some_and(|journal| journal.first))?;
        let removals = if marked { Removal::read_all(&parts)? } else { Vec::new() };
        Ok(Self { parts, index, removals, _reading: None })
    }

    /// Newest first.
    pub fn versions(&self) -> &[Version] {
        self.index.versions()
    }

    /// The version that has `name` as its own name.
    pub fn get(&self, name: &VersionName) -> Option<&Version> {
        self.index.get(name)
    }

    /// A version that was frozen from `tag`: the one called `preferred`, if there are several.
    pub fn frozen_from(&self, tag: &str, preferred: Option<&VersionName>) -> Option<&Version> {
        let matching = self.versions().iter().filter(|version| version.tag == tag);
        matching.min_by_key(|version| Some(&version.name) != preferred)
    }

    /// The version that has the files with `digest`, or had them until it was removed.
    pub fn holder_of(&self, digest: &str) -> Option<&VersionName> {
        let held = self.versions().iter().find(|version| version.digest == digest).map(|version| &version.name);
        held.or_else(|| self.removals.iter().find(|it| it.digest == digest && !it.replaced).map(|it| &it.name))
    }

    /// The versions that were removed or replaced on purpose.
    pub fn removals(&self) -> &[Removal] {
        &self.removals
    }

    /// Whether `remove` took a version of this name out, and none has come in since.
    pub fn is_removed(&self, name: &VersionName) -> bool {
        self.find(name).is_none() && self.removals.iter().any(|removal| removal.name == *name && !removal.replaced)
    }

    /// The version that has `name` as its name or as an alias.
    pub fn find(&self, name: &VersionName) -> Option<&Version> {
        self.versions().iter().find(|version| version.names().any(|known| known == name))
    }

    /// As [`find`](Self::find), for a name that a user typed.
    pub fn require(&self, name: &VersionName) -> Result<&Version> {
        self.find(name).ok_or_else(|| {
            let names: Vec<_> = self.versions().iter().flat_map(Version::names).map(VersionName::as_str).collect();
            let by_tag = self.versions().iter().find(|version| version.tag.eq_ignore_ascii_case(name.as_str()));
            let help = match (by_tag, nearest(name.as_str(), names.iter().copied()).first()) {
                (Some(version), _) => format!("that tag is frozen under the name {}", version.name),
                _ if names.is_empty() => "nothing is frozen yet: start with `perennial archive TAG`".into(),
                (_, Some(meant)) => format!("did you mean {meant}? The archive has {}", names.join(", ")),
                _ => format!("the archive has {}", names.join(", ")),
            };
            problem(format!("no frozen version is named {name}"), help)
        })
    }

    /// Reads from now on as if it lacked the version that a user calls `name`.
    pub fn pass_over(&mut self, name: &VersionName) -> Result<()> {
        let own_name = self.require(name)?.name.clone();
        self.index.pass_over(&own_name);
        Ok(())
    }

    pub fn folder(&self, name: &VersionName) -> PathBuf {
        self.parts.locate(name.as_str())
    }

    /// What is stored of the version, checked against its digest. Every path stays inside its folder.
    pub fn stored(&self, version: &Version) -> Result<Stored> {
        let name = &version.name;
        let (files, copies) = file_list::read(&self.parts.locate(&file_list_part(name)), version)?;
        Ok(Stored { folder: self.folder(name), files, copies_folder: self.parts.locate(&copies_part(name)), copies })
    }

    /// The files in the version's folder.
    pub fn files(&self, version: &Version) -> Result<FileList> {
        Ok(self.stored(version)?.files)
    }

    /// How the version's files differ from what was frozen.
    pub fn verify(&self, version: &Version) -> Result<Differences> {
        let stored = self.stored(version)?;
        let copies = verify::compare_folder(&stored.copies, &stored.copies_folder)?;
        Ok(verify::compare_folder(&stored.files, &stored.folder)?
            .and(copies, &format!("../{}", copies_part(&version.name))))
    }

    /// Where the version's picture belongs. It is outside the hashes, and may not exist.
    pub fn picture_path(&self, name: &VersionName) -> PathBuf {
        self.parts.locate(&picture_part(name))
    }

    /// Where the picture of today's game belongs while that is `current`. No version's name has a `~`.
    pub fn todays_picture_path(&self, current: Option<&VersionName>) -> PathBuf {
        self.parts.dir.join(PICTURES).join(format!("today~{}.jpg", current.map_or("", VersionName::as_str)))
    }
}
