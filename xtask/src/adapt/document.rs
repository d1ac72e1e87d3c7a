//! The text files of a build, each scanned once and holding its edits until they are all known.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use perennial_site::VersionName;
use rayon::prelude::*;

use super::{
    build::File,
    digests,
    formats::{css, html, json, runtime_tag::Kind, script, undo},
    scan::{Findings, Rules, Scan},
};
use crate::{
    files::extension,
    parse::{
        edit::{self, Edit, SourceText},
        script::{LARGEST_IN_PARALLEL_BYTES, lack_of_memory, on_parser_threads},
    },
};

/// Files in which a host or a service worker keeps hashes of the others.
const HASH_LISTS: [&str; 3] = ["_headers", "vercel.json", "ngsw.json"];
/// Kinds of file in which a game may keep such a list, and how large one may be.
const DATA_EXTENSIONS: [&str; 7] = ["json", "txt", "xml", "manifest", "sha1", "sha256", "sha512"];
const LARGEST_LIST_BYTES: u64 = 8 << 20;

pub type Documents<'a> = BTreeMap<String, Document<'a>>;

/// It reads its file again when it needs the bytes, so that a large build is not held in memory.
#[derive(Debug)]
pub struct Document<'a> {
    file: &'a File,
    /// Whether its text may hold the hash of another file.
    pub has_digests: bool,
    /// Whether it is here only for those hashes, and no browser or host reads them.
    pub is_data: bool,
    pub edits: Vec<Edit>,
    /// Edits that follow from the new bytes of other files.
    pub hash_edits: Vec<Edit>,
    pub found: Findings,
}

impl Document<'_> {
    pub fn source(&self) -> Result<SourceText> {
        Ok(SourceText::new(self.file.read()?))
    }

    pub fn is_edited(&self) -> bool {
        !self.edits.is_empty() || !self.hash_edits.is_empty()
    }

    /// Its new bytes, if it has changed.
    pub fn edited(&self) -> Result<Option<Vec<u8>>> {
        self.is_edited().then(|| Ok(self.apply_to(&self.source()?))).transpose()
    }

    pub fn apply_to(&self, source: &SourceText) -> Vec<u8> {
        let edits = self.edits.iter().chain(&self.hash_edits);
        match self.found.runtime_offset {
            Some(offset) => undo::apply_to_page(source, edits, offset),
            None if self.found.is_undoable_script && self.is_edited() => undo::apply_to_script(source, edits),
            None => edit::apply(source.bytes(), edits),
        }
    }

    /// Whether a game that fetches it gets its edited bytes, because the runtime does not undo the edits.
    pub fn is_read_edited(&self) -> bool {
        self.is_edited() && self.found.runtime_offset.is_none() && !self.found.is_undoable_script
    }

    /// Whether it is edited, and is of a kind that is loaded with an `integrity` value, as a page is not.
    pub fn is_loaded_edited(&self) -> bool {
        self.is_edited() && self.found.runtime_offset.is_none()
    }
}

type Scanner = fn(&mut Scan, &SourceText) -> Vec<Edit>;

/// What reads the file at `path`, if its name says that it can hold URLs or hashes.
pub fn scanner(path: &str, entry: &str) -> Option<Scanner> {
    Some(match extension(path).as_str() {
        "html" | "htm" | "xhtml" if path == entry => |scan, source| html::relocate(scan, source, Kind::Page),
        "html" | "htm" | "xhtml" => |scan, source| html::relocate(scan, source, Kind::PageOrFragment),
        "svg" => |scan, source| html::relocate(scan, source, Kind::Image),
        "css" => |scan, source| css::relocate(scan, &source.text),
        "js" | "mjs" | "cjs" => |scan, source| script::relocate_file(scan, &source.text),
        _ if HASH_LISTS.contains(&path) => |_, _| Vec::new(),
        _ => return None,
    })
}

/// Scans every page, style sheet, script and manifest. `entry` is the page that starts the game.
pub fn scan_all<'a>(
    files: &BTreeMap<String, &'a File>,
    rules: &Rules,
    entry: &str,
    version: Option<&VersionName>,
) -> Result<Documents<'a>> {
    let scan =
        |path: &String, relocate: &dyn Fn(&mut Scan, &SourceText) -> Vec<Edit>| -> Result<(String, Document<'a>)> {
            let source = SourceText::new(files[path].read()?);
            let mut scan = Scan::new(rules, path);
            let edits = relocate(&mut scan, &source);
            if scan.found.lacks_memory {
                return Err(lack_of_memory(path));
            }
            let has_digests = digests::may_be_in(&source.text);
            Ok((
                path.clone(),
                Document {
                    file: files[path],
                    has_digests,
                    is_data: false,
                    edits,
                    hash_edits: Vec::new(),
                    found: scan.found,
                },
            ))
        };
    // Listed first, because scripts lie side by side among the assets and would all fall to one thread.
    let texts: Vec<_> = files.keys().filter_map(|path| Some((path, scanner(path, entry)?))).collect();
    on_parser_threads(|| {
        let (small, large): (Vec<_>, Vec<_>) =
            texts.iter().partition(|(path, _)| files[*path].record.size <= LARGEST_IN_PARALLEL_BYTES);
        let scanned = small.par_iter().with_max_len(1).map(|(path, scanner)| scan(path, scanner));
        let mut documents: Documents = scanned.collect::<Result<_>>()?;
        for (path, scanner) in large {
            documents.extend([scan(path, &scanner)?]);
        }
        let linked: BTreeSet<_> = documents.values().flat_map(|document| document.found.manifests.clone()).collect();
        let is_manifest = |path: &&String| linked.contains(*path) || extension(path) == "webmanifest";
        for path in files.keys().filter(is_manifest) {
            documents.extend([scan(path, &|scan, source| json::relocate_manifest(scan, &source.text, version))?]);
        }
        Ok(documents)
    })
}

/// Adds the data files that may hold the hash of a file which has been edited.
pub fn add_hash_lists<'a>(
    documents: &mut Documents<'a>,
    files: &BTreeMap<String, &'a File>,
    has_worker: bool,
) -> Result<()> {
    if !documents.values().any(if has_worker { Document::is_loaded_edited } else { Document::is_read_edited }) {
        return Ok(());
    }
    let as_list = |(path, &file): (&String, &&'a File)| {
        let is_data = DATA_EXTENSIONS.contains(&extension(path).as_str()) && !documents.contains_key(path);
        let has_digests = is_data
            && file.record.size <= LARGEST_LIST_BYTES
            && digests::may_be_in(&SourceText::new(file.read()?).text);
        let (edits, hash_edits, found) = Default::default();
        Ok(has_digests.then(|| (path.clone(), Document { file, has_digests, is_data, edits, hash_edits, found })))
    };
    let lists: Vec<_> = files.par_iter().map(as_list).filter_map(Result::transpose).collect::<Result<_>>()?;
    documents.extend(lists);
    Ok(())
}
