//! Where a game is being served, and how its URLs read without that.

use std::{collections::HashMap, sync::Arc};

use percent_encoding::percent_decode_str;
use perennial_site::layout::reserved::in_gallery;
use url::Url;

use crate::files::{fold, with_single_slashes};

#[derive(Clone, Debug)]
pub struct Location {
    /// Such as `127.0.0.1:40123`.
    pub server: String,
    /// The URL path of the site's folder, and of the game's.
    pub site: String,
    pub home: String,
    /// Where the game starts, as a URL relative to its folder.
    pub entry: String,
    /// The path that each of its shared files would have in its own folder.
    pub shared: Arc<HashMap<String, String>>,
}

/// Of [`Location::plain_page`], from the site's folder.
pub fn plain_path() -> String {
    in_gallery("catalog.json")
}

impl Location {
    pub fn url(&self, relative: &str) -> String {
        format!("http://{}{}{}", self.server, self.home, relative.trim_start_matches('/'))
    }

    /// A page on the same origin that is not the game's, and has no runtime.
    pub fn plain_page(&self) -> String {
        format!("http://{}{}{}", self.server, self.site, plain_path())
    }

    /// The decoded path of `url`, if that is on this server.
    pub fn served_path_of(&self, url: &str) -> Option<String> {
        let url = Url::parse(url).ok().filter(|url| url.authority() == self.server)?;
        Some(with_single_slashes(&percent_decode_str(url.path()).decode_utf8_lossy()))
    }

    /// The same, with a shared file in its version's folder.
    pub fn path_of(&self, url: &str) -> Option<String> {
        let path = self.served_path_of(url)?;
        Some(self.shared.get(&path).cloned().unwrap_or(path))
    }

    /// The path of `url` within the game's folder, if it is in there.
    pub fn within(&self, url: &str) -> Option<String> {
        let path = self.path_of(url)?;
        path.strip_prefix(&self.home).map(Into::into).or((format!("{path}/") == self.home).then(String::new))
    }

    /// What a request is called whichever copy of the game made it.
    pub fn name_of(&self, url: &str) -> String {
        let name = self.within(url).or(self.path_of(url));
        fold(&name.unwrap_or_else(|| url.split(['?', '#']).next().unwrap_or_default().into()))
    }

    /// `text` without the server's address, which differs from run to run and says nothing.
    pub fn without_server(&self, text: &str) -> String {
        let port = self.server.rsplit(':').next().unwrap_or_default();
        text.replace(&format!("http://{}", self.server), "").replace(port, "PORT")
    }

    /// `text` with the URLs in the game's folder made relative to it.
    pub fn without_home(&self, text: &str) -> String {
        self.without_server(&text.replace(&self.url(""), ""))
    }
}
