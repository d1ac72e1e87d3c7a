//! Attribute values that hold URLs among other things.

use std::ops::Range;

fn is_space(c: char) -> bool {
    c.is_ascii_whitespace()
}

/// The offset of the first character from `from` on that `stop` accepts, or the end.
fn seek(text: &str, from: usize, stop: impl FnMut(char) -> bool) -> usize {
    text[from..].find(stop).map_or(text.len(), |offset| from + offset)
}

/// The URLs of a `srcset`. A comma ends a URL only when white space follows it.
pub fn candidates(srcset: &str) -> Vec<Range<usize>> {
    let mut urls = Vec::new();
    let mut at = 0;
    loop {
        let start = seek(srcset, at, |c| !is_space(c) && c != ',');
        if start == srcset.len() {
            return urls;
        }
        at = seek(srcset, start, is_space);
        let end = start + srcset[start..at].trim_end_matches(',').len();
        urls.push(start..end);
        if end == at {
            let mut in_parentheses = false;
            at = seek(srcset, at, |c| {
                in_parentheses = c == '(' || (in_parentheses && c != ')');
                c == ',' && !in_parentheses
            });
        }
    }
}

/// The URL of a refresh such as `3; url='/next'`.
pub fn refresh_target(content: &str) -> Range<usize> {
    let mut start = seek(content, 0, |c| !(c.is_ascii_digit() || is_space(c) || ".;,".contains(c)));
    let (word, _) = content[start..].split_once('=').unwrap_or_default();
    if word.trim_end().eq_ignore_ascii_case("url") {
        start = seek(content, start + word.len() + 1, |c| !is_space(c));
    }
    match content[start..].chars().next() {
        Some(quote @ ('"' | '\'')) => start + 1..seek(content, start + 1, |c| c == quote),
        _ => start..content.len(),
    }
}

/// The words of a list that white space divides.
pub fn words(list: &str) -> Vec<Range<usize>> {
    let offset = |word: &str| word.as_ptr().addr() - list.as_ptr().addr();
    list.split_ascii_whitespace().map(|word| offset(word)..offset(word) + word.len()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_srcset_is_split_as_browsers_split_it() {
        let urls = |text: &'static str| candidates(text).into_iter().map(|range| &text[range]).collect::<Vec<_>>();
        assert_eq!(urls("/a,b.png 1x,/c.png 2x"), ["/a,b.png", "/c.png"]);
        assert_eq!(urls(" ,/a.png,, /b.png (x,y) 2x,\n/é.png"), ["/a.png", "/b.png", "/é.png"]);
        assert_eq!(urls("data:image/png;base64,/9j/ 1x"), ["data:image/png;base64,/9j/"]);
    }

    #[test]
    fn a_refresh_is_read_in_each_of_its_spellings() {
        for content in ["0;url=/a?b=c", "1.5, URL = '/a?b=c' x", "0 /a?b=c", "0;\"/a?b=c"] {
            assert_eq!(&content[refresh_target(content)], "/a?b=c", "{content}");
        }
        assert!(refresh_target("30").is_empty());
    }
}
