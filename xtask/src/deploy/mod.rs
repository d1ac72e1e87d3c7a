//! Shipping the site to a folder, a git branch or a bucket.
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
mod limits;
mod live;
mod order;
mod overlap;
mod record;
mod site;
mod space;
mod target;

use anyhow::Result;
use perennial_site::{VersionName, layout::reserved::SHARED_FOLDER};

use crate::{archive::Archive, interrupt, progress::Step, project::Project};
use address::Address;
pub use address::suggested_base;
pub use changes::{Action, Changes};
pub use destination::Destination;
use record::Record;
use site::PlannedSite;
use target::Target;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Work out the changes, and make none.
    pub dry_run: bool,
    /// Overwrite other people's files at paths that the site needs.
    pub replace: bool,
    /// Live versions that may be taken away.
    pub drop: Vec<VersionName>,
    /// Today's game is the newest stable tag.
    pub latest_tag: bool,
}

/// Builds the site, and makes `destination` hold it.
pub fn deploy(project: &Project, destination: &Destination, options: &Options) -> Result<Changes> {
    let mut target = destination.open(project, options)?;
    Archive::read(project)?.refuse_damage(project)?;
    let address = Address::find(project, destination, target.as_mut())?;
    let record = target.record()?;
    if let Some(live) = record.deployed.as_ref().filter(|_| !options.replace) {
        live.refuse_other_game(project)?;
    }
    let project = &sharing_as_before(project, &record);
    let site = interrupt::deferred(|| address.site(project, &record, options.latest_tag))?;
    limits::check(&site, destination.host(project))?;

    let _step = Step::start(format_args!("Deploying to {destination}"));
    let changes = Changes::between(&target.survey(&record, &site)?, &record, &site);
    let losses = live::losses(target.as_ref(), &record, &site, &changes)?;
    live::refuse(&losses, &options.drop, &site, destination)?;
    changes.refuse_foreign_files(destination, options.replace)?;
    changes.warn_of_edits(destination);
    changes.warn_of_held_back(&site, destination);
    if !options.dry_run {
        apply(&changes, &site, target.as_mut())?;
    }
    Ok(changes)
}

/// A site that shares its files goes on doing so when it shrinks, or removing one version would move all the others'.
fn sharing_as_before(project: &Project, record: &Record) -> Project {
    let mut project = project.clone();
    if record.paths().any(|path| path.starts_with(SHARED_FOLDER)) {
        project.settings.share_files.get_or_insert(true);
    }
    project
}

fn apply(changes: &Changes, site: &PlannedSite, target: &mut dyn Target) -> Result<()> {
    if changes.alter_record() {
        target.announce(&changes.record_before(site))?;
        target.remove(&changes.in_the_way)?;
        let ids = target.send(site, &order::for_sending(&site.manifest.layout, &changes.send))?;
        for wave in order::for_removal(&changes.stale) {
            target.remove(&wave)?;
        }
        target.remove_empty_folders(&changes.already_gone);
        target.write_record(&changes.record_after(site, ids))?;
    }
    target.finish(site)
}
