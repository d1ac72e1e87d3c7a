//! Which recipe a project's files suggest.

use std::path::Path;

use anyhow::Result;

use super::{cargo, collect, folders, nested, node, plain, trunk};
use crate::settings::{BuildSettings, RecipeKind};

pub fn detect(source: &Path) -> Result<Option<RecipeKind>> {
    Ok(if trunk::find(source).is_some() {
        Some(RecipeKind::Trunk)
    } else if let Some(client) = node::detect(source)? {
        Some(client)
    } else if cargo::find_pages(source, None).is_some() {
        Some(RecipeKind::Cargo)
    } else if plain::find(source, None).is_some() || node::has_build(source) {
        // A build script that was passed over has its output committed.
        Some(RecipeKind::Static)
    } else {
        None
    })
}

/// The folder of pages that `kind` takes from the project, if it takes one, as `dist` would name it.
pub fn pages_folder(kind: RecipeKind, source: &Path) -> Option<String> {
    let folder = match kind {
        RecipeKind::Cargo => cargo::find_pages(source, None),
        RecipeKind::Static => plain::find(source, None).or_else(|| Some(nested::only(source)?.folder)),
        _ => None,
    };
    collect::name_within(source, &folder?).ok().map(|name| if name.is_empty() { ".".into() } else { name })
}

/// The `dist` of the settings, or the folder of the only game if that needs no build and is in no usual place.
pub fn dist(kind: RecipeKind, settings: &BuildSettings, source: &Path) -> Option<String> {
    let is_open = kind == RecipeKind::Static && settings.entry.is_none() && !folders::has_pages(source);
    let nested = || pages_folder(kind, source).filter(|_| plain::find(source, None).is_none());
    settings.dist.clone().or_else(|| is_open.then(nested)?)
}

/// Whether neither the settings nor the usual folders point at a game.
pub fn has_no_game(settings: &BuildSettings, source: &Path) -> Result<bool> {
    let names_pages = settings.dist.is_some() || settings.entry.is_some();
    Ok(settings.kind().is_none() && !names_pages && !folders::has_pages(source) && detect(source)?.is_none())
}

/// Whether the project has exactly one game in its other folders.
pub fn has_nested_game(source: &Path) -> bool {
    nested::only(source).is_some()
}

/// The recipe of the settings, or of the usual folders, or last of the only game elsewhere in the project.
pub fn choose(settings: &BuildSettings, source: &Path) -> Result<RecipeKind> {
    if let Some(kind) = settings.kind() {
        return Ok(kind);
    }
    match detect(source)? {
        Some(kind) => Ok(kind),
        None if has_no_game(settings, source)? => nested::choose(source),
        None => Ok(RecipeKind::Static),
    }
}
