//! What a server must know of one game, beyond its files.

use anyhow::Result;
use perennial_site::{
    VersionName,
    hosts::{self, REDIRECTS_FILE, VERCEL_FILE},
    layout::{Game, Mount},
    problem,
};

use crate::{
    adapt::{Adapted, Build},
    files::build_path,
    settings::BuildSettings,
};

/// The page that several hosts and frameworks take as a single-page app's fallback.
const USUAL_FALLBACK: &str = "200.html";

pub fn describe(name: Option<&VersionName>, chosen_fallback: Option<String>, adapted: Adapted) -> Mount {
    let Adapted { entry, fallback: found, cross_origin_isolated, service_workers, .. } = adapted;
    let fallback_needs_own_folder = chosen_fallback.is_none() && found.as_ref().is_some_and(|it| it.needs_own_folder);
    let fallback = chosen_fallback.or(found.map(|it| it.page));
    Mount { name: name.cloned(), entry, fallback, fallback_needs_own_folder, cross_origin_isolated, service_workers }
}

/// The fallback page that the settings or the game's own files name.
pub fn chosen_fallback(game: &Game, settings: &BuildSettings, build: &Build) -> Result<Option<String>> {
    match settings.fallback.as_deref().map(build_path) {
        Some(page) if !build.files.contains_key(&page) => {
            let game = game.name().map_or("today's game".into(), VersionName::to_string);
            Err(problem(
                format!("the fallback page {page:?} is not in {game}"),
                "set `fallback` to a page of the build, such as \"index.html\"",
            ))
        }
        Some(page) => Ok(Some(page)),
        None => own_fallback(build),
    }
}

/// The fallback page that the game's own files ask a host for.
fn own_fallback(Build { files, .. }: &Build) -> Result<Option<String>> {
    let mut pages = Vec::new();
    for name in [REDIRECTS_FILE, VERCEL_FILE] {
        pages.extend(
            files.get(name).map(|file| file.read_text()).transpose()?.and_then(|it| hosts::fallback_in(name, &it)),
        );
    }
    Ok(pages.into_iter().chain([USUAL_FALLBACK.into()]).find(|page| files.contains_key(page)))
}
