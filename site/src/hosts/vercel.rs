//! `vercel.json`. A file beats a rewrite there, and of two rules that set one header the later wins.

use serde_json::{Map, Value, json};

use super::{
    Game, VERCEL_FILE,
    pattern::{Pattern, clean_url, cover, escape},
};
use crate::{
    caching::FOREVER,
    manifest::{ISOLATION_HEADERS, Layout},
    media::Media,
};

const LISTS: [&str; 3] = ["redirects", "rewrites", "headers"];
/// The site is built already, and `trailingSlash` would take the slash from `/v0.3/`.
const DROPPED: [&str; 8] = [
    "builds",
    "buildCommand",
    "devCommand",
    "framework",
    "installCommand",
    "outputDirectory",
    "routes",
    "trailingSlash",
];
/// The ways in which a rule is written to match every path.
const CATCH_ALLS: [&str; 2] = ["(.*)", "*"];
/// Half of Vercel's limit on routes. A file that finds no room is merely revalidated.
const MOST_CACHING_RULES: usize = 1000;

pub fn file(layout: &Layout, games: &[Game], warnings: &mut Vec<String>) -> String {
    let own: Vec<_> = games.iter().map(|game| parse(game, warnings)).collect();
    let mut config = own.first().cloned().unwrap_or_default();
    config.retain(|key, _| !DROPPED.contains(&key.as_str()));
    let clean_urls = config.get("cleanUrls") == Some(&json!(true));
    let ours = [redirects(layout, games), Vec::new(), headers(layout, games)];
    for (list, mut rules) in LISTS.into_iter().zip(ours) {
        for (game, own) in games.iter().zip(&own) {
            let listed = own.get(list).and_then(Value::as_array).into_iter().flatten();
            rules.extend(listed.filter_map(|rule| place(layout, game, list, rule.clone())));
            rules.extend(fallback(layout, game, clean_urls).filter(|_| list == "rewrites"));
        }
        config.insert(list.into(), rules.into());
    }
    format!("{:#}\n", Value::Object(config))
}

fn parse(game: &Game, warnings: &mut Vec<String>) -> Map<String, Value> {
    let text = if game.own_vercel.trim().is_empty() { "{}" } else { &game.own_vercel };
    let mut warn = |what: String| warnings.push(format!("{}{VERCEL_FILE} {what}", game.mount.folder()));
    let own: Map<_, _> = serde_json::from_str(text).unwrap_or_else(|error| {
        warn(format!("is left out of the site's, because it is not a JSON object: {error}"));
        Map::new()
    });
    if own.contains_key("routes") && game.mount.name.is_none() {
        warn("has `routes`, which the site's leaves out; write them as `redirects`, `rewrites` and `headers`".into());
    }
    own
}

fn redirects(layout: &Layout, games: &[Game]) -> Vec<Value> {
    let base = &layout.base;
    let rule = |from: String, to: String| json!({"source": source(&from), "destination": to, "permanent": false});
    let mut rules = Vec::new();
    for (alias, version) in &layout.aliases {
        rules.push(rule(format!("{base}{alias}"), format!("{base}{version}/")));
        rules.push(rule(format!("{base}{alias}/*"), format!("{base}{version}/$1")));
    }
    // Vercel shows a folder's page without the slash too, where the page's relative URLs break.
    let folders = games.iter().flat_map(Game::folders_with_a_page).chain(["versions"]).map(escape);
    rules.extend(folders.map(|folder| rule(format!("{base}{folder}"), format!("{base}{folder}/"))));
    rules
}

fn headers(layout: &Layout, games: &[Game]) -> Vec<Value> {
    let rule = |source: String, headers: Vec<(&str, &str)>| {
        let headers: Vec<_> = headers.iter().map(|(key, value)| json!({"key": key, "value": value})).collect();
        json!({"source": source, "headers": headers})
    };
    let matching = |pattern: &Pattern| source(&pattern.url(&layout.base));
    let isolated = games.iter().filter(|game| game.mount.cross_origin_isolated);
    let packed = games.iter().flat_map(|game| &game.packed).map(|path| (Pattern::of_packed(path), Media::of(path)));
    let lasting = games.iter().flat_map(|game| cover(&game.paths, &game.lasting)).take(MOST_CACHING_RULES);
    (isolated.map(|game| rule(format!("{}({})", game.home, anything(layout, game)), ISOLATION_HEADERS.into())))
        .chain(
            (std::collections::BTreeMap::from_iter(packed).iter())
                .map(|(it, media)| rule(matching(it), media.headers())),
        )
        .chain(lasting.map(|pattern| rule(matching(&pattern), vec![("Cache-Control", FOREVER)])))
        .collect()
}

/// A path with an extension is a missing file, not one of the game's routes.
fn fallback(layout: &Layout, game: &Game, clean_urls: bool) -> Option<Value> {
    let page = game.fallback()?;
    let page = clean_url(&page).filter(|_| clean_urls).unwrap_or(&page);
    let source = format!(r"{}((?!.*\.[^/]*$){})", game.home, anything(layout, game));
    Some(json!({"source": source, "destination": format!("{}{}", layout.base, escape(page))}))
}

/// One of the game's own rules, as it must be on the site.
fn place(layout: &Layout, game: &Game, list: &str, mut rule: Value) -> Option<Value> {
    if list == "rewrites" && game.mount.fallback.is_some() && as_fallback(&rule).is_some() {
        return None;
    }
    for key in ["source", "destination"] {
        if let Some(Value::String(url)) = rule.get_mut(key) {
            *url = game.place(url);
        }
    }
    if let Some(Value::String(source)) = rule.get_mut("source")
        && let Some((name, rest)) = source.strip_prefix(&game.home).and_then(split_catch_all)
    {
        *source = format!("{}{name}({}){rest}", game.home, anything(layout, game));
    }
    if let Some(Value::Array(headers)) = rule.get_mut("headers").filter(|_| game.mount.name.is_some()) {
        // `--replace` must reach a frozen version's players.
        headers.retain(|header| !header["key"].as_str().is_some_and(|key| key.eq_ignore_ascii_case("Cache-Control")));
        return (!headers.is_empty()).then_some(rule);
    }
    Some(rule)
}

/// If `source` starts by matching any path, the `:name` that it gives to that, and what follows.
fn split_catch_all(source: &str) -> Option<(&str, &str)> {
    let in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let rest = source.strip_prefix(':').map_or(source, |named| named.trim_start_matches(in_name));
    let after = CATCH_ALLS.iter().find_map(|all| rest.strip_prefix(all))?;
    Some((&source[..source.len() - rest.len()], after))
}

/// An expression for any path in the game's folder that is the game's own.
fn anything(layout: &Layout, game: &Game) -> String {
    let others = layout.mounts.iter().filter_map(|mount| mount.name.as_ref()).map(|name| name.as_str());
    let folders: Vec<_> = others.chain(["versions"]).map(|name| name.replace('.', r"\.") + "/").collect();
    if game.mount.name.is_some() { ".*".into() } else { format!("(?!{}).*", folders.join("|")) }
}

/// A URL path, in which `*` is the only wildcard, as path-to-regexp wants it.
fn source(url: &str) -> String {
    url.replace('\\', r"\\").replace('(', r"\(").replace(')', r"\)").replace('+', r"\+").replace('*', "(.*)")
}

fn as_fallback(rule: &Value) -> Option<&str> {
    let (_, rest) = split_catch_all(rule["source"].as_str()?.strip_prefix('/')?)?;
    let is_plain = rest.is_empty() && rule.get("has").is_none() && rule.get("missing").is_none();
    rule["destination"].as_str().filter(|page| is_plain && page.starts_with('/'))
}

pub fn fallback_in(text: &str) -> Option<String> {
    serde_json::from_str::<Value>(text).ok()?["rewrites"].as_array()?.iter().find_map(as_fallback).map(Into::into)
}

pub fn count(text: &str) -> usize {
    let config: Value = serde_json::from_str(text).unwrap_or_default();
    LISTS.iter().filter_map(|list| config[list].as_array()).map(Vec::len).sum()
}
