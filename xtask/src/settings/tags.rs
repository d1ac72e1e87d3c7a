//! `tags`: the patterns of a project's release tags.

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Typed")]
pub struct Tags(GlobSet);

#[derive(Deserialize)]
#[serde(untagged, expecting = "tags is a pattern such as \"snake-v*\", or a list of them")]
enum Typed {
    One(String),
    Several(Vec<String>),
}

impl Tags {
    pub fn matches(&self, tag: &str) -> bool {
        self.0.is_match(tag)
    }
}

impl TryFrom<Typed> for Tags {
    type Error = globset::Error;

    fn try_from(typed: Typed) -> Result<Self, Self::Error> {
        let patterns = match typed {
            Typed::One(pattern) => vec![pattern],
            Typed::Several(patterns) => patterns,
        };
        let mut all = GlobSetBuilder::new();
        for pattern in patterns {
            all.add(GlobBuilder::new(pattern.trim()).case_insensitive(true).build()?);
        }
        all.build().map(Self)
    }
}
