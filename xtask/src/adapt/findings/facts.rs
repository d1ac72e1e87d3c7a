//! What the scanned files of a game tell the runtime and the hosts.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use perennial_site::{layout::Routes, runtime::FileFacts};

use crate::adapt::{
    document::{Document, Documents},
    hashes,
    scan::Rules,
    spelling::Spellings,
};

pub fn for_runtime(documents: &Documents, rules: &Rules) -> Result<FileFacts> {
    let may_check_integrity = documents.values().any(|document| document.found.mentions_integrity);
    Ok(FileFacts {
        originals: originals(documents, rules),
        edited_digests: if may_check_integrity { hashes::starts_of_old_digests(documents)? } else { BTreeSet::new() },
        spellings: rules.spellings.as_ref().map(Spellings::unfolded),
    })
}

/// An edited URL that was written in several ways reads back in its plainest form, or else as a page has it.
fn originals(documents: &Documents, rules: &Rules) -> Vec<(String, String)> {
    let Routes { home, built, .. } = &rules.routes;
    let mut ways = BTreeMap::<&String, Vec<(&String, bool)>>::new();
    for Document { found, .. } in documents.values() {
        for (moved, written) in &found.moved_urls {
            ways.entry(moved).or_default().push((written, found.runtime_offset.is_some()));
        }
    }
    let is_plain = |moved: &str, written: &str| {
        moved.strip_prefix(home.as_str()).is_some_and(|rest| written == format!("{built}{rest}"))
    };
    let is_hidden = |moved: &str| built != home || (rules.shares_files && !moved.starts_with(home.as_str()));
    ways.retain(|moved, all| is_hidden(moved) && !all.iter().any(|(written, _)| is_plain(moved, written)));
    let best = |(moved, all): (&String, Vec<(&String, bool)>)| {
        let (written, _) =
            all.into_iter().min_by_key(|&(written, is_in_page)| (!is_in_page, written.len(), written))?;
        Some((moved.clone(), written.clone()))
    };
    ways.into_iter().filter_map(best).collect()
}
