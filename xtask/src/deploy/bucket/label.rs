//! What is stored with an object: the headers that it is served with, and its hash.

use object_store::{Attribute, Attributes, GetResult};
use perennial_site::caching::cache_control;

use crate::deploy::{record::is_kept, site::PlannedSite, target::Held};

/// An ETag is made as the store likes, so an object that the record does not know is identified by this.
const HASH: Attribute = Attribute::Metadata(std::borrow::Cow::Borrowed("perennial-sha256"));

#[derive(PartialEq, Eq, Hash)]
pub struct Label(Vec<(Attribute, Option<&'static str>)>);

impl Label {
    /// A kept file may have any headers. It has those of its last place, to which it may go back.
    pub fn of(site: &PlannedSite, path: &str) -> Self {
        if is_kept(path) {
            return Self(Vec::new());
        }
        let media = site.manifest.layout.media(path);
        Self(vec![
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
    pub fn identify(&self, found: &GetResult) -> Held {
        let value = |name: &Attribute| found.attributes.get(name).map(AsRef::as_ref);
        let mislabelled = self.0.iter().any(|(name, wanted)| value(name) != *wanted);
        Held {
            sha256: value(&HASH).unwrap_or_default().into(),
            size: found.meta.size,
            content_id: self.content_id(found.meta.e_tag.as_deref()).filter(|_| !mislabelled),
            mislabelled,
        }
    }
}
