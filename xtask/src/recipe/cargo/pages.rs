//! Which crates a folder of pages loads, and where it expects their bindings.

use std::path::{Path, PathBuf};

use super::{
    crates::Target,
    loads::{self, Load},
};
use crate::{
    files::read_text,
    recipe::{
        collect,
        folders::{self, OUTPUT_FOLDERS, PAGE_FOLDERS},
    },
};

const SEARCH_DEPTH: usize = 8;
const OTHER_FOLDERS_DEPTH: usize = 3;

/// Bindings that a page expects.
#[derive(Clone, Debug)]
pub struct Wanted {
    pub target: Target,
    /// Their folder within the pages: empty, or ending in `/`.
    pub folder: String,
    /// Their script's name without `.js`.
    pub stem: String,
    pub load: Load,
}

/// The first folder whose pages load a crate: a usual one, in the project or beside a crate, or else any other.
pub fn find(source: &Path, targets: &[Target], entry: Option<&str>) -> Option<PathBuf> {
    let homes = [source].into_iter().chain(targets.iter().map(|target| &*target.folder));
    let usual =
        homes.flat_map(|home| PAGE_FOLDERS.iter().chain(&["wasm"]).chain(&OUTPUT_FOLDERS).map(|name| home.join(name)));
    let index_pages = folders::survey(source, OTHER_FOLDERS_DEPTH).filter(|file| folders::is_index(file.path()));
    let others = index_pages.filter_map(|page| Some(page.path().parent()?.to_owned()));
    let has_entry = |folder: &PathBuf| folders::entry_page(folder, entry).is_some() && !collect::is_ours(folder);
    let with_entry = usual.chain(others).filter(has_entry);
    // The root comes again at the end, for a `www/` page that reaches up to `../pkg/`.
    with_entry.chain([source.to_owned()]).find(|folder| !wanted(folder, targets, |_| true).is_empty())
}

/// What the pages and scripts in `pages` expect, counting only the files that `is_published`.
pub fn wanted(pages: &Path, targets: &[Target], is_published: impl Fn(&str) -> bool) -> Vec<Wanted> {
    let mut scripts = generated_scripts(pages, is_published);
    scripts.sort();
    let mut wanted: Vec<Wanted> = Vec::new();
    for (load, folder, stem) in &scripts {
        let exact = targets.iter().find(|target| target.name == *stem);
        let Some(target) = exact.or_else(|| targets.iter().find(|target| target.is_called(stem))) else { continue };
        let is_settled = |known: &Wanted| {
            (&known.folder, &known.stem) == (folder, stem)
                || *load == Load::Mention && known.load != Load::Mention && known.target == *target
        };
        if !wanted.iter().any(is_settled) {
            wanted.push(Wanted { target: target.clone(), folder: folder.clone(), stem: stem.clone(), load: *load });
        }
    }
    if wanted.is_empty() {
        wanted.extend(renamed(&scripts, targets));
    }
    wanted
}

/// Bindings made with `--out-name`: one crate uses wasm-bindgen, and one loaded script is missing.
fn renamed(scripts: &[(Load, String, String)], targets: &[Target]) -> Option<Wanted> {
    let mut loaded: Vec<_> = scripts.iter().filter(|(load, ..)| *load != Load::Mention).collect();
    loaded.dedup();
    let mut crates = targets.iter().filter(|target| target.names_bindgen);
    let (target, [(load, folder, stem)]) = (crates.next()?, &loaded[..]) else { return None };
    let is_only = crates.all(|other| other.folder == target.folder);
    is_only.then(|| Wanted { target: target.clone(), folder: folder.clone(), stem: stem.clone(), load: *load })
}

/// The load, folder and stem of each script that is asked for and that nobody wrote by hand.
fn generated_scripts(pages: &Path, is_published: impl Fn(&str) -> bool) -> Vec<(Load, String, String)> {
    let mut scripts = Vec::new();
    for file in folders::survey(pages, SEARCH_DEPTH) {
        let read = match file.path().extension().and_then(|end| end.to_str()) {
            Some("js" | "mjs") => loads::in_script,
            _ if folders::is_page(file.path()) => loads::in_page,
            _ => continue,
        };
        let Some(name) = collect::name_within(pages, file.path()).ok().filter(|name| is_published(name)) else {
            continue;
        };
        for (load, url) in read(&read_text(file.path()).unwrap_or_default()) {
            let Some((folder, stem)) = resolve(&name, &url) else { continue };
            let exists = |ending: &str| pages.join(format!("{folder}{stem}{ending}")).exists();
            if !exists(".js") || exists("_bg.wasm") {
                scripts.push((load, folder, stem));
            }
        }
    }
    scripts
}

/// The folder and stem of the script at `url`, seen from the file `name`, unless it lies outside.
fn resolve(name: &str, url: &str) -> Option<(String, String)> {
    let url = url.split(['?', '#']).next().filter(|url| !url.contains(':') && !url.starts_with("//"))?;
    let mut parts: Vec<_> = if url.starts_with('/') { Vec::new() } else { name.split('/').collect() };
    parts.pop();
    for part in url.strip_suffix(".js")?.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    let stem = parts.pop()?.to_owned();
    Some((parts.iter().map(|part| format!("{part}/")).collect(), stem))
}
