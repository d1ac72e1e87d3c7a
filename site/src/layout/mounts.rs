//! The games on a site, and what a server must know of each.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{BasePath, VersionName};
use crate::media::Media;

/// How a site's URLs behave, beyond what its files say.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    /// The URL path of the site's folder.
    pub base: BasePath,
    /// Today's game first, then the frozen versions, newest first.
    pub mounts: Vec<Mount>,
    /// Each alias, and the version that it leads to.
    pub aliases: BTreeMap<VersionName, VersionName>,
    /// Folders such as `v1.0.0` that are no game's, and hold only a page that leads to one.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub shortcuts: BTreeSet<VersionName>,
    /// Files and folders that the host would not publish, and where each is stored instead. A folder's path ends in `/`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub renamed: BTreeMap<String, String>,
    /// Files such as `x.wasm.gz` that their game unpacks itself, and so are sent as they are.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub unpacked_by_game: BTreeSet<String>,
}

impl Layout {
    /// How the file at `path` within the site is described to a browser.
    pub fn media(&self, path: &str) -> Media {
        if self.unpacked_by_game.contains(path) { Media::as_stored(path) } else { Media::of(path) }
    }

    /// Whether `name` is that of a frozen version or an alias.
    pub fn has_version(&self, name: &str) -> bool {
        let mut names = self.mounts.iter().filter_map(|mount| mount.name.as_ref()).chain(self.aliases.keys());
        names.any(|known| known.as_str() == name)
    }

    /// The game that a path within the site belongs to, and the path within that game's folder.
    pub fn mount_of<'a>(&self, path: &'a str) -> Option<(&Mount, &'a str)> {
        let named =
            |name: Option<&str>| self.mounts.iter().find(|it| it.name.as_ref().map(VersionName::as_str) == name);
        let frozen = path.split_once('/').and_then(|(top, rest)| Some((named(Some(top))?, rest)));
        frozen.or_else(|| Some((named(None)?, path)))
    }
}

/// One game on the site. Its paths are relative to its own folder.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mount {
    /// The frozen version's folder, or `None` for today's game at the root.
    pub name: Option<VersionName>,
    /// Where the game starts, as a URL relative to its folder: empty, `play/` or `game.html`.
    pub entry: String,
    /// The page that answers a single-page app's own routes.
    pub fallback: Option<String>,
    /// Whether that page works only at addresses in its own folder. Any other is then a wrong address.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fallback_needs_own_folder: bool,
    /// Whether it needs COOP and COEP, as threaded builds do.
    pub cross_origin_isolated: bool,
    pub service_workers: Vec<String>,
}

impl Mount {
    /// The folder of the fallback page, if routes can be in no other: empty, or `play/`.
    pub fn only_folder_of_routes(&self) -> Option<&str> {
        self.fallback.as_deref().filter(|_| self.fallback_needs_own_folder).map(folder_of)
    }

    /// Whether `path`, which is within the game's folder, is where its fallback page works.
    pub fn may_have_route(&self, path: &str) -> bool {
        self.only_folder_of_routes().is_none_or(|folder| folder == folder_of(path))
    }

    /// The mount's folder within the site: empty, or `v1/`.
    pub fn folder(&self) -> String {
        self.name.as_ref().map(|name| format!("{name}/")).unwrap_or_default()
    }
}

/// The folder that `path` is in, with its last `/`, or empty.
pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}
