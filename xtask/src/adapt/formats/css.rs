//! URLs in style sheets: `url()`, `@import`, `image-set()`, and selectors that test a URL attribute.

use std::ops::Range;

use cssparser::{ParseError, Parser, ParserInput, ToCss, Token};

use super::source_map;
use crate::{
    adapt::{
        scan::{Scan, Use},
        urls,
    },
    parse::edit::Edit,
};

const DEEPEST_NESTING: usize = 256;
/// Functions whose string arguments are URLs.
const URL_FUNCTIONS: [&str; 5] = ["url", "src", "image", "image-set", "-webkit-image-set"];
const URL_ATTRIBUTES: [&str; 6] = ["src", "href", "poster", "action", "formaction", "data"];

pub fn relocate(scan: &mut Scan, text: &str) -> Vec<Edit> {
    let mut sheet = Sheet { scan, text, edits: Vec::new() };
    sheet.block(&mut Parser::new(&mut ParserInput::new(text)), false, 0);
    sheet.edits
}

struct Sheet<'a, 'rules> {
    scan: &'a mut Scan<'rules>,
    text: &'a str,
    edits: Vec<Edit>,
}

impl Sheet<'_, '_> {
    fn block(&mut self, parser: &mut Parser, strings_are_urls: bool, depth: usize) {
        let mut at_rule = String::new();
        loop {
            let start = parser.position().byte_index();
            let Ok(token) = parser.next_including_whitespace_and_comments().cloned() else { return };
            let range = start..parser.position().byte_index();
            match token {
                Token::WhiteSpace(_) => continue,
                Token::Comment(comment) => {
                    if source_map::must_go(self.scan.rules, comment) {
                        self.edits.push(Edit::remove(range));
                    }
                    continue;
                }
                Token::AtKeyword(name) => {
                    at_rule = name.to_ascii_lowercase();
                    continue;
                }
                // A namespace is a name, and is never fetched.
                _ if at_rule == "namespace" && token != Token::Semicolon => continue,
                Token::UnquotedUrl(url) => self.url(range, &url, true),
                Token::QuotedString(url) if strings_are_urls || at_rule == "import" => self.url(range, &url, false),
                Token::Function(name) => {
                    self.nested(parser, URL_FUNCTIONS.contains(&name.to_ascii_lowercase().as_str()), depth);
                }
                Token::SquareBracketBlock => self.attribute_selector(parser, start),
                Token::ParenthesisBlock | Token::CurlyBracketBlock => self.nested(parser, false, depth),
                _ => {}
            }
            at_rule.clear();
        }
    }

    fn nested(&mut self, parser: &mut Parser, strings_are_urls: bool, depth: usize) {
        if depth == DEEPEST_NESTING {
            return self.scan.found.unread.push(format!("its styles nest more than {DEEPEST_NESTING} deep"));
        }
        let _: Result<(), ParseError<()>> = parser.parse_nested_block(|inner| {
            self.block(inner, strings_are_urls, depth + 1);
            Ok(())
        });
    }

    /// Makes `[href="/play"]` also match the URL that the attribute has become. `:is` keeps its weight.
    fn attribute_selector(&mut self, parser: &mut Parser, start: usize) {
        let test: Result<_, ParseError<()>> = parser.parse_nested_block(|inner| {
            let (name, operator) = (inner.expect_ident_cloned()?, inner.next()?.to_css_string());
            let value = inner.expect_ident_or_string()?.to_string();
            let flag = inner.try_parse(|rest| rest.expect_ident_cloned()).map(|flag| format!(" {flag}"));
            Ok((name.to_ascii_lowercase(), operator, value, flag.unwrap_or_default()))
        });
        let Ok((name, operator, value, flag)) = test else { return };
        if URL_ATTRIBUTES.contains(&name.as_str()) {
            let part = value.trim_start_matches(['.', '/']);
            self.scan.found.selected.extend((!part.is_empty()).then(|| part.to_owned()));
        }
        let is_whole_url = value.starts_with('/') || value.contains("://");
        if !(self.scan.rules.hooks_address && URL_ATTRIBUTES.contains(&name.as_str()) && is_whole_url) {
            return;
        }
        if let Some(moved) = urls::follow(&self.scan.rules.routes, &self.scan.base, &value).moved {
            let other = format!(",[{name}{operator}{}{flag}])", Token::QuotedString(moved.into()).to_css_string());
            self.edits.extend([Edit::insert(start, ":is("), Edit::insert(parser.position().byte_index(), other)]);
        }
    }

    fn url(&mut self, token: Range<usize>, url: &str, unquoted: bool) {
        let url = url.trim();
        let Some(moved) = self.scan.follow(url, Use::Asset) else { return };
        let raw = &self.text[token.clone()];
        let plain = !raw.contains('\\') && !moved.contains(['(', ')', '\'', '"']);
        self.edits.push(match raw.rfind(url).filter(|_| plain) {
            Some(offset) => Edit::between(token.start + offset, url, &moved),
            None => {
                let quoted = Token::QuotedString(moved.into()).to_css_string();
                Edit { range: token, text: if unquoted { format!("url({quoted})") } else { quoted } }
            }
        });
    }
}
