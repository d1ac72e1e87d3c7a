//! Which of a version's files need no copy on the site, because an older version has the same.
//!
//! A file is borrowed only if the older copy is, byte for byte, what this version would have stored.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use anyhow::Result;
use perennial_site::{
    VersionName,
    hosts::{HEADERS_FILE, REDIRECTS_FILE, VERCEL_FILE},
};

use super::{
    Build,
    cache::record_of,
    document::{self, Document, Documents},
    lent::{Borrowed, Lent},
    scan::Rules,
    service_worker,
};
use crate::files::extension;

/// Pages are found by their address. The browser follows a playlist's URLs with no script to see them.
const KINDS_THAT_STAY: [&str; 8] = ["html", "htm", "xhtml", "webmanifest", "m3u8", "ts", "m4s", "xsl"];

/// What the versions so far store, by the hash that each file had in its build. Oldest first.
#[derive(Default)]
pub struct Lenders(HashMap<String, Vec<Lent>>);

impl Lenders {
    pub fn add(&mut self, version: &VersionName, path: &str, as_built: &str, on_site: &str) {
        let lent = Lent { version: version.clone(), path: path.into(), sha256: on_site.into() };
        self.0.entry(as_built.into()).or_default().push(lent);
    }

    /// No file is offered for two paths, or the game could not be told which of them it had asked for.
    pub fn offers_for(&self, build: &Build) -> Borrowed {
        // Under such a name the game means a folder of its own.
        let top: HashSet<_> = build.files.keys().filter_map(|path| path.split('/').next()).collect();
        let alike = |sha256: &str| {
            self.0.get(sha256).into_iter().flatten().rev().filter(|lent| !top.contains(lent.version.as_str()))
        };
        let (mut offers, mut taken) = (Borrowed::new(), HashSet::new());
        for may_be_renamed in [false, true] {
            for (path, file) in &build.files {
                let fits = |lent: &&Lent| match may_be_renamed {
                    false => lent.path == *path,
                    true => extension(&lent.path) == extension(path) && document::scanner(path, "").is_none(),
                };
                if !offers.contains_key(path)
                    && let Some(lent) =
                        alike(&file.record.sha256).filter(fits).find(|&lent| taken.insert((&lent.version, &lent.path)))
                {
                    offers.insert(path.clone(), lent.clone());
                }
            }
        }
        offers
    }
}

/// The offers that the game can take, with `documents` edited to find those files. `scan` scans some paths again.
pub fn settle<'a>(
    mut offers: Borrowed,
    build: &Build,
    documents: &mut Documents<'a>,
    rules: &Rules,
    scan: impl Fn(&BTreeSet<String>, &Rules) -> Result<Documents<'a>>,
) -> Result<Borrowed> {
    keep_movable(&mut offers, build, documents);
    let mut changed: BTreeSet<_> = offers.keys().cloned().collect();
    while !changed.is_empty() {
        let is_affected = |(path, Document { found, .. }): &(&String, &Document)| {
            // A manifest is known by the page that links to it.
            let names_files = !found.named.is_empty();
            !found.manifests.is_empty() || !found.named.is_disjoint(&changed) || names_files && changed.contains(*path)
        };
        let affected: BTreeSet<_> = documents.iter().filter(is_affected).map(|(path, _)| path.clone()).collect();
        documents.extend(scan(&affected, &Rules { borrowed: offers.clone(), ..rules.clone() })?);

        let mut refused = BTreeSet::new();
        for (path, lent) in affected.union(&changed).filter_map(|path| offers.get_key_value(path)) {
            let edited = documents.get(path).map(Document::edited).transpose()?.flatten();
            if edited.map_or_else(|| build.files[path].record.clone(), |bytes| record_of(&bytes)).sha256 != lent.sha256
            {
                refused.insert(path.clone());
            }
        }
        offers.retain(|path, _| !refused.contains(path));
        changed = refused;
    }
    Ok(offers)
}

/// Leaves out the files that only work in the game's own folder.
fn keep_movable(offers: &mut Borrowed, build: &Build, documents: &Documents) {
    let all = || documents.values().map(|document| &document.found);
    let manifests = all().flat_map(|found| found.manifests.iter().cloned());
    let known_by_address: BTreeSet<_> = service_worker::find(documents).into_iter().chain(manifests).collect();
    let mapped_folders: BTreeSet<_> = all().flat_map(|found| &found.mapped_folders).collect();
    let selected: BTreeSet<_> = all().flat_map(|found| &found.selected).collect();
    offers.retain(|path, _| {
        let kind = extension(path);
        let is_script = matches!(kind.as_str(), "js" | "mjs" | "cjs");
        let is_mapped = (is_script || kind == "json") && mapped_folders.iter().any(|it| path.starts_with(*it));
        let twin = path.strip_suffix(".gz").or(path.strip_suffix(".br"));
        let stays = KINDS_THAT_STAY.contains(&kind.as_str())
            || [HEADERS_FILE, REDIRECTS_FILE, VERCEL_FILE].contains(&path.as_str())
            || known_by_address.contains(path)
            || documents.get(path).is_some_and(|document| document.found.runtime_offset.is_some())
            || twin.is_some_and(|plain| documents.contains_key(plain))
            || selected.iter().any(|part| path.contains(*part))
            // Format 1 has no edit that hides a module's address from it.
            || (is_script && !build.original);
        !stays && !is_mapped
    });
}

/// For the runtime: by lender and folder, each name, and after a slash the lender's path if that is another.
pub fn table(borrowed: &Borrowed) -> BTreeMap<VersionName, BTreeMap<String, Vec<String>>> {
    let mut table = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
    for (path, lent) in borrowed {
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let entry = if lent.path == *path { name.to_owned() } else { format!("{name}/{}", lent.path) };
        table.entry(lent.version.clone()).or_default().entry(folder.to_owned()).or_default().push(entry);
    }
    table
}
