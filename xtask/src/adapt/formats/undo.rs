//! How to take back a page's edits, so that a script which fetches the page gets it as it was built.
//!
//! The runtime's tag gets an attribute: a checksum of the added bytes, then for each edit
//! `;bytes kept,bytes added,bytes removed`, with the last in percent-encoding. The counts start after
//! a byte order mark, and leave out the attribute itself. `site/runtime/address/fetched-pages.js` reads it.

use std::fmt::Write;

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};

use crate::parse::edit::{self, Edit, SourceText};

const TAG_START: &str = "<script";
const CHECKSUM_MODULUS: u32 = 65521;

/// The bytes of a page after `edits`, one of which inserts the runtime's tag at `tag_offset`.
pub fn apply_undoably<'a>(
    source: &SourceText,
    edits: impl IntoIterator<Item = &'a Edit>,
    tag_offset: usize,
) -> Vec<u8> {
    let edits = edit::in_order(edits);
    let (mut steps, mut checksum, mut done) = (String::new(), 0, source.start());
    for Edit { range, text } in edits.iter().copied() {
        // A source map that was taken out stays out.
        let removed = if text.is_empty() { &[] } else { &source.bytes()[range.clone()] };
        let _ = write!(steps, ";{},{},{}", range.start - done, text.len(), percent_encode(removed, NON_ALPHANUMERIC));
        checksum = text.bytes().fold(checksum, |sum, byte| (sum * 31 + u32::from(byte)) % CHECKSUM_MODULUS);
        done = range.end;
    }
    let earlier = edits.iter().filter(|edit| edit.range.start < tag_offset);
    let at = earlier.fold(tag_offset, |at, edit| at + edit.text.len() - edit.range.len()) + TAG_START.len();
    let mut page = edit::apply(source.bytes(), edits);
    page.splice(at..at, format!(r#" data-perennial-undo="{checksum}{steps}""#).into_bytes());
    page
}
