//! What is stored with an object: the headers that it is served with, and its hash.

use object_store::{Attribute, Attributes};
use perennial_site::caching::cache_control;

use crate::deploy::{site::PlannedSite, target::Held};

/// An ETag is made as the store likes, so an object that the record does not know is identified by this.
const HASH: Attribute = Attribute::Metadata(std::borrow::Cow::Borrowed("perennial-sha256"));

#[derive(PartialEq, Eq, Hash)]
pub struct Label([(Attribute, Option<&'static str>); 3]);

impl Label {
    pub fn of(site: &PlannedSite, path: &str) -> Self {
        let media = site.manifest.layout.media(path);
        Self([
            (Attribute::ContentType, Some(media.content_type)),
            (Attribute::ContentEncoding, media.encoding.map(|encoding| encoding.token())),
            (Attribute::CacheControl, Some(cache_control(&site.manifest.layout, path))),
        ])
    }

    pub fn with_hash(&self, sha256: &str) -> Attributes {
        let headers = self.0.iter().filter_map(|(name, value)| Some((name.clone(), (*value)?.to_owned())));
        headers.chain([(HASH, sha256.to_owned())]).collect()
    }

    /// It holds the label too, so that a file whose headers should now be others is looked at again.
    pub fn content_id(&self, e_tag: Option<&str>) -> Option<String> {
        let words = [e_tag?.trim_matches('"')].into_iter().chain(self.0.iter().filter_map(|(_, value)| *value));
        Some(Vec::from_iter(words).join(" "))
    }

    /// An object as it was found. Someone else's has no hash.
    pub fn identify(&self, found: &Attributes, content_id: Option<String>) -> Held {
        let value = |name: &Attribute| found.get(name).map(AsRef::as_ref);
        let mislabelled = self.0.iter().any(|(name, wanted)| value(name) != *wanted);
        Held {
            sha256: value(&HASH).unwrap_or_default().into(),
            content_id: content_id.filter(|_| !mislabelled),
            mislabelled,
        }
    }
}
