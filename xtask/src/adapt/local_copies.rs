//! The project's copies of outside files.

use std::{collections::BTreeMap, path::Path};

use anyhow::Result;
use perennial_site::problem;
use url::Url;

use crate::files::{Files, build_path};

/// The files of each copy, a file or a whole folder, that `built` lacks, from the first of `roots` that has it.
pub fn find<T>(built: &BTreeMap<String, T>, copies: &BTreeMap<Url, String>, roots: &[&Path]) -> Result<Files> {
    let mut files = Files::new();
    for (url, typed) in copies {
        let path = build_path(typed);
        if path.is_empty() || path.split('/').any(|part| part == "..") || Path::new(typed).is_absolute() {
            return Err(problem(
                format!("the local copy of {url} is at {typed:?}, which is not inside the project"),
                "give a path from the project's folder, such as \"vendor/jquery.js\"",
            ));
        }
        if built.contains_key(&path) {
            continue;
        }
        let Some(root) = roots.iter().find(|root| root.join(&path).exists()) else {
            if built.keys().any(|name| Path::new(name).starts_with(&path)) {
                continue;
            }
            return Err(problem(
                format!("the local copy of {url} is missing: there is no {path}"),
                format!("download {url} and save it as {path} in the project"),
            ));
        };
        let inside = fs_err::canonicalize(root)?;
        for found in walkdir::WalkDir::new(root.join(&path)) {
            let file = found?.into_path();
            let name = build_path(&file.strip_prefix(root)?.to_string_lossy());
            if !fs_err::canonicalize(&file)?.starts_with(&inside) {
                return Err(problem(
                    format!("{name} is a link that points outside the project"),
                    "put the file itself there in place of the link",
                ));
            }
            if file.is_file() && !built.contains_key(&name) {
                files.entry(name).or_insert(file);
            }
        }
    }
    Ok(files)
}
