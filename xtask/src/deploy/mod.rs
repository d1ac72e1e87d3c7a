//! Shipping the site to a folder, a git branch, a bucket or a zip, and taking a release back.
//!
//! Each target keeps a record of what the tool put there. The record names a file before that
//! file is sent and until it has been removed, so a run that is killed loses track of nothing.

mod address;
mod branch;
mod bucket;
mod changes;
mod deployed;
mod destination;
mod folder;
mod history;
mod jobs;
mod keeping;
mod limits;
mod live;
mod order;
mod overlap;
mod record;
mod site;
mod space;
mod target;
mod zip;

use anyhow::Result;
use perennial_site::VersionName;

pub use address::suggested_base;
pub use changes::{Action, Changes};
pub use destination::Destination;
pub use jobs::{Outcome, deploy, preview, rollback, status};
pub use zip::write_zip;

use crate::{assemble::Root, project::Project};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Work out the changes, and make none.
    pub dry_run: bool,
    /// Overwrite other people's files at paths that the site needs.
    pub replace: bool,
    /// Previews to remove, and live versions that may be taken away.
    pub drop: Vec<VersionName>,
    pub today: Today,
    /// Deploy a build that a rollback took back.
    pub force: bool,
}

/// What a deploy makes today's game.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Today {
    #[default]
    WorkingTree,
    LatestTag,
    Tag(String),
}

impl Today {
    fn build(&self, project: &Project) -> Result<Root> {
        match self {
            Self::WorkingTree => Root::usual(project),
            Self::LatestTag => Root::latest_tag(project),
            Self::Tag(tag) => Root::tag(project, tag),
        }
    }
}
