//! Moves a version's files to addresses that are made from their content, so that equal files are stored once.
//!
//! Where a file goes depends on its own version alone, and one address never has two contents. So freezing,
//! replacing or removing a version cannot reach another, and browsers may keep these files for ever.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::Result;
use perennial_site::{
    hosts::{self, HEADERS_FILE, REDIRECTS_FILE, VERCEL_FILE},
    layout::folder_of,
    media::{BINARY, Media},
};
use petgraph::{algo::kosaraju_scc, graphmap::DiGraphMap};
use sha2::{Digest, Sha256};

use super::{
    Build,
    document::{Document, Documents},
    findings::threads::host_files_mention,
    service_worker,
    shared_address::{SharedAddress, SharedFiles},
};
use crate::files::extension;

/// Pages are found by their address. The browser follows a playlist's URLs with no script to see them.
const KINDS_THAT_STAY: [&str; 8] = ["html", "htm", "xhtml", "webmanifest", "m3u8", "ts", "m4s", "xsl"];
/// 80 bits of a SHA-256.
const HASH_LENGTH: usize = 20;
/// A larger file of data gives up its name, so that it is shared though each release names it anew.
const LARGEST_WITH_ITS_NAME_BYTES: u64 = 64 << 10;

/// Gives an address to each of `paths` that can have one, and edits `documents` to find the files there.
/// `scan` scans some documents again.
pub fn share<'a>(
    paths: BTreeSet<String>,
    build: &Build,
    documents: &mut Documents<'a>,
    scan: impl Fn(&BTreeSet<String>, &SharedFiles) -> Result<Documents<'a>>,
) -> Result<SharedFiles> {
    if paths.is_empty() {
        return Ok(SharedFiles::new());
    }
    let drafts = addresses_as_built(movable(paths, build, documents)?, build, documents)?;
    documents.extend(scan(&those_naming(documents, |_| true), &drafts)?);
    let shared = addresses_as_edited(&drafts, documents)?;
    documents.extend(scan(&those_naming(documents, |path| shared.get(path) != drafts.get(path)), &shared)?);
    Ok(shared)
}

/// With the pages that link to a manifest, since that is known only by such a link.
fn those_naming(documents: &Documents, is_wanted: impl Fn(&String) -> bool) -> BTreeSet<String> {
    let names_one =
        |Document { found, .. }: &Document| !found.manifests.is_empty() || found.named.iter().any(&is_wanted);
    documents.iter().filter(|(_, document)| names_one(document)).map(|(path, _)| path.clone()).collect()
}

/// Leaves out the files that only work in the game's own folder.
fn movable(mut paths: BTreeSet<String>, build: &Build, documents: &Documents) -> Result<BTreeSet<String>> {
    let all = || documents.values().map(|document| &document.found);
    let linked = all().flat_map(|found| found.manifests.iter().chain(&found.linked).cloned());
    let known_by_address: BTreeSet<_> = service_worker::find(documents).into_iter().chain(linked).collect();
    let mapped_folders: BTreeSet<_> = all().flat_map(|found| &found.mapped_folders).collect();
    let selected: BTreeSet<_> = all().flat_map(|found| &found.selected).collect();
    let has_own_labels = host_files_mention(build, "content-encoding")? || host_files_mention(build, "content-type")?;
    let rewrites = [REDIRECTS_FILE, VERCEL_FILE].iter().filter_map(|name| build.files.get(*name));
    let rewrites = rewrites.map(|file| file.read_text()).collect::<Result<String>>()?;
    paths.retain(|path| {
        let (kind, media) = (extension(path), Media::of(path));
        let is_script = matches!(kind.as_str(), "js" | "mjs" | "cjs");
        let is_mapped = (is_script || kind == "json") && mapped_folders.iter().any(|it| path.starts_with(*it));
        let twin = path.strip_suffix(".gz").or(path.strip_suffix(".br"));
        let found = documents.get(path).map(|document| &document.found);
        let needs_host_rule = rewrites.contains(path.as_str())
            || has_own_labels && media.content_type == BINARY && media.encoding.is_none();
        let stays = KINDS_THAT_STAY.contains(&kind.as_str())
            || [HEADERS_FILE, REDIRECTS_FILE, VERCEL_FILE].contains(&path.as_str())
            || path.split('/').any(|name| name.starts_with('.'))
            || known_by_address.contains(path)
            || found.is_some_and(|found| found.runtime_offset.is_some() || !found.unread.is_empty())
            || twin.is_some_and(|plain| documents.contains_key(plain))
            || selected.iter().any(|part| path.contains(*part))
            // Format 1 has no edit that hides a module's address from it.
            || (is_script && !build.original);
        !stays && !is_mapped && !needs_host_rule
    });
    Ok(paths)
}

/// No two paths get one address, or the game could not be told which of them it had asked for.
fn addresses_as_built(paths: BTreeSet<String>, build: &Build, documents: &Documents) -> Result<SharedFiles> {
    let contents: Vec<_> =
        build.files.iter().map(|(path, file)| (path.as_str(), file.clone().into_content())).collect();
    let unpacked = hosts::unpacked_by_game(&contents.iter().map(|(path, content)| (*path, content)).collect())?;
    let mut twins = HashMap::<_, usize>::new();
    let address = |path: String| {
        let record = &build.files[&path].record;
        let gives_up_name = match Media::encoding_of(&path) {
            // Hosts go by the name, and must not have the browser unpack what the game does.
            Some(_) => unpacked.contains(&path.as_str()),
            None => record.size > LARGEST_WITH_ITS_NAME_BYTES && !documents.contains_key(&path),
        };
        let name = match gives_up_name {
            true => format!("file.{}", extension(&path)).trim_end_matches('.').to_owned(),
            false => path.rsplit('/').next().unwrap_or(&path).to_owned(),
        };
        let twin = twins.entry((&record.sha256, name.clone())).and_modify(|count| *count += 1).or_default();
        let hash = short(Sha256::new().chain_update(format!("{} {twin}", record.sha256)));
        (path, SharedAddress { hash, name })
    };
    Ok(paths.into_iter().map(address).collect())
}

/// A document holds the addresses of the files that it names, so its own follows from theirs. Those that name each
/// other in a circle are hashed together. `documents` are edited for `drafts`.
fn addresses_as_edited(drafts: &SharedFiles, documents: &Documents) -> Result<SharedFiles> {
    let is_edited =
        |path: &&String| drafts.contains_key(*path) && documents.get(*path).is_some_and(Document::is_edited);
    let mut graph = DiGraphMap::<&String, ()>::new();
    for path in documents.keys().filter(is_edited) {
        graph.add_node(path);
        graph.extend(documents[path].found.named.iter().filter(is_edited).map(|named| (path, named)));
    }
    let mut shared = drafts.clone();
    // Each circle comes after all that it names.
    for mut circle in kosaraju_scc(&graph) {
        circle.sort();
        let mut hash = Sha256::new();
        for path in &circle {
            hash.update(Sha256::digest(documents[*path].edited()?.unwrap_or_default()));
            graph.neighbors(path).for_each(|named| hash.update(&shared[named].hash));
        }
        for path in circle {
            let SharedAddress { hash: draft, name } = drafts[path].clone();
            shared.insert(path.clone(), SharedAddress { hash: short(hash.clone().chain_update(draft)), name });
        }
    }
    Ok(shared)
}

fn short(hash: Sha256) -> String {
    hex::encode(hash.finalize())[..HASH_LENGTH].to_owned()
}

/// For the runtime: by folder and name, each file's hash, and after a slash its shared name if that is another.
pub fn table(shared: &SharedFiles) -> BTreeMap<String, BTreeMap<String, String>> {
    let mut table = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (path, address) in shared {
        let (folder, name) = path.split_at(folder_of(path).len());
        let place =
            if address.name == name { address.hash.clone() } else { format!("{}/{}", address.hash, address.name) };
        table.entry(folder.to_owned()).or_default().insert(name.to_owned(), place);
    }
    table
}
