//! `_redirects`, for Cloudflare Pages and Netlify.
//!
//! On both the first rule that matches wins. On Netlify a file beats a rule, and on Cloudflare a
//! rule beats a file, so before each catch-all come rules that lead the real files to themselves.

use std::collections::{HashMap, HashSet};

use super::{
    HostedGame,
    pattern::{Pattern, clean_url, escape},
};
use crate::layout::{
    Layout,
    reserved::{GALLERY_FOLDER, PREVIEWS_FOLDER, VERSION_LIST},
    rules::{self, Rule},
};

/// The most rules that Cloudflare reads: those before the first wildcard, and those from there on.
pub const MOST_STATIC_RULES: usize = 2000;
pub const MOST_DYNAMIC_RULES: usize = 100;

/// The oldest versions' fallbacks are left out if need be. The site's 404 page then leads to their routes.
pub fn file(layout: &Layout, games: &[HostedGame]) -> String {
    let fits = |text: &str| matches!(count(text), (..=MOST_STATIC_RULES, ..=MOST_DYNAMIC_RULES));
    let whole = with_fallbacks(layout, games, games.len());
    if fits(&whole) {
        return whole;
    }
    let fitting = Vec::from_iter(0..games.len()).partition_point(|&kept| fits(&with_fallbacks(layout, games, kept)));
    fitting.checked_sub(1).map_or(whole, |kept| with_fallbacks(layout, games, kept))
}

/// The file, with the fallbacks of the first `kept` games.
fn with_fallbacks(layout: &Layout, games: &[HostedGame], kept: usize) -> String {
    let base = &layout.base;
    let mut rules = Vec::new();
    let mut fallbacks = HashMap::new();
    for rule in rules::all(layout) {
        match rule {
            Rule::Alias { alias, version } => {
                rules.push(format!("{base}{alias} {base}{version}/ 302"));
                // For the folder itself Netlify prefers the page that is there, which leads to the same place.
                rules.push(format!("{base}{alias}/* {base}{version}/:splat 302"));
            }
            Rule::Renamed { path, stored } => {
                rules.push(rewrite(layout, &Pattern::of_entry(path), &Pattern::of_entry(stored)));
            }
            // Netlify cannot tell `/typo` from `/typo/`, so the 404 page leads to such routes.
            Rule::Fallback { game, .. } if game.fallback_needs_own_folder => {}
            // It must follow the game's own rules.
            Rule::Fallback { game, page } => drop(fallbacks.insert(&game.name, game.folder() + page)),
            // Both hosts find such a page by themselves, and headers are in `_headers`.
            Rule::PageWithoutExtension | Rule::Isolated { .. } => {}
        }
    }
    fallbacks.retain(|name, _| games[..kept].iter().any(|game| game.mount.name == **name));
    let rules_of = |game: &HostedGame| rules_of(layout, game, fallbacks.get(&game.mount.name));
    let mut todays = games.first().map(rules_of).unwrap_or_default();
    let catch_all =
        todays.iter().position(|rule| rule.strip_prefix(base.as_str()).is_some_and(|it| it.starts_with(['*', ':'])));
    let reaches_all = catch_all.is_some();
    // Previews come and go with no change to this file. The game's own rules for that folder stay ahead.
    if let Some(at) = catch_all {
        let previews = Pattern::under(format!("{PREVIEWS_FOLDER}/"), "");
        todays.insert(at, rewrite(layout, &previews, &previews));
    }
    let whole = |folder: &str| [Pattern::Exact(folder.into()), Pattern::under(format!("{folder}/"), "")];
    let mut not_todays = Vec::from_iter(whole(GALLERY_FOLDER).into_iter().chain([Pattern::Exact(VERSION_LIST.into())]));
    not_todays
        .extend(layout.shortcuts.iter().flat_map(|name| [name.to_string(), format!("{name}/")].map(Pattern::Exact)));
    for game in games.iter().skip(1) {
        rules.extend(rules_of(game));
        not_todays.extend(game.mount.name.iter().flat_map(|name| whole(name.as_str())));
    }
    rules.extend(not_todays.iter().filter(|_| reaches_all).map(|pattern| rewrite(layout, pattern, pattern)));
    rules.extend(todays);
    let lines = plain_ones_first(rules).into_iter().map(|rule| rule + "\n");
    format!("# Written by Perennial. Add rules to the game's own _redirects.\n{}", String::from_iter(lines))
}

fn rules_of(layout: &Layout, game: &HostedGame, fallback: Option<&String>) -> Vec<String> {
    let is_replaced = |words: &Vec<&str>| game.mount.fallback.is_some() && as_fallback(words).is_some();
    // A rule for one host name cannot be moved to a folder.
    let fits = |words: &Vec<&str>| words[0].starts_with('/') || game.mount.name.is_none();
    let place = |words: Vec<&str>| words.iter().map(|word| game.place(word)).collect::<Vec<_>>().join(" ");
    let mut rules: Vec<_> = parse(&game.own_redirects).filter(|it| fits(it) && !is_replaced(it)).map(place).collect();
    if let Some(page) = fallback {
        let bare = game.folders_with_a_page().filter(|it| !it[game.mount.folder().len().min(it.len())..].contains('/'));
        let files = game.entries().into_iter().chain(bare.map(|folder| Pattern::Exact(folder.into())));
        rules.extend(files.map(|pattern| rewrite(layout, &pattern, &pattern)));
        // Cloudflare answers a rewrite to `page.html` with a redirect to `page`.
        rules.push(format!("{}* {}{} 200", game.home, layout.base, escape(clean_url(page).unwrap_or(page))));
    }
    rules
}

fn rewrite(layout: &Layout, from: &Pattern, to: &Pattern) -> String {
    format!("{} {} 200", from.url(&layout.base), to.url(&layout.base).replace('*', ":splat"))
}

/// Cloudflare counts every rule after the first wildcard against its limit on wildcards. So a
/// plain rule moves ahead of those that cannot match its URL. Of two for one URL, it wants only one.
fn plain_ones_first(rules: Vec<String>) -> Vec<String> {
    let (mut plain, mut rest, mut starts) = (Vec::new(), Vec::new(), Vec::<String>::new());
    let mut seen = HashSet::new();
    for rule in rules {
        let words: Vec<_> = rule.split(' ').collect();
        let has_conditions = words.len() > 3;
        if !has_conditions && !seen.insert(words[0].to_owned()) {
            continue;
        }
        let start = fixed_start(words[0]);
        if start == words[0] && !starts.iter().any(|wide| start.starts_with(wide)) {
            plain.push(rule);
        } else {
            starts.extend((start != words[0]).then(|| start.to_owned()));
            rest.push(rule);
        }
    }
    [plain, rest].concat()
}

/// What comes before the first wildcard or placeholder.
fn fixed_start(url: &str) -> &str {
    let placeholder = url.match_indices(':').find(|(at, _)| url[at + 1..].starts_with(char::is_alphabetic));
    &url[..url.find('*').into_iter().chain(placeholder.map(|(at, _)| at)).min().unwrap_or(url.len())]
}

/// The words of each rule.
fn parse(text: &str) -> impl Iterator<Item = Vec<&str>> {
    let lines = text.lines().map(|line| line.split_whitespace().take_while(|word| !word.starts_with('#')));
    lines.map(Vec::from_iter).filter(|words| words.len() >= 2)
}

fn as_fallback<'a>(words: &[&'a str]) -> Option<&'a str> {
    matches!(words, ["/*", page, "200"] if page.starts_with('/')).then(|| words[1])
}

pub fn fallback_in(text: &str) -> Option<String> {
    parse(text).find_map(|words| as_fallback(&words)).map(Into::into)
}

/// How many rules Cloudflare takes as static, and how many as dynamic.
pub fn count(text: &str) -> (usize, usize) {
    let plain = parse(text).take_while(|words| fixed_start(words[0]) == words[0]).count();
    (plain, parse(text).count() - plain)
}
