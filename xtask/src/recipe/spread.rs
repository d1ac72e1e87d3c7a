//! A game that its own server put together from several folders, such as a bundle in `dist/` and art in `public/`.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use anyhow::Result;

use super::{
    Built, collect,
    usage::{Proof, Search},
};
use crate::{files::Files, progress::note, publish::kinds};

const SERVED_FOLDERS: [&str; 3] = ["public", "static", "assets"];
const SOURCE_FOLDER: &str = "src";

/// Adds the files that the game refers to and lacks, from the usual folders of `root` and from those in `written`.
/// Each may have been served at the top of the site, or under its folder's name.
pub fn gather(built: &mut Built, root: &Path, written: impl Iterator<Item = PathBuf>) -> Result<()> {
    let Some(own) = built.folder.clone() else { return Ok(()) };
    let others = SERVED_FOLDERS.iter().map(|name| root.join(name)).chain(written);
    let is_apart =
        |other: &PathBuf| other.is_dir() && !other.is_symlink() && !other.starts_with(&own) && !own.starts_with(other);
    let mut offered = Files::new();
    for other in others.filter(is_apart) {
        let (files, name) = (collect::whole(&other).unwrap_or_default(), collect::name_within(root, &other)?);
        // The build has copied this folder itself, and left out the rest on purpose.
        if files.keys().any(|name| !kinds::is_page(name) && built.files.contains_key(name)) {
            continue;
        }
        for (inside, file) in files.into_iter().filter(|(name, _)| !kinds::is_page(name)) {
            offered.extend([(format!("{name}/{inside}"), file.clone()), (inside, file)]);
        }
    }
    // A bundler that gave a file a place of its own has the same last name for it.
    let last_name = |path: &String| path.rsplit('/').next().unwrap_or_default().to_owned();
    let present: std::collections::HashSet<_> = built.files.keys().map(last_name).collect();
    offered.retain(|name, _| !present.contains(&last_name(name)));
    // A development server sends the source's art too, at its full path.
    let source = collect::whole(&root.join(SOURCE_FOLDER)).unwrap_or_default();
    let art = source.into_iter().filter(|(name, file)| kinds::is_asset(name) && !file.starts_with(&own));
    offered.extend(art.map(|(name, file)| (format!("{SOURCE_FOLDER}/{name}"), file)));
    if offered.is_empty() {
        return Ok(());
    }
    let all: Files = offered.clone().into_iter().chain(built.files.clone()).collect();
    let is_served_art = |name: &str| kinds::is_asset(name) && !Path::new(name).starts_with(SOURCE_FOLDER);
    let proof = |name: &str| if is_served_art(name) { Proof::PartsOfName } else { Proof::WholeName };
    let search = Search {
        files: &all,
        start: built.files.keys().map(String::as_str).collect(),
        entry: "",
        bases: Vec::new(),
        proofs: all
            .keys()
            .filter(|name| offered.contains_key(*name))
            .map(|name| (name.as_str(), proof(name)))
            .collect(),
    };
    let usage = search.run()?;
    offered.retain(|name, _| usage.has(name));
    if let Some(file) = offered.values().next() {
        let example = file.strip_prefix(root).unwrap_or(file).display();
        note(format_args!("Adding files that the game refers to from outside its folder, such as {example}"));
    }
    built.files.append(&mut offered);
    Ok(())
}

/// If the page loads `script` from one folder and the build wrote it to another, as with webpack's `publicPath`,
/// puts what was `written` there where the page looks for it.
pub fn place_bundle(built: &mut Built, script: &str, written: &BTreeSet<PathBuf>) -> Result<()> {
    let (address, name) = script.split_at(script.rfind('/').map_or(0, |slash| slash + 1));
    let mut bundles = written.iter().filter(|file| file.ends_with(name));
    let is_lacking = !built.files.contains_key(script);
    let Some(folder) = bundles.next().filter(|_| is_lacking && bundles.next().is_none()).and_then(|it| it.parent())
    else {
        return Ok(());
    };
    note(format_args!("Putting the bundle at {script}, where the page loads it from"));
    built.files.retain(|_, file| !(file.starts_with(folder) && written.contains(file)));
    for file in written.iter().filter(|file| file.starts_with(folder)) {
        built.files.insert(format!("{address}{}", collect::name_within(folder, file)?), file.clone());
    }
    Ok(())
}
