//! The scripts that a page runs, and what keeps each from running.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use anyhow::Result;
use oxc_ast::ast::Statement;
use percent_encoding::percent_decode_str;
use url::Url;

use crate::{
    files::{ORIGIN, extension, read_text, url_path},
    inspect::is_supplied,
    parse::{
        markup::{Markup, Tag},
        script,
    },
};

/// Languages that must be compiled first.
pub const SOURCE_EXTENSIONS: [&str; 9] = ["ts", "tsx", "mts", "jsx", "coffee", "vue", "svelte", "elm", "dart"];
/// A module of more than this is a bundle or a library, and its imports have been seen to.
const LARGEST_MODULE_BYTES: u64 = 256 << 10;
const MOST_MODULES: usize = 200;
/// Stands for the game's address, so that a relative URL can be told from one that starts at the root.
const OWN_FOLDER: &str = "/~/";

/// The file at a path from the game's folder, if there is one.
pub type Find<'a> = &'a (dyn Fn(&str) -> Option<PathBuf> + Sync);

pub struct Script {
    /// The length of its code, if that is in the page.
    pub inline_bytes: Option<usize>,
    pub fault: Option<Fault>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    Missing(String),
    /// A file that is there, in a language which no browser runs.
    Source(String),
    /// An import such as `phaser` or `./style.css`, or any in a script that is no module. Only a bundler follows it.
    NeedsBundler(String),
}

/// The game's own scripts in the page at `path`. Those of other hosts are left out.
pub fn of_page(path: &str, text: &str, find: Find) -> Result<Vec<Script>> {
    let tags = Markup::parse(text).unwrap_or_default().tags;
    let page = ORIGIN.join(&format!("{OWN_FOLDER}{}", url_path(path)))?;
    let base = tags.iter().filter(|tag| tag.name == "base").find_map(|tag| page.join(value(tag, "href")?).ok());
    let reader = Reader { find, base: base.unwrap_or(page), has_import_map: text.contains("importmap") };
    Ok(tags.iter().filter_map(|tag| reader.script(tag, text)).collect())
}

fn value<'a>(tag: &'a Tag, name: &str) -> Option<&'a str> {
    tag.attributes.iter().find(|attribute| attribute.name == name).map(|attribute| attribute.value.trim())
}

/// Socket.IO's script comes from the game's own server.
fn comes_from_elsewhere(path: &str) -> bool {
    is_supplied(path, true) || path.to_lowercase().contains("socket.io")
}

struct Reader<'a> {
    find: Find<'a>,
    base: Url,
    has_import_map: bool,
}

impl Reader<'_> {
    fn script(&self, tag: &Tag, page: &str) -> Option<Script> {
        let kind = tag.keyword("type").unwrap_or_default();
        let is_module = kind == "module";
        let is_run = is_module || kind.is_empty() || kind.ends_with("javascript");
        let is_optional = ["nomodule", "onerror"].iter().any(|name| value(tag, name).is_some());
        if tag.name != "script" || is_optional {
            return None;
        }
        let Some(src) = value(tag, "src").filter(|src| !src.is_empty()) else {
            let code = &page[tag.content.clone().unwrap_or_default()];
            let fault = if is_module { self.in_imports(code, &self.base, &mut HashSet::new()) } else { None };
            return Some(Script { inline_bytes: Some(code.len()), fault });
        };
        let url = self.base.join(src).ok().filter(|url| url.origin() == ORIGIN.origin())?;
        // `{{bundle}}` and the like are filled in by the game.
        if comes_from_elsewhere(url.path()) || src.contains(['{', '<']) {
            return None;
        }
        // One of another type, such as `text/babel`, is for a compiler in the page. A name in another encoding than
        // UTF-8 cannot be looked up.
        let is_readable = !src.contains(char::REPLACEMENT_CHARACTER);
        let fault = if is_run && is_readable { self.in_file(&url, is_module, &mut HashSet::new()) } else { None };
        Some(Script { inline_bytes: None, fault })
    }

    fn in_file(&self, url: &Url, is_module: bool, seen: &mut HashSet<PathBuf>) -> Option<Fault> {
        let path = percent_decode_str(url.path()).decode_utf8_lossy();
        let name = path.strip_prefix(OWN_FOLDER).unwrap_or(path.trim_start_matches('/')).to_owned();
        // The build may have been made for any address, so each ending of a path from the root may be the file's.
        let mut endings = path.match_indices('/').map(|(slash, _)| &path[slash + 1..]);
        let file = if path.starts_with(OWN_FOLDER) { (self.find)(&name) } else { endings.find_map(self.find) };
        let Some(file) = file else { return Some(Fault::Missing(name)) };
        if SOURCE_EXTENSIONS.contains(&extension(&name).as_str()) && (is_module || extension(&name) != "jsx") {
            return Some(Fault::Source(name));
        }
        let is_small = |file: &Path| file.metadata().is_ok_and(|it| it.len() <= LARGEST_MODULE_BYTES);
        if !is_small(&file) || seen.len() >= MOST_MODULES || !seen.insert(file.clone()) {
            return None;
        }
        let code = read_text(&file).ok()?;
        if is_module {
            self.in_imports(&code, url, seen)
        } else {
            imports_of(&code).into_iter().next().map(Fault::NeedsBundler)
        }
    }

    fn in_imports(&self, code: &str, own: &Url, seen: &mut HashSet<PathBuf>) -> Option<Fault> {
        // A map may lead any name anywhere.
        let imports = if self.has_import_map { Vec::new() } else { imports_of(code) };
        imports.into_iter().filter(|name| Url::parse(name).is_err() && !name.starts_with("//")).find_map(|name| {
            let is_path = ["/", "./", "../"].iter().any(|start| name.starts_with(start));
            if !is_path || ["css", "scss", "png", "svg", "json"].contains(&extension(&name).as_str()) {
                return Some(Fault::NeedsBundler(name));
            }
            self.in_file(&own.join(&name).ok().filter(|_| !comes_from_elsewhere(&name))?, true, seen)
        })
    }
}

/// What a module cannot start without. An import `with { type: … }` is of data, which browsers do load.
fn imports_of(code: &str) -> Vec<String> {
    let name = |statement: &Statement| match statement {
        Statement::ImportDeclaration(import) if import.with_clause.is_none() => Some(import.source.value.to_string()),
        _ => None,
    };
    let parse = || Ok(script::read(code, |program| program.body.iter().filter_map(name).collect()).unwrap_or_default());
    let may_import = code.lines().any(|line| line.trim_start().starts_with("import"));
    may_import.then(|| script::on_parser_threads(parse).ok()).flatten().unwrap_or_default()
}
