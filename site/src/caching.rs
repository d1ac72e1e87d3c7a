//! Which files a browser may keep without asking again.
//!
//! A wrong "yes" leaves players with a stale file for a year, and a wrong "no" costs one 304, so
//! every doubt is settled as "no".

use crate::{
    layout::{
        Layout,
        reserved::{SHARED_FOLDER, preview_name},
    },
    media::Media,
};

pub const REVALIDATE: &str = "no-cache";
pub const FOREVER: &str = "public, max-age=31536000, immutable";

/// Where bundlers put files whose hash is in mixed case, which elsewhere may be anyone's word.
const BUNDLE_FOLDERS: [&str; 4] = ["assets", "_astro", "immutable", "chunks"];

/// The `Cache-Control` of the file at `path` within a site.
pub fn cache_control(layout: &Layout, path: &str) -> &'static str {
    if path.starts_with(SHARED_FOLDER) {
        return FOREVER;
    }
    if !has_content_hash(path) {
        return REVALIDATE;
    }
    let media = Media::of(path);
    let may_change = layout.mount_of(path).is_some_and(|(mount, within)| {
        // Freezing edits these after the bundler has named them, and `--replace` may edit them otherwise.
        let edited = ["text/javascript", "text/css", "application/manifest+json"].contains(&media.content_type);
        let is_adapted = mount.name.is_some() || preview_name(path).is_some();
        (is_adapted && edited) || mount.service_workers.iter().any(|worker| worker == within)
    });
    if media.is_page() || may_change { REVALIDATE } else { FOREVER }
}

fn has_content_hash(path: &str) -> bool {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    let name = name.trim_end_matches(".br").trim_end_matches(".gz");
    let Some((stem, extension)) = name.rsplit_once('.') else { return false };
    let stem =
        [".chunk", ".bundle", ".min", ".module", "_bg"].iter().fold(stem, |stem, end| stem.trim_end_matches(end));
    // Engines name an asset by a UUID that stays the same when the asset changes.
    let is_uuid = stem.rsplit('-').map(str::len).take(4).eq([12, 4, 4, 4]);
    let hex = stem.rsplit_once(['.', '-']).is_some_and(|(_, last)| is_hex_hash(last));
    let bundled = ["js", "mjs", "css", "wasm"].contains(&extension)
        && folders.split('/').any(|folder| BUNDLE_FOLDERS.contains(&folder))
        && matches!(stem.as_bytes().last_chunk::<9>(), Some([b'-' | b'.', last @ ..]) if is_base64_hash(last));
    (hex && !is_uuid) || bundled
}

/// Letters and digits must alternate, as they do not in a date or a serial number.
fn is_hex_hash(word: &str) -> bool {
    let runs = word.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    word.len() >= 8 && word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f')) && runs.count() >= 3
}

fn is_base64_hash(word: &[u8]) -> bool {
    let is_syllable = |run: &[u8]| run.iter().all(u8::is_ascii_lowercase) && run.iter().any(|c| b"aeiou".contains(c));
    let runs = word.chunk_by(|a, b| a.is_ascii_lowercase() == b.is_ascii_lowercase());
    word.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(byte))
        && word.iter().filter(|byte| byte.is_ascii_uppercase()).count() >= 2
        && runs.count() >= 3
        && !word.windows(3).any(is_syllable)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout::Mount;

    fn policy(path: &str) -> &'static str {
        let today = Mount { service_workers: vec!["sw.3f9c2ab1.js".into()], ..Mount::default() };
        let frozen = Mount { name: "v1".parse().ok(), ..Mount::default() };
        cache_control(&Layout { mounts: vec![today, frozen], ..Layout::default() }, path)
    }

    #[test]
    fn bundlers_hashed_names_are_kept_for_a_year() {
        for path in [
            "assets/index-BxK3_9aZ.js",
            "assets/index-C-x4Tq0d.css",
            "static/js/main.3f9c2ab1.chunk.js",
            "game-3f9c2ab1d4e5f6a7_bg.wasm",
            "v1/game-3f9c2ab1d4e5f6a7_bg.wasm",
            "v1/hero.a1b2c3d4.png",
        ] {
            assert_eq!(policy(path), FOREVER, "{path}");
        }
    }

    #[test]
    fn names_that_only_look_hashed_and_files_that_are_edited_revalidate() {
        for path in [
            "level-12345678.json",
            "save-20240101a.json",
            "jquery-3.7.1.js",
            "assets/enemy-BossLvl2.js",
            "assets/map-LEVEL001.js",
            "assets/sound-SfxHit02.ogg",
            "import/0a1b2c3d-1a2b-4c3d-8e9f-0a1b2c3d4e5f.json",
            "page.3f9c2ab1.html",
            "sw.3f9c2ab1.js",
            "perennial-runtime.js",
            "v1/assets/index-BxK3_9aZ.js",
            "é.js",
        ] {
            assert_eq!(policy(path), REVALIDATE, "{path}");
        }
    }
}
