//! Follows a URL as a browser would, to the file that it names and the text that it must have.

use percent_encoding::percent_decode_str;
use perennial_site::layout::{
    Routes,
    reserved::{BLOCKED_FILE, VENDOR_FOLDER},
    within,
};
use url::{Position, Url};

use crate::settings::Host;

use crate::files::{ORIGIN, with_single_slashes};

/// What a URL turned out to be.
#[derive(Debug, Default, PartialEq)]
pub struct Destination {
    /// Its new text, if it must change.
    pub moved: Option<String>,
    /// The path within the build that it names.
    pub file: Option<String>,
    /// Its whole address, if it stays on another host, or is blocked though the settings do not say so.
    pub outside: Option<String>,
}

/// What the relative URLs in the build's file `path` resolve against: its address in its new home, or for a copy
/// that `--vendor` made, the address that it came from.
pub fn base_of(routes: &Routes, path: &str) -> Url {
    let mut copies = routes.outside.iter().filter(|_| path.starts_with(VENDOR_FOLDER));
    let original = copies.find(|(_, to)| to.strip_prefix(routes.home.as_str()) == Some(path));
    if let Some(url) = original.and_then(|(from, _)| Url::parse(&format!("https://{from}")).ok()) {
        return url;
    }
    let mut url = ORIGIN.clone();
    url.set_path(&format!("{}{}", routes.home, path.replace('%', "%25")));
    url
}

/// Follows `text`, as a browser would in a document whose base is `base`.
pub fn follow(routes: &Routes, base: &Url, text: &str) -> Destination {
    let Some(url) = base.join(text).ok().filter(|url| matches!(url.scheme(), "http" | "https")) else {
        return Destination::default();
    };
    let moved = if url.origin() == ORIGIN.origin() {
        // The written path is kept where it can be, since parsing would re-encode it.
        let as_written = text.starts_with('/') && !text.contains("/.") && !text.contains('\\');
        routes.move_path(if as_written { text } else { &url[Position::BeforePath..] }, text.starts_with('/'))
    } else {
        let Some(moved) = routes.move_outside(&url[Position::BeforeHost..]) else {
            return Destination { outside: Some(url.into()), ..Destination::default() };
        };
        Some(moved)
    };
    let outside = Host::taken_over(&url).filter(|_| moved.as_ref().is_some_and(|to| to.ends_with(BLOCKED_FILE)));
    let outside = outside.map(|_| url.to_string());
    let end = moved.as_ref().and_then(|moved| ORIGIN.join(moved).ok()).unwrap_or(url);
    let path = with_single_slashes(end.path());
    let file = path.strip_prefix(routes.home.as_str());
    Destination {
        file: file.map(|file| percent_decode_str(file).decode_utf8_lossy().into_owned()),
        moved: moved.filter(|moved| moved != text),
        outside,
    }
}

/// The manifest `id` of an app that lives at `routes.home`. An id resolves against the origin.
pub fn app_id(routes: &Routes, id: &str) -> Option<String> {
    let url = ORIGIN.join(id).ok().filter(|_| !id.is_empty() && !routes.in_place)?;
    let path = &url[Position::BeforePath..];
    if within(path, routes.home.as_str()).is_some() {
        return None;
    }
    let is_home = |moved: &String| moved.starts_with(routes.home.as_str());
    routes.move_path(path, false).filter(is_home).or_else(|| Some(format!("{}{}", routes.home, &path[1..])))
}
