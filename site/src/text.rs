//! Text files as editors save them.

/// Without a byte order mark, and with a line feed for each lone CR, which `str::lines` would take for a letter.
pub fn decode(bytes: &[u8]) -> String {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    text.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n")
}
