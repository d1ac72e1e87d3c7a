//! A site whose games are in place, and the files that follow from them: the gallery, the 404 page and the hosts' rules.
//!
//! Those need no project and no archive, only what is described here. A deploy's record keeps these descriptions,
//! so that a rollback can put another build at the root from any clone. Their fields are a stored format.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use perennial_site::{
    VersionName,
    hosts::{self, HEADERS_FILE, Host, REDIRECTS_FILE, VERCEL_FILE},
    layout::{Layout, Mount, reserved::in_gallery},
    pages::{self, Gallery, Listing},
    plan::{Content, SitePlan},
    runtime,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{code::Code, not_found, shortcuts, shortcuts::Shortcut, text};

#[derive(Clone)]
pub struct Draft {
    pub files: BTreeMap<String, Content>,
    pub today: TodaysGame,
    pub surroundings: Surroundings,
}

/// Today's game, as the rest of the site knows it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TodaysGame {
    pub code: Code,
    pub mount: Mount,
    pub listing: Listing,
    /// For the gallery's dialog for saves.
    pub saving: Value,
    pub unpacked_by_game: BTreeSet<String>,
}

/// All of the site but today's game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Surroundings {
    pub title: String,
    pub host: Option<Host>,
    /// Without today's game.
    pub layout: Layout,
    /// Newest first.
    pub listed: Vec<ListedVersion>,
    /// For the gallery's dialog for saves, unless the project has a script of its own for that.
    pub saving: Option<Vec<Value>>,
    pub shortcuts: Vec<Shortcut>,
    /// Names that `remove` has freed, and that must lead nowhere.
    pub removed: BTreeSet<VersionName>,
    /// The project's own, by name.
    pub templates: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListedVersion {
    pub listing: Listing,
    pub code: Code,
}

/// What the site must do for players who ran a build that is no longer live.
#[derive(Default)]
pub struct Withdrawn {
    /// The builds that a rollback took back.
    pub builds: Vec<String>,
    /// Each of these would go on showing its build from its cache, unless another file takes its place.
    pub service_workers: BTreeSet<String>,
}

impl Draft {
    /// Whether [`finish`](Self::finish) may read the file at `path` in a game's folder.
    pub fn reads(path: &str) -> bool {
        [HEADERS_FILE, REDIRECTS_FILE, VERCEL_FILE, not_found::PAGE].contains(&path) || hosts::may_be_function(path)
    }

    /// The whole site, and any warnings.
    pub fn finish(self, withdrawn: Withdrawn) -> Result<(SitePlan, Vec<String>)> {
        let Self { files, today, surroundings } = self;
        let mut plan = SitePlan { layout: surroundings.layout.clone(), files };
        plan.layout.mounts.insert(0, today.mount.clone());
        plan.layout.unpacked_by_game.extend(today.unpacked_by_game.iter().cloned());
        if let Some(frozen) = &surroundings.saving {
            let games = Vec::from_iter(std::iter::once(&today.saving).chain(frozen));
            plan.files.insert(in_gallery("saves.js"), text(runtime::saves_script(&games)));
        }
        let mut gallery = Gallery { taken_back: withdrawn.builds, ..gallery_of(&plan, &today, &surroundings) };
        // Nobody types an address there, no earlier worker runs there, and it follows no rules.
        if plan.layout.base.is_on_portal() {
            let pages = pages::render(&gallery, &surroundings.templates)?.into_iter();
            plan.files.extend(pages.filter(|(path, _)| path != not_found::PAGE).map(|(path, page)| (path, text(page))));
            return Ok((plan, Vec::new()));
        }

        retire_old_workers(&mut plan, withdrawn.service_workers);
        shortcuts::add(&mut plan, &mut gallery, &surroundings.shortcuts, &surroundings.removed, &today.code)?;
        for (path, page) in pages::render(&gallery, &surroundings.templates)? {
            // A game's own 404 page wins, unless the project has a template for it.
            if path != not_found::PAGE || !plan.files.contains_key(&path) || surroundings.templates.contains_key(&path)
            {
                plan.files.insert(path, text(page));
            }
        }
        not_found::lead_routes_to_games(&mut plan)?;
        let warnings = hosts::configure(&mut plan, surroundings.host)?;
        Ok((plan, warnings))
    }
}

/// A release has one card, and its notes stand once.
fn gallery_of(plan: &SitePlan, today: &TodaysGame, Surroundings { title, listed, .. }: &Surroundings) -> Gallery {
    let is_todays = |it: &&ListedVersion| it.code.is_same_as(&today.code);
    let has_todays_tag = |it: &&ListedVersion| it.code.tag == today.code.tag;
    let copies = || listed.iter().filter(is_todays);
    let copy = copies().find(has_todays_tag).or(copies().next().filter(|_| today.code.tag.is_none()));
    let mut card = today.listing.clone();
    card.picture = card.picture.filter(|path| plan.files.contains_key(path));
    match copy.map(|it| it.listing.clone()) {
        Some(copy) => {
            (card.tag, card.date, card.picture) = (copy.tag, copy.date, card.picture.or(copy.picture));
            card.notes = if card.notes.is_empty() { copy.notes } else { card.notes };
        }
        None if listed.iter().any(|it| it.listing.notes == card.notes) => card.notes.clear(),
        None => {}
    }
    let site = &plan.layout.base;
    Gallery {
        title: title.clone(),
        base: site.url_between(&format!("{site}{}", in_gallery("")), site.as_str()),
        today: card,
        versions: listed.iter().map(|it| it.listing.clone()).collect(),
        todays_copy: copy.map(|it| it.listing.clone()),
        replaced: BTreeMap::new(),
        taken_back: Vec::new(),
    }
}

/// Returning players still run the worker of whichever version was at the root when they last came.
fn retire_old_workers(plan: &mut SitePlan, withdrawn: BTreeSet<String>) {
    let paths: Vec<_> = plan.layout.mounts[1..].iter().flat_map(|mount| mount.service_workers.clone()).collect();
    for path in paths.into_iter().chain(withdrawn) {
        if plan.is_free(&path) {
            plan.files.insert(path.clone(), text(runtime::RETIRED_WORKER));
            plan.layout.mounts[0].service_workers.push(path);
        }
    }
}
