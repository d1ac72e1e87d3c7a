//! Which versions the archive holds: `versions.json` for the format, and a file for each version's entry.

use std::{collections::BTreeMap, path::Path};

use anyhow::Result;
use perennial_site::{VersionName, problem};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Version, order,
    parts::Parts,
    paths::{ENTRIES, INDEX_FILE, entry_part},
};
use crate::{files::read_text, settings::Settings};

pub const FORMAT: u64 = 2;

#[derive(Clone, Debug)]
pub struct Index {
    /// `versions.json` as it was read.
    marker: Value,
    /// Each entry as it was read. Edits are made to these, so that fields from a later release survive.
    entries: BTreeMap<VersionName, Value>,
    /// Newest first.
    versions: Vec<Version>,
}

impl Index {
    /// Unless an index is `expected`, a missing or foreign `versions.json` reads as empty.
    pub fn read(parts: &Parts, expected: bool) -> Result<Self> {
        let mut index = Self { marker: json!({ "format": FORMAT }), entries: BTreeMap::new(), versions: Vec::new() };
        let path = parts.dir.join(INDEX_FILE);
        let marker = if path.is_file() { parse_marker(&read_text(&path)?) } else { Err("it is missing".into()) };
        index.marker = match marker {
            Ok(marker) => marker,
            Err(cause) if expected => return Err(damaged(&path, &cause)),
            Err(_) => return Ok(index),
        };
        refuse_newer_format(&path, &index.marker)?;
        for entry in index.format_1_entries().map_err(|cause| damaged(&path, &cause))? {
            let name = index.add(entry).map_err(|cause| damaged(&path, &cause))?;
            if index.versions.iter().filter(|version| version.name == name).count() > 1 {
                return Err(damaged(&path, &format!("it names {name} twice")));
            }
        }
        // A merge with a branch of format 1 can leave a version in both places. Its own file is the later.
        for (part, path) in parts.json_files(ENTRIES)? {
            let entry = parse(&read_text(&path)?).map_err(|cause| damaged(&path, &cause))?;
            index.versions.retain(|version| entry_part(&version.name) != part);
            let name = index.add(entry).map_err(|cause| damaged(&path, &cause))?;
            if entry_part(&name) != part {
                return Err(damaged(&path, &format!("it is the entry of {name}")));
            }
        }
        order::sort(&mut index.versions);
        index.refuse_shared_names(parts.dir.as_path())?;
        Ok(index)
    }

    /// Format 1 listed the entries in `versions.json`, and stored each version adapted to its folder.
    fn format_1_entries(&self) -> Result<Vec<Value>, String> {
        if !self.needs_migration() {
            return Ok(Vec::new());
        }
        let entries = Vec::<serde_json::Map<_, _>>::deserialize(&self.marker["versions"]);
        let migrate = |entry| {
            let mut entry = Value::Object(entry);
            entry["built_for"] = entry["base"].clone();
            entry["original"] = false.into();
            entry
        };
        Ok(entries.map_err(|error| error.to_string())?.into_iter().map(migrate).collect())
    }

    fn add(&mut self, entry: Value) -> Result<VersionName, String> {
        let version = Version::deserialize(&entry).map_err(|error| error.to_string())?;
        let name = version.name.clone();
        self.entries.insert(name.clone(), entry);
        self.versions.push(version);
        Ok(name)
    }

    fn refuse_shared_names(&self, dir: &Path) -> Result<()> {
        let mut holders = BTreeMap::new();
        for version in &self.versions {
            for name in version.names() {
                if let Some(other) = holders.insert(name, &version.name) {
                    let place = dir.join(if self.needs_migration() { INDEX_FILE } else { ENTRIES });
                    return Err(problem(
                        format!("the archive's index names {name} twice: for {other} and for {}", version.name),
                        format!("take it out of the `aliases` of one of them, in {}", place.display()),
                    ));
                }
            }
        }
        Ok(())
    }

    /// Gives each version the `date` that the settings have for it. Its entry stays as it is.
    pub fn overrule_dates(&mut self, settings: &Settings) {
        for version in &mut self.versions {
            if let Some(date) = settings.versions.get(&version.name).and_then(|own| own.date.as_ref()) {
                (version.date, version.dated) = (date.0.clone(), version.export.is_some());
            }
        }
        order::sort(&mut self.versions);
    }

    pub fn pass_over(&mut self, name: &VersionName) {
        self.versions.retain(|version| version.name != *name);
    }

    pub fn versions(&self) -> &[Version] {
        &self.versions
    }

    pub fn get(&self, name: &VersionName) -> Option<&Version> {
        self.versions.iter().find(|version| version.name == *name)
    }

    pub fn needs_migration(&self) -> bool {
        self.marker["format"].as_u64() < Some(FORMAT) || self.marker.get("versions").is_some()
    }

    /// `versions.json` in today's format. It is the same text whatever the archive holds, so it always merges.
    pub fn marker_text(&self) -> String {
        let mut marker = self.marker.as_object().cloned().unwrap_or_default();
        marker.retain(|key, _| key != "versions");
        marker.insert("format".into(), FORMAT.into());
        to_text(&marker.into())
    }

    /// Every entry's file, by its path in the archive.
    pub fn entry_files(&self) -> BTreeMap<String, String> {
        self.entries.iter().map(|(name, entry)| (entry_part(name), to_text(entry))).collect()
    }

    /// The entries that change when `alias` comes to lead to `target`, or to nothing.
    pub fn entry_files_with_alias(
        &self,
        alias: &VersionName,
        target: Option<&VersionName>,
    ) -> BTreeMap<String, String> {
        let changed = |version: &Version| {
            let others = version.aliases.iter().filter(|other| *other != alias);
            let mut aliases: Vec<_> = others.chain((target == Some(&version.name)).then_some(alias)).cloned().collect();
            aliases.sort();
            let mut entry = self.entries[&version.name].clone();
            entry["aliases"] = json!(aliases);
            (aliases != version.aliases).then(|| (entry_part(&version.name), to_text(&entry)))
        };
        self.versions.iter().filter_map(changed).collect()
    }
}

pub fn to_text(document: &Value) -> String {
    format!("{document:#}\n")
}

pub fn parse(text: &str) -> Result<Value, String> {
    if text.lines().any(|line| line.starts_with("<<<<<<<")) {
        return Err("it has an unresolved merge conflict".into());
    }
    serde_json::from_str(text).map_err(|error| error.to_string())
}

pub fn parse_marker(text: &str) -> Result<Value, String> {
    let document = parse(text)?;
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

pub fn damaged(path: &Path, cause: &str) -> anyhow::Error {
    problem(
        format!("the archive's index {} is damaged: {cause}", path.display()),
        "bring it back with `git restore`; after a merge, take one side's file together with that side's version",
    )
}
