//! Changes to a text file that leave every other byte as it was, in whatever encoding it has.

use std::ops::Range;

/// A text file's bytes, and a view of them for parsers in which every offset is the same.
#[derive(Debug)]
pub struct SourceText {
    /// `None` where they are those of `text`, as for all but a few files.
    bytes: Option<Vec<u8>>,
    pub text: String,
}

impl SourceText {
    pub fn new(mut bytes: Vec<u8>) -> Self {
        // UTF-16 has no ASCII bytes to edit. As UTF-8 it keeps its mark, which outranks any `charset`.
        if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(&bytes) {
            bytes = encoding.decode_without_bom_handling(&bytes).0.into_owned().into_bytes();
        }
        let bytes = match String::from_utf8(bytes) {
            Ok(text) if !text.starts_with('\u{feff}') => return Self { bytes: None, text },
            Ok(text) => text.into_bytes(),
            Err(invalid) => invalid.into_bytes(),
        };
        let mut text = String::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().map(|_| '_'));
        }
        if text.starts_with('\u{feff}') {
            text.replace_range(..3, "   ");
        }
        Self { bytes: Some(bytes), text }
    }

    /// The first offset at which anything may be inserted.
    pub fn start(&self) -> usize {
        encoding_rs::Encoding::for_bom(self.bytes()).map_or(0, |(_, length)| length)
    }

    pub fn bytes(&self) -> &[u8] {
        self.bytes.as_deref().unwrap_or(self.text.as_bytes())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self { range: at..at, text: text.into() }
    }

    pub fn remove(range: Range<usize>) -> Self {
        Self { range, text: String::new() }
    }

    /// Turns `old`, found at `at`, into `new`, without rewriting the ending that they share.
    pub fn between(at: usize, old: &str, new: &str) -> Self {
        let shared = old.chars().rev().zip(new.chars().rev()).take_while(|(a, b)| a == b);
        let kept: usize = shared.map(|(c, _)| c.len_utf8()).sum();
        Self { range: at..at + old.len() - kept, text: new[..new.len() - kept].to_owned() }
    }

    /// Gives the JavaScript or JSON string literal at `range` of `text` a new value.
    pub fn of_literal(text: &str, range: Range<usize>, new: &str) -> Self {
        let raw = &text[range.start + 1..range.end - 1];
        if raw.contains('\\') || new.contains(['"', '\'', '`', '\\']) {
            return Self { range, text: serde_json::Value::from(new).to_string() };
        }
        Self::between(range.start + 1, raw, new)
    }

    /// This edit, for a text that holds the edited one at `offset`.
    pub fn shifted(self, offset: usize) -> Self {
        Self { range: self.range.start + offset..self.range.end + offset, text: self.text }
    }
}

/// `edits` from first to last. Of two that overlap, the one that starts first wins.
pub fn in_order<'a>(edits: impl IntoIterator<Item = &'a Edit>) -> Vec<&'a Edit> {
    let mut edits: Vec<_> = edits.into_iter().collect();
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    let mut done = 0;
    edits.retain(|edit| {
        let is_clear = edit.range.start >= done;
        if is_clear {
            done = edit.range.end;
        }
        is_clear
    });
    edits
}

pub fn apply<'a>(bytes: &[u8], edits: impl IntoIterator<Item = &'a Edit>) -> Vec<u8> {
    let edits = in_order(edits);
    let mut result = Vec::with_capacity(bytes.len() + edits.iter().map(|edit| edit.text.len()).sum::<usize>());
    let mut done = 0;
    for edit in edits {
        result.extend_from_slice(&bytes[done..edit.range.start]);
        result.extend_from_slice(edit.text.as_bytes());
        done = edit.range.end;
    }
    result.extend_from_slice(&bytes[done..]);
    result
}
