//! What must be sent and removed to make a target hold the site.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use perennial_site::{
    VersionName,
    hosts::{DOMAIN_FILE, NO_JEKYLL_FILE},
    problem,
};

use super::{
    Destination,
    record::{Entry, Record, is_kept},
    site::PlannedSite,
    space::Space,
    target::{ContentIds, Held, Survey},
};
use crate::{
    progress::warn,
    publish::{LeftOut, Reason},
};

const MOST_SHOWN: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    Add,
    Update,
    Remove,
}

#[derive(Debug, Default)]
pub struct Changes {
    pub(super) send: BTreeMap<String, Action>,
    /// The tool's files that the site no longer has.
    pub(super) stale: Vec<String>,
    /// Stale files that must go first, as where a folder takes a file's name.
    pub(super) in_the_way: Vec<String>,
    /// Files that the record names and the target lacks. A killed run may have left their folders.
    pub(super) already_gone: Vec<String>,
    /// The size of what is sent.
    pub bytes: u64,
    /// The tool's files as they are now.
    ours: BTreeMap<String, Entry>,
    /// Other people's files at paths that the site needs.
    foreign: Vec<String>,
    /// Other people's links, and their files where the site needs a folder or the reverse.
    obstacles: Vec<String>,
    /// The tool's files that someone has changed there, and that will be overwritten.
    edited: Vec<String>,
    /// The folders at the top of the target that hold a file which the record or the site names.
    folders_found: BTreeSet<String>,
}

impl Changes {
    pub(super) fn between(survey: &Survey, record: &Record, site: &PlannedSite) -> Self {
        let mut changes = Self::default();
        let space = Space::of(site, survey.ignores_case);
        for (path, held) in &survey.entries {
            match held {
                Some(held) if site.has(path) => changes.compare(path, held, record, site),
                Some(held) if site.untouched.contains_key(path) => {
                    let written = record.wrote(path, &held.sha256).then(|| entry(held, false));
                    changes.ours.extend(written.or(record.files.get(path).cloned()).map(|it| (path.clone(), it)));
                }
                Some(held) if record.wrote(path, &held.sha256) && path != DOMAIN_FILE => {
                    changes.ours.insert(path.clone(), entry(held, false));
                    if space.collides_with(path) { &mut changes.in_the_way } else { &mut changes.stale }
                        .push(path.clone());
                }
                _ if space.collides_with(path) => changes.obstacles.push(path.clone()),
                _ => {}
            }
        }
        let named = survey.entries.iter().filter(|(_, held)| held.is_some());
        changes.folders_found.extend(named.filter_map(|(path, _)| Some(path.split_once('/')?.0.to_owned())));
        let is_absent = |path: &&String| !survey.entries.contains_key(*path);
        changes.send.extend(site.manifest.files.keys().filter(is_absent).map(|path| (path.clone(), Action::Add)));
        changes
            .already_gone
            .extend(record.paths().filter(is_absent).filter(|path| !space.collides_with(path)).cloned());
        changes.bytes = changes.send.keys().filter(|path| !is_kept(path)).map(|path| site.file(path).size).sum();
        changes
    }

    fn compare(&mut self, path: &str, held: &Held, record: &Record, site: &PlannedSite) {
        let is_same = held.sha256 == site.file(path).sha256;
        let is_ours = record.wrote(path, &held.sha256);
        let recorded = record.files.get(path);
        if is_same || is_ours || recorded.is_some() {
            self.ours.insert(path.into(), entry(held, !is_ours && recorded.is_none_or(|it| it.adopted)));
        } else if path == NO_JEKYLL_FILE {
            // Only its presence counts, so anyone's will do.
            return;
        } else {
            self.foreign.push(path.into());
        }
        if !is_same && !is_ours && recorded.is_some_and(|it| it.sha256 != held.sha256) {
            self.edited.push(path.into());
        }
        if !is_same || held.mislabelled {
            self.send.insert(path.into(), Action::Update);
        }
    }

    pub(super) fn refuse_foreign_files(&self, destination: &Destination, replace: bool) -> Result<()> {
        let (paths, help) = match (self.obstacles.is_empty(), self.foreign.is_empty() || replace) {
            (true, true) => return Ok(()),
            (true, false) => (&self.foreign, "pass --replace to overwrite them, or deploy somewhere else"),
            (false, _) => (&self.obstacles, "move them away, or deploy somewhere else"),
        };
        let list = lines(paths);
        Err(problem(format!("{destination} has files in the site's way that Perennial did not put there:{list}"), help))
    }

    pub(super) fn warn_of_edits(&self, destination: &Destination) {
        if !self.edited.is_empty() {
            warn(format_args!(
                "the site's files replace edits that were made in {destination}:{}",
                lines(&self.edited)
            ));
        }
    }

    /// The live game may have needed such a file, and anyone may have read it.
    pub(super) fn warn_of_held_back(&self, left_out: &LeftOut, destination: &Destination) {
        let is_held_back = |path: &&String| left_out.reason_for(path).is_some_and(|it| it != Reason::Excluded);
        let held_back: Vec<_> = self.stale.iter().filter(|path| !is_kept(path)).filter(is_held_back).cloned().collect();
        if !held_back.is_empty() {
            warn(format_args!(
                "an earlier deploy published these files, which are now left out and so go from {destination}:{}\n\
                 If the game needs one, name it in `include`. If one held a password or a key, replace that",
                lines(&held_back)
            ));
        }
    }

    /// Those that players can see.
    pub fn list(&self) -> impl Iterator<Item = (Action, &str)> {
        let removed = self.in_the_way.iter().chain(&self.stale).map(|path| (Action::Remove, path.as_str()));
        self.send
            .iter()
            .map(|(path, action)| (*action, path.as_str()))
            .chain(removed)
            .filter(|(_, path)| !is_kept(path))
    }

    pub(super) fn finds_files_in(&self, folder: &VersionName) -> bool {
        self.folders_found.contains(folder.as_str())
    }

    /// Whether the target's files are as they should be, and `record` says so.
    pub(super) fn are_none(&self, record: &Record) -> bool {
        let has_work = !self.send.is_empty() || !self.stale.is_empty() || !self.in_the_way.is_empty();
        !has_work && record.pending.is_empty() && record.files == self.ours
    }

    /// Makes `record` one that is true at every moment of the deploy.
    pub(super) fn fill_in_before(&self, record: &mut Record, site: &PlannedSite) {
        record.files = self.ours.clone();
        record.pending = self.send.keys().map(|path| (path.clone(), site.file(path).sha256.clone())).collect();
    }

    /// Makes such a record true of the finished deploy.
    pub(super) fn fill_in_after(&self, record: &mut Record, site: &PlannedSite, mut ids: ContentIds) {
        for path in self.stale.iter().chain(&self.in_the_way) {
            record.files.remove(path);
        }
        for (path, sha256) in std::mem::take(&mut record.pending) {
            let (size, content_id) = (site.file(&path).size, ids.remove(&path));
            let entry = record.files.entry(path).or_default();
            (entry.sha256, entry.size, entry.content_id) = (sha256, size, content_id);
        }
    }
}

pub(super) fn lines(paths: &[String]) -> String {
    let mut list: String = paths.iter().take(MOST_SHOWN).flat_map(|path| ["\n  ", path]).collect();
    if paths.len() > MOST_SHOWN {
        list += &format!("\n  and {} more", paths.len() - MOST_SHOWN);
    }
    list
}

fn entry(held: &Held, adopted: bool) -> Entry {
    Entry { sha256: held.sha256.clone(), size: held.size, content_id: held.content_id.clone(), adopted }
}
