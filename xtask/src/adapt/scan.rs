//! One pass over one file: the rules that it follows, and what it finds on the way.

use std::{collections::BTreeSet, ops::Range};

use perennial_site::{layout::Routes, runtime::Today};
use url::Url;

use super::{shared_address::SharedFiles, spelling::Spellings, urls};
use crate::{
    files::{ORIGIN, url_path},
    inspect::route_signs::RouteSigns,
};

/// How one build is to be adapted.
#[derive(Clone, serde::Serialize)]
pub struct Rules {
    pub routes: Routes,
    /// The element that loads the runtime, for pages that do not have it yet.
    pub runtime_tag: String,
    /// Set for today's game where none of its URLs moves. Its pages then get the small script and not the runtime.
    pub today: Option<Today>,
    pub drop_source_maps: bool,
    /// Whether scripts are edited where they read their address.
    pub hooks_address: bool,
    /// Whether versions share their files, so that a script may run from outside its version's folder.
    pub shares_files: bool,
    /// Whether a page makes sure that the runtime has run.
    pub checks_start: bool,
    pub allows_inline_scripts: bool,
    /// Whether a page asks search engines to stay out.
    pub is_unlisted: bool,
    /// This and the rest follow from the build.
    #[serde(skip)]
    pub spellings: Option<Spellings>,
    #[serde(skip)]
    pub shared: SharedFiles,
}

/// What a URL is there for.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    /// Followed only if the player chooses to.
    Link,
    /// Stands for the specifiers that an import map answers.
    MapKey,
    Asset,
    /// A script that a page runs.
    PageScript,
    /// A script that another script brings in.
    Import,
    Manifest,
    ServiceWorker,
}

/// A revision in a service worker's list of files to cache.
#[derive(Debug)]
pub struct Precached {
    pub file: String,
    pub revision: Range<usize>,
}

#[derive(Debug, Default)]
pub struct Findings {
    /// The build's files that this one needs.
    pub needs: BTreeSet<String>,
    /// Every path in the build that it names, where versions share files.
    pub named: BTreeSet<String>,
    /// Those of them that it links to, which a player may bookmark or download.
    pub linked: Vec<String>,
    /// The folders that its import map names.
    pub mapped_folders: Vec<String>,
    /// The parts of URLs that its selectors test for.
    pub selected: Vec<String>,
    /// Files that it loads from other hosts.
    pub outside: BTreeSet<String>,
    pub page_scripts: Vec<String>,
    pub imports: Vec<String>,
    pub manifests: Vec<String>,
    pub registers: Vec<String>,
    pub precached: Vec<Precached>,
    /// Inline scripts and styles before and after their edits, since a policy may hold their hashes.
    pub inline: Vec<(Vec<u8>, Vec<u8>)>,
    /// Whether it does what only a service worker does.
    pub acts_as_service_worker: bool,
    pub has_static_imports: bool,
    pub route_signs: RouteSigns,
    pub shares_memory: bool,
    pub mentions_integrity: bool,
    /// Whether it may list the origin's databases, caches or files.
    pub lists_storage: bool,
    pub is_script_file: bool,
    /// Whether it is a script that a game can fetch as it was built.
    pub is_undoable_script: bool,
    /// Each URL that was edited in markup or a style, and what was written.
    pub moved_urls: BTreeSet<(String, String)>,
    /// Where in a page the runtime's tag is inserted.
    pub runtime_offset: Option<usize>,
    /// Where a statement can go and run first, without undoing `"use strict"`.
    pub first_statement: usize,
    /// Why a part of it could not be relocated.
    pub unread: Vec<String>,
    pub lacks_memory: bool,
}

pub struct Scan<'a> {
    pub rules: &'a Rules,
    pub path: String,
    /// What relative URLs resolve against.
    pub base: Url,
    pub found: Findings,
}

impl<'a> Scan<'a> {
    pub fn new(rules: &'a Rules, path: &str) -> Self {
        Self { rules, path: path.into(), base: urls::base_of(&rules.routes, path), found: Findings::default() }
    }

    /// Takes note of `url`, and returns its new text if it must change.
    pub fn follow(&mut self, url: &str, purpose: Use) -> Option<String> {
        if url.is_empty() || url.starts_with('#') {
            return None;
        }
        let mut destination = urls::follow(&self.rules.routes, &self.base, url);
        let spellings = self.rules.spellings.as_ref();
        let parameters = &url[url.find(['?', '#']).unwrap_or(url.len())..];
        if let Some(file) = destination.file.as_ref().and_then(|file| spellings?.correct(file)) {
            destination.moved = Some(format!("{}{}{parameters}", self.rules.routes.home, url_path(file)));
            destination.file = Some(file.into());
        }
        let is_link = matches!(purpose, Use::Link | Use::MapKey);
        if let Some(file) = destination.file.as_ref().filter(|_| self.rules.shares_files) {
            self.found.named.insert(file.clone());
            self.found.linked.extend(is_link.then(|| file.clone()));
            let is_relative = destination.moved.is_none() && !url.starts_with('/');
            destination.moved = self.stored_at(file, is_relative).map(|path| path + parameters).or(destination.moved);
        }
        if self.rules.routes.site.is_on_portal() && (destination.moved.is_some() || !self.rules.routes.in_place) {
            let is_on_site = destination.file.is_some() || destination.moved.is_some();
            let is_page = purpose == Use::Link && is_on_site && !url.starts_with('?');
            let portable = self.on_portal(destination.moved.as_deref().unwrap_or(url), is_page);
            destination.moved = Some(portable).filter(|portable| portable != url);
        }
        if let Some(moved) = destination.moved.as_ref().filter(|_| !matches!(purpose, Use::Import | Use::ServiceWorker))
        {
            self.found.moved_urls.insert((moved.clone(), url.into()));
        }
        if !is_link {
            self.found.outside.extend(destination.outside);
        }
        if let Some(file) = destination.file {
            match purpose {
                Use::Link | Use::MapKey | Use::Asset => {}
                Use::PageScript => self.found.page_scripts.push(file.clone()),
                Use::Import => self.found.imports.push(file.clone()),
                Use::Manifest => self.found.manifests.push(file.clone()),
                Use::ServiceWorker => self.found.registers.push(file.clone()),
            }
            if matches!(purpose, Use::Asset | Use::PageScript | Use::Manifest) {
                self.found.needs.insert(file);
            }
        }
        destination.moved
    }

    /// `url` in a form that works wherever the site is uploaded.
    fn on_portal(&self, url: &str, is_page: bool) -> String {
        let Rules { routes: Routes { site, .. }, shared, .. } = self.rules;
        let from = match shared.get(&self.path) {
            Some(address) => format!("{site}{}", address.path()),
            None if self.base.origin() == ORIGIN.origin() => self.base.path().into(),
            None => self.own_path(),
        };
        let url = site.url_between(&from, url);
        if is_page { site.page_url(&url) } else { url }
    }

    /// The path from the root of the file being scanned, in its game's folder.
    pub fn own_path(&self) -> String {
        format!("{}{}", self.rules.routes.home, url_path(&self.path))
    }

    /// The path by which `file` must be named because it, or the file being scanned, is shared.
    fn stored_at(&self, file: &str, is_relative: bool) -> Option<String> {
        let Rules { routes, shared, spellings, .. } = self.rules;
        if let Some(address) = shared.get(file) {
            return Some(format!("{}{}", routes.site, url_path(&address.path())));
        }
        let is_in_build = spellings.as_ref().is_some_and(|it| it.has(file));
        (is_relative && is_in_build && shared.contains_key(&self.path))
            .then(|| format!("{}{}", routes.home, url_path(file)))
    }

    /// As [`Self::follow`], for a module specifier: a bare name such as `three` is not a URL.
    pub fn follow_specifier(&mut self, specifier: &str, purpose: Use) -> Option<String> {
        let is_url = ["/", "./", "../", "http:", "https:"].iter().any(|start| specifier.starts_with(start));
        is_url.then(|| self.follow(specifier, purpose))?
    }

    /// The build's file that `url` names.
    pub fn file(&self, url: &str) -> Option<String> {
        urls::follow(&self.rules.routes, &self.base, url).file
    }
}
