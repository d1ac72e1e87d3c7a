//! What the index records about one frozen version.

use std::{cmp::Ordering, collections::BTreeMap, iter};

use perennial_site::{BasePath, VersionName};
use serde::{Deserialize, Deserializer, Serialize};

use crate::settings::BuildSettings;

const SHORT_COMMIT: usize = 7;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Version {
    pub name: VersionName,
    /// The tag, the short id of a commit that had none, or the label of an export.
    pub tag: String,
    pub commit: Option<String>,
    pub tree: Option<String>,
    /// The digest of the files given to `--from`, by which the same export is known again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub export: Option<String>,
    /// RFC 3339: the tag's date, else the commit's, else the day of the import.
    pub date: String,
    pub title: String,
    /// The annotated tag's message, without its signature.
    #[serde(default)]
    pub notes: String,
    #[serde(default)]
    pub aliases: Vec<VersionName>,
    /// The URL path that the files were relocated to, such as `/v1/`.
    pub base: BasePath,
    #[serde(deserialize_with = "known_keys")]
    pub recipe: BuildSettings,
    #[serde(default)]
    pub tools: BTreeMap<String, String>,
    /// Of the file list, and so of every frozen byte.
    pub digest: String,
    /// Where the game starts, as a URL relative to its folder.
    #[serde(default)]
    pub entry: String,
    #[serde(default)]
    pub service_workers: Vec<String>,
}

impl Version {
    /// Its name, then its aliases.
    pub fn names(&self) -> impl Iterator<Item = &VersionName> {
        iter::once(&self.name).chain(&self.aliases)
    }

    pub fn short_commit(&self) -> Option<&str> {
        self.commit.as_deref().map(|commit| commit.get(..SHORT_COMMIT).unwrap_or(commit))
    }

    /// What was frozen, for a message: `v2.0.0 (3f9c2ab)`.
    pub fn origin(&self) -> String {
        match self.short_commit() {
            Some(commit) if commit == self.tag => format!("commit {commit}"),
            Some(commit) => format!("{} ({commit})", self.tag),
            None => format!("{} (an export)", self.tag),
        }
    }

    /// Numbered versions by their numbers, then names such as `demo` by their dates.
    pub(super) fn newest_first(&self, other: &Self) -> Ordering {
        let key = |version: &Self| {
            let numbered = version.name.as_str().trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit());
            (numbered, version.date.parse::<jiff::Timestamp>().ok().filter(|_| !numbered))
        };
        (key(other), &other.name).cmp(&(key(self), &self.name))
    }
}

/// A key that is a mistake in the settings is, in the index, a later release's addition.
fn known_keys<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BuildSettings, D::Error> {
    #[derive(Deserialize)]
    struct Lenient {
        #[serde(flatten)]
        known: BuildSettings,
    }
    Lenient::deserialize(deserializer).map(|recipe| recipe.known)
}
