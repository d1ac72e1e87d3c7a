//! Addresses that players guess: `/v1.0.0/` for the version that holds that tag, and `/v3/` for today's game.

use std::collections::BTreeSet;

use anyhow::Result;
use perennial_site::{
    VersionName,
    pages::{self, Gallery},
    plan::SitePlan,
};
use serde::{Deserialize, Serialize};

use super::{code::Code, text};
use crate::{archive::Archive, git::TagVersion};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shortcut {
    name: VersionName,
    version: VersionName,
    /// Whether it names a release that `version` no longer holds.
    is_replaced: bool,
}

/// Of two with one name the earlier wins, so that `/v1/` leads to the last release of that major version.
pub fn of(archive: &Archive) -> Vec<Shortcut> {
    let frozen = archive.versions().iter().map(|version| (version.number(), &version.name, false));
    let removals = archive.removals().iter().filter(|removal| removal.replaced);
    let replaced = removals.map(|removal| (TagVersion::parse(&removal.tag), &removal.name, true));
    let mut shortcuts = Vec::new();
    for (number, version, is_replaced) in frozen.chain(replaced) {
        let names = number.filter(|it| it.stable).map(|it| [it.full_name(), it.name_with(2), it.name()]);
        shortcuts.extend(names.into_iter().flatten().map(|name| Shortcut {
            name,
            version: version.clone(),
            is_replaced,
        }));
    }
    shortcuts
}

/// Each is a page, so it needs no rule of a host's, and gives way when a version takes its name. One that would lead
/// to another release than it names is left to the `gallery`, for a page that says so.
pub fn add(
    plan: &mut SitePlan,
    gallery: &mut Gallery,
    shortcuts: &[Shortcut],
    removed: &BTreeSet<VersionName>,
    today: &Code,
) -> Result<()> {
    let todays_number = today.tag.as_deref().and_then(TagVersion::parse).filter(|it| it.stable);
    let mut ways = Vec::from_iter(gallery.today.name.iter().map(|name| (name, &gallery.today, false)));
    for Shortcut { name, version, is_replaced } in shortcuts {
        if *is_replaced && todays_number.as_ref().is_some_and(|number| number.is_in_line(name)) {
            ways.push((name, &gallery.today, false));
        } else if let Some(listing) = gallery.versions.iter().find(|it| it.name.as_ref() == Some(version)) {
            ways.push((name, listing, *is_replaced));
        }
    }
    for (name, game, is_replaced) in ways {
        if !plan.is_free(name.as_str()) || removed.contains(name) || !plan.layout.shortcuts.insert(name.clone()) {
            continue;
        }
        if is_replaced {
            gallery.replaced.insert(name.clone(), game.clone());
        } else {
            let page = pages::redirect(&format!("../{}{}", game.folder, game.entry))?;
            plan.files.insert(format!("{name}/index.html"), text(page));
        }
    }
    Ok(())
}
