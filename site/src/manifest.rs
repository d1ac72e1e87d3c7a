//! What a built site says about itself, for the server and for deploys.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{BasePath, VersionName};

/// How a site's URLs behave, beyond what its files say.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    /// The URL path of the site's folder.
    pub base: BasePath,
    /// Today's game first, then the frozen versions, newest first.
    pub mounts: Vec<Mount>,
    /// Each alias, and the version that it leads to.
    pub aliases: BTreeMap<VersionName, VersionName>,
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
    /// Whether it needs COOP and COEP, as threaded builds do.
    pub cross_origin_isolated: bool,
    pub service_workers: Vec<String>,
}

impl Mount {
    /// The mount's folder within the site: empty, or `v1/`.
    pub fn folder(&self) -> String {
        self.name.as_ref().map(|name| format!("{name}/")).unwrap_or_default()
    }
}
