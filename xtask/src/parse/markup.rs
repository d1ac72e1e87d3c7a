//! A page's start tags, with the place of each attribute value and of each element's raw text.

use std::{cell::RefCell, ops::Range};

use lol_html::{HtmlRewriter, Settings, doctype, element, errors::RewritingError, text};

use super::edit::Edit;

const LONGEST_REFERENCE: usize = 34;

#[derive(Debug, Default)]
pub struct Markup {
    pub doctype_end: Option<usize>,
    pub tags: Vec<Tag>,
}

#[derive(Debug)]
pub struct Tag {
    pub name: String,
    pub range: Range<usize>,
    pub attributes: Vec<Attribute>,
    /// The text of a `script` or `style`.
    pub content: Option<Range<usize>>,
}

#[derive(Debug)]
pub struct Attribute {
    pub name: String,
    /// With its character references resolved.
    pub value: String,
    /// Pairs of offsets, in `value` and in the page, from which the two run in step.
    anchors: Vec<(usize, usize)>,
    quote: Option<char>,
}

impl Markup {
    pub fn parse(page: &str) -> Result<Self, RewritingError> {
        let markup = RefCell::new(Self::default());
        let settings = Settings::new()
            .with_strict(false)
            .append_document_content_handler(doctype!(|doctype| {
                let end = doctype.source_location().bytes().end;
                // One that the file ends in would swallow whatever is put after it.
                if page[..end].ends_with('>') {
                    markup.borrow_mut().doctype_end.get_or_insert(end);
                }
                Ok(())
            }))
            .append_element_content_handler(element!("*", |element| {
                let attributes = element.attributes().iter().map(|attribute| {
                    let range = attribute.value_source_location().map_or(0..0, |location| location.bytes());
                    Attribute::new(attribute.name(), page, range)
                });
                let (name, range) = (element.tag_name(), element.source_location().bytes());
                markup.borrow_mut().tags.push(Tag { name, range, attributes: attributes.collect(), content: None });
                Ok(())
            }))
            .append_element_content_handler(text!("script, style", |chunk| {
                let mut markup = markup.borrow_mut();
                if let Some(tag) = markup.tags.last_mut().filter(|_| !chunk.as_str().is_empty()) {
                    tag.content = Some(tag.range.end..chunk.source_location().bytes().end);
                }
                Ok(())
            }));
        let mut rewriter = HtmlRewriter::new(settings, |_: &[u8]| {});
        rewriter.write(page.as_bytes())?;
        rewriter.end()?;
        Ok(markup.into_inner())
    }
}

impl Tag {
    /// The attribute's value, trimmed and in lower case, as keywords are compared.
    pub fn keyword(&self, name: &str) -> Option<String> {
        let attribute = self.attributes.iter().find(|attribute| attribute.name == name)?;
        Some(attribute.value.trim().to_ascii_lowercase())
    }
}

impl Attribute {
    fn new(name: String, page: &str, range: Range<usize>) -> Self {
        let quote = page[..range.start].chars().next_back().filter(|c| matches!(c, '"' | '\''));
        let mut attribute = Self { name, value: String::new(), anchors: vec![(0, range.start)], quote };
        let mut rest = &page[range.clone()];
        while let Some(start) = rest.find('&') {
            let semicolon = rest[start..].bytes().take(LONGEST_REFERENCE).position(|byte| byte == b';');
            let (piece, after) = rest.split_at(start + 1 + semicolon.unwrap_or(0));
            attribute.value.push_str(&html_escape::decode_html_entities(piece));
            attribute.anchors.push((attribute.value.len(), range.end - after.len()));
            rest = after;
        }
        attribute.value.push_str(rest);
        attribute
    }

    /// Turns an edit of the value into an edit of the page.
    pub fn place(&self, edit: Edit) -> Edit {
        let locate = |offset: usize| {
            let (in_value, in_page) = self.anchors[self.anchors.partition_point(|&(start, _)| start <= offset) - 1];
            in_page + offset - in_value
        };
        let ends_value = |c: char| self.quote.map_or(c.is_ascii_whitespace() || "\"'>".contains(c), |quote| c == quote);
        let escape = |c: char| if c == '&' || ends_value(c) { format!("&#{};", u32::from(c)) } else { c.to_string() };
        Edit { range: locate(edit.range.start)..locate(edit.range.end), text: edit.text.chars().map(escape).collect() }
    }
}
