//! Threaded builds, which run only on a page that is isolated from other origins.

use anyhow::Result;
use perennial_site::hosts::{HEADERS_FILE, VERCEL_FILE};

use crate::adapt::{Build, document::Documents};

/// Whether the game's files must be sent with COOP and COEP, when no setting says.
pub fn need_isolation(build: &Build, documents: &Documents) -> Result<bool> {
    Ok(has_threads(build, documents) || host_files_mention(build, "require-corp")?)
}

/// Whether a script that the game always loads starts the WebAssembly beside it on shared memory. A library that
/// can use threads has other names for its files, and isolation would cut its game off from other hosts for nothing.
fn has_threads(build: &Build, documents: &Documents) -> bool {
    let mut loaded = documents.values().flat_map(|it| it.found.page_scripts.iter().chain(&it.found.imports));
    loaded.any(|script| {
        let stem = script.rsplit_once('.').map_or(script.as_str(), |(stem, _)| stem);
        let has_module =
            [".wasm", "_bg.wasm"].iter().any(|ending| build.files.contains_key(&format!("{stem}{ending}")));
        has_module && documents.get(script).is_some_and(|it| it.found.shares_memory)
    })
}

/// Whether the headers that the game asks its host for hold `lower_case`.
pub fn host_files_mention(build: &Build, lower_case: &str) -> Result<bool> {
    for file in [HEADERS_FILE, VERCEL_FILE].iter().filter_map(|name| build.files.get(*name)) {
        let text = file.read_text()?.to_ascii_lowercase();
        if text.lines().any(|line| !line.trim_start().starts_with('#') && line.contains(lower_case)) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether a service worker with this code is how the game gets those headers.
pub fn is_isolating_worker(code: &str) -> bool {
    // Godot's worker has the code whether or not the export uses it.
    let is_turned_off = code.contains("ENSURE_CROSSORIGIN_ISOLATION_HEADERS = false");
    !is_turned_off && code.to_ascii_lowercase().contains("cross-origin-embedder-policy")
}
