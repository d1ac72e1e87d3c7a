//! Several exports at once, each named from its file.

use std::path::{Path, PathBuf};

use anyhow::Result;
use perennial_site::{VersionName, problem};

use super::Request;
use crate::{
    archive::Archive,
    files::extension,
    git::{TagVersion, plain_name},
    progress::note,
    project::Project,
    recipe,
};

/// The zips in `path`, if that is a folder of them and holds no game itself. Otherwise `path`.
pub fn in_folder(path: &Path) -> Vec<PathBuf> {
    let entries = path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut zips: Vec<_> = entries.filter(|file| is_zip(file) && !recipe::is_hidden(file)).collect();
    zips.sort();
    if zips.is_empty() || recipe::has_pages(path) { vec![path.into()] } else { zips }
}

pub fn is_zip(path: &Path) -> bool {
    extension(&path.to_string_lossy()) == "zip"
}

/// A request for each export that was not removed, lowest number first.
pub fn due(project: &Project, exports: Vec<PathBuf>, asked: &Request) -> Result<Vec<Request>> {
    let archive = Archive::read(project)?;
    let mut labelled: Vec<_> = exports.into_iter().map(|path| Ok((label_of(&path)?, path))).collect::<Result<_>>()?;
    labelled.sort_by_cached_key(|(label, _)| TagVersion::parse(label));
    let labels: Vec<_> = labelled.iter().map(|(label, _)| label.clone()).collect();
    let is_batch = labels.len() > 1;
    let (mut due, mut taken) = (Vec::new(), Vec::new());
    for (label, path) in labelled {
        let name = asked.name.clone().map_or_else(|| name_for(&path, &label, &labels, &archive, asked.replace), Ok)?;
        if taken.contains(&name) {
            return Err(problem(
                format!("{} would be named {name}, as another of these exports is", path.display()),
                "rename one of them, or freeze it alone with --as NAME",
            ));
        }
        taken.push(name.clone());
        if is_batch && archive.is_removed(&name) {
            note(format_args!("Passing over {label}: {name} was removed, and freezing it alone brings it back"));
            continue;
        }
        due.push(Request { tag: label, name: Some(name), from: Some(path), skips_equal: is_batch, ..asked.clone() });
    }
    Ok(due)
}

fn label_of(export: &Path) -> Result<String> {
    let export = crate::out_dir::resolve(export)?;
    let name = if is_zip(&export) { export.file_stem() } else { export.file_name() };
    Ok(name.unwrap_or_default().to_string_lossy().trim().into())
}

/// The shortest of `v1`, `v1.2` and `v1.2.3` that is this export's alone, or else its file's own words.
fn name_for(path: &Path, label: &str, all: &[String], archive: &Archive, replace: bool) -> Result<VersionName> {
    if let Some(version) = archive.frozen_from(label, None) {
        return Ok(version.name.clone());
    }
    let others: Vec<_> = all.iter().filter(|other| *other != label).filter_map(|it| TagVersion::parse(it)).collect();
    let is_free = |name: &VersionName| {
        !others.iter().any(|other| other.is_in_line(name)) && (replace || archive.find(name).is_none())
    };
    let numbered = TagVersion::parse(label).and_then(|number| {
        [number.name()].into_iter().chain(number.finer_names()).chain([number.full_name()]).find(is_free)
    });
    let words: Vec<_> = label.split([' ', '-', '_', '.']).map(plain_name).filter(|word| !word.is_empty()).collect();
    numbered.map_or_else(|| words.join("-").parse(), Ok).map_err(|cause| {
        problem(
            format!("{} cannot be named from its file: {cause}", path.display()),
            "rename it, or freeze it alone with --as NAME",
        )
    })
}
