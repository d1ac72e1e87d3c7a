//! The page where a game starts.

use std::collections::BTreeMap;

use anyhow::Result;
use perennial_site::problem;

use crate::files::{build_path, extension, url_path};

const INDEX_PAGES: [&str; 2] = ["index.html", "index.htm"];
const MOST_SUGGESTIONS: usize = 5;

#[derive(Debug)]
pub struct Entry {
    /// The page's path in the build.
    pub page: String,
    /// Its URL from the game's folder: empty, `play/`, or `game.html?mode=web`.
    pub url: String,
}

pub fn find<T>(files: &BTreeMap<String, T>, wanted: Option<&str>) -> Result<Entry> {
    let typed = wanted.unwrap_or_default().trim();
    let (path, parameters) = typed.split_at(typed.find(['?', '#']).unwrap_or(typed.len()));
    let path = build_path(path);
    let folder = if path.is_empty() { String::new() } else { format!("{path}/") };
    let candidates = [path, format!("{folder}{}", INDEX_PAGES[0]), format!("{folder}{}", INDEX_PAGES[1])];
    let mut pages: Vec<_> = files.keys().filter(|file| matches!(extension(file).as_str(), "html" | "htm")).collect();
    let exact = candidates.iter().find(|candidate| pages.contains(candidate));
    let in_other_case = || {
        let same = |page: &&String| candidates.iter().any(|candidate| candidate.to_lowercase() == page.to_lowercase());
        pages.iter().copied().find(same)
    };
    // Engines name the page after the game; the only page at the top is no guess.
    // Godot's `.offline.html` only says that there is no network.
    let may_start = |page: &&&String| !page.contains('/') && **page != "404.html" && !page.ends_with(".offline.html");
    let only_page = || match pages.iter().filter(may_start).collect::<Vec<_>>()[..] {
        [page] if wanted.is_none() => Some(*page),
        _ => None,
    };
    if let Some(page) = exact.or_else(in_other_case).or_else(only_page) {
        let folder = page.strip_suffix(INDEX_PAGES[0]).filter(|folder| folder.is_empty() || folder.ends_with('/'));
        return Ok(Entry { url: url_path(folder.unwrap_or(page)) + parameters, page: page.clone() });
    }

    let what = match wanted {
        Some(wanted) => format!("the build has no entry page at {wanted:?}"),
        None => "the build has no entry page: there is no index.html at its top".into(),
    };
    pages.sort_by_key(|page| (page.matches('/').count(), strsim::levenshtein(page, &candidates[1])));
    let some: Vec<_> = pages.iter().take(MOST_SUGGESTIONS).map(|page| page.as_str()).collect();
    Err(problem(
        what,
        if some.is_empty() {
            "it holds no HTML page at all, so see that this is the folder which holds the finished game".into()
        } else if wanted.is_some() {
            format!("its pages include {}", some.join(", "))
        } else {
            format!("name the page with --entry, or `entry` under [build]; its pages include {}", some.join(", "))
        },
    ))
}
