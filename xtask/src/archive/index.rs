//! `versions.json`.

use std::{collections::BTreeSet, path::Path};

use anyhow::Result;
use perennial_site::problem;
use serde::Deserialize;
use serde_json::Value;

use super::Version;
use crate::files::read_text;

pub const FILE_NAME: &str = "versions.json";
const FORMAT: u64 = 1;

#[derive(Clone, Debug)]
pub struct Index {
    versions: Vec<Version>,
}

impl Index {
    fn empty() -> Self {
        Self { versions: Vec::new() }
    }

    /// The index in `dir`. Unless one is `expected`, a missing or foreign file reads as empty.
    pub fn read(dir: &Path, expected: bool) -> Result<Self> {
        let path = dir.join(FILE_NAME);
        let document = if path.is_file() { parse(&read_text(&path)?) } else { Err("it is missing".into()) };
        let document = match document {
            Ok(document) => document,
            Err(cause) if expected => return Err(damaged(&path, &cause)),
            Err(_) => return Ok(Self::empty()),
        };
        refuse_newer_format(&path, &document)?;
        Self::from_document(document).map_err(|cause| damaged(&path, &cause))
    }

    fn from_document(document: Value) -> Result<Self, String> {
        let mut versions = Vec::<Version>::deserialize(&document["versions"]).map_err(|error| error.to_string())?;
        let mut seen = BTreeSet::new();
        if let Some(name) = versions.iter().flat_map(Version::names).find(|name| !seen.insert(*name)) {
            return Err(format!("it names {name} twice"));
        }
        versions.sort_by(Version::newest_first);
        Ok(Self { versions })
    }

    pub fn versions(&self) -> &[Version] {
        &self.versions
    }
}

fn parse(text: &str) -> Result<Value, String> {
    if text.lines().any(|line| line.starts_with("<<<<<<<")) {
        return Err("it has an unresolved merge conflict".into());
    }
    let document: Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
    if document["format"].is_u64() { Ok(document) } else { Err("it has no format number".into()) }
}

pub fn refuse_newer_format(path: &Path, document: &Value) -> Result<()> {
    match document["format"].as_u64() {
        Some(format) if format > FORMAT => Err(problem(
            format!("{} has format {format}, and this release of Perennial reads format {FORMAT}", path.display()),
            "a newer release wrote it: update Perennial",
        )),
        _ => Ok(()),
    }
}

fn damaged(path: &Path, cause: &str) -> anyhow::Error {
    problem(
        format!("the archive's index {} is damaged: {cause}", path.display()),
        "bring it back with `git restore`; after a merge, edit it to keep the versions of both sides",
    )
}
