//! How a site's URLs behave beyond its files. The server follows this one list, and each host's
//! configuration is written from it. All paths are within the site.

use std::{borrow::Cow, path::Path};

use super::VersionName;
use super::{
    Layout, Mount,
    reserved::{API_FOLDER, preview_name},
};

const NOT_FOUND_PAGE: &str = "404.html";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule<'a> {
    /// `alias`, and every path in it, redirects to the same path in `version`.
    Alias { alias: &'a VersionName, version: &'a VersionName },
    /// The file `path` is stored as `stored`. Where both end in `/`, so is all that the folder holds.
    Renamed { path: &'a str, stored: &'a str },
    /// `play`, which has no file, gets the page `play.html`.
    PageWithoutExtension,
    /// A route of `game`, which has no file, gets this page of the game's. One that may be a preview's gets the
    /// 404 page, which finds out whose it is.
    Fallback { game: &'a Mount, page: &'a str },
    /// Every file of `game` is sent with COOP and COEP.
    Isolated { game: &'a Mount },
}

/// Of two rules that match a path, the earlier wins.
pub fn all(layout: &Layout) -> impl Iterator<Item = Rule<'_>> {
    let aliases = layout.aliases.iter().map(|(alias, version)| Rule::Alias { alias, version });
    // Backwards, a path comes before the folder that holds it.
    let renamed = layout.renamed.iter().rev().map(|(path, stored)| Rule::Renamed { path, stored });
    // Today's game is first in the layout, and its folder holds all the others.
    let games = layout.mounts.iter().skip(1).chain(layout.mounts.first());
    aliases.chain(renamed).chain([Rule::PageWithoutExtension]).chain(games.flat_map(of_game))
}

fn of_game(game: &Mount) -> impl Iterator<Item = Rule<'_>> {
    let fallback = game.fallback.as_deref().map(|page| Rule::Fallback { game, page });
    fallback.into_iter().chain(game.cross_origin_isolated.then_some(Rule::Isolated { game }))
}

/// Where a request for `path` is redirected to.
pub fn redirect(layout: &Layout, path: &str) -> Option<String> {
    let (top, below) = path.split_once('/').unwrap_or((path, ""));
    all(layout).find_map(|rule| match rule {
        Rule::Alias { alias, version } if alias.as_str() == top => Some(format!("{version}/{below}")),
        _ => None,
    })
}

/// The file that holds the bytes of `path`.
pub fn stored_as<'a>(layout: &Layout, path: &'a str) -> Cow<'a, str> {
    let renamed = all(layout).find_map(|rule| {
        let Rule::Renamed { path: start, stored } = rule else { return None };
        let rest = path.strip_prefix(start).filter(|rest| rest.is_empty() || start.ends_with('/'))?;
        Some(format!("{stored}{rest}"))
    });
    renamed.map_or(path.into(), Cow::Owned)
}

/// The path whose bytes the file `stored` holds.
pub fn stored_for<'a>(layout: &Layout, stored: &'a str) -> Cow<'a, str> {
    let renamed = all(layout).find_map(|rule| {
        let Rule::Renamed { path, stored: start } = rule else { return None };
        let rest = stored.strip_prefix(start).filter(|rest| rest.is_empty() || start.ends_with('/'))?;
        Some(format!("{path}{rest}"))
    });
    renamed.map_or(stored.into(), Cow::Owned)
}

/// The pages that may answer for `path`, which has no file, best first. A missing script, image or
/// service is no route, and gets no fallback.
pub fn pages_for(layout: &Layout, path: &str, asks_for_page: bool) -> Vec<String> {
    let is_service = path.split_once('/').is_some_and(|(top, _)| top == API_FOLDER);
    let is_route = asks_for_page || !(is_service || Path::new(path).extension().is_some());
    let owner = layout.mount_of(path).filter(|(game, within)| game.may_have_route(within)).map(|(game, _)| &game.name);
    let owner = owner.filter(|name| name.is_some() || preview_name(path).is_none());
    let page_of = |rule| match rule {
        Rule::PageWithoutExtension if !path.is_empty() && !path.ends_with('/') => {
            Some(stored_as(layout, &format!("{path}.html")).into_owned())
        }
        Rule::Fallback { game, page } if is_route && owner == Some(&game.name) => Some(game.folder() + page),
        _ => None,
    };
    all(layout).filter_map(page_of).collect()
}

/// The pages that may say that there is nothing at `path`: its game's own, then the site's.
pub fn not_found_pages(layout: &Layout, path: &str) -> [String; 2] {
    let folder = layout.mount_of(path).map(|(game, _)| game.folder()).unwrap_or_default();
    [folder + NOT_FOUND_PAGE, NOT_FOUND_PAGE.into()]
}

pub fn is_isolated(layout: &Layout, path: &str) -> bool {
    layout.mount_of(path).is_some_and(|(game, _)| of_game(game).any(|rule| matches!(rule, Rule::Isolated { .. })))
}
