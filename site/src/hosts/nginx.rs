//! `_nginx.conf`, to be included in a `server` block.
//!
//! It names immutable files one by one. nginx reads it only when reloaded, and until then a wildcard
//! could have a new file cached for a year.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use minijinja::{Environment, context, syntax::SyntaxConfig, value::Serde};
use serde::Serialize;

use super::{HostedGame, game::encoded_patterns, pattern::Pattern};
use crate::{
    caching::{FOREVER, REVALIDATE},
    layout::{
        Layout,
        reserved::{SHARED_FOLDER, preview_folder},
        rules::{self, Rule},
    },
    manifest::ISOLATION_HEADERS,
    media::{BINARY, Media},
};

const TEMPLATE: &str = include_str!("nginx.conf");
/// nginx refuses a word of over 4,096 bytes.
const LONGEST_EXPRESSION_BYTES: usize = 2000;
/// nginx refuses a longer word in `types` or `gzip_types`, whose hash tables have buckets of 64 bytes.
const LONGEST_KEY_BYTES: usize = 46;
/// These have their types even before nginx is reloaded for a site that has begun to use them.
const USUAL_EXTENSIONS: [&str; 14] =
    ["css", "html", "jpg", "js", "json", "mjs", "mp3", "ogg", "png", "svg", "txt", "wasm", "webmanifest", "webp"];

#[derive(Serialize)]
struct Place<'a> {
    home: &'a str,
    frozen: bool,
    /// Headers for all of its files.
    headers: Vec<(&'a str, &'a str)>,
    not_found: String,
    fallback: Option<String>,
    exceptions: Vec<Exception>,
}

/// Files that are cached for long, or sent with a `Content-Encoding`.
#[derive(Serialize)]
struct Exception {
    expression: String,
    cache_control: &'static str,
    /// Its type and its encoding.
    encoded: Option<(&'static str, &'static str)>,
}

pub fn file(layout: &Layout, games: &[HostedGame]) -> Result<String> {
    let paths = games.iter().flat_map(|game| game.paths.iter().chain(&game.shared));
    let used: BTreeSet<_> = paths.filter_map(|path| Some(path.rsplit_once('.')?.1)).chain(USUAL_EXTENSIONS).collect();
    let plain = used.into_iter().filter(|it| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    let typed = plain.map(|it| (it.to_ascii_lowercase(), Media::of(&format!(".{it}"))));
    // An unknown extension, which may be of any length, gets the default type.
    let types: BTreeMap<_, _> = typed.filter(|(_, media)| media.content_type != BINARY).collect();
    // nginx always compresses pages, and warns if it is told to.
    let compressed = types.values().filter(|media| media.may_compress() && !media.is_page());
    let compressed = compressed.map(|media| media.content_type).chain([BINARY]);

    let (mut aliases, mut places) = (BTreeMap::new(), Vec::from_iter(games.iter().map(|game| place(layout, game))));
    for rule in rules::all(layout) {
        let index_of = |game| layout.mounts.iter().position(|it| it == game).expect("a rule's game is in the layout");
        match rule {
            Rule::Alias { alias, version } => drop(aliases.insert(alias, version)),
            // The 404 page leads to these routes. nginx has no way to write a `$` here.
            Rule::Fallback { game, page } if game.fallback_needs_own_folder || page.contains('$') => {}
            Rule::Fallback { game, page } => {
                places[index_of(game)].fallback = Some(format!("{}{}{page}", layout.base, game.folder()));
            }
            Rule::Isolated { game } => places[index_of(game)].headers = ISOLATION_HEADERS.into(),
            // The template has it for every game.
            Rule::PageWithoutExtension => {}
            // Only a site that is built for another host has these.
            Rule::Renamed { .. } => {}
        }
    }

    let mut templates = Environment::new();
    templates.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
    templates.add_filter("quoted", |word: &str| format!("\"{}\"", word.replace('\\', r"\\").replace('"', "\\\"")));
    let values = context! {
        base => layout.base.as_str(),
        revalidate => REVALIDATE,
        previews => previews(layout),
        types => Serde(BTreeMap::from_iter(types.iter().map(|(extension, media)| (extension, media.content_type)))),
        compressed => Serde(BTreeSet::from_iter(compressed.filter(|it| it.len() <= LONGEST_KEY_BYTES))),
        aliases => Serde(aliases),
        games => Serde(places),
    };
    Ok(templates.render_str(TEMPLATE, values)?)
}

fn place<'a>(layout: &Layout, game: &'a HostedGame) -> Place<'a> {
    let [own, sites] = rules::not_found_pages(layout, &game.mount.folder());
    Place {
        home: &game.home,
        frozen: game.mount.name.is_some(),
        headers: Vec::new(),
        not_found: format!("{}{}", layout.base, if game.paths.contains(&own.as_str()) { own } else { sites }),
        fallback: None,
        exceptions: exceptions(game).into_iter().chain(encoded_in_previews(layout, game)).collect(),
    }
}

/// An expression for the start of any preview's path.
fn previews(layout: &Layout) -> String {
    format!("^{}{}", literal(layout.base.as_str()), preview_folder("[^/]+"))
}

/// A preview does not change this file, so it gets the encodings that today's game has for the same endings.
fn encoded_in_previews(layout: &Layout, game: &HostedGame) -> Vec<Exception> {
    let by_ending = |(pattern, media): (Pattern, Media)| match pattern {
        Pattern::Under { ending, .. } if game.mount.name.is_none() => Some(Exception {
            expression: format!("{}.*{}$", previews(layout), literal(&ending)),
            cache_control: REVALIDATE,
            encoded: Some((media.content_type, media.encoding?.token())),
        }),
        _ => None,
    };
    encoded_patterns(layout, std::slice::from_ref(game)).into_iter().filter_map(by_ending).collect()
}

fn exceptions(game: &HostedGame) -> Vec<Exception> {
    let mut groups = BTreeMap::<_, Vec<String>>::new();
    let folder = game.mount.folder();
    for path in BTreeSet::from_iter(game.immutable.iter().chain(&game.encoded)) {
        let media = Media::of(path);
        let encoded = media.encoding.map(|encoding| (media.content_type, encoding.token()));
        let is_immutable = path.starts_with(SHARED_FOLDER) || game.immutable.binary_search(path).is_ok();
        let cache_control = if is_immutable { FOREVER } else { REVALIDATE };
        let (lists, name) = (groups.entry((cache_control, encoded)).or_default(), literal(&path[folder.len()..]));
        match lists.last_mut().filter(|list| list.len() + name.len() < LONGEST_EXPRESSION_BYTES) {
            Some(list) => list.extend(["|", &name]),
            None => lists.push(name),
        }
    }
    let home = &literal(&game.home);
    let each = |((cache_control, encoded), lists): (_, Vec<String>)| {
        lists.into_iter().map(move |list| Exception {
            expression: format!("^{home}(?:{list})$"),
            cache_control,
            encoded,
        })
    };
    let shared = |_| Exception { expression: format!("^{home}{SHARED_FOLDER}"), cache_control: FOREVER, encoded: None };
    groups.into_iter().flat_map(each).chain(game.shared_pattern().map(shared)).collect()
}

fn literal(text: &str) -> String {
    text.chars().flat_map(|c| r"\.+*?()|[]{}^$".contains(c).then_some('\\').into_iter().chain([c])).collect()
}
