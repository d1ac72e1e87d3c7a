//! What to say about a mistyped setting.

use perennial_site::problem;

use super::FILE_NAME;

const LEAST_SIMILARITY: f64 = 0.7;

/// The candidates that `typed` may have been meant as, likeliest first.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let typed = typed.to_lowercase();
    let mut scored: Vec<_> = (candidates.into_iter())
        .map(|candidate| (strsim::jaro_winkler(&typed, &candidate.to_lowercase()), candidate))
        .filter(|(score, _)| *score >= LEAST_SIMILARITY)
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, candidate)| candidate).collect()
}

/// Decoding puts U+FFFD where a byte is not UTF-8, and a title or a path must not go out like that.
pub fn refuse_lost_letters(text: &str) -> anyhow::Result<()> {
    let is_garbled = |line: &str| line.contains(char::REPLACEMENT_CHARACTER) && !line.trim_start().starts_with('#');
    let Some(index) = text.lines().position(is_garbled) else { return Ok(()) };
    Err(problem(format!("{FILE_NAME}, line {}: a letter is not in UTF-8", index + 1), "save the file as UTF-8"))
}

/// A character that pasting brings in, and that looks like one which TOML takes.
fn lookalike(c: char) -> Option<&'static str> {
    match c {
        '“' | '”' | '‘' | '’' => Some("a curly quotation mark"),
        _ => (c.is_whitespace() && !c.is_ascii()).then_some("a special space, such as a no-break one"),
    }
}

pub fn explain(error: &toml::de::Error, text: &str) -> anyhow::Error {
    let start = error.span().map_or(0, |span| span.start);
    let line = 1 + text.bytes().take(start).filter(|&byte| byte == b'\n').count();
    let message = error.message();
    // serde quotes the unknown word first, then the ones that it knows.
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    let (cause, help) = match quoted.split_first() {
        Some((typed, known)) if message.starts_with("unknown ") => {
            let noun = if message.starts_with("unknown field") { "key" } else { "value" };
            let help = match nearest(typed, known.iter().copied()).first() {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("the {noun}s that fit here are: {}", known.join(", ")),
            };
            (format!("unknown {noun} `{typed}`"), help)
        }
        _ => {
            let source = text.lines().nth(line - 1).unwrap_or_default().trim_ascii();
            let help = match source.chars().find_map(lookalike) {
                Some(found) => format!("this line has {found}; type it again: {source}"),
                None => format!("correct this line: {source}"),
            };
            (message.trim().to_owned(), help)
        }
    };
    problem(format!("{FILE_NAME}, line {line}: {cause}"), help)
}
