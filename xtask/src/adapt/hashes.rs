//! Hashes that one file holds of another: integrity attributes, policies, lists and precache revisions.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::Result;
use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use sha1::Sha1;
use sha2::{Digest, Sha256};

use super::{
    digests::{ALGORITHMS, bare, bare_digests, prefixed, raw_digests},
    document::{Document, Documents},
};
use crate::parse::edit::Edit;

const DIGEST_START_BYTES: usize = 6;
const REVISION_LENGTH: usize = 32;
/// Angular's service worker checks each file against a SHA-1 in this list.
const ANGULAR_LIST: &str = "ngsw.json";

/// For the runtime, which meets the digests that a game puts together itself.
pub fn starts_of_old_digests(documents: &Documents) -> Result<BTreeSet<String>> {
    let mut starts = BTreeSet::new();
    for document in documents.values().filter(|document| document.is_loaded_edited()) {
        let raw = raw_digests(document.source()?.bytes());
        starts.extend(raw.map(|digest| STANDARD_NO_PAD.encode(&digest[..DIGEST_START_BYTES])));
    }
    Ok(starts)
}

/// Brings every such hash up to date. Mending one changes its file's hash in turn, so this repeats;
/// it ends because hashes cannot refer to each other in a circle, and revisions get one round each.
///
/// A script that is fetched as it was built keeps its hash, except where the browser or a service worker checks it.
pub fn refresh(documents: &mut Documents, has_worker: bool) -> Result<()> {
    let holds_hashes = |(path, document): &(&String, &Document)| {
        document.has_digests || !document.found.precached.is_empty() || *path == ANGULAR_LIST
    };
    let holders: Vec<String> = documents.iter().filter(holds_hashes).map(|(path, _)| path.clone()).collect();
    for _ in 0..holders.len() {
        let changes = Changes::of(documents)?;
        let mut settled = true;
        for path in &holders {
            let document = documents.get_mut(path).expect("a holder is a document");
            let edits = changes.edits_for(path, document, has_worker)?;
            settled &= edits == document.hash_edits;
            document.hash_edits = edits;
        }
        if settled {
            break;
        }
    }
    Ok(())
}

#[derive(Default)]
struct Changes {
    /// Old digests with their algorithm's prefix, and the new ones.
    digests: HashMap<String, String>,
    /// The same for scripts that a game can fetch as they were built.
    of_undoable_scripts: HashMap<String, String>,
    /// The same with no prefix, for files that a game may fetch and hash for itself.
    bare: HashMap<String, String>,
    sha1: Vec<(String, String)>,
    revisions: BTreeMap<String, String>,
}

impl Changes {
    fn of(documents: &Documents) -> Result<Self> {
        let mut changes = Self::default();
        for (path, document) in documents.iter().filter(|(_, document)| document.is_edited()) {
            let source = document.source()?;
            let new = document.apply_to(&source);
            let inline = document.found.inline.iter().map(|(old, new)| (&old[..], &new[..]));
            for (old, new) in inline {
                changes.digests.extend(prefixed(&raw_digests(old)).into_iter().zip(prefixed(&raw_digests(new))));
            }
            let [old_raw, new_raw] = [source.bytes(), &new[..]].map(raw_digests);
            let [old_sha1, new_sha1] = [source.bytes(), &new[..]].map(Sha1::digest);
            let is_undoable = document.found.is_undoable_script;
            let digests = if is_undoable { &mut changes.of_undoable_scripts } else { &mut changes.digests };
            digests.extend(prefixed(&old_raw).into_iter().zip(prefixed(&new_raw)));
            changes.sha1.push((hex::encode(old_sha1), hex::encode(new_sha1)));
            // A digest that is also the file's name must go on naming it.
            if document.is_read_edited() {
                let pairs = bare(&old_raw, &old_sha1).zip(bare(&new_raw, &new_sha1));
                changes.bare.extend(pairs.filter(|(old, _)| !path.contains(old)));
            }
            changes.revisions.insert(path.clone(), hex::encode(&Sha256::digest(&new)[..REVISION_LENGTH / 2]));
        }
        Ok(changes)
    }

    fn edits_for(&self, path: &str, document: &Document, has_worker: bool) -> Result<Vec<Edit>> {
        // The runtime answers for a hash that comes from a script or from data. It cannot in a service worker.
        let is_scripts_data = document.found.is_script_file || document.is_data;
        let new_digest = |old: &String| {
            self.digests.get(old).or(self.of_undoable_scripts.get(old).filter(|_| has_worker || !is_scripts_data))
        };
        let text = document.source()?.text;
        let swap = |at: usize, new: &String| Edit { range: at..at + new.len(), text: new.clone() };
        let mut edits = Vec::new();
        for (prefix, length) in ALGORITHMS {
            edits.extend(text.match_indices(prefix).filter_map(|(at, _)| {
                // Browsers also take the URL-safe alphabet.
                let digest =
                    text.get(at + prefix.len()..at + prefix.len() + length)?.replace('-', "+").replace('_', "/");
                Some(swap(at, new_digest(&format!("{prefix}{digest}"))?))
            }));
        }
        edits.extend(bare_digests(&text).filter_map(|(at, word)| Some(swap(at, self.bare.get(word)?))));
        if path == ANGULAR_LIST {
            edits.extend(self.sha1.iter().flat_map(|(old, new)| text.match_indices(old).map(|(at, _)| swap(at, new))));
        }
        // A game's own table of checksums looks the same as a precache list, and must stay as it is.
        if document.found.acts_as_service_worker || path.contains("precache-manifest") {
            edits.extend(document.found.precached.iter().filter(|entry| entry.file != path).filter_map(|entry| {
                Some(Edit { range: entry.revision.clone(), text: format!("\"{}\"", self.revisions.get(&entry.file)?) })
            }));
        }
        Ok(edits)
    }
}
