//! The workers of today's game that list the origin's storage, where they would find the frozen versions' saves.

use std::collections::BTreeSet;

use crate::{adapt::document::Documents, files::url_path};

/// As URLs from the game's folder. One that turns out to be no worker is never started as one, so it does no harm.
pub fn find(documents: &Documents) -> Vec<String> {
    let loaded = documents.values().flat_map(|it| it.found.page_scripts.iter().chain(&it.found.imports));
    let loaded: BTreeSet<_> = loaded.collect();
    let may_be_workers = documents.iter().filter(|(path, document)| {
        document.found.is_script_file && !document.found.acts_as_service_worker && !loaded.contains(path)
    });
    may_be_workers.filter(|(path, _)| lists_with_its_imports(documents, path)).map(|(path, _)| url_path(path)).collect()
}

fn lists_with_its_imports(documents: &Documents, path: &String) -> bool {
    let (mut pending, mut seen) = (vec![path], BTreeSet::new());
    while let Some(path) = pending.pop() {
        let Some(document) = documents.get(path).filter(|_| seen.insert(path)) else { continue };
        if document.found.lists_storage {
            return true;
        }
        pending.extend(&document.found.imports);
    }
    false
}
