//! `versions.json`.

use std::{collections::BTreeSet, path::Path};

use anyhow::Result;
use perennial_site::{VersionName, problem};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Version;
use crate::files::read_text;

pub const FILE_NAME: &str = "versions.json";
pub const FORMAT: u64 = 1;

#[derive(Clone, Debug)]
pub struct Index {
    /// The file as it was read. Edits are made here, so that fields from a later release survive.
    document: Value,
    versions: Vec<Version>,
}

impl Index {
    fn empty() -> Self {
        Self { document: json!({ "format": FORMAT, "versions": [] }), versions: Vec::new() }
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
        Ok(Self { document, versions })
    }

    pub fn versions(&self) -> &[Version] {
        &self.versions
    }

    pub fn get(&self, name: &VersionName) -> Option<&Version> {
        self.versions.iter().find(|version| version.name == *name)
    }

    /// A version that is replaced starts afresh: what a later release noted was about other bytes.
    pub fn with(&self, version: &Version) -> Result<Self> {
        let entry = serde_json::to_value(version)?;
        self.without(&version.name)?.edited(|entries| entries.push(entry))
    }

    pub fn without(&self, name: &VersionName) -> Result<Self> {
        self.edited(|entries| entries.retain(|entry| !names(entry, name)))
    }

    pub fn with_alias(&self, alias: &VersionName, target: Option<&VersionName>) -> Result<Self> {
        self.edited(|entries| {
            for (entry, version) in entries.iter_mut().zip(&self.versions) {
                let others = version.aliases.iter().filter(|other| *other != alias);
                let aliases: BTreeSet<_> = others.chain((target == Some(&version.name)).then_some(alias)).collect();
                entry["aliases"] = json!(aliases);
            }
        })
    }

    /// `edit` gets the entries in the order of `versions`.
    fn edited(&self, edit: impl FnOnce(&mut Vec<Value>)) -> Result<Self> {
        let mut document = self.in_order();
        edit(document["versions"].as_array_mut().expect("the versions were read from an array"));
        Self::from_document(document).map_err(anyhow::Error::msg)
    }

    fn in_order(&self) -> Value {
        let entries = self.document["versions"].as_array().into_iter().flatten();
        let entry_of = |version: &Version| entries.clone().find(|entry| names(entry, &version.name)).cloned();
        let mut document = self.document.clone();
        document["versions"] = self.versions.iter().filter_map(entry_of).collect();
        document
    }

    pub fn to_json(&self) -> String {
        format!("{:#}\n", self.in_order())
    }
}

fn names(entry: &Value, name: &VersionName) -> bool {
    VersionName::deserialize(&entry["name"]).is_ok_and(|own| own == *name)
}

/// Whether `dir` has an index of any release of the tool.
pub fn is_in(dir: &Path) -> bool {
    read_text(&dir.join(FILE_NAME)).is_ok_and(|text| parse(&text).is_ok())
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
