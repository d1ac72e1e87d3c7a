//! The hosted services that a site can be fitted to.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What Vercel's client leaves out at any depth, of the names that a build may hold.
const VERCEL_IGNORES: [&str; 7] = ["node_modules", "venv", ".venv", "CVS", "__pycache__", ".cache", ".next"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Host {
    GitHub,
    Cloudflare,
    Netlify,
    Vercel,
    /// It takes only a zip.
    Itch,
    /// A server of one's own, or a bucket.
    Other,
}

impl Host {
    pub const WITH_LIMITS: [Self; 4] = [Self::GitHub, Self::Cloudflare, Self::Netlify, Self::Vercel];

    /// Whether the host leaves out or refuses the file or folder `entry`, whatever it does with
    /// the folders above. `entry` is a path within the site, and a folder's ends in `/`.
    pub(super) fn rejects(self, entry: &str) -> bool {
        let name = entry.trim_end_matches('/').rsplit('/').next().unwrap_or(entry);
        match self {
            Self::Cloudflare => name == "node_modules" || entry == "functions/",
            Self::Netlify => {
                // A dot file at the top of the site, such as `.nojekyll`, is meant for a host.
                let is_hidden = name.starts_with('.') && name != ".well-known" && name != entry;
                is_hidden || name == "node_modules" || name.contains(['#', '?'])
            }
            Self::Vercel => VERCEL_IGNORES.contains(&name),
            Self::GitHub | Self::Itch | Self::Other => false,
        }
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::GitHub => "GitHub Pages",
            Self::Cloudflare => "Cloudflare Pages",
            Self::Netlify => "Netlify",
            Self::Vercel => "Vercel",
            Self::Itch => "itch.io",
            Self::Other => "the host",
        })
    }
}
