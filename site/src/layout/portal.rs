//! A site on a portal such as itch.io, where each upload lands under another path and a folder has no index page.
//!
//! It is made for a stand-in base, which follows from the game's `app_id`. Its files name each other by relative URLs,
//! its scripts put the real path in the stand-in's place as they start, and saves are stored under the stand-in.

use sha2::{Digest, Sha256};

use super::{BasePath, folder_of};

/// Players' saves are stored under these, so neither may change.
const STAND_IN_START: &str = "/portal~";
const ID_LENGTH: usize = 16;

/// itch.io's limits, from its page on HTML5 games. It does not say which megabyte it means, so this is the smaller.
pub const MOST_FILES: usize = 1000;
pub const MOST_BYTES: u64 = 500_000_000;
pub const LARGEST_FILE_BYTES: u64 = 200_000_000;
pub const LONGEST_PATH: usize = 240;

impl BasePath {
    pub fn on_portal(app_id: &str) -> Self {
        let id = &hex::encode(Sha256::digest(app_id))[..ID_LENGTH];
        format!("{STAND_IN_START}{id}/").parse().expect("digits are safe in a path")
    }

    pub fn is_on_portal(&self) -> bool {
        self.as_str().starts_with(STAND_IN_START)
    }

    /// How the file at `from` names `to`. Both are paths from the root, on a site with this base.
    pub fn url_between(&self, from: &str, to: &str) -> String {
        if !self.is_on_portal() || !to.starts_with(self.as_str()) {
            return to.into();
        }
        let folder = folder_of(from);
        let ends = folder.match_indices('/').map(|(slash, _)| slash + 1);
        let common = ends.take_while(|&end| to.starts_with(&folder[..end])).last().unwrap_or_default();
        let up = "../".repeat(folder[common..].matches('/').count());
        format!("{}{}", if up.is_empty() { "./" } else { &up }, &to[common..])
    }

    /// `url`, which leads to a page, as it must be written on a site with this base.
    pub fn page_url(&self, url: &str) -> String {
        let (path, parameters) = url.split_at(url.find(['?', '#']).unwrap_or(url.len()));
        match path.rsplit('/').next() {
            _ if !self.is_on_portal() => url.into(),
            Some("") => format!("{path}index.html{parameters}"),
            Some("." | "..") => format!("{path}/index.html{parameters}"),
            _ => url.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stand_in_is_permanent() {
        assert_eq!(BasePath::on_portal("abc").as_str(), "/portal~ba7816bf8f01cfea/");
    }

    #[test]
    fn files_on_a_portal_name_each_other_by_relative_urls() {
        let site = BasePath::on_portal("kite");
        for (from, to, expected) in [
            ("index.html", "", "./"),
            ("v1/index.html", "v1/assets/a.js?x=/y", "./assets/a.js?x=/y"),
            ("v1/css/a.css", "v1/a.png", "../a.png"),
            ("v1/a/b.html", "v10/", "../../v10/"),
            ("versions/shared/1/a.js", "versions/shared/12/b.js", "../12/b.js"),
        ] {
            assert_eq!(site.url_between(&format!("{site}{from}"), &format!("{site}{to}")), expected);
        }
        assert_eq!(BasePath::default().url_between("/v1/index.html", "/v1/a.js"), "/v1/a.js");
    }

    #[test]
    fn a_link_to_a_folder_on_a_portal_names_its_page() {
        let urls = ["", "./", "..", "play/?a=/#b", "play.html"].map(|url| BasePath::on_portal("kite").page_url(url));
        assert_eq!(urls, ["index.html", "./index.html", "../index.html", "play/index.html?a=/#b", "play.html"]);
        assert_eq!(BasePath::default().page_url("play/"), "play/");
    }
}
