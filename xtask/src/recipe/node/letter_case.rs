//! Imports that are spelled in another letter case than their files, which their author's disk let pass.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::{files::fold, recipe::folders};

const SOURCES: [&str; 12] = ["js", "mjs", "cjs", "jsx", "ts", "tsx", "mts", "vue", "svelte", "css", "scss", "html"];
const DEEPEST: usize = 16;
const LARGEST_SOURCE_BYTES: u64 = 1 << 20;
const QUOTES: [char; 2] = ['"', '\''];

struct Misspelling {
    file: PathBuf,
    written: String,
    real: String,
}

/// If a failed build's `log` names such an import, corrects them all in a tag's checkout, and returns that one.
pub fn correct(source: &Path, log: &str) -> Result<Option<String>> {
    let is_source = |file: &walkdir::DirEntry| {
        file.path().extension().is_some_and(|it| SOURCES.iter().any(|known| it == *known))
            && file.metadata().is_ok_and(|it| it.len() <= LARGEST_SOURCE_BYTES)
    };
    let all: Vec<_> = folders::survey(source, DEEPEST).filter(is_source).flat_map(|it| in_file(it.path())).collect();
    let Some(named) = all.iter().find(|it| log.contains(it.written.trim_start_matches(['.', '/']))) else {
        return Ok(None);
    };
    for Misspelling { file, written, real } in &all {
        let swap =
            |text: String, quote| text.replace(&format!("{quote}{written}{quote}"), &format!("{quote}{real}{quote}"));
        fs_err::write(file, QUOTES.into_iter().fold(fs_err::read_to_string(file)?, swap))?;
    }
    Ok(Some(format!("{} is {} on disk", named.written, named.real)))
}

fn in_file(file: &Path) -> Vec<Misspelling> {
    let text = std::fs::read_to_string(file).unwrap_or_default();
    let paths = text.split(QUOTES).filter(|it| (it.starts_with("./") || it.starts_with("../")) && !it.contains('\n'));
    let misspelling = |written: &str| {
        let real = real_spelling(file.parent()?, written).filter(|real| real != written)?;
        Some(Misspelling { file: file.into(), written: written.into(), real })
    };
    paths.filter_map(misspelling).collect()
}

/// `path` as the disk has it. Its last name may lack its extension.
fn real_spelling(from: &Path, path: &str) -> Option<String> {
    let (mut folder, mut real) = (from.to_owned(), Vec::new());
    for written in path.split('/') {
        let names = folders::names_in(&folder, |_| true);
        let stems = names.iter().filter_map(|name| Some(name.rsplit_once('.')?.0));
        let known: Vec<_> = [".", ".."].into_iter().chain(names.iter().map(String::as_str)).chain(stems).collect();
        let name =
            known.iter().find(|it| **it == written).or_else(|| known.iter().find(|it| fold(it) == fold(written)))?;
        folder.push(name);
        real.push(name.to_string());
    }
    Some(real.join("/"))
}
