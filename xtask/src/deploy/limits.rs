//! Stopping a deploy that the host would refuse.

use anyhow::Result;
use perennial_site::{
    hosts::{Host, Objection},
    output, problem,
};

use super::site::PlannedSite;
use crate::progress::warn;

/// Where the host is not known, what any of them would refuse is only a warning.
pub fn check(site: &PlannedSite, host: Option<Host>) -> Result<()> {
    let text = |path: &str| {
        let mut bytes = Vec::new();
        output::write_to(site.content(path), &mut bytes)
            .map(|_| String::from_utf8_lossy(&bytes).into())
            .unwrap_or_default()
    };
    let hosts = host.map_or(Host::WITH_LIMITS.into(), |host| vec![host]);
    let mut refusals = Vec::new();
    for objection in hosts.iter().flat_map(|host| host.objections(&site.manifest, text)) {
        match (objection, host) {
            (Objection::Refusal(what), Some(_)) => refusals.push(what),
            (Objection::Refusal(what) | Objection::Unpublished(what), None) => {
                warn(format_args!("{what}; name your own under [deploy], as `host`"))
            }
            (Objection::Warning(what), Some(_)) => warn(what),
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
