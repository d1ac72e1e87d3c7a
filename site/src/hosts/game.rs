//! One game's share of a site, as a host sees it.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use anyhow::Result;
use rayon::prelude::*;

use super::{
    HEADERS_FILE, NGINX_FILE, NO_JEKYLL_FILE, REDIRECTS_FILE, VERCEL_FILE,
    pattern::{Pattern, clean_url},
};
use crate::{
    BasePath, VersionName, caching,
    layout::{
        Layout, Mount,
        reserved::{GALLERY_FOLDER, SHARED_FOLDER, VERSION_LIST},
    },
    media::Media,
    output::write_to,
    plan::{Content, SitePlan},
};

/// What is at the top of the site, and is no game's.
const SITES_OWN: [&str; 7] =
    [GALLERY_FOLDER, VERSION_LIST, HEADERS_FILE, REDIRECTS_FILE, VERCEL_FILE, NGINX_FILE, NO_JEKYLL_FILE];

pub struct HostedGame<'a> {
    pub mount: &'a Mount,
    base: &'a BasePath,
    /// The URL path of its folder.
    pub home: String,
    /// Whether other games are inside its folder, as they are in today's.
    pub contains_other_games: bool,
    /// Its files, by path within the site.
    pub paths: Vec<&'a str>,
    /// Those that may be cached for ever.
    pub immutable: Vec<&'a str>,
    /// The files that frozen versions share, which lie in today's folder.
    pub shared: Vec<&'a str>,
    /// Those of both lists that are sent with a `Content-Encoding`, for the browser to unpack.
    pub encoded: Vec<&'a str>,
    pub own_headers: String,
    pub own_redirects: String,
    pub own_vercel: String,
}

impl<'a> HostedGame<'a> {
    /// In the order of the layout: today's game first.
    pub fn all(plan: &'a SitePlan) -> Result<Vec<Self>> {
        plan.layout.mounts.par_iter().map(|mount| Self::new(plan, mount, paths_of(plan, mount))).collect()
    }

    fn new(plan: &'a SitePlan, mount: &'a Mount, paths: Vec<&'a str>) -> Result<Self> {
        let (layout, folder) = (&plan.layout, mount.folder());
        let own = |name: &str| plan.files.get(&format!("{folder}{name}")).map_or(Ok(String::new()), text_of);
        let after = plan.files.range(SHARED_FOLDER.to_owned()..).map(|(path, _)| path.as_str());
        let shared: Vec<_> = after.take_while(|path| mount.name.is_none() && path.starts_with(SHARED_FOLDER)).collect();
        let is_immutable = |path: &&str| caching::cache_control(layout, path) == caching::FOREVER;
        let is_encoded = |path: &&str| Media::encoding_of(path).is_some() && !layout.unpacked_by_game.contains(*path);
        Ok(Self {
            mount,
            base: &layout.base,
            home: format!("{}{folder}", layout.base),
            contains_other_games: mount.name.is_none() && layout.mounts.len() > 1,
            immutable: paths.iter().copied().filter(is_immutable).collect(),
            encoded: paths.iter().chain(&shared).copied().filter(is_encoded).collect(),
            own_headers: own(HEADERS_FILE)?,
            own_redirects: own(REDIRECTS_FILE)?,
            own_vercel: own(VERCEL_FILE)?,
            paths,
            shared,
        })
    }

    /// One pattern for all of the shared files, if it has any.
    pub fn shared_pattern(&self) -> Option<Pattern> {
        (!self.shared.is_empty()).then(|| Pattern::under(SHARED_FOLDER, ""))
    }

    /// Where a path in the game's own rules is on the site. Its build may have known the base, or not.
    pub fn place(&self, url: &str) -> String {
        match [&self.home, self.base.as_str(), "/"].into_iter().find_map(|known| url.strip_prefix(known)) {
            Some(within) if !url.starts_with("//") => format!("{}{within}", self.home),
            _ => url.into(),
        }
    }

    /// Patterns for every URL that leads to one of its files: the entries at the top of its folder.
    pub fn entries(&self) -> BTreeSet<Pattern> {
        let folder = self.mount.folder();
        let mut entries = BTreeSet::new();
        for path in &self.paths {
            match path[folder.len()..].split_once('/') {
                Some((top, _)) => entries.insert(Pattern::under(format!("{folder}{top}/"), "")),
                None => entries.insert(Pattern::Exact(path.to_string())),
            };
            if let Some(clean) = clean_url(path).filter(|_| !path[folder.len()..].contains('/')) {
                entries.insert(Pattern::Exact(clean.into()));
            }
        }
        entries
    }

    /// The folders that have a page of their own, by path within the site, without the last `/`.
    pub fn folders_with_a_page(&self) -> impl Iterator<Item = &'a str> {
        self.paths.iter().filter_map(|path| path.strip_suffix("/index.html"))
    }
}

/// A game's files, by path within the site.
pub fn paths_of<'a>(plan: &'a SitePlan, mount: &Mount) -> Vec<&'a str> {
    let names = plan.layout.mounts.iter().filter_map(|mount| mount.name.as_ref()).chain(plan.layout.aliases.keys());
    let not_todays: HashSet<_> =
        names.chain(&plan.layout.shortcuts).map(VersionName::as_str).chain(SITES_OWN).collect();
    let folder = mount.folder();
    let inside = plan.files.range(folder.clone()..).map(|(path, _)| path.as_str());
    inside
        .take_while(|path| path.starts_with(&folder))
        .filter(|path| mount.name.is_some() || !not_todays.contains(path.split('/').next().unwrap_or(path)))
        // No host's format can name a file that has a control character.
        .filter(|path| !path.bytes().any(|byte| byte.is_ascii_control()))
        .collect()
}

/// Patterns for the files that are sent with a `Content-Encoding`: by ending, such as `*.wasm.br`,
/// unless a game unpacks a file of that ending itself.
pub fn encoded_patterns(layout: &Layout, games: &[HostedGame]) -> BTreeMap<Pattern, Media> {
    let pattern_of = |path: &str| match Pattern::of_encoded(path) {
        Pattern::Under { ending, .. } if layout.unpacked_by_game.iter().any(|it| it.ends_with(&ending)) => {
            Pattern::Exact(path.into())
        }
        pattern => pattern,
    };
    games.iter().flat_map(|game| &game.encoded).map(|path| (pattern_of(path), Media::of(path))).collect()
}

pub fn text_of(content: &Content) -> Result<String> {
    let mut bytes = Vec::new();
    write_to(content, &mut bytes)?;
    Ok(crate::text::decode(&bytes))
}
