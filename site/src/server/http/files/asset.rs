//! One file of the site, with its headers.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use tokio::sync::Semaphore;

use super::{charset, file_bytes::FileBytes, recheck::Recheck, served_folder::ServedFolder};
use crate::{
    caching,
    disk::stamp::Stamp,
    layout::rules,
    manifest::{FileRecord, ISOLATION_HEADERS},
    media::Media,
    output,
    plan::Content,
};

/// A larger file that the manifest does not vouch for gets its ETag from its time and size.
const LARGEST_HASHED_BYTES: u64 = 4 << 20;
/// A smaller file fits one packet as it is.
const SMALLEST_COMPRESSED_BYTES: u64 = 1024;

pub struct Asset {
    pub path: PathBuf,
    pub media: Media,
    /// The headers that all of its variants share.
    pub headers: HeaderMap,
    pub stored: FileBytes,
    pub may_compress: bool,
    /// What its ETags start with.
    pub tag: String,
    /// The same for two files only if they have the same bytes.
    pub content: Arc<str>,
    stamp: Stamp,
    manifest: Option<Stamp>,
    recheck: Recheck,
}

impl Asset {
    pub fn load(site: &ServedFolder, within: &str, memory: &Arc<Semaphore>) -> io::Result<Self> {
        let media = site.layout().media(within);
        let path = site.root.join(within);
        let stamp = Stamp::of(&path.metadata()?);
        let (tag, content) = match hash(&path, stamp, site.manifest.files.get(within))? {
            Some(sha256) => (sha256.chars().take(32).collect(), sha256),
            None => (format!("{:x}-{:x}", stamp.modified.as_nanos(), stamp.size), format!("{within} {stamp:?}")),
        };
        let stored = FileBytes::open(&path, stamp, &tag, memory)?;
        let may_compress = media.may_compress() && stamp.size >= SMALLEST_COMPRESSED_BYTES;
        let mut headers = headers_for(site, within, content_type(media, &stored)?);
        if media.encoding.is_some() || may_compress {
            headers.insert(header::VARY, HeaderValue::from_static("Accept-Encoding"));
        }
        let (content, manifest, recheck) = (content.into(), site.stamp, Recheck::default());
        Ok(Self { path, media, headers, stored, may_compress, tag, content, stamp, manifest, recheck })
    }

    pub fn is_current(&self, site: &ServedFolder) -> bool {
        self.manifest == site.stamp && self.recheck.passes(|| Stamp::at(&self.path) == Some(self.stamp))
    }

    /// For when its file turned out to have changed.
    pub fn expire(&self) {
        self.recheck.expire();
    }
}

/// A file's hash, where that is known or worth reading it for. The manifest alone is not believed: the
/// file may have been edited since.
fn hash(file: &Path, stamp: Stamp, record: Option<&FileRecord>) -> io::Result<Option<String>> {
    Ok(match record {
        Some(record) if stamp.is_sealed(record.size, &record.sha256) => Some(record.sha256.clone()),
        _ if stamp.size <= LARGEST_HASHED_BYTES => Some(output::identify(&Content::File(file.into()))?.sha256),
        _ => None,
    })
}

fn content_type(media: Media, stored: &FileBytes) -> io::Result<String> {
    let is_utf8 = media.content_type.starts_with("text/") && charset::is_utf8_beyond_ascii(stored.reader()?)?;
    Ok(format!("{}{}", media.content_type, if is_utf8 { "; charset=utf-8" } else { "" }))
}

fn headers_for(site: &ServedFolder, path: &str, content_type: String) -> HeaderMap {
    let mut headers = HeaderMap::with_capacity(10);
    headers.insert(header::CONTENT_TYPE, content_type.try_into().expect("media types are ASCII"));
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static(caching::cache_control(site.layout(), path)));
    headers.insert(header::ACCEPT_RANGES, HeaderValue::from_static("bytes"));
    if rules::is_isolated(site.layout(), path) {
        for (name, value) in ISOLATION_HEADERS {
            headers.insert(HeaderName::try_from(name).expect("it is a header's name"), HeaderValue::from_static(value));
        }
    }
    headers
}
