//! The live versions of a target whose record does not name them: a record of format 1, or a site
//! that `build-site` wrote or that was copied there. Their files and their gallery tell what they are.

use std::collections::BTreeSet;

use anyhow::Result;
use perennial_site::{
    VersionName,
    layout::reserved::{GALLERY_FOLDER, RUNTIME_FILE},
};
use serde_json::Value;

use crate::{
    archive::{Archive, Removal, Version},
    deploy::{Changes, deployed::Loss, record::Record, site::PlannedSite, target::Target},
};

pub fn losses(
    target: &dyn Target,
    record: &Record,
    (site, archive): (&PlannedSite, &Archive),
    changes: &Changes,
) -> Result<Vec<Loss>> {
    let read = |name: &str| Ok(target.read(&format!("{GALLERY_FOLDER}/{name}"))?.unwrap_or_default());
    let [catalog, gallery]: [Result<Vec<u8>>; 2] = ["catalog.json", "index.html"].map(read);
    let gallery = String::from_utf8_lossy(&gallery?).into_owned();
    let mut losses = Vec::new();
    for name in names(&catalog?, record) {
        let (folder, card) = (format!("{name}/"), Card::of(&gallery, &name));
        let runtime = format!("{folder}{RUNTIME_FILE}");
        let is_deleted = record.names(&runtime) && !changes.finds_files_in(&name);
        let is_untouched =
            site.has(&runtime) && changes.list().all(|(_, path)| !path.starts_with(&folder) || path == runtime);
        // A project's own template may show no tag, and then the name is all that there is to go by.
        let gives_it_up = |it: &Removal| it.name == name && card.as_ref().is_none_or(|card| card.shows(&it.tag));
        if is_deleted || is_untouched || archive.removals().iter().any(gives_it_up) {
            continue;
        }
        if !archive.get(&name).map_or(Ok(false), |ours| is_live(ours, archive, record, card.as_ref()))? {
            losses.push(Loss { name, origin: None });
        }
    }
    Ok(losses)
}

/// The catalog lists them, and each has a runtime in its folder.
pub fn names(catalog: &[u8], record: &Record) -> BTreeSet<VersionName> {
    let catalog: Value = serde_json::from_slice(catalog).unwrap_or_default();
    let folders: Vec<_> = match catalog["games"].as_array() {
        Some(games) => games.iter().filter_map(|game| game["folder"].as_str()).collect(),
        None => record.files.keys().filter_map(|path| path.strip_suffix(RUNTIME_FILE)).collect(),
    };
    folders.into_iter().filter_map(|folder| folder.strip_suffix('/')?.parse().ok()).collect()
}

/// Whether `ours` is the release that the target has under its name.
fn is_live(ours: &Version, archive: &Archive, record: &Record, card: Option<&Card>) -> Result<bool> {
    let is_shown = card.is_some_and(|card| card.shows(&ours.tag) && card.has_date(&ours.date));
    // Format 1 sent the stored files as they were, unless the site had moved to another base.
    let was_sent_as_stored = !ours.is_original() && card.is_none_or(|card| card.links_to(ours.built_for.as_str()));
    if !was_sent_as_stored || !record.has_site() {
        return Ok(is_shown);
    }
    let folder = format!("{}/", ours.name);
    let (stored, live) = (archive.files(ours)?, record.files.iter());
    let stored = stored.iter().map(|(path, file)| (path.as_str(), &file.sha256));
    let live = live.filter_map(|(path, entry)| Some((path.strip_prefix(&folder)?, &entry.sha256)));
    let is_games = |(path, _): &(&str, &String)| *path != RUNTIME_FILE;
    Ok(stored.filter(is_games).eq(live.filter(is_games)))
}

/// A version's part of the gallery, with its character references decoded.
struct Card(String);

impl Card {
    fn of(gallery: &str, name: &VersionName) -> Option<Self> {
        let mark = format!(r#"data-version="{name}" data-frozen="true""#);
        let card = gallery.split("<article").find(|card| card.contains(&mark))?;
        Some(Self(html_escape::decode_html_entities(card).into()))
    }

    fn shows(&self, tag: &str) -> bool {
        ["h3", "span"].iter().any(|element| self.0.contains(&format!("<{element}>{tag}</{element}>")))
    }

    fn has_date(&self, date: &str) -> bool {
        self.0.contains(&format!(r#"datetime="{date}""#))
    }

    fn links_to(&self, folder: &str) -> bool {
        self.0.contains(&format!(r#"data-saves="{folder}""#))
    }
}
