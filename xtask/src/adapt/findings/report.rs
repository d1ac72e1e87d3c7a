//! What adapting could not put right.

use std::collections::BTreeMap;

use perennial_site::layout::{
    Game,
    reserved::{BLOCKED_FILE, RUNTIME_FILE},
};

use crate::adapt::{Build, document::Documents, scan::Findings};
use crate::settings::Host;

/// The part of a warning that is of no use to someone who gave that flag.
pub const VENDOR_ADVICE: &str = "--vendor or ";
const MOST_OF_A_KIND: usize = 10;

pub fn all(documents: &Documents, build: &Build, game: &Game, entry_page: &str) -> Vec<String> {
    // Today's game can still be mended when another host goes away.
    let outside = if game.name().is_none() { Vec::new() } else { outside_files(documents) };
    [unread(documents), outside, missing_files(documents, build), Vec::from_iter(empty_entry(entry_page, build))]
        .concat()
}

/// Files that could not be parsed, and so were left as they are.
fn unread(documents: &Documents) -> Vec<String> {
    let lines = documents.iter().filter_map(|(path, document)| {
        Some(format!("{path} may keep URLs that were not relocated: {}", document.found.unread.first()?))
    });
    capped(lines.collect(), "files that could not be read")
}

fn empty_entry(page: &str, build: &Build) -> Option<String> {
    let is_empty = build.files[page].record.size == 0;
    is_empty.then(|| format!("{page} is empty, as a failed export leaves it, so the game will be a blank page"))
}

fn outside_files(documents: &Documents) -> Vec<String> {
    let lines = first_users(documents, |found| found.outside.iter()).into_iter().filter_map(|(url, path)| {
        let trouble = match url.parse().ok().and_then(|url| Host::taken_over(&url)) {
            // Today's browsers need no polyfill.
            Some(host) if host.starts_with("polyfill.") => return None,
            Some(_) => "is blocked, since its host was taken over",
            None => "may not be there in years to come",
        };
        Some(format!("{path} loads {url}, which {trouble}; {VENDOR_ADVICE}`local_copies` freezes a copy in"))
    });
    capped(lines.collect(), "outside files")
}

fn missing_files(documents: &Documents, Build { files, .. }: &Build) -> Vec<String> {
    let exists = |file: &str| {
        let index = format!("{}/index.html", file.trim_end_matches('/'));
        // `{{sprite}}` and the like are filled in by the game.
        [RUNTIME_FILE, BLOCKED_FILE].contains(&file)
            || files.contains_key(file)
            || files.contains_key(index.trim_start_matches('/'))
            || file.contains(['{', '<'])
    };
    let missing = first_users(documents, |found| found.needs.iter()).into_iter().filter(|(file, _)| !exists(file));
    let lines = missing.map(|(file, path)| format!("{path} loads {file}, which is not in the build"));
    capped(lines.collect(), "missing files")
}

/// Each listed URL, with the first document that lists it.
fn first_users<'a, List: Iterator<Item = &'a String>>(
    documents: &'a Documents,
    list: impl Fn(&'a Findings) -> List,
) -> BTreeMap<&'a String, &'a String> {
    documents.iter().rev().flat_map(|(path, document)| list(&document.found).map(move |url| (url, path))).collect()
}

fn capped(mut lines: Vec<String>, kind: &str) -> Vec<String> {
    if lines.len() > MOST_OF_A_KIND {
        let more = lines.split_off(MOST_OF_A_KIND).len();
        lines.push(format!("and {more} more {kind}"));
    }
    lines
}
