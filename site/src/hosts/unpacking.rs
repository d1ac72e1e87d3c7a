//! Who unpacks a game's `x.wasm.gz`: the browser, when it is sent with a `Content-Encoding`, or
//! the game's own code, which then needs the bytes as they are. The name does not tell.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
};

use anyhow::Result;
use memchr::memmem;
use rayon::prelude::*;

use super::{HEADERS_FILE, VERCEL_FILE, game::paths_of};
use crate::{
    layout::reserved::RUNTIME_FILE,
    media::{Encoding, Media},
    output::write_to,
    plan::{Content, SitePlan},
};

/// Words that a decoder keeps when it is minified, in lower case: its API, its name or its messages.
const GZIP_DECODERS: [&str; 8] =
    ["decompressionstream", "pako", "fflate", "gunzip", "ungzip", "zlib.inflate", "header check", "invalid gzip"];
const BROTLI_DECODERS: [&str; 7] =
    ["brotlidec", "brotli.dec", "brotli_dec", "brotli-dec", "brotli_wasm", "brotli-wasm", "unbrotli"];
/// `new DecompressionStream("brotli")`, with either quote.
const BROTLI_STREAMS: [&str; 2] = ["stream(\"brotli", "stream('brotli"];
const SERVER_SETTINGS: [&str; 4] = [HEADERS_FILE, VERCEL_FILE, ".htaccess", "web.config"];
/// Unity's loader lies beside the files that it loads, and leaves unpacking to the browser.
const UNITY_ENDINGS: [&str; 3] = [".loader.js", ".framework.js.gz", ".framework.js.br"];
const UNITY_FOLDER: &str = "Build";
/// Longer than any word that is looked for.
const OVERLAP_BYTES: usize = 32;

/// The files whose names suggest a `Content-Encoding`, and that must be sent without one.
pub fn unpacked_by_games(plan: &SitePlan) -> Result<BTreeSet<String>> {
    let in_game =
        |mount| unpacked_by_game(&paths_of(plan, mount).into_iter().map(|path| (path, &plan.files[path])).collect());
    let each: Vec<_> = plan.layout.mounts.par_iter().map(in_game).collect::<Result<_>>()?;
    Ok(each.into_iter().flatten().map(Into::into).collect())
}

/// The same among the `files` of one game.
pub fn unpacked_by_game<'a>(files: &BTreeMap<&'a str, &Content>) -> Result<Vec<&'a str>> {
    let paths = Vec::from_iter(files.keys().copied());
    let is_unitys = |path: &&str| UNITY_ENDINGS.iter().any(|ending| path.ends_with(ending));
    let unity_folders: BTreeSet<_> = paths.iter().copied().filter(is_unitys).map(folder_of).collect();
    let is_in_doubt = |path: &&str| {
        let is_image = || path.to_ascii_lowercase().ends_with(".svgz");
        Media::encoding_of(path).is_some() && !is_image() && !unity_folders.contains(folder_of(path))
    };
    let mut compressed: Vec<_> = paths.iter().copied().filter(is_in_doubt).collect();
    if compressed.is_empty() {
        return Ok(compressed);
    }
    let settings = paths.iter().filter(|path| SERVER_SETTINGS.contains(&path.rsplit('/').next().unwrap_or(path)));
    if !words_in(files, settings, &["content-encoding", "addencoding"])?.is_empty() {
        return Ok(Vec::new());
    }
    let code = paths.iter().filter(|path| !path.ends_with(RUNTIME_FILE)).filter(|path| {
        Media::encoding_of(path).is_none() && ["text/javascript", "text/html"].contains(&Media::of(path).content_type)
    });
    let found = words_in(files, code, &[&GZIP_DECODERS[..], &BROTLI_DECODERS, &BROTLI_STREAMS, &[".gz"]].concat())?;
    let has_any = |words: &[&str]| words.iter().any(|word| found.contains(word));
    compressed.retain(|path| match Media::encoding_of(path) {
        Some(Encoding::Brotli) => has_any(&BROTLI_DECODERS) || has_any(&BROTLI_STREAMS),
        // A file that no script names is asked for by compiled code, which has its own decoder.
        _ => has_any(&GZIP_DECODERS) || !(has_any(&[".gz"]) || folder_of(path).ends_with(UNITY_FOLDER)),
    });
    Ok(compressed)
}

fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// Those of `words` that any of the files has, in any letter case.
fn words_in<'w>(
    files: &BTreeMap<&str, &Content>,
    paths: impl Iterator<Item = impl AsRef<str>>,
    words: &[&'w str],
) -> io::Result<Vec<&'w str>> {
    let mut search = Search { words, found: Vec::new(), text: Vec::new() };
    for path in paths {
        write_to(files[path.as_ref()], &mut search)?;
    }
    Ok(search.found)
}

struct Search<'a, 'w> {
    words: &'a [&'w str],
    found: Vec<&'w str>,
    /// The end of the last write, in which a word may have begun.
    text: Vec<u8>,
}

impl Write for Search<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.text.extend_from_slice(bytes);
        self.text.make_ascii_lowercase();
        for word in self.words {
            if !self.found.contains(word) && memmem::find(&self.text, word.as_bytes()).is_some() {
                self.found.push(word);
            }
        }
        self.text.drain(..self.text.len().saturating_sub(OVERLAP_BYTES));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
