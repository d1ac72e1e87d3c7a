//! What players type for each other to read. It stays text: nothing here escapes it for a page.

/// In characters.
pub const LONGEST_NAME: usize = 16;

/// The result may be empty.
pub fn clean_name(typed: &str) -> String {
    clean_line(typed, LONGEST_NAME)
}

/// One line of at most `longest` characters, with single spaces and nothing that would reorder the text around it.
pub fn clean_line(typed: &str, longest: usize) -> String {
    let mut line = String::new();
    let mut letters = typed.chars().filter(|letter| letter.is_whitespace() || !is_unseen(*letter));
    let mut length = 0;
    while let Some(letter) = letters.next().filter(|_| length < longest) {
        if !letter.is_whitespace() || !(line.is_empty() || line.ends_with(' ')) {
            line.push(if letter.is_whitespace() { ' ' } else { letter });
            length += 1;
        }
    }
    line.truncate(line.trim_end().len());
    line
}

/// The zero-width joiner and non-joiner are not among these, since emoji and Persian need them.
fn is_unseen(letter: char) -> bool {
    let is_directional = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    letter.is_control() || is_directional || matches!(letter, '\u{200b}' | '\u{feff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_short_line() {
        assert_eq!(clean_name("\u{feff}  Íñigo\0\r\n \u{202e}<b>\n"), "Íñigo <b>");
        assert_eq!(clean_name(&"é".repeat(1000)), "é".repeat(LONGEST_NAME));
        assert_eq!(clean_name("fifteen letters more"), "fifteen letters");
        assert_eq!(clean_name("\u{200b} \t"), "");
        assert_eq!(clean_name("👩\u{200d}🚀"), "👩\u{200d}🚀");
    }
}
