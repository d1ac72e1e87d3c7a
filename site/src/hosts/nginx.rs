//! `_nginx.conf`, to be included in a `server` block.
//!
//! It names lasting files one by one. nginx reads it only when reloaded, and until then a wildcard
//! could have a new file cached for a year.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use minijinja::{Environment, context, syntax::SyntaxConfig, value::Serde};
use serde::Serialize;

use super::Game;
use crate::{
    caching::{FOREVER, REVALIDATE},
    manifest::{ISOLATION_HEADERS, Layout},
    media::Media,
};

const TEMPLATE: &str = include_str!("nginx.conf");
/// nginx refuses a word of over 4,096 bytes.
const LONGEST_EXPRESSION_BYTES: usize = 2000;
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

/// Files that are cached for long, or were compressed by an engine.
#[derive(Serialize)]
struct Exception {
    expression: String,
    cache_control: &'static str,
    /// Its type and its encoding.
    packed: Option<(&'static str, &'static str)>,
}

pub fn file(layout: &Layout, games: &[Game]) -> Result<String> {
    let paths = games.iter().flat_map(|game| &game.paths);
    let used: BTreeSet<_> = paths.filter_map(|path| Some(path.rsplit_once('.')?.1)).chain(USUAL_EXTENSIONS).collect();
    let plain = used.into_iter().filter(|it| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    let types: BTreeMap<_, _> = plain.map(|it| (it.to_ascii_lowercase(), Media::of(&format!(".{it}")))).collect();
    // nginx always compresses pages, and warns if it is told to.
    let compressed = types.values().filter(|media| media.may_compress() && !media.is_page());

    let mut templates = Environment::new();
    templates.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
    templates.add_filter("quoted", |word: &str| format!("\"{}\"", word.replace('\\', r"\\").replace('"', "\\\"")));
    let values = context! {
        base => layout.base.as_str(),
        revalidate => REVALIDATE,
        types => Serde(BTreeMap::from_iter(types.iter().map(|(extension, media)| (extension, media.content_type)))),
        compressed => Serde(BTreeSet::from_iter(compressed.map(|media| media.content_type))),
        aliases => Serde(&layout.aliases),
        games => Serde(Vec::from_iter(games.iter().map(|game| place(layout, game)))),
    };
    Ok(templates.render_str(TEMPLATE, values)?)
}

fn place<'a>(layout: &Layout, game: &'a Game) -> Place<'a> {
    let folder = game.mount.folder();
    let has_own_404 = game.paths.contains(&format!("{folder}404.html").as_str());
    Place {
        home: &game.home,
        frozen: game.mount.name.is_some(),
        headers: ISOLATION_HEADERS.into_iter().filter(|_| game.mount.cross_origin_isolated).collect(),
        not_found: format!("{}404.html", if has_own_404 { &game.home } else { layout.base.as_str() }),
        // nginx has no way to write a `$` here.
        fallback: game.fallback().filter(|page| !page.contains('$')).map(|page| format!("{}{page}", layout.base)),
        exceptions: exceptions(game),
    }
}

fn exceptions(game: &Game) -> Vec<Exception> {
    let mut groups = BTreeMap::<_, Vec<String>>::new();
    let folder = game.mount.folder();
    for path in BTreeSet::from_iter(game.lasting.iter().chain(&game.packed)) {
        let media = Media::of(path);
        let packed = media.encoding.map(|encoding| (media.content_type, encoding.token()));
        let cache_control = if game.lasting.binary_search(path).is_ok() { FOREVER } else { REVALIDATE };
        let (lists, name) = (groups.entry((cache_control, packed)).or_default(), literal(&path[folder.len()..]));
        match lists.last_mut().filter(|list| list.len() + name.len() < LONGEST_EXPRESSION_BYTES) {
            Some(list) => list.extend(["|", &name]),
            None => lists.push(name),
        }
    }
    let home = &literal(&game.home);
    let each = |((cache_control, packed), lists): (_, Vec<String>)| {
        lists.into_iter().map(move |list| Exception {
            expression: format!("^{home}(?:{list})$"),
            cache_control,
            packed,
        })
    };
    groups.into_iter().flat_map(each).collect()
}

fn literal(text: &str) -> String {
    text.chars().flat_map(|c| r"\.+*?()|[]{}^$".contains(c).then_some('\\').into_iter().chain([c])).collect()
}
