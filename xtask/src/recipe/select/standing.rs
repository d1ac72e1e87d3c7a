//! The row of the table that each file falls under.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rayon::prelude::*;

use super::provenance::{self, CameFrom, Provenance};
use crate::{
    inspect::find_entry,
    parse::script::on_parser_threads,
    publish::{Choices, Reason, kinds, servers},
    recipe::{Built, usage::Proof},
    settings::BuildSettings,
};

/// What browsers and hosts ask for by name, with no link to it.
const ASKED_FOR: [&str; 9] = [
    "favicon.ico",
    "robots.txt",
    "404.html",
    "200.html",
    "_headers",
    "_redirects",
    "vercel.json",
    "CNAME",
    ".nojekyll",
];
/// When one of these at the top holds a server, the rest of its source and data is the server's too.
const SERVER_FOLDERS: [&str; 2] = ["server", "backend"];

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// Published, and part of the game.
    Certain,
    /// Published, whether the game uses it or not.
    Tracked,
    /// Tracked, and published if the game holds the name of each dot file and dot folder in its path.
    InHiddenFolder,
    /// Published with this proof, and otherwise left out for this reason.
    Needs(Proof, Reason),
}

pub fn of_all<'a>(
    built: &'a Built,
    settings: &BuildSettings,
    choices: &Choices,
    provenance: &Provenance,
) -> Result<BTreeMap<&'a str, Standing>> {
    let mut origins: BTreeMap<_, _> =
        built.files.par_iter().map(|(name, file)| (name.as_str(), provenance.of(name, file))).collect();
    let tracked: Vec<_> = origins.iter().filter(|(_, it)| **it == CameFrom::Git).map(|(name, _)| *name).collect();
    if let Some(folder) = built.folder.as_ref().filter(|_| !tracked.is_empty()) {
        origins
            .extend(provenance::export_ignored(folder, &tracked)?.into_iter().map(|name| (name, CameFrom::Elsewhere)));
    }
    let of_servers = of_servers(built, &tracked)?;
    let pages = [&settings.entry, &settings.fallback].map(|page| find_entry(&built.files, page.as_deref()).ok());
    let is_asked_for = |name: &str| {
        ASKED_FOR.contains(&name)
            || name.starts_with(".well-known/")
            || pages.iter().flatten().any(|it| it.page == name)
    };
    let standing = |name: &str, origin| match origin {
        _ if choices.includes(name, false) || is_asked_for(name) => Standing::Certain,
        CameFrom::Build => Standing::Certain,
        CameFrom::Elsewhere if kinds::is_asset(name) => Standing::Needs(Proof::PartsOfName, Reason::Untracked),
        CameFrom::Elsewhere => Standing::Needs(Proof::Load, Reason::Untracked),
        CameFrom::LeftBehind => Standing::Needs(Proof::WholeName, Reason::Untracked),
        CameFrom::Git if of_servers.contains_key(name) => Standing::Needs(of_servers[name], Reason::Server),
        CameFrom::Git if kinds::is_tooling(name) => Standing::Needs(Proof::WholeName, Reason::Tooling),
        CameFrom::Git if kinds::is_hidden(name) => Standing::InHiddenFolder,
        CameFrom::Git => Standing::Tracked,
    };
    Ok(origins.into_iter().map(|(name, origin)| (name, standing(name, origin))).collect())
}

/// The servers among `tracked`, and what goes with them. A game may share a script or its data with its server.
fn of_servers<'a>(built: &'a Built, tracked: &[&'a str]) -> Result<BTreeMap<&'a str, Proof>> {
    let (found, imported) = on_parser_threads(|| {
        let is_server = |name: &&str| servers::is_server(name, &built.files[*name]);
        let found: BTreeSet<_> = tracked.par_iter().copied().filter(is_server).collect();
        let imported = servers::imported_by(&found, &built.files);
        Ok((found, imported))
    })?;
    let top_of = |name: &'a str| name.split_once('/').map(|(top, _)| top);
    let is_server_folder = |top: &&str| SERVER_FOLDERS.iter().any(|folder| top.eq_ignore_ascii_case(folder));
    let folders: BTreeSet<_> = found.iter().filter_map(|name| top_of(name)).filter(is_server_folder).collect();
    let is_beside = |name: &&'a str| top_of(name).is_some_and(|top| folders.contains(top)) && !kinds::is_asset(name);
    let with_them = imported.into_iter().chain(tracked.iter().copied().filter(is_beside));
    Ok(with_them
        .map(|name| (name, Proof::PathInString))
        .chain(found.into_iter().map(|name| (name, Proof::Load)))
        .collect())
}
