//! What lets a browser keep a frozen version, and the gallery, for playing with no network.

use std::collections::BTreeMap;

use anyhow::Result;
use perennial_site::{
    VersionName,
    layout::{
        Mount,
        reserved::{API_FOLDER, GALLERY_FOLDER, LIST_FILE, RUNTIME_FILE, WORKER_FILE},
    },
    output::identify,
    plan::{Content, SitePlan},
    runtime::{self, Offline},
};

use super::text;
use crate::{adapt::short_hash, files::url_path, settings::Settings};

/// Adds the worker to `files`, which are the version's own by their path in its folder, and hold `bytes`.
pub fn add_to_version(
    files: &mut BTreeMap<String, Content>,
    (name, mount): (&VersionName, &Mount),
    bytes: u64,
    settings: &Settings,
) -> Result<Offline> {
    let (list, runtime) = (identify(&files[LIST_FILE])?, identify(&files[RUNTIME_FILE])?);
    let (site, home) = (&settings.base, settings.base.join(name));
    let under =
        |folder: &str, paths: Vec<String>| Vec::from_iter(paths.iter().map(|it| format!("{folder}{}", &it[1..])));
    let shared = [settings.serve.backend_paths(), vec![format!("/{API_FOLDER}")]].concat();
    let offline = Offline {
        list_hash: short_hash(&list.sha256)?,
        runtime_hash: short_hash(&runtime.sha256)?,
        bytes: bytes + runtime.size,
        entry: mount.entry.clone(),
        fallback: mount.fallback.as_deref().map(url_path),
        services: [under(site.as_str(), shared), under(home.as_str(), settings.version(name).backend_paths())].concat(),
        isolates: mount.cross_origin_isolated,
        site: site.clone(),
        home,
    };
    files.insert(WORKER_FILE.into(), text(runtime::worker_script(&offline)));
    Ok(offline)
}

/// The gallery's files are replaced whenever they load, so it needs no editions.
pub fn add_to_gallery(plan: &mut SitePlan, versions: &[Offline]) -> Result<()> {
    let site = plan.layout.base.clone();
    let home = format!("{site}{GALLERY_FOLDER}/").parse().map_err(anyhow::Error::msg)?;
    let gallery = Offline { home, site, ..Offline::default() };
    plan.files.insert(format!("{GALLERY_FOLDER}/{WORKER_FILE}"), text(runtime::worker_script(&gallery)));
    plan.files.insert(format!("{GALLERY_FOLDER}/offline.js"), text(runtime::offline_script(&gallery.site, versions)));
    Ok(())
}
