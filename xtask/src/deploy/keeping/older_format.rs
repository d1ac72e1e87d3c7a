//! Today's game in a target whose record is of format 1 or 2, so that the first deploy there can be rolled back too.

use anyhow::Result;
use perennial_site::{
    hosts::{NGINX_FILE, NO_JEKYLL_FILE},
    layout::{
        Mount, Routes,
        reserved::{GALLERY_FOLDER, RUNTIME_FILE, VERSION_LIST, WORKER_FILE, in_gallery},
    },
    pages::Listing,
    runtime::{self, Config, Release},
};
use serde_json::Value;

use crate::{
    archive::FileList,
    assemble::{Code, TODAYS_TITLE, TodaysGame},
    deploy::{
        history::KeptBuild,
        live,
        record::{Record, is_kept},
        site::PlannedSite,
        target::{Survey, Target},
    },
};

/// What the runtime calls the build of a page that does not name its own.
const UNNAMED_BUILD: &str = "earlier";

/// Such a record does not say how the game is served, so it is taken to be as `next` is. The site's `_headers`,
/// `_redirects` and `vercel.json` have the game's own rules in them, and stand for those.
pub fn todays_build(
    target: &dyn Target,
    record: &Record,
    survey: &Survey,
    site: &PlannedSite,
    next: &TodaysGame,
) -> Result<Option<KeptBuild>> {
    let text = |path: &str| anyhow::Ok(String::from_utf8_lossy(&target.read(path)?.unwrap_or_default()).into_owned());
    if !record.has_site() {
        return Ok(None);
    }
    let catalog = text(&in_gallery("catalog.json"))?;
    let versions: Value = serde_json::from_str(&text(VERSION_LIST)?).unwrap_or_default();
    let aliases = versions.as_array().into_iter().flatten().filter_map(|it| it["aliases"].as_array()).flatten();
    let mut folders = Vec::from_iter(aliases.filter_map(|alias| Some(alias.as_str()?.to_owned())));
    folders.extend(live::unrecorded_names(catalog.as_bytes(), record).into_iter().map(String::from));
    let is_todays = |path: &str| match path.split_once('/') {
        // Its runtime may load a script that today's sites no longer have.
        Some((GALLERY_FOLDER, name)) => name.ends_with(".js") && !name.contains('/') && !site.has(path),
        Some((top, "index.html")) if Routes::is_numbered(top) => false,
        Some((top, _)) => !folders.iter().any(|it| it == top) && record.history.preview_at(path).is_none(),
        None => ![VERSION_LIST, WORKER_FILE, NGINX_FILE, NO_JEKYLL_FILE].contains(&path),
    };
    let recorded = survey.files().filter(|(path, _)| record.files.contains_key(*path) && !is_kept(path));
    let files: FileList =
        recorded.filter(|(path, _)| is_todays(path)).map(|(path, it)| (path.clone(), it.file())).collect();

    let listed = serde_json::from_str::<Value>(&catalog).unwrap_or_default()["games"][0].take();
    let name = listed["name"].as_str().and_then(|name| name.parse().ok());
    let entry = listed["entry"].as_str().unwrap_or_default().to_owned();
    let page =
        text(&if entry.is_empty() || entry.ends_with('/') { format!("{entry}index.html") } else { entry.clone() })?;
    let base = &site.manifest.layout.base;
    // A site that moves to another path has no way back.
    if page.contains(RUNTIME_FILE) && !page.contains(&format!("\"{base}{RUNTIME_FILE}\"")) {
        return Ok(None);
    }
    let named = page.split_once(" data-build=\"").and_then(|(_, rest)| rest.split('"').next());
    let build = named.unwrap_or(UNNAMED_BUILD).to_owned();

    let mut mount = Mount { entry: entry.clone(), ..next.mount.clone() };
    mount.fallback = mount.fallback.filter(|page| files.contains_key(page));
    mount.service_workers.retain(|path| files.contains_key(path));
    let config = Config {
        routes: Routes { home: base.clone(), site: base.clone(), ..Routes::default() },
        version: name.clone(),
        release: Release { build: build.clone(), ..Release::default() },
        ..Config::default()
    };
    let tag = name.as_ref().map(ToString::to_string);
    let origin = format!("{} as an earlier release of Perennial deployed it", tag.as_deref().unwrap_or("the game"));
    let game = TodaysGame {
        code: Code { build, origin, ..Code::default() },
        mount,
        listing: Listing { name, title: TODAYS_TITLE.into(), tag, entry, ..Listing::default() },
        saving: runtime::saving_game(&config),
        unpacked_by_game: next.unpacked_by_game.clone(),
    };
    Ok(Some(KeptBuild { game, deployed_at: None, rebuilt_from: Vec::new(), files }))
}
