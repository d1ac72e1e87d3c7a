//! `[versions.NAME]`: any key of `[build]`, and a few of its own.

use std::fmt;

use perennial_site::Switcher;
use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeSeed, MapAccess, Visitor, value},
};

use super::{BuildSettings, CheckSettings, Date, FrozenBackendSettings};

const OWN_KEYS: [&str; 10] =
    ["title", "date", "notes", "games", "backend", "inherit", "check", "switcher", "patch", "listed"];

#[derive(Clone, Debug, Default)]
pub struct VersionSettings {
    pub build: BuildSettings,
    pub title: Option<String>,
    pub date: Option<Date>,
    pub notes: Option<String>,
    pub games: Option<Vec<ListedGame>>,
    pub backend: Vec<FrozenBackendSettings>,
    pub inherit: Inherit,
    pub check: CheckSettings,
    /// A folder of files to lay over its own.
    pub patch: Option<String>,
    pub switcher: Option<Switcher>,
    listed: Option<bool>,
}

impl VersionSettings {
    /// Whether players are shown the way to it.
    pub fn is_listed(&self) -> bool {
        self.listed.unwrap_or(true)
    }

    /// The URL paths that its own backends answer, such as `/ws`.
    pub fn backend_paths(&self) -> Vec<String> {
        self.backend.iter().map(|backend| backend.path.as_str().trim_end_matches('/').to_owned()).collect()
    }

    fn read_own<'de, A: MapAccess<'de>>(&mut self, key: &str, table: &mut A) -> Result<(), A::Error> {
        match key {
            "title" => self.title = table.next_value()?,
            "date" => self.date = table.next_value()?,
            "notes" => self.notes = table.next_value()?,
            "games" => self.games = table.next_value()?,
            "backend" => self.backend = table.next_value()?,
            "inherit" => self.inherit = table.next_value()?,
            "check" => self.check = table.next_value()?,
            "switcher" => self.switcher = table.next_value()?,
            "patch" => self.patch = table.next_value()?,
            "listed" => self.listed = table.next_value()?,
            _ => return Err(de::Error::unknown_field(key, &OWN_KEYS)),
        }
        Ok(())
    }
}

/// Another game in a version's folder.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListedGame {
    pub title: String,
    /// Its page or folder, from the version's own.
    pub path: String,
}

/// Which of today's saves a frozen version starts from.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "inherit is true, false, or a list of keys such as [\"name\", \"slot-*\"]")]
pub enum Inherit {
    All(bool),
    Keys(Vec<String>),
}

impl Inherit {
    pub fn globs(&self) -> Vec<String> {
        match self {
            Self::All(all) => all.then(|| "*".into()).into_iter().collect(),
            Self::Keys(globs) => globs.clone(),
        }
    }
}

impl Default for Inherit {
    fn default() -> Self {
        Self::All(true)
    }
}

/// `#[serde(flatten)]` would lose the line of a mistake, and the keys to suggest for an unknown one.
impl<'de> Deserialize<'de> for VersionSettings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for VersionSettings {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, table: A) -> Result<Self, A::Error> {
        let build_keys = BuildKeys { table, version: &mut self };
        self.build = BuildSettings::deserialize(value::MapAccessDeserializer::new(build_keys))?;
        Ok(self)
    }
}

/// The table as `[build]` sees it: the version's own keys are taken out on the way.
struct BuildKeys<'a, A> {
    table: A,
    version: &'a mut VersionSettings,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for BuildKeys<'_, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, mut reader: K) -> Result<Option<K::Value>, A::Error> {
        loop {
            match self.table.next_key_seed(KeyReader(reader))? {
                None => return Ok(None),
                Some(Key::Build(key)) => return Ok(Some(key)),
                Some(Key::Own { name, unused }) => {
                    self.version.read_own(&name, &mut self.table)?;
                    reader = unused;
                }
            }
        }
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, reader: V) -> Result<V::Value, A::Error> {
        self.table.next_value_seed(reader)
    }
}

/// Reads a key with `[build]`'s reader, unless it is the version's own.
struct KeyReader<K>(K);

enum Key<K, Read> {
    Build(Read),
    Own { name: String, unused: K },
}

impl<'de, K: DeserializeSeed<'de>> DeserializeSeed<'de> for KeyReader<K> {
    type Value = Key<K, K::Value>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        let name = String::deserialize(deserializer)?;
        if OWN_KEYS.contains(&name.as_str()) {
            return Ok(Key::Own { name, unused: self.0 });
        }
        let read = self.0.deserialize(value::StrDeserializer::<value::Error>::new(&name));
        read.map(Key::Build).map_err(|unknown| de::Error::custom(format!("{unknown}, `{}`", OWN_KEYS.join("`, `"))))
    }
}
