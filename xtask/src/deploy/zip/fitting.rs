//! Holding a zip to itch.io's limits, and finding the versions that stand in the way.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use perennial_site::{
    VersionName,
    hosts::{Host, Objection},
    layout::portal,
    manifest::Manifest,
    problem,
};

use crate::{assemble::SharedByVersion, progress::warn};

/// Where the portal is not known, what itch.io would refuse is only a warning.
pub fn check(site: &Manifest, shared: &SharedByVersion, dropped: &[VersionName], host: Option<Host>) -> Result<()> {
    if host == Some(Host::Other) {
        return Ok(());
    }
    for objection in objections(site) {
        if let Objection::Warning(what) = objection {
            warn(what);
        }
    }
    let refusals = refusals(site);
    if refusals.is_empty() {
        return Ok(());
    }
    let help = match versions_in_the_way(site, shared) {
        Some(names) => {
            let names = Vec::from_iter(dropped.iter().chain(&names).map(VersionName::as_str));
            format!("it fits without some versions: pass --drop {}", names.join(","))
        }
        None => "today's game alone is past that; make it smaller, or ask itch.io for higher limits and set \
                 host = \"other\" under [deploy]"
            .into(),
    };
    if host.is_some() {
        return Err(problem(refusals.join("\n       "), help));
    }
    warn(format_args!("{}; {help}", refusals.join("; ")));
    Ok(())
}

fn objections(site: &Manifest) -> Vec<Objection> {
    Host::Itch.objections(site, |_| String::new())
}

fn refusals(site: &Manifest) -> Vec<String> {
    let refusal = |objection| if let Objection::Refusal(what) = objection { Some(what) } else { None };
    objections(site).into_iter().filter_map(refusal).collect()
}

/// Takes away the version that frees the most, until the site fits. Of equals the oldest goes first.
fn versions_in_the_way(site: &Manifest, shared: &SharedByVersion) -> Option<Vec<VersionName>> {
    let files_of = |name: &VersionName| {
        let folder = format!("{name}/");
        let own = site.files.keys().filter(|path| path.starts_with(&folder)).cloned();
        BTreeSet::from_iter(own.chain(shared[name].values().map(|address| address.path())))
    };
    let names = site.layout.mounts.iter().filter_map(|mount| mount.name.clone());
    let mut kept = Vec::from_iter(names.map(|name| (files_of(&name), name)));
    let mut users = BTreeMap::<String, usize>::new();
    kept.iter().flat_map(|(files, _)| files).for_each(|path| *users.entry(path.clone()).or_default() += 1);

    let (mut rest, mut gone) = (site.clone(), Vec::new());
    while !refusals(&rest).is_empty() {
        let is_refused = |path: &&String| {
            site.files[*path].size > portal::LARGEST_FILE_BYTES || path.chars().count() > portal::LONGEST_PATH
        };
        let weight = |path: &String| if rest.files.len() > portal::MOST_FILES { 1 } else { site.files[path].size };
        let gain = |files: &BTreeSet<String>| {
            let freed = files.iter().filter(|path| users[*path] == 1);
            (files.iter().any(|path| is_refused(&path)), freed.map(weight).sum::<u64>())
        };
        let (files, name) = kept.remove((0..kept.len()).max_by_key(|&index| gain(&kept[index].0))?);
        for path in files {
            users.entry(path.clone()).and_modify(|count| *count -= 1);
            if users[&path] == 0 {
                rest.files.remove(&path);
            }
        }
        gone.push(name);
    }
    gone.sort();
    Some(gone)
}
