//! Which paths a site takes up in its target, as files or as folders.

use std::{borrow::Cow, collections::HashSet};

use super::site::PlannedSite;

pub struct Space<'a> {
    files: HashSet<Cow<'a, str>>,
    folders: HashSet<Cow<'a, str>>,
    fold: fn(&str) -> Cow<'_, str>,
}

impl<'a> Space<'a> {
    pub fn of(site: &'a PlannedSite, ignores_case: bool) -> Self {
        let fold: fn(&str) -> Cow<'_, str> =
            if ignores_case { |path| path.to_lowercase().into() } else { |path| path.into() };
        let paths = || site.manifest.files.keys().map(String::as_str);
        Self { files: paths().map(fold).collect(), folders: paths().flat_map(folders).map(fold).collect(), fold }
    }

    /// Whether a file at `path` and the site cannot both be there.
    pub fn collides_with(&self, path: &str) -> bool {
        let path = (self.fold)(path);
        self.folders.contains(&*path) || folders(&path).chain([&*path]).any(|part| self.files.contains(part))
    }
}

/// The folders that `path` is in, outermost first.
pub fn folders(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}
