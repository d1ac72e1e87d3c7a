//! What can be done to a target. Each job plans a site and a history, and all are shipped in the same way.

mod preview;
mod release;
mod rollback;
mod run;
mod status;

use anyhow::Result;
use perennial_site::layout::reserved::RUNTIME_FILE;

pub use self::{preview::preview, rollback::rollback, run::Outcome, status::status};
use super::{Destination, Options, Today};
use crate::{archive::Archive, project::Project};
use run::Run;

/// Builds the site, and makes `destination` hold it. Where only previews are to be dropped, does only that.
pub fn deploy(project: &Project, destination: &Destination, options: &Options) -> Result<Outcome> {
    let run = Run::open(project, destination, options)?;
    if options.today == Today::WorkingTree && !options.drop.is_empty() && !drops_a_version(&run)? {
        return preview::drop_previews(run);
    }
    release::release(run)
}

/// A preview that is gone already must not be taken for a version, or dropping it again would ship the working tree.
fn drops_a_version(Run { project, options, target, record, .. }: &Run) -> Result<bool> {
    for name in options.drop.iter().filter(|name| !record.history.previews.contains_key(name)) {
        let folder = format!("{name}/");
        // A deploy that was killed may have removed a part of it.
        let is_half_gone = record.names(&format!("{folder}{RUNTIME_FILE}"));
        if is_half_gone
            || target.read(&(folder + RUNTIME_FILE))?.is_some()
            || Archive::read(project)?.get(name).is_some()
        {
            return Ok(true);
        }
    }
    Ok(false)
}
