//! The page that must answer for an address with no file, if the game has routes.

use std::collections::BTreeSet;

use anyhow::Result;
use perennial_site::layout::Game;
use serde::{Deserialize, Serialize};

use crate::{
    adapt::document::Documents,
    inspect::route_signs::RouteSigns,
    parse::markup::{Markup, Tag},
};

const NOT_FOUND_PAGE: &str = "404.html";

#[derive(Debug, Serialize, Deserialize)]
pub struct Fallback {
    pub page: String,
    /// Whether it loads its code by relative URLs, and so is a dead page at an address in any other folder.
    pub needs_own_folder: bool,
}

pub fn find(documents: &Documents, entry: &str, game: &Game) -> Result<Option<Fallback>> {
    let signs = documents.values().map(|document| document.found.route_signs);
    if !signs.fold(RouteSigns::default(), RouteSigns::and).show_routes() {
        return Ok(None);
    }
    let code_of = |page: &str| {
        let found = documents.get(page).into_iter().map(|document| &document.found);
        found.flat_map(|found| found.page_scripts.iter().chain(&found.imports)).collect::<BTreeSet<_>>()
    };
    // A framework's 404 page runs the game too, and is what its author's host sent. At the root every host still does.
    let page = match code_of(NOT_FOUND_PAGE).is_disjoint(&code_of(entry)) {
        true => entry,
        false if *game == Game::Today => return Ok(None),
        false => NOT_FOUND_PAGE,
    };
    let source = documents.get(page).map(|document| document.source()).transpose()?;
    Ok(Some(Fallback { page: page.into(), needs_own_folder: source.is_some_and(|it| has_relative_code(&it.text)) }))
}

fn has_relative_code(page: &str) -> bool {
    let tags = Markup::parse(page).unwrap_or_default().tags;
    let is_relative = |url: String| !url.starts_with('/') && !url.contains(':');
    let code_url = |tag: &Tag| match tag.name.as_str() {
        "script" => tag.keyword("src"),
        "link" if tag.keyword("rel")?.contains("stylesheet") => tag.keyword("href"),
        _ => None,
    };
    let has_base = match tags.iter().find(|tag| tag.name == "base") {
        Some(base) => !base.keyword("href").is_none_or(is_relative),
        // A script may write one.
        None => page.contains("<base"),
    };
    !has_base && tags.iter().filter_map(code_url).any(is_relative)
}
