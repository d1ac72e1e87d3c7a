//! A target's record of what the tool put there.

use std::collections::BTreeMap;

use anyhow::Result;
use perennial_site::{BasePath, problem};
use serde::{Deserialize, Serialize};

use super::{deployed::Deployed, history::History};

/// Within the target.
pub const RECORD_FILE: &str = ".perennial/deploy/record.json";
/// Within the target: the bytes that a kept build needs and no file of the site has, each under its SHA-256.
pub const KEPT_FOLDER: &str = ".perennial/kept/";
const FORMAT: u32 = 3;

pub fn is_kept(path: &str) -> bool {
    path.starts_with(KEPT_FOLDER)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    format: u32,
    /// Format 1 did not have it.
    #[serde(default)]
    pub deployed: Option<Deployed>,
    #[serde(default)]
    pub history: History,
    pub files: BTreeMap<String, Entry>,
    /// The SHA-256 of each file that an unfinished deploy may have sent.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub pending: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub sha256: String,
    /// Formats 1 and 2 did not have it, and read as 0.
    #[serde(default)]
    pub size: u64,
    /// A blob's id or an object's ETag. While the target still gives this, the file need not be read.
    #[serde(default, rename = "stamp", skip_serializing_if = "Option::is_none")]
    pub content_id: Option<String>,
    /// It was there already, with the site's own bytes. It may be brought up to date, but not deleted.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub adopted: bool,
}

impl Default for Record {
    fn default() -> Self {
        Self::of(BTreeMap::new(), None, History::default())
    }
}

impl Record {
    pub fn of(files: BTreeMap<String, Entry>, deployed: Option<Deployed>, history: History) -> Self {
        Self { format: FORMAT, deployed, history, files, pending: BTreeMap::new() }
    }

    pub fn parse(json: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Format {
            format: u32,
        }
        let record = serde_json::from_slice::<Self>(json);
        let format = match &record {
            Ok(record) => record.format,
            Err(_) => serde_json::from_slice(json).map_or(FORMAT, |Format { format }| format),
        };
        if format > FORMAT {
            return Err(problem(
                format!(
                    "the target's {RECORD_FILE} has format {format}, and this Perennial reads up to format {FORMAT}"
                ),
                "update Perennial",
            ));
        }
        let damaged = |cause: String| {
            problem(
                format!("the target's {RECORD_FILE} is damaged: {cause}"),
                "delete it there and deploy with --replace; files that the site no longer has will then stay",
            )
        };
        let record = record.map_err(|error| damaged(error.to_string()))?;
        let is_outside = |path: &&String| path.split(['/', '\\']).any(|name| matches!(name, "" | "." | ".."));
        let History { today, earlier, lingering, former_workers, .. } = &record.history;
        let builds = today.iter().chain(earlier).flat_map(|build| &build.files);
        let kept = builds.chain(lingering.iter().map(|(path, it)| (path, &it.file)));
        // A hash names a file of the kept folder.
        let names = kept.flat_map(|(path, file)| [path, &file.sha256]);
        if let Some(path) = record.paths().chain(names).chain(former_workers).find(is_outside) {
            return Err(damaged(format!("{path:?} is not a path within the site")));
        }
        Ok(record)
    }

    pub fn to_json(&self) -> Result<Vec<u8>> {
        Ok(serde_json::to_vec(self)?)
    }

    /// The path that the live site was made for, if there is one. Where it is not recorded, it is the default.
    pub fn base(&self) -> Option<BasePath> {
        let recorded = self.deployed.as_ref().and_then(|deployed| deployed.base.clone());
        recorded.or(self.has_site().then(BasePath::default))
    }

    /// A target may have only previews.
    pub fn has_site(&self) -> bool {
        self.files.contains_key("index.html")
    }

    pub fn paths(&self) -> impl Iterator<Item = &String> {
        self.files.keys().chain(self.pending.keys().filter(|path| !self.files.contains_key(*path)))
    }

    pub fn names(&self, path: &str) -> bool {
        self.files.contains_key(path) || self.pending.contains_key(path) || is_kept(path)
    }

    /// Whether the tool wrote these very bytes at `path`.
    pub fn wrote(&self, path: &str, sha256: &str) -> bool {
        self.files.get(path).is_some_and(|entry| !entry.adopted && entry.sha256 == sha256)
            || self.pending.get(path).is_some_and(|pending| pending == sha256)
            || is_kept(path)
    }
}
