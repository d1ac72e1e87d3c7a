//! Finds a build's service workers, and guards or retires them.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use perennial_site::{
    layout::{Routes, reserved::GUARD_FILE},
    runtime,
};

use super::{
    document::{Document, Documents},
    findings::threads,
    scan::Findings,
};
use crate::{files::extension, parse::edit::Edit};

/// Puts the guard before each worker's own code. Returns the workers' paths.
pub fn guard(
    documents: &mut Documents,
    routes: &Routes,
    is_frozen: bool,
    made: &mut BTreeMap<String, String>,
) -> Result<Vec<String>> {
    let workers = find(documents);
    for (path, document) in documents.iter_mut().filter(|(path, _)| workers.contains(path)) {
        let worker = format!("{}{path}", routes.home);
        let guard = runtime::guard(routes, is_frozen, &worker);
        // Imports run before a module's own statements, so there the guard must be the first import.
        let code = if document.found.has_static_imports {
            made.insert(GUARD_FILE.into(), guard);
            format!("import\"{}\";", routes.site.url_between(&worker, &format!("{}{GUARD_FILE}", routes.home)))
        } else {
            guard
        };
        run_first(document, &code)?;
    }
    Ok(workers)
}

/// Makes each worker unregister itself. Returns the workers' paths.
pub fn retire(documents: &mut Documents, made: &mut BTreeMap<String, String>) -> Result<Vec<String>> {
    let (mut workers, registered) = (find(documents), listed(documents, |found| &found.registers));
    let page_scripts = listed(documents, |found| &found.page_scripts);
    workers.retain(|path| !page_scripts.contains(path));
    for (path, document) in documents.iter_mut().filter(|(path, _)| workers.contains(path)) {
        if registered.contains(path) {
            made.insert(path.clone(), runtime::RETIRED_WORKER.into());
        } else {
            // It only looks like a worker, and the game may load it as something else. So its code stays.
            run_first(
                document,
                &format!("if(typeof ServiceWorkerGlobalScope=='function'){{\n{}}}", runtime::RETIRED_WORKER),
            )?;
        }
    }
    Ok(workers)
}

/// Whether a worker is what gives the game its isolation headers, so that it cannot play without.
pub fn isolates(documents: &Documents) -> Result<bool> {
    for path in find(documents) {
        if threads::is_isolating_worker(&documents[&path].source()?.text) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The scripts that a browser may have registered.
pub fn find(documents: &Documents) -> Vec<String> {
    let (registered, imported) =
        (listed(documents, |found| &found.registers), listed(documents, |found| &found.imports));
    let acts = |path: &String| documents.get(path).is_some_and(|document| document.found.acts_as_service_worker);
    let is_worker = |path: &&String| {
        let behaves = acts(path) || documents[*path].found.imports.iter().any(acts);
        let is_script = matches!(extension(path).as_str(), "js" | "mjs" | "cjs");
        is_script && (registered.contains(*path) || (behaves && !imported.contains(*path)))
    };
    documents.keys().filter(is_worker).cloned().collect()
}

fn listed(documents: &Documents, list: fn(&Findings) -> &Vec<String>) -> BTreeSet<String> {
    documents.values().flat_map(|document| list(&document.found)).cloned().collect()
}

fn run_first(document: &mut Document, code: &str) -> Result<()> {
    let source = document.source()?;
    // The line break ends a last-line comment, and the semicolon a directive that has none.
    let text = format!("\n;{code}\n");
    // The guard that format 1 froze in gives way.
    let range = runtime::earlier_guard(&source.text).unwrap_or_else(|| {
        let at = document.found.first_statement.max(source.start());
        at..at
    });
    document.edits.retain(|edit| !(range.start < edit.range.start && edit.range.end < range.end));
    // A browser fetches a service worker for itself, and no game reads one.
    document.found.is_undoable_script = false;
    // Of edits at one place, the first in the list comes first.
    document.edits.insert(0, Edit { range, text });
    Ok(())
}
