//! What lets a browser keep a frozen version, and the gallery, for playing with no network.

use std::collections::BTreeMap;

use anyhow::Result;
use perennial_site::{
    layout::{
        Game, Layout, Mount,
        reserved::{API_FOLDER, GALLERY_FOLDER, LIST_FILE, RUNTIME_FILE, WORKER_FILE, in_gallery},
    },
    output::identify,
    plan::{Content, SitePlan},
    runtime::{self, Offline, Signpost},
};

use super::text;
use crate::{adapt::short_hash, files::url_path, settings::Settings};

/// Adds the worker to `files`, which are the version's own by their path in its folder, and hold `bytes`.
pub fn add_to_version(
    files: &mut BTreeMap<String, Content>,
    (game, mount): (&Game, &Mount),
    bytes: u64,
    settings: &Settings,
) -> Result<Offline> {
    let (list, runtime) = (identify(&files[LIST_FILE])?, identify(&files[RUNTIME_FILE])?);
    let (site, home) = (&settings.base, game.home(&settings.base));
    let backends = game.name().map(|name| settings.version(name).backend_paths()).unwrap_or_default();
    let under =
        |folder: &str, paths: Vec<String>| Vec::from_iter(paths.iter().map(|it| format!("{folder}{}", &it[1..])));
    let shared = [settings.serve.backend_paths(), vec![format!("/{API_FOLDER}")]].concat();
    let offline = Offline {
        list_hash: short_hash(&list.sha256)?,
        runtime_hash: short_hash(&runtime.sha256)?,
        bytes: bytes + runtime.size,
        entry: mount.entry.clone(),
        fallback: mount.fallback.as_deref().map(url_path),
        services: [under(site.as_str(), shared), under(home.as_str(), backends)].concat(),
        isolates: mount.cross_origin_isolated,
        site: site.clone(),
        home,
    };
    files.insert(WORKER_FILE.into(), text(runtime::worker_script(&offline)));
    Ok(offline)
}

/// The gallery's files are replaced whenever they load, so it needs no editions.
pub fn add_to_gallery(plan: &mut SitePlan, versions: &[Offline]) -> Result<()> {
    let (site, buttons) = (plan.layout.base.clone(), in_gallery("offline.js"));
    if site.is_on_portal() {
        // The gallery's template loads it.
        plan.files.insert(buttons, text(""));
        return Ok(());
    }
    let home = format!("{site}{GALLERY_FOLDER}/").parse().map_err(anyhow::Error::msg)?;
    let gallery = Offline { home, site, ..Offline::default() };
    plan.files.insert(format!("{GALLERY_FOLDER}/{WORKER_FILE}"), text(runtime::worker_script(&gallery)));
    let signposts = signposts(&plan.layout);
    let script = runtime::offline_script(&gallery.site, versions, &signposts);
    plan.files.insert(buttons, text(script));
    // A worker answers only below its own folder, and `/v1` is not below `/v1/`.
    if !signposts.is_empty() {
        plan.files.insert(WORKER_FILE.into(), text(runtime::signpost_script(&gallery.site, &signposts)));
    }
    Ok(())
}

/// One for each version, each alias and the gallery, or none while nothing is frozen.
fn signposts(layout: &Layout) -> Vec<Signpost> {
    let mut signposts = Vec::new();
    for (own_name, mount) in layout.mounts.iter().filter_map(|mount| Some((mount.name.as_ref()?, mount))) {
        let aliases = layout.aliases.iter().filter(|(_, target)| *target == own_name).map(|(alias, _)| alias);
        for name in std::iter::once(own_name).chain(aliases) {
            signposts.push(Signpost { name: name.to_string(), folder: mount.folder(), entry: mount.entry.clone() });
        }
    }
    let gallery = Signpost { name: GALLERY_FOLDER.into(), folder: in_gallery(""), entry: String::new() };
    signposts.extend((!signposts.is_empty()).then_some(gallery));
    signposts
}
