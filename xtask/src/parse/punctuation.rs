//! The brackets and separators of a script, found in one pass and with no memory of it. oxc keeps its lexer to itself.

/// After these, a `/` starts a regular expression.
const BEFORE_AN_EXPRESSION: [&str; 10] =
    ["return", "typeof", "case", "do", "else", "in", "of", "void", "yield", "await"];
const BEFORE_A_CONDITION: [&str; 3] = ["if", "while", "for"];
const DECLARATIONS: [&str; 6] = ["function", "var", "let", "const", "class", "export"];

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    /// `holds_a_list` is for `{` and `[`.
    Open {
        holds_a_list: bool,
    },
    Close,
    Comma,
    /// It is not whole when `else` or a loop's `while` goes on with it.
    StatementEnd {
        is_whole: bool,
    },
}

#[derive(PartialEq)]
enum Opening {
    Bracket,
    Condition,
    Template,
}

/// Gives each mark with the offset at which it ends.
pub struct Punctuation<'a> {
    text: &'a [u8],
    at: usize,
    open: Vec<Opening>,
    /// The word that came last, if it was one.
    word: &'a [u8],
    /// Whether what came last can end an expression.
    after_value: bool,
    /// The same, or a `}`, on an earlier line or not.
    may_end_statement: bool,
    /// A `;` whose next word is not known yet.
    semicolon_end: Option<usize>,
    /// How many words and signs it has passed.
    tokens: usize,
}

impl<'a> Punctuation<'a> {
    pub fn of(text: &'a str) -> Self {
        Self {
            text: text.as_bytes(),
            at: 0,
            open: Vec::new(),
            word: b"",
            after_value: false,
            may_end_statement: false,
            semicolon_end: None,
            tokens: 0,
        }
    }

    /// How many words and signs the whole script has.
    pub fn tokens(mut self) -> usize {
        self.by_ref().for_each(drop);
        self.tokens
    }

    fn rest(&self) -> &'a [u8] {
        self.text.get(self.at..).unwrap_or_default()
    }

    fn skip_spaces_and_comments(&mut self) {
        loop {
            let rest = self.rest().trim_ascii_start();
            self.at = self.text.len() - rest.len();
            let end: &[u8] = match rest {
                [b'/', b'/', ..] => b"\n",
                [b'/', b'*', ..] => b"*/",
                _ => return,
            };
            self.at += memchr::memmem::find(&rest[2..], end).map_or(rest.len(), |length| 2 + length + end.len());
        }
    }

    /// Goes past the first byte that `ends` accepts and that no backslash escapes.
    fn skip_until(&mut self, mut ends: impl FnMut(&[u8]) -> bool) {
        while let rest @ [byte, ..] = self.rest() {
            self.at += if *byte == b'\\' { 2 } else { 1 };
            if *byte != b'\\' && ends(rest) {
                return;
            }
        }
    }

    /// From within a template to its end, or into its next `${`.
    fn skip_template(&mut self) {
        let mut has_ended = true;
        self.skip_until(|rest| {
            has_ended = !rest.starts_with(b"${");
            rest[0] == b'`' || !has_ended
        });
        if !has_ended {
            self.at += 1;
            self.open.push(Opening::Template);
        }
        self.after_value = has_ended;
    }

    /// Takes one token that is not a word.
    fn symbol(&mut self, byte: u8, last_word: &[u8]) -> Option<Mark> {
        let was_after_value = std::mem::take(&mut self.after_value);
        self.at += 1;
        match byte {
            b'"' | b'\'' => self.skip_until(|rest| rest[0] == byte),
            b'/' if !was_after_value => {
                let mut in_class = false;
                self.skip_until(|rest| {
                    in_class = rest[0] == b'[' || in_class && rest[0] != b']';
                    rest[0] == b'/' && !in_class
                });
            }
            b'`' => {
                self.skip_template();
                return (!self.after_value).then_some(Mark::Open { holds_a_list: false });
            }
            b'(' | b'[' | b'{' => {
                self.open.push(if is_in(&BEFORE_A_CONDITION, last_word) {
                    Opening::Condition
                } else {
                    Opening::Bracket
                });
                return Some(Mark::Open { holds_a_list: byte != b'(' });
            }
            b')' | b']' | b'}' => {
                match self.open.pop() {
                    Some(Opening::Template) => self.skip_template(),
                    opening => self.after_value = byte != b'}' && opening != Some(Opening::Condition),
                }
                // From one `${…}` of a template to the next, the group stays open.
                let goes_on = self.text.get(..self.at).is_some_and(|done| done.ends_with(b"${"));
                return (!goes_on).then_some(Mark::Close);
            }
            b',' => return Some(Mark::Comma),
            b';' => {
                self.semicolon_end = Some(self.at);
                return None;
            }
            b'+' | b'-' if self.rest().starts_with(&[byte]) => {
                (self.at, self.after_value) = (self.at + 1, was_after_value);
                return None;
            }
            _ => return None,
        }
        self.after_value = true;
        None
    }
}

impl Iterator for Punctuation<'_> {
    type Item = (usize, Mark);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.skip_spaces_and_comments();
            let rest = self.rest();
            let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_$".contains(byte) || !byte.is_ascii();
            let word = &rest[..rest.iter().take_while(is_in_word).count()];
            if let Some(end) = self.semicolon_end.take() {
                return Some((end, Mark::StatementEnd { is_whole: !is_in(&["else", "while"], word) }));
            }
            if std::mem::take(&mut self.may_end_statement) && is_in(&DECLARATIONS, word) {
                return Some((self.at, Mark::StatementEnd { is_whole: true }));
            }
            let (byte, last_word) = (*rest.first()?, std::mem::replace(&mut self.word, word));
            self.tokens += 1;
            if !word.is_empty() {
                (self.at, self.after_value) = (self.at + word.len(), !is_in(&BEFORE_AN_EXPRESSION, word));
                self.may_end_statement = byte.is_ascii_digit();
                continue;
            }
            let mark = self.symbol(byte, last_word);
            self.may_end_statement = self.after_value || byte == b'}' && mark.is_some();
            if let Some(mark) = mark {
                return Some((self.at, mark));
            }
        }
    }
}

fn is_in(words: &[&str], word: &[u8]) -> bool {
    words.iter().any(|known| known.as_bytes() == word)
}
