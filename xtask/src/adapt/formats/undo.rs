//! How to take back the edits of a page or a script, so that a game which fetches it as data gets it as it was built.
//!
//! The note is a checksum of the added bytes, then for each edit `;bytes kept,bytes added,bytes removed`, with the
//! last in percent-encoding. The counts start after a byte order mark, and leave out the note itself.
//! `site/runtime/address/undo.js` reads it.

use std::fmt::Write;

use super::source_map;
use crate::parse::edit::{self, Edit, SourceText};

const TAG_START: &str = "<script";
const SCRIPT_NOTE: &str = "\n//perennial-undo ";
const CHECKSUM_MODULUS: u32 = 65521;

/// The bytes of a page after `edits`, one of which inserts the runtime's tag at `tag_offset`. That tag gets the note.
pub fn apply_to_page<'a>(source: &SourceText, edits: impl IntoIterator<Item = &'a Edit>, tag_offset: usize) -> Vec<u8> {
    let edits = edit::in_order(edits);
    let attribute = format!(r#" data-perennial-undo="{}""#, note(source, &edits));
    let earlier = edits.iter().filter(|edit| edit.range.start < tag_offset);
    let at = earlier.fold(tag_offset, |at, edit| at + edit.text.len() - edit.range.len()) + TAG_START.len();
    let mut page = edit::apply(source.bytes(), edits);
    page.splice(at..at, attribute.into_bytes());
    page
}

/// The bytes of a script after `edits`, with the note as its last line.
pub fn apply_to_script<'a>(source: &SourceText, edits: impl IntoIterator<Item = &'a Edit>) -> Vec<u8> {
    let edits = edit::in_order(edits);
    let last_line = format!("{SCRIPT_NOTE}{}", note(source, &edits));
    let mut script = edit::apply(source.bytes(), edits);
    script.extend(last_line.into_bytes());
    script
}

fn note(source: &SourceText, edits: &[&Edit]) -> String {
    let (mut steps, mut checksum, mut done) = (String::new(), 0, source.start());
    for Edit { range, text } in edits.iter().copied() {
        let _ = write!(steps, ";{},{},", range.start - done, text.len());
        if !(text.is_empty() && source_map::is_inline(&source.text[range.clone()])) {
            steps.extend(source.bytes()[range.clone()].iter().map(|&byte| percent_encoding::percent_encode_byte(byte)));
        }
        checksum = text.bytes().fold(checksum, |sum, byte| (sum * 31 + u32::from(byte)) % CHECKSUM_MODULUS);
        done = range.end;
    }
    format!("{checksum}{steps}")
}
