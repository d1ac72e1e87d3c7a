//! The list of a frozen version's files, by which a browser fetches all of it for playing offline.

use std::collections::BTreeMap;

use anyhow::Result;
use base64::{Engine, engine::general_purpose::STANDARD};
use perennial_site::{
    hosts::{HEADERS_FILE, REDIRECTS_FILE, VERCEL_FILE},
    layout::folder_of,
    media::Media,
};

use super::SharedFiles;
use crate::{archive::FileRecord, files::url_path};

/// Enough of a SHA-256 to find a damaged download. `site/runtime/offline/store.js` takes as many.
const HASH_BYTES: usize = 9;
const NO_HASH: &str = "            ";

pub fn short_hash(sha256: &str) -> Result<String> {
    Ok(STANDARD.encode(hex::decode(&sha256[..2 * HASH_BYTES])?))
}

/// By folder from the site's, each file's hash and then its name. Also gives their size in all.
/// `home` is the game's own folder.
pub fn make(home: &str, files: BTreeMap<&String, &FileRecord>, shared: &SharedFiles) -> Result<(Vec<u8>, u64)> {
    let (mut folders, mut bytes) = (BTreeMap::<String, Vec<String>>::new(), 0);
    let is_served = |path: &str| {
        ![HEADERS_FILE, REDIRECTS_FILE, VERCEL_FILE].contains(&path) && !path.starts_with('.') && !path.contains("/.")
    };
    for (path, own) in files.into_iter().filter(|(path, _)| is_served(path)) {
        let path = &shared.get(path).map_or_else(|| format!("{home}{path}"), |address| address.path());
        // What the browser unpacks on the way has other bytes when it arrives.
        let hash = if Media::encoding_of(path).is_some() { NO_HASH.into() } else { short_hash(&own.sha256)? };
        let (folder, file) = path.split_at(folder_of(path).len());
        folders.entry(url_path(folder)).or_default().push(hash + &url_path(file));
        bytes += own.size;
    }
    Ok((serde_json::to_vec(&folders)?, bytes))
}
