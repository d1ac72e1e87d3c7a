//! Whether a build names its own files from the root of the domain, and so cannot play as it is under a path.

use std::collections::BTreeMap;

use anyhow::Result;
use percent_encoding::percent_decode_str;
use perennial_site::BasePath;

use crate::files::{Files, extension};

const TEXT_EXTENSIONS: [&str; 9] = ["html", "htm", "xhtml", "css", "js", "mjs", "cjs", "json", "webmanifest"];
/// A larger file is data that a tool has written, and may not fit in memory.
const LARGEST_BYTES: u64 = 128 << 20;

pub struct RootUrl {
    pub file: String,
    pub url: String,
}

/// The first URL from the root that names a file of the build, or leads into one of its folders, and is not under `base`.
pub fn find(files: &Files, base: &BasePath) -> Result<Option<RootUrl>> {
    for (path, file) in files.iter().filter(|(path, _)| TEXT_EXTENSIONS.contains(&extension(path).as_str())) {
        // A host's own settings name files from the root, whatever the base.
        if path == perennial_site::hosts::VERCEL_FILE || fs_err::metadata(file)?.len() > LARGEST_BYTES {
            continue;
        }
        if let Some(url) = first_in(&fs_err::read(file)?, files, base) {
            return Ok(Some(RootUrl { file: path.clone(), url }));
        }
    }
    Ok(None)
}

fn first_in<T>(text: &[u8], files: &BTreeMap<String, T>, base: &BasePath) -> Option<String> {
    memchr::memchr_iter(b'/', text).filter(|&at| starts_a_url(&text[..at])).find_map(|at| {
        let ends_url = |byte: &u8| byte.is_ascii_whitespace() || b"\"'`()<>?#$\\,".contains(byte);
        let url = String::from_utf8_lossy(text[at..].split(ends_url).next()?);
        let path = percent_decode_str(&url[1..]).decode_utf8_lossy();
        let is_start_of_a_path =
            || files.range(path.to_string()..).next().is_some_and(|(it, _)| it.starts_with(&*path));
        let is_ours = files.contains_key(&*path) || (path.contains('/') && is_start_of_a_path());
        (is_ours && !url.starts_with(base.as_str())).then(|| url.into_owned())
    })
}

/// Whether a `/` that follows `before` starts a string, an attribute or a `url()`, or follows the origin.
fn starts_a_url(before: &[u8]) -> bool {
    match before {
        [rest @ .., b'"' | b'\'' | b'`'] => match rest.trim_ascii_end().strip_suffix(b"+") {
            // The string is the end of a URL that starts with something else.
            Some(left) => left.trim_ascii_end().ends_with(b".origin"),
            None => true,
        },
        _ => [&b"url("[..], b"src=", b"href=", b".origin}"].iter().any(|opening| before.ends_with(opening)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_from_the_root_counts_only_if_it_leads_to_the_builds_own_files() {
        let files = ["index.html", "levels/1.json", "a b.png", "kite/x.js"].map(|name| (name.to_owned(), ())).into();
        let base = "/kite/".parse().unwrap();
        for (text, expected) in [
            ("fetch('/levels/' + n + '.json')", Some("/levels/")),
            ("fetch(`${location.origin}/levels/${n}`)", Some("/levels/")),
            ("fetch(location.origin + '/index.html?x')", Some("/index.html")),
            ("a{background:url(/a%20b.png)}", Some("/a%20b.png")),
            ("<img src=/levels/1.json>", Some("/levels/1.json")),
            ("fetch(base + '/levels/1.json'); fetch(`${base}/levels/1.json`)", None),
            ("<a href='/'><a href='/other-game/'><script src='/kite/x.js'>", None),
            ("path.split('/'); say('/levels'); '//levels/1.json'", None),
        ] {
            assert_eq!(first_in(text.as_bytes(), &files, &base).as_deref(), expected, "{text}");
        }
    }
}
