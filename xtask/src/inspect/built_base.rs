//! The address that a build was made for, as its entry page shows it.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::Result;
use percent_encoding::percent_decode_str;
use perennial_site::BasePath;

use super::{
    base_mentions::reads_runtime_base,
    entry,
    route_signs::{self, RouteSigns},
};
use crate::{
    files::{Files, extension},
    parse::{
        edit::SourceText,
        markup::{Markup, Tag},
        script,
    },
    settings::BuildSettings,
};

/// `base` is what the build had as `PERENNIAL_BASE`. `told` is what its recipe made it for, and `known` is
/// the address at which its players have had it.
pub fn find(
    files: &Files,
    told: &BasePath,
    settings: &BuildSettings,
    base: &BasePath,
    known: &BasePath,
) -> Result<BasePath> {
    if let Some(chosen) = &settings.built_for {
        return Ok(chosen.clone());
    }
    let page = SourceText::new(fs_err::read(&files[&entry::find(files, settings.entry.as_deref())?.page])?);
    let shown = shown_by(&page.text, files);
    // Today's game at the root has the same address whatever its scripts say.
    let asks_code = !base.is_root();
    Ok(match shown {
        // A subpath that the page spells out holds, whatever else the game asks for.
        Some(subpath) if !subpath.is_root() => subpath,
        _ if !told.is_root() => told.clone(),
        _ if asks_code && reads_base(files)? => base.clone(),
        Some(root) => root,
        None if asks_code && has_routes(files)? => BasePath::default(),
        // It plays anywhere. Some engines name their saves after the address, so it keeps the one that players know.
        None => known.clone(),
    })
}

fn code_files(files: &Files) -> impl Iterator<Item = (&String, &PathBuf)> {
    files.iter().filter(|(path, _)| matches!(extension(path).as_str(), "js" | "mjs" | "cjs" | "html" | "htm"))
}

fn reads_base(files: &Files) -> Result<bool> {
    for (_, file) in code_files(files) {
        if reads_runtime_base(&fs_err::read(file)?) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Unity does, in code that is usually compressed. A wrong yes costs the game only the runtime.
pub fn may_name_saves_after_address(files: &Files) -> Result<bool> {
    let is_unitys = |path: &str| path.ends_with(".loader.js") || path.ends_with("UnityLoader.js");
    for (path, file) in code_files(files) {
        let code = fs_err::read(file)?;
        let has = |text: &str| memchr::memmem::find(&code, text.as_bytes()).is_some();
        let reads_address = ["location.pathname", "location.href", "document.URL"].into_iter().any(has);
        if is_unitys(path) || (reads_address && ["localStorage", "indexedDB"].into_iter().any(has)) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn has_routes(files: &Files) -> Result<bool> {
    let mut signs = RouteSigns::default();
    script::on_parser_threads(|| {
        for (path, file) in code_files(files) {
            let text = SourceText::new(fs_err::read(file)?).text;
            if extension(path).ends_with("js") {
                route_signs::note_unparsed(&mut signs, &text);
                continue;
            }
            for tag in Markup::parse(&text).unwrap_or_default().tags {
                let inline = tag.content.filter(|_| tag.name == "script").map(|range| &text[range]);
                let handlers = tag.attributes.iter().filter(|it| it.name.starts_with("on")).map(|it| it.value.as_str());
                inline.into_iter().chain(handlers).for_each(|code| route_signs::note_unparsed(&mut signs, code));
            }
        }
        Ok(())
    })?;
    Ok(signs.show_routes())
}

/// The base under which most of the page's URLs from the root are files of the build.
fn shown_by<T>(page: &str, files: &BTreeMap<String, T>) -> Option<BasePath> {
    let is_folder = |path: &str| files.range(path.to_owned()..).next().is_some_and(|(file, _)| file.starts_with(path));
    let mut votes = BTreeMap::<&str, usize>::new();
    let markup = Markup::parse(page).ok()?;
    for tag in &markup.tags {
        for url in urls_of(tag, page) {
            let path = url.trim().split(['?', '#']).next().unwrap_or_default();
            if !path.starts_with('/') || path.starts_with("//") {
                continue;
            }
            let is_file = |end: &usize| files.contains_key(&*percent_decode_str(&path[*end..]).decode_utf8_lossy());
            let mut ends = path.match_indices('/').map(|(slash, _)| slash + 1);
            let end = if tag.name == "base" { ends.next_back() } else { ends.find(is_file) };
            // A file that is missing from one of the game's own folders does not make that folder a base.
            if let Some(base) = end.map(|end| &path[..end]).filter(|base| *base == "/" || !is_folder(&base[1..])) {
                *votes.entry(base).or_default() += 1;
            }
        }
    }
    let (base, _) = votes.into_iter().max_by_key(|&(base, count)| (count, std::cmp::Reverse(base.len())))?;
    base.parse().ok()
}

/// What the game cannot do without. Icons and links are often left over from another address.
fn urls_of<'a>(tag: &'a Tag, page: &'a str) -> Vec<&'a str> {
    let is_needed = tag.name == "base"
        || tag.keyword("rel").is_some_and(|rel| rel.contains("stylesheet") || rel.contains("preload"));
    let attributes = tag.attributes.iter().filter(|it| it.name == "src" || (it.name == "href" && is_needed));
    let quoted = tag.content.iter().flat_map(|text| page[text.clone()].split(['"', '\'', '`', '(', ')']));
    attributes.map(|attribute| attribute.value.as_str()).chain(quoted).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_base_is_the_one_under_which_the_pages_urls_are_files() {
        let files =
            ["assets/app.js", "assets/a b.css", "favicon.ico", "app.js"].map(|name| (name.to_owned(), ())).into();
        for (page, expected) in [
            ("<script src=/assets/app.js></script>", Some("/")),
            ("<script src='/My-Game/assets/app.js?v=2'></script>", Some("/My-Game/")),
            ("<link rel=stylesheet href=/games/snake/assets/a%20b.css>", Some("/games/snake/")),
            ("<script>import('/mygame/assets/app.js')</script>", Some("/mygame/")),
            ("<base href=/mygame/><script src=app.js></script>", Some("/mygame/")),
            ("<script src=/app.js></script><img src=/old/favicon.ico>", Some("/")),
            ("<img src=/assets/favicon.ico><link rel=icon href=/old/favicon.ico>", None),
            ("<script src=app.js></script><script src=//cdn.example.com/app.js></script><img src=/gone.png>", None),
        ] {
            assert_eq!(shown_by(page, &files).as_ref().map(BasePath::as_str), expected, "{page}");
        }
    }
}
