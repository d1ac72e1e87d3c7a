//! `_headers`, for Cloudflare Pages and Netlify.
//!
//! Cloudflare joins the values of two rules that set one header, so no two of ours ever do, and
//! ours are left out where the game's own set the header. Both hosts revalidate unless told otherwise.

use super::{
    HostedGame,
    game::encoded_patterns,
    pattern::{Pattern, cover, escape},
};
use crate::{
    caching::FOREVER,
    layout::{Layout, rules::is_isolated},
    manifest::ISOLATION_HEADERS,
};

/// The most rules that Cloudflare reads.
pub const MOST_RULES: usize = 100;

struct Rule {
    url: String,
    /// `Name: value`, or Cloudflare's `! Name`.
    lines: Vec<String>,
}

/// Cloudflare keeps only the last rule for a URL, so each URL has one.
#[derive(Default)]
struct Rules(indexmap::IndexMap<String, Vec<String>>);

impl Rules {
    fn add(&mut self, url: String, line: String) {
        let lines = self.0.entry(url).or_default();
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
}

pub fn file(layout: &Layout, games: &[HostedGame]) -> String {
    let own: Vec<_> = games.iter().map(own_rules).collect();
    let mut rules = Rules::default();
    for rule in own.iter().flatten() {
        rule.lines.iter().for_each(|line| rules.add(rule.url.clone(), line.clone()));
    }
    for (name, value) in ISOLATION_HEADERS {
        let lacks = |(game, own): &(&HostedGame, &Vec<Rule>)| {
            is_isolated(layout, &game.mount.folder()) && !own.iter().any(|rule| rule.sets(name))
        };
        let lacking: Vec<_> = games.iter().zip(&own).filter(lacks).map(|(game, _)| game).collect();
        let urls = match lacking.len() == games.len() {
            true => vec![format!("{}*", layout.base)],
            false => lacking.iter().flat_map(|game| confine(game, &format!("{}*", game.home))).collect(),
        };
        urls.into_iter().for_each(|url| rules.add(url, format!("{name}: {value}")));
    }
    for (pattern, media) in encoded_patterns(layout, games) {
        for (name, value) in media.headers() {
            rules.add(pattern.url(&layout.base), format!("{name}: {value}"));
        }
    }
    // A file that is past the limit is only revalidated.
    for (game, own) in games.iter().zip(&own) {
        let caching: Vec<_> = own.iter().filter(|rule| rule.sets("Cache-Control")).collect();
        let is_free = |path: &&str| !caching.iter().any(|rule| rule.may_match(layout.base.as_str(), path));
        let immutable: Vec<_> = game.immutable.iter().copied().filter(is_free).collect();
        let patterns = game.shared_pattern().into_iter().chain(cover(&game.paths, &immutable));
        for pattern in patterns.take(MOST_RULES.saturating_sub(rules.0.len())) {
            rules.add(pattern.url(&layout.base), format!("Cache-Control: {FOREVER}"));
        }
    }
    let blocks = rules.0.iter().map(|(url, lines)| format!("{url}\n  {}\n", lines.join("\n  ")));
    format!("# Written by Perennial. Add rules to the game's own _headers.\n{}", String::from_iter(blocks))
}

/// The game's rules, as they must be on the site.
fn own_rules(game: &HostedGame) -> Vec<Rule> {
    let mut placed = Vec::new();
    for mut rule in parse(&game.own_headers) {
        rule.url = game.place(&rule.url);
        let site = &game.home[..game.home.len() - game.mount.folder().len()];
        let meets_encoded = game.encoded.iter().any(|path| rule.may_match(site, path));
        rule.lines.retain(|line| {
            // `--replace` must reach a frozen version's players.
            let caches_frozen = game.mount.name.is_some() && is_header(line, "Cache-Control");
            !(caches_frozen
                || meets_encoded && (is_header(line, "Content-Encoding") || is_header(line, "Content-Type")))
        });
        // A rule for one host name cannot be moved to a folder.
        if rule.url.starts_with('/') || game.mount.name.is_none() {
            placed.extend(confine(game, &rule.url).into_iter().map(|url| Rule { url, lines: rule.lines.clone() }));
        }
    }
    placed
}

/// `url`, or where it would reach other games too, the same for each of this game's own entries.
fn confine(game: &HostedGame, url: &str) -> Vec<String> {
    let Some(ending) = url.strip_prefix(&format!("{}*", game.home)).filter(|_| game.contains_other_games) else {
        return vec![url.into()];
    };
    let narrow = |entry: &Pattern| match entry {
        Pattern::Exact(path) => Some(format!("{}{}", game.home, escape(path))).filter(|url| url.ends_with(ending)),
        Pattern::Under { folder, .. } => {
            let has_one = game.paths.iter().any(|path| path.starts_with(folder) && path.ends_with(ending));
            has_one.then(|| format!("{}{}*{ending}", game.home, escape(folder)))
        }
    };
    game.entries().iter().filter_map(narrow).collect()
}

fn parse(text: &str) -> Vec<Rule> {
    let mut rules: Vec<Rule> = Vec::new();
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if ["/", "https://", "http://"].iter().any(|start| line.starts_with(start)) {
            rules.push(Rule { url: line.into(), lines: Vec::new() });
        } else if let Some(rule) = rules.last_mut() {
            rule.lines.push(line.into());
        }
    }
    rules
}

pub fn count(text: &str) -> usize {
    parse(text).len()
}

fn is_header(line: &str, name: &str) -> bool {
    line.split_once(':').is_some_and(|(own, _)| own.trim().eq_ignore_ascii_case(name))
}

impl Rule {
    fn sets(&self, name: &str) -> bool {
        self.lines.iter().any(|line| is_header(line, name))
    }

    /// Takes all that lies between the first wildcard or placeholder and the last as matching.
    fn may_match(&self, base: &str, path: &str) -> bool {
        let url = format!("{base}{}", escape(path));
        match (self.url.find(['*', ':']), self.url.rsplit_once('*')) {
            (None, _) => self.url == url,
            (Some(first), last) => {
                url.starts_with(&self.url[..first])
                    && last.is_none_or(|(_, end)| end.contains(':') || url.ends_with(end))
            }
        }
    }
}
