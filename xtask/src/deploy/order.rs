//! An order of work in which no file arrives before the files that it needs, or outlives them.

use std::collections::BTreeMap;

use perennial_site::{
    layout::{
        Layout,
        reserved::{GALLERY_FOLDER, VERSION_LIST, WORKER_FILE},
    },
    media::Media,
};

use super::Action;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Asset,
    Page,
    /// Leads players to the games: the gallery, the lists of versions, an alias.
    Listing,
    /// Caches what it finds the moment that it arrives.
    ServiceWorker,
}

/// Within a kind, new files go first: a changed script may import one.
pub fn for_sending<'a>(layout: &Layout, files: impl Iterator<Item = (&'a String, &'a Action)>) -> Vec<Vec<&'a str>> {
    let mut waves = BTreeMap::<_, Vec<_>>::new();
    for (path, action) in files {
        waves.entry((kind(layout, path, *action), action)).or_default().push(path.as_str());
    }
    waves.into_values().collect()
}

pub fn for_removal(paths: &[String]) -> [Vec<String>; 2] {
    paths.iter().cloned().partition(|path| Media::of(path).is_page()).into()
}

fn kind(layout: &Layout, path: &str, action: Action) -> Kind {
    let (top, is_page) = (path.split('/').next().unwrap_or(path), Media::of(path).is_page());
    let is_games =
        layout.mount_of(path).is_some_and(|(mount, within)| mount.service_workers.iter().any(|it| it == within));
    // Nobody has a new version's offline worker yet, and its pages ask for it.
    if is_games || path.ends_with(WORKER_FILE) && (action == Action::Update || top == GALLERY_FOLDER) {
        Kind::ServiceWorker
    } else if path == VERSION_LIST
        || top == GALLERY_FOLDER && ["/catalog.json", "/index.html", "/switcher.js"].contains(&&path[top.len()..])
        || layout.aliases.keys().any(|alias| alias.as_str() == top)
    {
        Kind::Listing
    } else if is_page {
        Kind::Page
    } else {
        Kind::Asset
    }
}
