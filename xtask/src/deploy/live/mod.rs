//! The frozen versions that are live on a target, and whether a deploy may take one away.

mod unrecorded;

use anyhow::Result;
use perennial_site::{VersionName, problem};

pub use self::unrecorded::names as unrecorded_names;
use super::{
    Changes, Destination,
    deployed::{Deployed, Loss},
    record::Record,
    site::PlannedSite,
    target::Target,
};
use crate::{archive::Archive, progress::warn};

/// `next` describes `archive`, which `site` is made of.
pub fn losses(
    target: &dyn Target,
    record: &Record,
    (site, archive, next): (&PlannedSite, &Archive, &Deployed),
    changes: &Changes,
) -> Result<Vec<Loss>> {
    let Some(live) = &record.deployed else { return unrecorded::losses(target, record, (site, archive), changes) };
    let mut losses = live.losses(next, archive.removals());
    // Someone may have deleted its folder there, or a deploy that was killed never began to send it.
    losses.retain(|loss| changes.finds_files_in(&loss.name));
    Ok(losses)
}

/// Fails unless `dropped` names each of `losses`.
pub fn refuse(
    losses: &[Loss],
    dropped: &[VersionName],
    (site, archive): (&PlannedSite, &Archive),
    destination: &Destination,
) -> Result<()> {
    for name in dropped.iter().filter(|name| archive.get(name).is_some()) {
        if losses.iter().all(|loss| loss.name != *name) {
            warn(format_args!("{name} stays, since the archive has it; `perennial remove {name}` takes it out"));
        }
    }
    if losses.iter().all(|loss| dropped.contains(&loss.name)) {
        return Ok(());
    }
    let line = |loss: &Loss| {
        let live = loss.origin.as_ref().map_or("is live".into(), |origin| format!("holds {origin}"));
        let ours = match archive.get(&loss.name) {
            None => "this checkout's archive lacks it".into(),
            Some(ours) if loss.origin.is_none() => format!("this checkout's {} does not match it", ours.origin()),
            Some(ours) if Some(ours.origin()) == loss.origin => "this checkout has another build of it".into(),
            Some(ours) => format!("this checkout has another release there, {}", ours.origin()),
        };
        format!("\n  {} {live}, and {ours}", site.manifest.layout.base.join(&loss.name))
    };
    let lines: String = losses.iter().filter(|loss| !dropped.contains(&loss.name)).map(line).collect();
    let names = Vec::from_iter(losses.iter().map(|loss| loss.name.as_str())).join(",");
    Err(problem(
        format!("this deploy would take live versions away from {destination}, so nothing was changed:{lines}"),
        format!(
            "deploy from a checkout of this project that has the newest archive (pull or merge it, and in a sparse \
             clone check its folder out), or pass --drop {names} if what is live should go"
        ),
    ))
}
