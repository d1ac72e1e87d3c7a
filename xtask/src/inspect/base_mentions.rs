//! Whether a text asks where its game lives. A game that does is built for its real address, and sees it.

use memchr::memmem;

const VARIABLE: &str = "PERENNIAL_BASE";
/// How far from `window.perennial` its `base` is looked for, when the object is given another name first.
const NEARBY_BYTES: usize = 200;

pub fn reads_variable(text: &[u8]) -> bool {
    memmem::find_iter(text, VARIABLE).any(|at| {
        let line = &text[memchr::memrchr(b'\n', &text[..at]).map_or(0, |end| end + 1)..at];
        !line.trim_ascii_start().starts_with(b"#") && !line.trim_ascii_start().starts_with(b"//")
    })
}

/// `perennial.base` in any of the ways that it may be written or minified.
pub fn reads_runtime_base(text: &[u8]) -> bool {
    const NAME: &[u8] = b"perennial";
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_$-".contains(byte);
    let has_base = |text: &[u8]| text.split(|byte| !is_word(byte)).any(|word| word == b"base");
    memmem::find_iter(text, NAME).any(|at| {
        let (before, after) = (&text[at.saturating_sub(NEARBY_BYTES)..at], &text[at + NAME.len()..]);
        let after = &after[..after.len().min(NEARBY_BYTES)];
        if before.last().is_some_and(is_word) || after.first().is_some_and(is_word) {
            return false;
        }
        let link = &after[..after.iter().position(is_word).unwrap_or(after.len())];
        if matches!(link, b"." | b"?." | b"!." | b"[\"" | b"['" | b"\"]." | b"']." | b").") {
            return after[link.len()..].split(|byte| !is_word(byte)).next() == Some(b"base");
        }
        let is_taken_whole = matches!(before.trim_ascii_end().last(), Some(b'.' | b'='));
        is_taken_whole && (has_base(before) || has_base(after))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_that_reads_the_base_is_told_from_code_and_prose_that_do_not() {
        let reading = [
            "perennial.base",
            "window.perennial?.base??'/'",
            "self['perennial'].base",
            "const {base}=window.perennial;",
            "const p = window.perennial; go(p.base)",
        ];
        let not_reading = [
            "perennial.appId+x.base",
            "A perennial herb with a woody base.",
            "perennial.baseline",
            "perennial-runtime.js base",
        ];
        assert_eq!(reading.map(|code| reads_runtime_base(code.as_bytes())), [true; 5]);
        assert_eq!(not_reading.map(|code| reads_runtime_base(code.as_bytes())), [false; 4]);
        assert!(reads_variable(b"# a note\nbase: process.env.PERENNIAL_BASE"));
        assert!(!reads_variable(b"[build]\n # command = \"make\" # sees PERENNIAL_BASE"));
    }
}
