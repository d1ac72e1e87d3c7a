//! Files with a hash in their name stay for a week after their build has gone, because a tab that is open asks for them.

use std::collections::HashSet;

use perennial_site::{hosts, layout::rules, media::Media};

use crate::{
    assemble::Draft,
    deploy::{
        history::{self, History, KeptBuild, Lingering},
        record::Record,
        site::{PlannedSite, deployed},
        space::Space,
        target::Survey,
    },
};

pub const KEPT_FOR_SECONDS: i64 = 7 * 24 * 60 * 60;
/// Rollup, Vite and esbuild write this many signs of base64 or base32.
const BUNDLERS_HASH_LENGTH: usize = 8;
/// Cocos Creator writes no more.
const SHORTEST_HEX_HASH: usize = 5;

/// Takes in the files of `live`, which is about to be replaced.
pub fn add_todays(history: &mut History, live: &KeptBuild) {
    let since = history::now();
    for (path, file) in live.files.iter().filter(|(path, _)| has_hash(path)) {
        let is_unpacked_by_game = live.game.unpacked_by_game.contains(path);
        let file = Lingering { file: file.clone(), since, version: None, is_unpacked_by_game };
        history.lingering.insert(path.clone(), file);
    }
}

/// Takes in the files that have left a frozen version's folder, as when a later release takes its place.
pub fn add_replaced_versions(history: &mut History, record: &Record, site: &PlannedSite, survey: &Survey) {
    let (since, live) = (history::now(), history.surroundings.as_ref().map(|it| &it.layout));
    for (path, held) in survey.files().filter(|(path, held)| !site.has(path) && record.wrote(path, &held.sha256)) {
        let Some((mount, within)) = site.manifest.layout.mount_of(path) else { continue };
        if mount.name.is_some() && has_hash(within) {
            let is_unpacked_by_game = live.is_some_and(|layout| layout.unpacked_by_game.contains(path));
            let file = Lingering { file: held.file(), since, version: mount.name.clone(), is_unpacked_by_game };
            history.lingering.entry(path.clone()).or_insert(file);
        }
    }
}

/// Forgets those whose week is over, whose path the site needs, whose version has gone, or that the target lacks.
pub fn forget_unwanted(history: &mut History, site: &PlannedSite, survey: &Survey) {
    let mut lingering = std::mem::take(&mut history.lingering);
    lingering.retain(|path, it| history::now() - it.since < KEPT_FOR_SECONDS && !site.has(path));
    if lingering.is_empty() {
        return;
    }
    let (space, layout) = (Space::of(site, survey.ignores_case), &site.manifest.layout);
    let hashes: HashSet<_> = survey.files().map(|(_, held)| &held.sha256).collect();
    lingering.retain(|path, it| {
        let is_free = !space.collides_with(&rules::stored_as(layout, path)) && history.preview_at(path).is_none();
        let has_its_owner = layout.mount_of(path).is_some_and(|(mount, _)| mount.name == it.version);
        is_free && has_its_owner && hashes.contains(&it.file.sha256)
    });
    history.lingering = lingering;
}

pub fn added_to(draft: &Draft, history: &History) -> Draft {
    let mut draft = draft.clone();
    for (path, Lingering { file, is_unpacked_by_game, .. }) in &history.lingering {
        draft.files.entry(path.clone()).or_insert_with(|| deployed(file));
        draft.today.unpacked_by_game.extend(is_unpacked_by_game.then(|| path.clone()));
    }
    draft
}

/// A wrong "yes" keeps a file for a week, and a wrong "no" breaks a tab, so a doubt is settled as "yes".
fn has_hash(path: &str) -> bool {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    let is_code = [".js", ".mjs", ".css", ".wasm"].iter().any(|ending| name.ends_with(ending));
    let is_bundled = is_code && folders.split('/').any(|folder| ["assets", "chunks", "_astro"].contains(&folder));
    // `index-C-x4Tq0d.min.js` has its hash before one of its dots, and `C-x4Tq0d.js` is nothing else.
    let mut stems = name.match_indices('.').map(|(dot, _)| &name.as_bytes()[..dot]);
    let ends_in_hash = stems.any(|stem| match stem.split_last_chunk::<BUNDLERS_HASH_LENGTH>() {
        Some(([.., b'-' | b'.'], last)) => is_bundled || is_scrambled(last),
        Some(([], last)) if name.rfind('.') == Some(stem.len()) => is_bundled || is_code && is_scrambled(last),
        _ => false,
    });
    let has_word = path.split(['/', '.', '-', '_', '~']).any(is_hash_word);
    // Next.js names a folder after the build.
    let is_nexts = path.contains("_next/static/");
    (ends_in_hash || has_word || is_nexts) && !Media::of(path).is_page() && !hosts::may_be_function(path)
}

fn is_scrambled(word: &[u8]) -> bool {
    word.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(byte))
        && (word[1..].iter().any(u8::is_ascii_uppercase) || word.iter().any(u8::is_ascii_digit))
}

fn is_hash_word(word: &str) -> bool {
    let has = |test: fn(&u8) -> bool| word.as_bytes().iter().any(test);
    let is_mixed = has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic);
    let is_long = word.len() >= 2 * BUNDLERS_HASH_LENGTH;
    let is_hex = word.len() >= SHORTEST_HEX_HASH && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    // Other tools use other alphabets, with letters and digits in turn.
    let turns = word.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).count();
    is_hex && (is_mixed || is_long) || word.len() >= BUNDLERS_HASH_LENGTH && turns >= 4
}

#[cfg(test)]
mod tests {
    use super::has_hash;

    #[test]
    fn the_names_that_bundlers_make_have_a_hash_and_those_that_people_choose_have_none() {
        for path in [
            "cave-3f9a1c2e.js",
            "assets/index-C-x4Tq0d.js",
            "assets/cave-qwertyui.js",
            "assets/hero-DiwrgTda.png",
            "chunk-7KQ2ABCD.js",
            "static/js/453.12345678.chunk.js",
            "3f9c2ab1d4e5f6a70b1c.wasm",
            "game-3f9c2ab1d4e5f6a7_bg.wasm",
            "Build/0cc175b9c0f1b6a831c399e269772661.data.br",
            "_app/immutable/chunks/BxKqwert.js",
            "_next/static/AbCdEfGhIjK/_buildManifest.js",
            "assets/main/index.3f9c2.js",
            "_framework/dotnet.native.x7k2m9p4qa.wasm",
        ] {
            assert!(has_hash(path), "{path}");
        }
        for path in [
            "js/one.js",
            "level2.json",
            "level-10.json",
            "assets/enemy-spaceship.png",
            "img/big-mountain.png",
            "facade.png",
            "Player01.png",
            "jquery-3.7.1.js",
            "perennial-runtime.js",
            "page.3f9c2ab1.html",
            "é.js",
        ] {
            assert!(!has_hash(path), "{path}");
        }
    }
}
