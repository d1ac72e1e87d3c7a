//! Files that a game names in another letter case or Unicode form, which its author's disk let pass.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::files::fold;

#[derive(Clone, Debug, Default)]
pub struct Spellings {
    /// The build's paths, by their folded form.
    paths: HashMap<String, Vec<String>>,
}

impl Spellings {
    pub fn of<'a>(paths: impl Iterator<Item = &'a String>) -> Self {
        let mut spellings = Self::default();
        paths.for_each(|path| spellings.paths.entry(fold(path)).or_default().push(path.clone()));
        spellings
    }

    pub fn has(&self, path: &str) -> bool {
        self.paths.contains_key(&fold(path))
    }

    /// The file that `path` means, if the build spells it in another way.
    pub fn correct(&self, path: &str) -> Option<&str> {
        let files = self.paths.get(&fold(path))?;
        files.first().filter(|_| !files.iter().any(|file| file == path)).map(String::as_str)
    }

    /// For the runtime: by folder, the names that are not their own folded form, with those that fold alike.
    pub fn unfolded(&self) -> BTreeMap<String, BTreeSet<String>> {
        let mut alike = BTreeMap::<(&str, String), BTreeSet<&str>>::new();
        for path in self.paths.values().flatten() {
            let mut start = 0;
            for name in path.split('/') {
                alike.entry((&path[..start], fold(name))).or_default().insert(name);
                start += name.len() + 1;
            }
        }
        let mut folders = BTreeMap::<String, BTreeSet<String>>::new();
        for ((folder, _), names) in
            alike.into_iter().filter(|((_, folded), names)| names.iter().any(|name| name != folded))
        {
            folders.entry(folder.into()).or_default().extend(names.into_iter().map(String::from));
        }
        folders
    }
}
