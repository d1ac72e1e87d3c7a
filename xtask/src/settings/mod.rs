//! `perennial.toml`.

mod build;
mod check;
mod deploy;
mod globs;
mod host;
mod key;
mod mistake;
mod serve;
mod tags;

use std::{collections::BTreeMap, path::Path};

use anyhow::Result;
use perennial_site::{BasePath, VersionName};
use serde::Deserialize;
use url::Url;

pub use build::{Address, BuildSettings, RecipeKind};
pub use check::{Action, CheckSettings};
pub use deploy::DeploySettings;
pub use globs::Globs;
pub use host::Host;
pub use key::Key;
pub use mistake::nearest;
pub use serve::{BackendSettings, FrozenBackendSettings, ServeSettings};
pub use tags::Tags;

pub const FILE_NAME: &str = "perennial.toml";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub title: Option<String>,
    /// For the card of today's game.
    pub notes: Option<String>,
    pub games: Vec<ListedGame>,
    pub base: BasePath,
    /// Whether `base` is set. A deploy works out one that is not.
    #[serde(skip)]
    pub has_base: bool,
    pub out: Option<String>,
    pub archive: Option<String>,
    pub templates: Option<String>,
    pub tags: Option<Tags>,
    pub current: Option<VersionName>,
    pub app_id: Option<String>,
    pub switcher: Option<bool>,
    pub share_files: Option<bool>,
    pub former_urls: BTreeMap<Url, VersionName>,
    /// Handed to every version's pages as `perennial.settings`.
    pub site: serde_json::Map<String, serde_json::Value>,
    pub build: BuildSettings,
    pub versions: BTreeMap<VersionName, VersionSettings>,
    pub check: CheckSettings,
    pub serve: ServeSettings,
    pub deploy: DeploySettings,
}

/// `[versions.NAME]`. It repeats the keys of `[build]` because serde cannot both flatten a table
/// and refuse unknown keys by name.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VersionSettings {
    recipe: Option<RecipeKind>,
    command: Option<String>,
    dist: Option<String>,
    prepare: Option<String>,
    env: BTreeMap<String, String>,
    timeout_seconds: Option<std::num::NonZeroU32>,
    entry: Option<String>,
    fallback: Option<String>,
    cross_origin_isolated: Option<bool>,
    keep_service_worker: Option<bool>,
    built_for: Option<BasePath>,
    address: Option<Address>,
    local_copies: BTreeMap<Url, String>,
    block: std::collections::BTreeSet<Host>,
    include: Globs,
    exclude: Globs,
    pub title: Option<String>,
    pub notes: Option<String>,
    pub games: Option<Vec<ListedGame>>,
    pub backend: Vec<FrozenBackendSettings>,
    pub inherit: Inherit,
    pub check: CheckSettings,
    pub switcher: Option<bool>,
}

/// Another game in a version's folder.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListedGame {
    pub title: String,
    /// Its page or folder, from the version's own.
    pub path: String,
}

impl VersionSettings {
    /// The URL paths that its own backends answer, such as `/ws`.
    pub fn backend_paths(&self) -> Vec<String> {
        self.backend.iter().map(|backend| backend.path.as_str().trim_end_matches('/').to_owned()).collect()
    }

    pub fn build(&self) -> BuildSettings {
        let this = self.clone();
        BuildSettings {
            recipe: this.recipe,
            command: this.command,
            dist: this.dist,
            prepare: this.prepare,
            env: this.env,
            timeout_seconds: this.timeout_seconds,
            entry: this.entry,
            fallback: this.fallback,
            cross_origin_isolated: this.cross_origin_isolated,
            keep_service_worker: this.keep_service_worker,
            built_for: this.built_for,
            address: this.address,
            local_copies: this.local_copies,
            block: this.block,
            include: this.include,
            exclude: this.exclude,
        }
    }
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

impl Settings {
    /// The settings of the project in `root`: the defaults when it has no file.
    pub fn load(root: &Path) -> Result<Self> {
        let path = root.join(FILE_NAME);
        if !path.exists() {
            return Ok(Self::default());
        }
        let text = crate::files::read_text(&path)?;
        mistake::refuse_lost_letters(&text)?;
        Self::parse(&text)
    }

    pub fn parse(text: &str) -> Result<Self> {
        let explain = |error| mistake::explain(&error, text);
        let has_base = text.parse::<toml::Table>().map_err(explain)?.contains_key("base");
        Ok(Self { has_base, ..toml::from_str(text).map_err(explain)? })
    }

    pub fn version(&self, name: &VersionName) -> VersionSettings {
        self.versions.get(name).cloned().unwrap_or_default()
    }
}
