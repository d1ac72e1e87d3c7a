//! `perennial.toml`.

mod build;
mod check;
mod date;
mod deploy;
mod globs;
mod host;
mod key;
mod mistake;
mod serve;
mod tags;
mod version;

use std::{collections::BTreeMap, path::Path};

use anyhow::Result;
use perennial_site::{BasePath, Switcher, VersionName};
use serde::Deserialize;
use url::Url;

pub use build::{Address, BuildSettings, RecipeKind};
pub use check::{Action, CheckSettings};
pub use date::Date;
pub use deploy::DeploySettings;
pub use globs::Globs;
pub use host::Host;
pub use key::Key;
pub use mistake::nearest;
pub use serve::{BackendSettings, FrozenBackendSettings, ServeSettings};
pub use tags::Tags;
pub use version::{Inherit, ListedGame, VersionSettings};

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
    /// The most that all backups take in a player's browser.
    pub backup_megabytes: Option<u32>,
    /// Globs for the keys, cookies and databases that hold credentials, and so enter no backup.
    pub credentials: Vec<String>,
    pub switcher: Option<Switcher>,
    pub share_files: Option<bool>,
    /// False where the host sends a policy that forbids them.
    pub inline_scripts: Option<bool>,
    pub former_urls: BTreeMap<Url, VersionName>,
    /// Handed to every version's pages as `perennial.settings`.
    pub site: serde_json::Map<String, serde_json::Value>,
    pub build: BuildSettings,
    pub versions: BTreeMap<VersionName, VersionSettings>,
    pub check: CheckSettings,
    pub serve: ServeSettings,
    pub deploy: DeploySettings,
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

    /// The folders of the project that hold no game, and serve only the site.
    pub fn own_folders(&self) -> impl Iterator<Item = String> {
        let patches = self.versions.values().map(|version| &version.patch);
        let typed = [&self.templates, &self.archive].into_iter().chain(patches).flatten();
        typed.map(|folder| crate::files::build_path(folder)).filter(|folder| !folder.is_empty())
    }

    pub fn version(&self, name: &VersionName) -> VersionSettings {
        self.versions.get(name).cloned().unwrap_or_default()
    }
}
