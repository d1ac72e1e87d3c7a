//! What each static host must be told so that it follows the [rules](crate::layout::rules) that `serve` does.
//!
//! A game's own rules were written for a domain of its own. They are moved to the game's folder,
//! and today's are kept out of the frozen versions.

mod game;
mod headers;
mod host;
mod limits;
mod nginx;
mod pattern;
mod redirects;
mod renaming;
mod unpacking;
mod vercel;

use anyhow::Result;

use crate::plan::{Content, SitePlan};
use game::HostedGame;
pub use host::Host;
pub use limits::Objection;
pub use renaming::may_be_function;
pub use unpacking::{unpacked_by_game, unpacked_by_games};

pub const HEADERS_FILE: &str = "_headers";
pub const REDIRECTS_FILE: &str = "_redirects";
pub const VERCEL_FILE: &str = "vercel.json";
pub const NGINX_FILE: &str = "_nginx.conf";
/// Without it GitHub Pages drops every name that starts with `_`.
pub const NO_JEKYLL_FILE: &str = ".nojekyll";
/// Names the site's domain on GitHub Pages, which forgets that when this goes.
pub const DOMAIN_FILE: &str = "CNAME";

/// Adds each host's files to a plan that is otherwise complete, renames what `host` would not
/// publish, and returns any warnings.
pub fn configure(plan: &mut SitePlan, host: Option<Host>) -> Result<Vec<String>> {
    plan.layout.renamed = host.map(|host| renaming::choose(plan, host)).transpose()?.unwrap_or_default();
    let (games, mut warnings) = (HostedGame::all(plan)?, Vec::new());
    let files = [
        (NO_JEKYLL_FILE, String::new()),
        (HEADERS_FILE, headers::file(&plan.layout, &games)),
        (REDIRECTS_FILE, redirects::file(&plan.layout, &games)),
        (VERCEL_FILE, vercel::file(&plan.layout, &games, &mut warnings)),
        (NGINX_FILE, nginx::file(&plan.layout, &games)?),
    ];
    plan.files.extend(files.map(|(path, text)| (path.into(), Content::Bytes(text.into_bytes()))));
    renaming::apply(plan)?;
    Ok(warnings)
}

/// The page to which a game's own `_redirects` or `vercel.json` sends every path that has no file.
pub fn fallback_in(file_name: &str, text: &str) -> Option<String> {
    let url = if file_name == VERCEL_FILE { vercel::fallback_in(text) } else { redirects::fallback_in(text) }?;
    let page = url.strip_prefix('/')?;
    Some(if page.is_empty() || page.ends_with('/') { format!("{page}index.html") } else { page.into() })
}
