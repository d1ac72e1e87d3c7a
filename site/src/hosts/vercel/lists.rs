//! The site's own entries in `vercel.json`.

use serde_json::{Value, json};

use crate::{
    caching::FOREVER,
    hosts::{
        game::{HostedGame, encoded_patterns},
        pattern::{Pattern, clean_url, cover, escape},
    },
    layout::{
        Layout, Mount,
        reserved::{GALLERY_FOLDER, preview_folder},
        rules::{self, Rule},
    },
    manifest::ISOLATION_HEADERS,
};

/// Half of Vercel's limit on routes. A file that is past it is only revalidated.
const MOST_CACHING_RULES: usize = 1000;
/// A quarter of that limit. The pages of older versions need their `.html`.
const MOST_PAGE_RULES: usize = 500;

#[derive(Default)]
pub struct Lists {
    pub redirects: Vec<Value>,
    pub rewrites: Vec<Value>,
    /// The rewrites that must follow the games' own.
    pub last_rewrites: Vec<Value>,
    pub headers: Vec<Value>,
}

impl Lists {
    pub fn of(layout: &Layout, games: &[HostedGame], clean_urls: bool) -> Self {
        let (base, mut lists) = (&layout.base, Self::default());
        for rule in rules::all(layout) {
            lists.add(layout, games, rule, clean_urls);
        }
        // Vercel shows a folder's page without the slash too, where the page's relative URLs break.
        let sites_own = layout.shortcuts.iter().map(|name| name.as_str()).chain([GALLERY_FOLDER]);
        for folder in games.iter().flat_map(HostedGame::folders_with_a_page).chain(sites_own).map(escape) {
            lists.redirect(&format!("{base}{folder}"), format!("{base}{folder}/"));
        }
        for (pattern, media) in encoded_patterns(layout, games) {
            lists.set_headers(source(&pattern.url(base)), &media.headers());
        }
        let immutable =
            |game: &HostedGame| game.shared_pattern().into_iter().chain(cover(&game.paths, &game.immutable));
        for pattern in games.iter().flat_map(immutable).take(MOST_CACHING_RULES) {
            lists.set_headers(source(&pattern.url(base)), &[("Cache-Control", FOREVER)]);
        }
        lists
    }

    fn add(&mut self, layout: &Layout, games: &[HostedGame], rule: Rule, clean_urls: bool) {
        let base = &layout.base;
        match rule {
            Rule::Alias { alias, version } => {
                self.redirect(&format!("{base}{alias}"), format!("{base}{version}/"));
                self.redirect(&format!("{base}{alias}/*"), format!("{base}{version}/$1"));
            }
            Rule::Renamed { path, stored } => {
                let [from, to] = [path, stored].map(|entry| Pattern::of_entry(entry).url(base));
                self.rewrites.push(json!({"source": source(&from), "destination": to.replace('*', "$1")}));
            }
            // `cleanUrls` would do this too, but it redirects `play.html`, and so changes a game's address.
            Rule::PageWithoutExtension => {
                let names = games.iter().flat_map(|game| &game.paths).filter_map(|path| clean_url(path));
                let names = names.filter(|name| !clean_urls && !name.is_empty() && !name.ends_with('/'));
                for url in names.take(MOST_PAGE_RULES).map(|name| format!("{base}{}", escape(name))) {
                    self.last_rewrites.push(json!({"source": source(&url), "destination": url + ".html"}));
                }
            }
            Rule::Fallback { game, page } => {
                let page = game.folder() + page;
                let page = escape(clean_url(&page).filter(|_| clean_urls).unwrap_or(&page));
                // A path with an extension is a missing file, not one of the game's routes.
                let source = match game.only_folder_of_routes() {
                    Some(folder) => source(&format!("{base}{}{}", game.folder(), escape(folder))) + "([^/.]+)",
                    None if game.name.is_none() => {
                        format!(r"{base}((?!.*\.[^/]*$|{}){})", preview_folder("[^/]+"), anything(layout, game))
                    }
                    None => format!(r"{base}{}((?!.*\.[^/]*$){})", game.folder(), anything(layout, game)),
                };
                self.last_rewrites.push(json!({"source": source, "destination": format!("{base}{page}")}));
            }
            Rule::Isolated { game } => {
                self.set_headers(format!("{base}{}({})", game.folder(), anything(layout, game)), &ISOLATION_HEADERS);
            }
        }
    }

    fn redirect(&mut self, from: &str, to: String) {
        self.redirects.push(json!({"source": source(from), "destination": to, "permanent": false}));
    }

    fn set_headers(&mut self, source: String, headers: &[(&str, &str)]) {
        let headers: Vec<_> = headers.iter().map(|(key, value)| json!({"key": key, "value": value})).collect();
        self.headers.push(json!({"source": source, "headers": headers}));
    }
}

/// An expression for any path in the game's folder that is the game's own.
pub fn anything(layout: &Layout, game: &Mount) -> String {
    let others = layout.mounts.iter().filter_map(|mount| mount.name.as_ref()).map(|name| name.as_str());
    let folders: Vec<_> = others.chain([GALLERY_FOLDER]).map(|name| name.replace('.', r"\.") + "/").collect();
    if game.name.is_some() { ".*".into() } else { format!("(?!{}).*", folders.join("|")) }
}

/// A URL path, in which `*` is the only wildcard, as path-to-regexp wants it.
fn source(url: &str) -> String {
    url.replace('\\', r"\\").replace('(', r"\(").replace(')', r"\)").replace('+', r"\+").replace('*', "(.*)")
}
