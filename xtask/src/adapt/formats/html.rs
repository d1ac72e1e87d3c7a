//! URLs in pages and SVG images, and the place for the runtime.

use std::{borrow::Cow, ops::Range};

use super::{
    css, json,
    runtime_tag::{self, Kind, Page},
    script,
};
use crate::{
    adapt::scan::{Scan, Use},
    parse::{
        edit::{self, Edit, SourceText},
        markup::{Attribute, Markup, Tag},
        srcset,
    },
};

const DEEPEST_SRCDOC: usize = 8;
/// Values of `rel` by which a link loads a file.
const LOADING_LINKS: [&str; 6] = ["stylesheet", "icon", "preload", "modulepreload", "prefetch", "apple-touch-icon"];

pub fn relocate(scan: &mut Scan, source: &SourceText, kind: Kind) -> Vec<Edit> {
    let is_utf8 = str::from_utf8(source.bytes()).is_ok();
    Document { scan, depth: 0, is_utf8 }.relocate(&source.text, source.start(), kind)
}

struct Document<'a, 'rules> {
    scan: &'a mut Scan<'rules>,
    depth: usize,
    is_utf8: bool,
}

impl Document<'_, '_> {
    /// The content of `text` begins at the offset `start`.
    fn relocate(&mut self, text: &str, start: usize, kind: Kind) -> Vec<Edit> {
        let markup = Markup::parse(text).unwrap_or_else(|error| {
            self.scan.found.unread.push(error.to_string());
            Markup::default()
        });
        let mut edits = Vec::new();
        let mut base_is_set = false;
        for tag in &markup.tags {
            for attribute in &tag.attributes {
                let inner = self.attribute(tag, attribute);
                if tag.name == "base" && attribute.name == "href" && !std::mem::replace(&mut base_is_set, true) {
                    let moved = edit::apply(attribute.value.as_bytes(), &inner);
                    self.scan.base =
                        self.scan.base.join(&String::from_utf8_lossy(&moved)).unwrap_or(self.scan.base.clone());
                }
                edits.extend(inner.into_iter().map(|edit| attribute.place(edit)));
            }
            if let Some(range) = tag.content.clone() {
                edits.extend(self.content(tag, &text[range.clone()]).into_iter().map(|edit| edit.shifted(range.start)));
            }
        }
        let (is_file, is_edited) = (self.depth == 0, !edits.is_empty());
        let page = Page { text, start, kind, is_file, is_utf8: self.is_utf8, is_edited };
        edits.splice(..0, runtime_tag::edit_for(self.scan, &markup, &page));
        edits
    }

    fn attribute(&mut self, tag: &Tag, attribute: &Attribute) -> Vec<Edit> {
        let value = attribute.value.as_str();
        let whole = || vec![Range { start: 0, end: value.len() }];
        let is = |name: &str, keyword: &str| tag.keyword(name).is_some_and(|found| found == keyword);
        let may_need_edits = ["import", "location", "history"].iter().any(|word| value.contains(word));
        let (urls, purpose) = match (tag.name.as_str(), attribute.name.as_str()) {
            (_, "style") => return self.inline(value, css::relocate),
            (_, name) if name.starts_with("on") && may_need_edits => return self.inline(value, script::relocate),
            // The scheme reads as a label.
            (_, "href") if value.starts_with("javascript:") && !value.contains('%') && may_need_edits => {
                return self.inline(value, script::relocate);
            }
            // A custom element is told its attributes as they are, and the runtime moves what it then loads.
            (custom, _) if custom.contains('-') && !custom.starts_with("font-face") => return Vec::new(),
            ("iframe", "srcdoc") => return self.srcdoc(value),
            ("meta", "content") if is("http-equiv", "content-security-policy") => return self.policy(value),
            ("meta", "content") if is("http-equiv", "refresh") => (vec![srcset::refresh_target(value)], Use::Link),
            ("meta", "content") if names_a_url(tag) => (whole(), Use::Link),
            ("param", "value") if is("name", "movie") || is("name", "src") => (whole(), Use::Asset),
            ("script", "src") => (whole(), Use::PageScript),
            ("link", "href") => (whole(), link_purpose(tag)),
            (_, "srcset" | "imagesrcset") => (srcset::candidates(value), Use::Asset),
            (_, "src" | "poster" | "background") | ("object", "data") => (whole(), Use::Asset),
            ("image" | "use", "href" | "xlink:href") => (whole(), Use::Asset),
            (_, "href" | "xlink:href" | "formaction" | "cite" | "longdesc") | ("form", "action") => {
                (whole(), Use::Link)
            }
            (_, "ping") => (srcset::words(value), Use::Link),
            (_, "fill" | "stroke" | "filter" | "mask" | "clip-path" | "cursor") => {
                return css::relocate(self.scan, value);
            }
            _ => return Vec::new(),
        };
        let edit = |range: Range<usize>| {
            // A browser passes over spaces and control characters around a URL, so they stay as they are.
            let is_padding = |c: char| c <= ' ';
            let url = value[range.clone()].trim_start_matches(is_padding);
            let (at, url) = (range.end - url.len(), url.trim_end_matches(is_padding));
            Some(Edit::between(at, url, &self.scan.follow(url, purpose)?))
        };
        urls.into_iter().filter_map(edit).collect()
    }

    fn content(&mut self, tag: &Tag, text: &str) -> Vec<Edit> {
        match (tag.name.as_str(), tag.keyword("type").unwrap_or_default().as_str()) {
            ("style", _) => self.inline(text, css::relocate),
            ("script", "importmap" | "importmap-shim") => self.inline(text, json::relocate_import_map),
            ("script", kind)
                if matches!(kind, "" | "module") || kind.ends_with("javascript") || kind.ends_with("ecmascript") =>
            {
                self.inline(text, |scan, text| script::relocate(scan, &without_cdata_marks(text)))
            }
            _ => Vec::new(),
        }
    }

    fn inline(&mut self, text: &str, relocate: fn(&mut Scan, &str) -> Vec<Edit>) -> Vec<Edit> {
        let edits = relocate(self.scan, text);
        // These offsets are into the inline text, not into the file.
        self.scan.found.precached.clear();
        if !edits.is_empty() {
            // A browser hashes the text after it has made each line end a line feed.
            let as_hashed =
                |bytes: &[u8]| String::from_utf8_lossy(bytes).replace("\r\n", "\n").replace('\r', "\n").into();
            let after = edit::apply(text.as_bytes(), &edits);
            self.scan.found.inline.push((as_hashed(text.as_bytes()), as_hashed(&after)));
        }
        edits
    }

    fn srcdoc(&mut self, text: &str) -> Vec<Edit> {
        if self.depth == DEEPEST_SRCDOC {
            self.scan.found.unread.push(format!("its srcdoc frames nest more than {DEEPEST_SRCDOC} deep"));
            return Vec::new();
        }
        let base = self.scan.base.clone();
        let edits = Document { scan: self.scan, depth: self.depth + 1, is_utf8: self.is_utf8 }.relocate(
            text,
            0,
            Kind::PageOrFragment,
        );
        self.scan.base = base;
        edits
    }

    /// Lets a policy that allows an outside host allow the local copies of that host's files.
    fn policy(&self, policy: &str) -> Vec<Edit> {
        let hosts: Vec<_> =
            self.scan.rules.routes.outside.iter().filter_map(|(from, _)| from.split('/').next()).collect();
        let mut edits = Vec::new();
        let mut at = 0;
        for directive in policy.split_inclusive(';') {
            let sources = directive.trim_end_matches(';').trim_end();
            if !sources.contains("'self'") && hosts.iter().any(|host| sources.contains(host)) {
                edits.push(Edit::insert(at + sources.len(), " 'self'"));
            }
            at += directive.len();
        }
        edits
    }
}

fn link_purpose(tag: &Tag) -> Use {
    let relations = tag.keyword("rel").unwrap_or_default();
    let purpose = |relation| match relation {
        "manifest" => Some(Use::Manifest),
        _ => LOADING_LINKS.contains(&relation).then_some(Use::Asset),
    };
    relations.split_ascii_whitespace().find_map(purpose).unwrap_or(Use::Link)
}

/// Whether a `meta` holds the address of a preview or a tile.
fn names_a_url(tag: &Tag) -> bool {
    let name = tag.keyword("property").or_else(|| tag.keyword("name")).unwrap_or_default();
    ["image", ":url", ":video", ":audio", "msapplication-config"].iter().any(|ending| name.ends_with(ending))
}

/// XML puts a script between these marks. Blanks keep the offsets.
fn without_cdata_marks(text: &str) -> Cow<'_, str> {
    let Some(code) = text.trim_start().strip_prefix("<![CDATA[") else { return text.into() };
    let start = text.len() - code.len();
    format!("{:start$}{}", "", code.rsplit_once("]]>").map_or(code, |(code, _)| code)).into()
}
