//! The frozen versions, as they are kept in the project.
//!
//! ```text
//! versions.json       the index: a version exists when, and only when, it is named here
//! v1/                 a version's files
//! _files/v1.json      their sizes and hashes
//! _pictures/v1.jpg    its picture for the gallery
//! .staging/           a change in the making
//! ```
//!
//! No version's name starts with `_` or `.`, so none can meet the archive's own entries.

mod build;
mod change;
mod file_list;
mod freeze;
mod index;
mod journal;
mod lock;
mod naming;
mod origin;
mod ownership;
mod rebuild;
mod recipe_order;
mod soundness;
mod staging;
mod verify;
mod version;

use std::path::PathBuf;

use anyhow::Result;
use perennial_site::{VersionName, problem};

pub(crate) use change::Change;
pub use file_list::{FileList, FileRecord};
pub(crate) use freeze::{Outcome, Request, freeze};
pub(crate) use naming::unfrozen_tags;
pub(crate) use rebuild::rebuild;
pub use verify::Differences;
pub use version::Version;

use crate::{project::Project, settings::nearest};
use index::Index;
use journal::Journal;

const FILE_LISTS: &str = "_files";
const PICTURES: &str = "_pictures";

/// One whole state of the archive. A change waits until this is dropped, so keep it for one job,
/// and not for the life of a server.
#[derive(Debug)]
pub struct Archive {
    dir: PathBuf,
    index: Index,
    /// A change that was killed halfway, and so holds parts of this state in the staging folder.
    unfinished: Option<Journal>,
    _reading: Option<std::fs::File>,
}

impl Archive {
    /// The project's archive. It is empty when there is none, or when the folder is the user's own.
    pub fn read(project: &Project) -> Result<Self> {
        let dir = project.archive_dir();
        let reading = lock::for_reading(&dir)?;
        Ok(Self { _reading: reading, ..Self::read_unlocked(dir)? })
    }

    fn read_unlocked(dir: PathBuf) -> Result<Self> {
        // A first change writes the journal, the marks, then the index, and there is no lock to
        // share yet. Looking in this order never shows the marks without one of the other two.
        let marked = ownership::is_marked(&dir);
        let journal = Journal::read(&dir);
        let index = Index::read(&dir, marked && !journal.as_ref().is_some_and(|journal| journal.first))?;
        let unfinished = journal.filter(|journal| journal.is_unfinished(&index));
        Ok(Self { dir, index, unfinished, _reading: None })
    }

    /// Newest first.
    pub fn versions(&self) -> &[Version] {
        self.index.versions()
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

    /// The names and aliases of every version but `name`.
    fn neighbours(&self, name: &VersionName) -> Vec<VersionName> {
        self.versions().iter().filter(|other| other.name != *name).flat_map(Version::names).cloned().collect()
    }

    pub fn folder(&self, name: &VersionName) -> PathBuf {
        self.locate(name.as_str())
    }

    /// The version's files, checked against its digest. Every path stays inside its folder.
    pub fn files(&self, version: &Version) -> Result<FileList> {
        file_list::read(&self.locate(&file_list_part(&version.name)), version)
    }

    /// How the version's folder differs from what was frozen.
    pub fn verify(&self, version: &Version) -> Result<Differences> {
        verify::compare_folder(&self.files(version)?, &self.folder(&version.name))
    }

    /// Where the version's picture belongs. It is outside the hashes, and may not exist.
    pub fn picture_path(&self, name: &VersionName) -> PathBuf {
        self.locate(&picture_part(name))
    }

    /// Where the picture of today's game belongs while that is `current`. No version's name has a `~`.
    pub fn todays_picture_path(&self, current: Option<&VersionName>) -> PathBuf {
        self.dir.join(PICTURES).join(format!("today~{}.jpg", current.map_or("", VersionName::as_str)))
    }

    fn locate(&self, part: &str) -> PathBuf {
        let set_aside = staging::outgoing(&self.dir, part);
        if self.unfinished.is_some() && set_aside.exists() { set_aside } else { self.dir.join(part) }
    }
}

fn file_list_part(name: &VersionName) -> String {
    format!("{FILE_LISTS}/{name}.json")
}

fn picture_part(name: &VersionName) -> String {
    format!("{PICTURES}/{name}.jpg")
}
