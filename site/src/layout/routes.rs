//! Whose address a path is, and where it must point once the game has moved.
//!
//! `runtime/urls.js` does the same for URLs that are made at run time. Both run `url-cases.json`.

use serde::{Deserialize, Serialize};

use super::BasePath;

/// Which of a game's URLs move, and where to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Routes {
    /// The game's folder.
    pub home: BasePath,
    /// The folder that the game sees itself in.
    pub built: BasePath,
    /// Whether it is today's game and fits its address, so that no URL on the site's own origin moves.
    pub in_place: bool,
    pub site: BasePath,
    /// Entries at the top of the site that are not this game's, beside those numbered like `v2`.
    pub shared: Vec<String>,
    /// The game's own entries that are numbered like a version, and those that are named like a preview: `preview/maps`.
    pub own: Vec<String>,
    /// The entries of a folder in the game that has the same path as `home`.
    pub nested: Vec<String>,
    /// Paths that a server answers, which stay where they are.
    pub services: Vec<String>,
    /// Paths that a frozen version's own server answers. They move with the game, even from inside a service's path.
    pub backends: Vec<String>,
    /// Addresses on other hosts, without their scheme, and the paths on this site that replace them.
    /// One such as `.example.com` stands for all of that host and of its subdomains.
    pub outside: Vec<(String, String)>,
    /// Bases that the build may have been made for, longest first.
    pub former_bases: Vec<BasePath>,
}

impl Routes {
    /// Whether a name is like `v2` or `v0.3`, and so may be a version's even before that is frozen.
    pub fn is_numbered(name: &str) -> bool {
        let digits = name.strip_prefix('v').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        digits.is_some_and(|digits| digits.chars().all(|c| c.is_ascii_digit() || c == '.'))
    }

    /// Whether any URL of the game's may need to change.
    pub fn move_anything(&self) -> bool {
        !self.in_place || !self.outside.is_empty()
    }

    /// Whether `path`, with any query, belongs to a frozen version, the gallery, the service or a backend.
    pub fn belongs_to_site(&self, path: &str) -> bool {
        let in_site = within(path, self.site.as_str());
        let is_service = |folder: &String| {
            within(path, folder).is_some() || in_site.is_some_and(|rest| within(rest, &folder[1..]).is_some())
        };
        (self.services.iter().any(is_service) && !self.backends.iter().any(is_service))
            || in_site.is_some_and(|rest| self.is_shared(rest))
    }

    /// Where a path on the site's own origin must point, if not where it does.
    /// `root_absolute` tells whether the game wrote it with a leading `/`.
    pub fn move_path(&self, path: &str, root_absolute: bool) -> Option<String> {
        let Self { home, built, site, in_place, .. } = self;
        if *in_place {
            return None;
        }
        if let Some(rest) = within(path, built.as_str()).filter(|_| !home.as_str().starts_with(built.as_str())) {
            return Some(format!("{}{rest}", if self.is_shared(rest) { site } else { home }));
        }
        if let Some(rest) = within(path, home.as_str()) {
            let nested = root_absolute && self.nested.iter().any(|name| name == first_segment(rest));
            return nested.then(|| format!("{home}{}", &path[1..]));
        }
        if self.belongs_to_site(path) {
            return None;
        }
        let rest = self.former_bases.iter().find_map(|base| within(path, base.as_str())).unwrap_or(&path[1..]);
        Some(format!("{}{rest}", if self.is_shared(rest) { site } else { home }))
    }

    /// The path on this site that replaces `address`, which is a URL on another host without its scheme.
    pub fn move_outside(&self, address: &str) -> Option<String> {
        let host = format!(".{}", address.split(['/', ':']).next().unwrap_or_default());
        self.outside.iter().find_map(|(from, to)| match from.starts_with('.') {
            true => host.ends_with(from).then(|| to.clone()),
            false => Some(format!("{to}{}", within(address, from)?)),
        })
    }

    /// Whether `rest`, a path from the top of the site, is in another version or the gallery.
    fn is_shared(&self, rest: &str) -> bool {
        let name = first_segment(rest);
        let is_in = |names: &[String]| names.iter().any(|known| known == name);
        is_in(&self.shared) || (Self::is_numbered(name) && !is_in(&self.own))
    }
}

/// What is left of `path` inside `folder`, which it may also name without the final slash.
pub fn within<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    let rest = path.strip_prefix(folder.trim_end_matches('/'))?;
    rest.strip_prefix('/').or((rest.is_empty() || rest.starts_with(['?', '#'])).then_some(rest))
}

fn first_segment(path: &str) -> &str {
    path.split(['/', '?', '#']).next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Deserialize)]
    struct Group {
        about: String,
        routes: Routes,
        /// Each URL as a game writes it, and where it must lead.
        urls: std::collections::BTreeMap<String, String>,
    }

    #[test]
    fn every_url_of_the_shared_table_leads_where_it_says() {
        let groups: Vec<Group> = serde_json::from_str(include_str!("url-cases.json")).unwrap();
        for Group { about, routes, urls } in groups {
            for (url, expected) in urls {
                let moved = match url.strip_prefix("https://") {
                    Some(address) => routes.move_outside(address),
                    None => routes.move_path(&url, true),
                };
                assert_eq!(moved.as_ref().unwrap_or(&url), &expected, "{about}: {url}");
            }
        }
    }
}
