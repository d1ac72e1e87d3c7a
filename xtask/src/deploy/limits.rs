//! Stopping a deploy that the host would refuse.

use anyhow::Result;
use perennial_site::{
    hosts::{Host, Objection},
    output, problem,
};

use super::site::PlannedSite;
use crate::progress::warn;

fn objections(site: &PlannedSite, host: Host) -> Vec<Objection> {
    host.objections(&site.whole(), |path| {
        let mut bytes = Vec::new();
        let is_read = site.has(path) && output::write_to(site.content(path), &mut bytes).is_ok();
        if is_read { String::from_utf8_lossy(&bytes).into() } else { String::new() }
    })
}

pub fn is_refused(site: &PlannedSite, host: Host) -> bool {
    objections(site, host).iter().any(|it| matches!(it, Objection::Refusal(_)))
}

/// Where the host is not known, what any of them would refuse is only a warning.
pub fn check(site: &PlannedSite, host: Option<Host>) -> Result<()> {
    let hosts = host.map_or(Host::WITH_LIMITS.into(), |host| vec![host]);
    let mut refusals = Vec::new();
    for objection in hosts.iter().flat_map(|host| objections(site, *host)) {
        match (objection, host) {
            (Objection::Refusal(what), Some(_)) => refusals.push(what),
            (Objection::Refusal(what) | Objection::Unpublished(what), None) => {
                warn(format_args!("{what}; name your own under [deploy], as `host`"))
            }
            (Objection::Warning(what), Some(_)) => warn(what),
            // The rule that would keep such a file's URL is the site's, and a preview changes none.
            (Objection::Unpublished(what), Some(_)) if site.manifest.layout.mounts.is_empty() => warn(what),
            (Objection::Warning(_), None) | (Objection::Unpublished(_), Some(_)) => {}
        }
    }
    if refusals.is_empty() {
        return Ok(());
    }
    Err(problem(
        refusals.join("\n       "),
        "make the site fit, or take it elsewhere and set `host` under [deploy] in perennial.toml (\"other\" has no limits)",
    ))
}
