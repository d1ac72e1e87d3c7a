//! Which documents get the runtime, and where in them.

use perennial_site::{layout::reserved::RUNTIME_FILE, runtime};

use crate::{
    adapt::scan::Rules,
    parse::{
        edit::{self, Edit, SourceText},
        markup::{Markup, Tag},
    },
};

/// Elements that only a whole page has.
const PAGE_ELEMENTS: [&str; 6] = ["html", "head", "body", "title", "meta", "frameset"];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Opened by a browser for certain.
    Page,
    PageOrFragment,
    Image,
}

/// Where the tag goes, if the document needs one. An edited fragment does, since the tag tells how to undo the edits.
pub fn place(markup: &Markup, start: usize, kind: Kind, is_edited: bool) -> Option<usize> {
    let any = |test: fn(&Tag) -> bool| markup.tags.iter().any(test);
    if any(|tag| tag.keyword("src").is_some_and(|src| src.ends_with(RUNTIME_FILE))) {
        return None;
    }
    let has_code = any(|tag| tag.name == "script" || tag.attributes.iter().any(|it| it.name.starts_with("on")));
    let is_page = markup.doctype_end.is_some() || any(|tag| PAGE_ELEMENTS.contains(&tag.name.as_str()));
    match kind {
        Kind::Image => {
            let root = markup.tags.first().filter(|root| root.name == "svg" && markup.tags.len() > 1 && has_code);
            root.map(|root| root.range.end)
        }
        Kind::PageOrFragment if !(has_code || is_page || is_edited) => None,
        Kind::Page | Kind::PageOrFragment => Some(first_script_place(markup, start)),
    }
}

/// A `srcdoc` frame is under its parent's policy, which may refuse the inline check.
pub fn text(rules: &Rules, kind: Kind, is_file: bool) -> String {
    match kind {
        Kind::Image => rules.runtime_tag.replacen("src=", "href=", 1),
        _ if rules.checks_start && is_file => format!("{}{}", rules.runtime_tag, runtime::START_CHECK),
        _ => rules.runtime_tag.clone(),
    }
}

/// `page` with `tag` before all of its own scripts.
pub fn with_first_script(page: Vec<u8>, tag: &str) -> Vec<u8> {
    let source = SourceText::new(page);
    let at = first_script_place(&Markup::parse(&source.text).unwrap_or_default(), source.start());
    edit::apply(source.bytes(), [&Edit::insert(at, tag)])
}

/// The earliest place that leaves the doctype first and the charset within the first kilobyte. A
/// `<meta>` policy binds only what follows it, so from here the runtime loads under any policy.
fn first_script_place(markup: &Markup, start: usize) -> usize {
    let equivalent_is = |tag: &Tag, header: &str| tag.keyword("http-equiv").is_some_and(|name| name == header);
    let is_inert = |tag: &&Tag| match tag.name.as_str() {
        "meta" => !equivalent_is(tag, "content-security-policy"),
        name => matches!(name, "html" | "head" | "title"),
    };
    let must_come_first = |tag: &&Tag| {
        matches!(tag.name.as_str(), "html" | "head")
            || tag.keyword("charset").is_some()
            || equivalent_is(tag, "content-type")
    };
    let preamble_end = markup.tags.iter().take_while(is_inert).filter(must_come_first).last().map(|tag| tag.range.end);
    let first_tag = markup.tags.first().map_or(usize::MAX, |tag| tag.range.start);
    preamble_end.or(markup.doctype_end.filter(|&end| end <= first_tag)).unwrap_or(start)
}
