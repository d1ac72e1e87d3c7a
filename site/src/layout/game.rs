//! Which of a site's games is meant.

use super::{BasePath, VersionName, reserved::preview_folder};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Game {
    /// The working tree's, at the top of the site.
    Today,
    Frozen(VersionName),
    /// The working tree's, adapted as a frozen version is. Only a deploy's target has one.
    Preview(VersionName),
}

impl Game {
    /// Its name in the archive, if it is there.
    pub fn name(&self) -> Option<&VersionName> {
        if let Self::Frozen(name) = self { Some(name) } else { None }
    }

    /// What players know it by, unless it is today's game.
    pub fn label(&self) -> Option<&VersionName> {
        match self {
            Self::Today => None,
            Self::Frozen(name) | Self::Preview(name) => Some(name),
        }
    }

    /// Its folder within the site: empty, `v1/` or `preview/pr-12/`.
    pub fn folder(&self) -> String {
        match self {
            Self::Today => String::new(),
            Self::Frozen(name) => format!("{name}/"),
            Self::Preview(name) => preview_folder(name.as_str()),
        }
    }

    /// Where it lives on a site with this base.
    pub fn home(&self, site: &BasePath) -> BasePath {
        format!("{site}{}", self.folder()).parse().expect("a name is safe in a path")
    }
}
