//! `vercel.json`. A file beats a rewrite there, and of two rules that set one header the later wins.

mod lists;

use serde_json::{Map, Value, json};

use super::{HostedGame, VERCEL_FILE};
use crate::layout::Layout;
use lists::{Lists, anything};

const LISTS: [&str; 3] = ["redirects", "rewrites", "headers"];
/// The site is built already, and `trailingSlash` would take the slash from `/v0.3/`.
const DROPPED: [&str; 4] = ["builds", "devCommand", "routes", "trailingSlash"];
/// The ways in which a rule is written to match every path.
const CATCH_ALLS: [&str; 2] = ["(.*)", "*"];

pub fn file(layout: &Layout, games: &[HostedGame], warnings: &mut Vec<String>) -> String {
    let own: Vec<_> = games.iter().map(|game| parse(game, warnings)).collect();
    let mut config = own.first().cloned().unwrap_or_default();
    config.retain(|key, _| !DROPPED.contains(&key.as_str()));
    // Otherwise Vercel builds a game that has a package.json, and serves only its `public/` if it has one.
    let as_it_is = [("framework", json!(null)), ("installCommand", json!("")), ("buildCommand", json!(""))];
    config.extend(as_it_is.into_iter().chain([("outputDirectory", json!("."))]).map(|(key, it)| (key.into(), it)));

    let ours = Lists::of(layout, games, config.get("cleanUrls") == Some(&json!(true)));
    let theirs = |list: &'static str| {
        games.iter().zip(&own).flat_map(move |(game, own)| {
            let listed = own.get(list).and_then(Value::as_array).into_iter().flatten();
            listed.filter_map(move |rule| place(layout, game, list, rule.clone()))
        })
    };
    let lists = [(ours.redirects, Vec::new()), (ours.rewrites, ours.last_rewrites), (ours.headers, Vec::new())];
    for (list, (first, last)) in LISTS.into_iter().zip(lists) {
        config.insert(list.into(), first.into_iter().chain(theirs(list)).chain(last).collect());
    }
    format!("{:#}\n", Value::Object(config))
}

fn parse(game: &HostedGame, warnings: &mut Vec<String>) -> Map<String, Value> {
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

/// One of the game's own rules, as it must be on the site.
fn place(layout: &Layout, game: &HostedGame, list: &str, mut rule: Value) -> Option<Value> {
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
        *source = format!("{}{name}({}){rest}", game.home, anything(layout, game.mount));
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
