//! Finding bytes in a target by their hash.

use std::collections::HashMap;

use anyhow::Result;
use perennial_site::{manifest::FileRecord, output, plan::Content};

use crate::deploy::{
    record::{KEPT_FOLDER, Record, is_kept},
    site::{PlannedSite, deployed},
    space::Space,
    target::{Survey, Target},
};

pub fn kept_path(file: &FileRecord) -> String {
    format!("{KEPT_FOLDER}{}", file.sha256)
}

/// The bytes of a small file, from any path at which `record` has them.
pub fn read(target: &dyn Target, record: &Record, file: &FileRecord) -> Result<Option<Vec<u8>>> {
    let hashes = record.files.iter().map(|(path, entry)| (path, &entry.sha256)).chain(&record.pending);
    for (path, _) in hashes.filter(|(_, sha256)| **sha256 == file.sha256) {
        let found =
            target.read(path)?.map(Content::Bytes).filter(|it| output::identify(it).is_ok_and(|it| it == *file));
        if let Some(Content::Bytes(bytes)) = found {
            return Ok(Some(bytes));
        }
    }
    Ok(None)
}

/// Says where each file of `site` that only the target has is to be copied from. Returns one that it has nowhere.
///
/// The kept folder is filled first. Any other copy is from a file that stays until the end, so that a run which is
/// killed has overwritten nothing that the next one needs.
pub fn find_holders(site: &mut PlannedSite, survey: &Survey) -> Option<String> {
    let is_in_place =
        |path: &str, file: &FileRecord| survey.get(path).is_some_and(|it| it.sha256 == file.sha256 && !it.mislabelled);
    let is_wanted = |(path, file): &(&String, &FileRecord)| {
        matches!(site.content(path), Content::Deployed { .. }) && !is_in_place(path, file)
    };
    let wanted =
        Vec::from_iter(site.manifest.files.iter().filter(is_wanted).map(|(path, file)| (path.clone(), file.clone())));
    if wanted.is_empty() {
        return None;
    }
    let mut found: HashMap<_, Vec<&String>> = wanted.iter().map(|(_, file)| (&file.sha256, Vec::new())).collect();
    for (path, held) in survey.files() {
        found.entry(&held.sha256).and_modify(|paths| paths.push(path));
    }
    let (space, mut holders, mut put_away) = (Space::of(site, survey.ignores_case), HashMap::new(), Vec::new());
    for (path, file) in &wanted {
        let stays = |it: &str| if site.has(it) { site.file(it) == file } else { !space.collides_with(it) };
        let paths = &found[&file.sha256];
        let Some(first) = paths.first() else { return Some(path.clone()) };
        let holder = match paths.iter().find(|it| stays(it)) {
            Some(holder) => (*holder).clone(),
            None if is_kept(path) => (*first).clone(),
            None => {
                put_away.push(file);
                holders.insert(kept_path(file), (*first).clone());
                kept_path(file)
            }
        };
        holders.insert(path.clone(), holder);
    }
    put_away.into_iter().for_each(|file| site.add(kept_path(file), file.clone(), deployed(file)));
    site.holders = holders;
    None
}
