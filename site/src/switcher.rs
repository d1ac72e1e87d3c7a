//! The `switcher` setting.

use serde::{Deserialize, Serialize};

/// Whether a game's pages get the switcher, and where.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(
    untagged,
    expecting = "switcher is true, false, \"top-left\", \"top-right\", \"bottom-left\" or \"bottom-right\""
)]
pub enum Switcher {
    /// If so, it finds a free place by itself.
    On(bool),
    In(Corner),
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

impl Switcher {
    pub fn is_on(self) -> bool {
        !matches!(self, Self::On(false))
    }
}

impl Default for Switcher {
    fn default() -> Self {
        Self::On(true)
    }
}
