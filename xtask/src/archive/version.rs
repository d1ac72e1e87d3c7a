//! What the index records about one frozen version.

use std::{collections::BTreeMap, iter};

use perennial_site::{BasePath, VersionName};
use serde::{Deserialize, Deserializer, Serialize};

use crate::{git::TagVersion, settings::BuildSettings};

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
    /// RFC 3339: the tag's date, else the commit's, else that of an export's newest file.
    pub date: String,
    /// Whether an export's date is its own. Otherwise it is only the time at which it was frozen.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dated: bool,
    pub title: String,
    /// The annotated tag's message, without its signature.
    #[serde(default)]
    pub notes: String,
    #[serde(default)]
    pub aliases: Vec<VersionName>,
    /// Its URL path when it was frozen, such as `/v1/`. The build had it as `PERENNIAL_BASE`.
    pub base: BasePath,
    /// The URL path at which the stored files play as they are.
    pub built_for: BasePath,
    /// Whether the files are the build's own. Format 1 stored them adapted to `base`.
    pub original: bool,
    /// The flags that it was frozen with, for `--replace` to use again.
    #[serde(default, deserialize_with = "known_keys", skip_serializing_if = "BuildSettings::is_empty")]
    pub flags: BuildSettings,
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
    /// False for a version that format 1 stored, whose original bytes are gone.
    pub fn is_original(&self) -> bool {
        self.original
    }

    /// Its name, then its aliases.
    pub fn names(&self) -> impl Iterator<Item = &VersionName> {
        iter::once(&self.name).chain(&self.aliases)
    }

    /// The version number in its tag. A commit's id is none, whatever it looks like.
    pub(crate) fn number(&self) -> Option<TagVersion> {
        TagVersion::parse(&self.tag).filter(|_| self.short_commit() != Some(&self.tag))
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

    /// The number in its name, as in `v2` or `2016.3`. `demo` has none.
    pub(crate) fn named_number(&self) -> Option<TagVersion> {
        let digits = self.name.as_str().trim_start_matches('v');
        TagVersion::parse(&format!("v{digits}")).filter(|_| digits.starts_with(|c: char| c.is_ascii_digit()))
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
