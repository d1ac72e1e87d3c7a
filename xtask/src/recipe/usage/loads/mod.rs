//! The URLs that one file loads, as a parser finds them. Prose and comments load nothing.

mod page;
mod script;

use anyhow::Result;
use cssparser::{ParseError, Parser, ParserInput, Token};
use serde_json::Value;

use crate::{
    files::extension,
    parse::script::{Unparsed, lack_of_memory},
    publish::kinds,
};

const DEEPEST_STYLE: usize = 32;

/// What a relative URL resolves against.
#[derive(Clone, Copy, PartialEq)]
pub enum Base {
    File,
    Page,
}

pub struct Load {
    pub url: String,
    pub base: Base,
    pub is_worker: bool,
}

#[derive(Default)]
pub struct Loads {
    pub urls: Vec<Load>,
    /// A script's strings that look like paths.
    pub strings: Vec<String>,
    /// A page's `<base>`.
    pub base: Option<String>,
    /// Whether a script imports a name such as `fs` or `pg`, as one for Node.js does.
    pub imports_packages: bool,
}

impl Loads {
    fn add(&mut self, url: &str, base: Base) {
        self.urls.push(Load { url: url.into(), base, is_worker: false });
    }
}

/// A script that cannot be read loads nothing.
pub fn of(path: &str, text: &str) -> Result<Loads> {
    let mut loads = Loads::default();
    let mut outcome = Ok(());
    match extension(path).as_str() {
        "css" => in_style(text, &mut loads),
        "gltf" => in_model(text, &mut loads),
        "svg" => outcome = page::read(text, &mut loads),
        _ if kinds::is_page(path) => outcome = page::read(text, &mut loads),
        _ if kinds::is_script(path) => outcome = script::read(text, &mut loads),
        _ => {}
    }
    if matches!(outcome, Err(Unparsed::LacksMemory)) { Err(lack_of_memory(path)) } else { Ok(loads) }
}

fn in_style(text: &str, loads: &mut Loads) {
    in_style_block(&mut Parser::new(&mut ParserInput::new(text)), false, 0, loads);
}

fn in_style_block(parser: &mut Parser, holds_urls: bool, depth: usize, loads: &mut Loads) {
    let mut follows_import = false;
    while let Ok(token) = parser.next().cloned() {
        match &token {
            Token::UnquotedUrl(url) => loads.add(url, Base::File),
            Token::QuotedString(url) if holds_urls || follows_import => loads.add(url, Base::File),
            Token::Function(_) | Token::ParenthesisBlock | Token::CurlyBracketBlock if depth < DEEPEST_STYLE => {
                let is_url = matches!(&token, Token::Function(name) if name.eq_ignore_ascii_case("url"));
                let _: Result<(), ParseError<()>> = parser.parse_nested_block(|inner| {
                    in_style_block(inner, is_url, depth + 1, loads);
                    Ok(())
                });
            }
            _ => {}
        }
        follows_import = matches!(&token, Token::AtKeyword(name) if name.eq_ignore_ascii_case("import"));
    }
}

/// A glTF model keeps its meshes in files of their own.
fn in_model(text: &str, loads: &mut Loads) {
    let model: Value = serde_json::from_str(text).unwrap_or_default();
    let buffers = model["buffers"].as_array().into_iter().flatten();
    buffers.filter_map(|buffer| buffer["uri"].as_str()).for_each(|url| loads.add(url, Base::File));
}
