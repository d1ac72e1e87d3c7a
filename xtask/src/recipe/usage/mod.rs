//! Which files a game uses, from its pages on. Each file says how much proof it needs.

mod loads;
mod names;
mod paths;

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use perennial_site::{BasePath, layout::folder_of};
use rayon::prelude::*;

use self::{
    loads::{Base, Loads},
    names::{Names, Words},
    paths::Paths,
};
use crate::{
    files::{Files, read_text},
    parse::script::{LARGEST_IN_PARALLEL_BYTES, on_parser_threads},
    publish::kinds,
};

/// A larger file is data, whatever its name.
const LARGEST_TEXT_BYTES: u64 = 128 << 20;

/// What shows that the game uses a file, from the weakest to the strongest. A load is always enough.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Proof {
    /// The game's text holds parts from which it could put the name together.
    PartsOfName,
    /// The game's text holds the name in a string.
    WholeName,
    /// A script has the path as a string, as a loader of the game's own is given it.
    PathInString,
    /// A page, a style sheet or a script loads it by its whole path.
    Load,
}

pub struct Search<'a> {
    pub files: &'a Files,
    /// The game's pages, and whatever else is its own without proof.
    pub start: Vec<&'a str>,
    /// The page for which a script works when no page is known to load it.
    pub entry: &'a str,
    /// The URL paths at which the game may think that it lives.
    pub bases: Vec<BasePath>,
    /// For each file that is not in `start`. One that is missing here needs a load.
    pub proofs: HashMap<&'a str, Proof>,
}

pub struct Usage<'a> {
    used: HashSet<&'a str>,
    names: Names<'a>,
}

impl Usage<'_> {
    pub fn has(&self, path: &str) -> bool {
        let plain = path.strip_suffix(".gz").or(path.strip_suffix(".br"));
        self.used.contains(path) || plain.is_some_and(|plain| self.used.contains(plain))
    }

    /// Whether the game holds the name of each dot file and dot folder in `path`.
    pub fn holds_hidden_names(&self, path: &str) -> bool {
        self.names.holds_hidden_names(path)
    }
}

/// A file to follow the loads of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Visit<'a> {
    path: &'a str,
    /// The folder of the page or the worker that it runs in.
    page_folder: &'a str,
    /// False where its name was only guessed, so that it may be a tool that runs outside the browser.
    is_loaded: bool,
}

impl<'a> Search<'a> {
    /// Each file is read once, and looked at again only when a word of its own name turns up.
    pub fn run(&self) -> Result<Usage<'a>> {
        let paths = Paths::new(self.files, self.bases.clone());
        let mut usage = Usage { used: HashSet::new(), names: Names::new(&self.proofs)? };
        let (mut loads_of, mut visited) = (HashMap::new(), HashSet::new());
        let mut next: Vec<_> = self.start.iter().map(|path| self.guessed(path)).collect();
        on_parser_threads(|| {
            while !next.is_empty() {
                let visits: Vec<_> = next.drain(..).filter(|visit| visited.insert(*visit)).collect();
                let unread: HashSet<_> =
                    visits.iter().map(|it| it.path).filter(|it| !loads_of.contains_key(it)).collect();
                loads_of.extend(self.read_all(unread, &usage.names)?);
                for visit in visits {
                    let (loads, words) = loads_of.get_mut(visit.path).expect("it has just been read");
                    usage.used.insert(visit.path);
                    if visit.is_loaded || !loads.imports_packages {
                        let named = usage.names.learn(visit.path, std::mem::take(words));
                        next.extend(named.into_iter().map(|path| self.guessed(path)));
                        next.extend(self.loaded_by(visit, loads, &paths));
                    }
                }
            }
            Ok(())
        })?;
        Ok(usage)
    }

    fn guessed(&self, path: &'a str) -> Visit<'a> {
        let is_page = kinds::is_page(path);
        Visit { path, page_folder: folder_of(if is_page { path } else { self.entry }), is_loaded: is_page }
    }

    fn read_all(&self, paths: HashSet<&'a str>, names: &Names) -> Result<Vec<(&'a str, (Loads, Words))>> {
        let size_of = |path: &str| self.files[path].metadata().map_or(0, |it| it.len());
        let read = |path: &'a str| {
            if !kinds::can_name_files(path) || size_of(path) > LARGEST_TEXT_BYTES {
                return Ok((path, Default::default()));
            }
            let text = read_text(&self.files[path])?;
            Ok((path, (loads::of(path, &text)?, names.find_in(path, text.as_bytes()))))
        };
        let is_large = |path: &&str| kinds::can_name_files(path) && size_of(path) > LARGEST_IN_PARALLEL_BYTES;
        let (large, small): (Vec<_>, Vec<_>) = paths.into_iter().partition(is_large);
        let small: Vec<_> = small.into_par_iter().map(read).collect();
        small.into_iter().chain(large.into_iter().map(read)).collect()
    }

    fn loaded_by(&self, visit: Visit<'a>, loads: &Loads, paths: &Paths<'a>) -> Vec<Visit<'a>> {
        let own_folder = folder_of(visit.path);
        let page_folder = loads.base.as_ref().map_or(visit.page_folder, |url| paths.folder(url, own_folder));
        let own_folder = if loads.base.is_some() { page_folder } else { own_folder };
        let loaded = loads.urls.iter().filter_map(|load| {
            let path = paths.file(&load.url, if load.base == Base::Page { page_folder } else { own_folder })?;
            let has_own_base = load.is_worker || kinds::is_page(path);
            Some(Visit { path, page_folder: if has_own_base { folder_of(path) } else { page_folder }, is_loaded: true })
        });
        let in_strings =
            loads.strings.iter().flat_map(|text| [own_folder, page_folder].map(|it| paths.module(text, it)));
        let in_strings = in_strings.flatten().filter(|path| self.proofs.get(path) == Some(&Proof::PathInString));
        let in_strings = in_strings.map(|path| Visit { path, page_folder, is_loaded: false });
        loaded.chain(in_strings).collect()
    }
}
