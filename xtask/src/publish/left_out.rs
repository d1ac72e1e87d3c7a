//! What a build held that is not published, and why.

use std::collections::{BTreeMap, BTreeSet};

use crate::{files::Files, progress::note};

/// More files than this in a folder from which nothing is published are named by that folder.
const MOST_NAMED_IN_A_FOLDER: usize = 5;
const MOST_SHOWN: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Secret,
    Server,
    Untracked,
    Tooling,
    Hidden,
    Excluded,
}

/// Files, and folders with a `/` after them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LeftOut(BTreeMap<Reason, BTreeSet<String>>);

impl LeftOut {
    pub fn add(&mut self, reason: Reason, name: impl Into<String>) {
        self.0.entry(reason).or_default().insert(name.into());
    }

    pub fn add_all(&mut self, files: BTreeMap<String, Reason>, published: &Files) {
        let is_unpublished = |folder: &&str| {
            published.range(folder.to_string()..).next().is_none_or(|(path, _)| !path.starts_with(folder))
        };
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (name, reason) in &files {
            let folder = name.match_indices('/').map(|(end, _)| &name[..=end]).find(is_unpublished);
            groups.entry((*reason, folder)).or_default().push(name);
        }
        for ((reason, folder), names) in groups {
            match folder.filter(|_| names.len() > MOST_NAMED_IN_A_FOLDER) {
                Some(folder) => self.add(reason, folder),
                None => names.into_iter().for_each(|name| self.add(reason, name)),
            }
        }
    }

    /// Why `file` is left out, if it is.
    pub fn reason_for(&self, file: &str) -> Option<Reason> {
        let mut paths = file.match_indices('/').map(|(end, _)| &file[..=end]).chain([file]);
        paths.find_map(|path| self.0.iter().find(|(_, names)| names.contains(path))).map(|(reason, _)| *reason)
    }

    pub fn tell(&self) {
        for (reason, names) in &self.0 {
            let why = match reason {
                Reason::Secret => "as secrets, pages that a server runs, or their backups",
                Reason::Server => "as a server, or as only the server's",
                Reason::Untracked => "as the game does not load them, and they are untracked or export-ignore",
                Reason::Tooling => "as tooling",
                Reason::Hidden => "as dot files that the game does not name",
                Reason::Excluded => "by `exclude`",
            };
            let mut shown: Vec<_> = names.iter().take(MOST_SHOWN).cloned().collect();
            shown.extend((names.len() > MOST_SHOWN).then(|| format!("and {} more", names.len() - MOST_SHOWN)));
            note(format_args!("Left out {why}: {}", shown.join(", ")));
        }
        if self.0.keys().any(|reason| *reason != Reason::Excluded) {
            note("To publish one of these, name it in `include` under [build] in perennial.toml");
        }
    }
}
