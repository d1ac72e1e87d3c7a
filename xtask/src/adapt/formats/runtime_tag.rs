//! Which documents get the runtime, and where in them.

use perennial_site::{
    layout::{Routes, reserved::RUNTIME_FILE},
    runtime::{self, Today},
};

use crate::{
    adapt::scan::{Rules, Scan},
    files::extension,
    parse::{
        edit::{self, Edit, SourceText},
        markup::{Markup, Tag},
    },
};

/// Elements that only a whole page has.
const PAGE_ELEMENTS: [&str; 6] = ["html", "head", "body", "title", "meta", "frameset"];
const NO_INDEX: &str = r#"<meta name="robots" content="noindex"/>"#;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Opened by a browser for certain.
    Page,
    PageOrFragment,
    Image,
}

/// A document that may get the tag.
pub struct Page<'a> {
    pub text: &'a str,
    /// The offset at which its content begins.
    pub start: usize,
    pub kind: Kind,
    /// False for a `srcdoc`.
    pub is_file: bool,
    pub is_utf8: bool,
    pub is_edited: bool,
}

/// The tag for a document, and where it goes, if it needs one.
pub fn edit_for(scan: &mut Scan, markup: &Markup, page: &Page) -> Option<Edit> {
    // The tag comes before any `<base>` of a file's own, but a `srcdoc` has that of its parent.
    let from = if page.is_file { scan.own_path() } else { scan.base.path().into() };
    let Scan { rules, path, found, .. } = scan;
    match &rules.today {
        // XML would take the code of an inline script for markup.
        Some(today) if extension(path) != "xhtml" => for_today(today, rules, markup, page, &from),
        // Format 1 stored its pages with the tag.
        _ if has_runtime(markup) => (rules.is_unlisted && page.is_file && page.kind != Kind::Image)
            .then(|| Edit::insert(first_script_place(markup, page.start), NO_INDEX)),
        _ => {
            let at = place(markup, page)?;
            found.runtime_offset = page.is_file.then_some(at);
            Some(Edit::insert(at, text(rules, page, &from)))
        }
    }
}

/// Nothing can take this tag out of a file that a script fetches, so it goes only where it is certain to be needed.
fn for_today(today: &Today, rules: &Rules, markup: &Markup, page: &Page, from: &str) -> Option<Edit> {
    let is_whole_with_code = page.kind == Kind::PageOrFragment && is_whole_page(markup) && has_code(markup);
    if !page.is_file || !(page.kind == Kind::Page || is_whole_with_code) {
        return None;
    }
    let at = first_script_place(markup, page.start);
    let charset = markup.tags.iter().find(|tag| declares_charset(tag));
    // A browser looks for the encoding at the start of a page, and the inline script would push it out of sight.
    let tag = match charset {
        None if !page.is_utf8 => runtime::todays_file_tag(today, from),
        _ if !rules.allows_inline_scripts => runtime::todays_file_tag(today, from),
        Some(late) if late.range.start >= at => {
            [&page.text[late.range.clone()], &runtime::todays_tag(today, from)].concat()
        }
        _ => runtime::todays_tag(today, from),
    };
    Some(Edit::insert(at, tag))
}

/// An edited fragment needs the tag too, since that tells how to undo the edits.
fn place(markup: &Markup, page: &Page) -> Option<usize> {
    match page.kind {
        Kind::Image => {
            let root = markup.tags.first().filter(|root| root.name == "svg" && markup.tags.len() > 1);
            root.filter(|_| has_code(markup)).map(|root| root.range.end)
        }
        Kind::PageOrFragment if !(has_code(markup) || is_whole_page(markup) || page.is_edited) => None,
        Kind::Page | Kind::PageOrFragment => Some(first_script_place(markup, page.start)),
    }
}

/// A `srcdoc` frame is under its parent's policy, which may refuse the inline check.
fn text(rules: &Rules, page: &Page, from: &str) -> String {
    let Routes { site, home, .. } = &rules.routes;
    let tag = rules.runtime_tag.replacen(home.as_str(), &site.url_between(from, home.as_str()), 1);
    if page.kind == Kind::Image {
        return tag.replacen("src=", "href=", 1);
    }
    let check = match (rules.allows_inline_scripts && page.is_file, rules.checks_start) {
        (true, true) => runtime::START_CHECK,
        (true, false) => runtime::UNPREPARED_CHECK,
        (false, _) => "",
    };
    let robots = if rules.is_unlisted && page.is_file { NO_INDEX } else { "" };
    format!("{tag}{check}{robots}")
}

fn has_runtime(markup: &Markup) -> bool {
    markup.tags.iter().any(|tag| tag.keyword("src").is_some_and(|src| src.ends_with(RUNTIME_FILE)))
}

fn has_code(markup: &Markup) -> bool {
    markup.tags.iter().any(|tag| tag.name == "script" || tag.attributes.iter().any(|it| it.name.starts_with("on")))
}

fn is_whole_page(markup: &Markup) -> bool {
    markup.doctype_end.is_some() || markup.tags.iter().any(|tag| PAGE_ELEMENTS.contains(&tag.name.as_str()))
}

fn declares_charset(tag: &Tag) -> bool {
    tag.name == "meta"
        && (tag.keyword("charset").is_some() || tag.keyword("http-equiv").is_some_and(|name| name == "content-type"))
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
    let must_come_first = |tag: &&Tag| matches!(tag.name.as_str(), "html" | "head") || declares_charset(tag);
    let preamble_end = markup.tags.iter().take_while(is_inert).filter(must_come_first).last().map(|tag| tag.range.end);
    let first_tag = markup.tags.first().map_or(usize::MAX, |tag| tag.range.start);
    preamble_end.or(markup.doctype_end.filter(|&end| end <= first_tag)).unwrap_or(start)
}
