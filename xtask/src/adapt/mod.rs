//! Makes a build work from a folder of a shared site. One pipeline serves today's game and frozen versions.

mod build;
mod cache;
mod compressed_copies;
mod digests;
mod document;
mod findings;
mod formats;
mod hashes;
mod job;
mod local_copies;
mod offline_list;
#[doc(hidden)]
pub mod one_file;
mod outside;
#[cfg(test)]
mod properties;
mod routes;
mod scan;
mod service_worker;
mod shared_address;
mod sharing;
mod spelling;
mod urls;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use perennial_site::{
    layout::{
        Game,
        reserved::{BLOCKED_FILE, GUARD_FILE, LIST_FILE, RUNTIME_FILE},
    },
    pages,
    plan::Content,
    problem,
    runtime::{self, Config, FileFacts},
};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) use self::{
    build::Build,
    cache::Cache,
    findings::report::VENDOR_ADVICE,
    formats::runtime_tag::with_first_script,
    job::{Job, SiteState},
    local_copies::find as local_copies,
    offline_list::short_hash,
    outside::loaded_by,
    shared_address::SharedFiles,
};
use self::{
    findings::{
        facts,
        fallback::{self, Fallback},
        listing_workers, policy, report, threads,
    },
    formats::source_map,
    scan::Rules,
    spelling::Spellings,
};
use crate::{
    archive::{FileList, FileRecord},
    files::Files,
    inspect::entry,
    publish::Choices,
};

/// Takes a new file's bytes off the pipeline's hands, so that no more than one is in memory.
type Keep<'a> = &'a (dyn Fn(&[u8]) -> Result<FileRecord> + Sync);

/// How a game on the site differs from its build.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Adapted {
    /// Files that were edited or added.
    pub written: FileList,
    pub dropped: BTreeSet<String>,
    /// Files that are stored once for all versions.
    pub shared: SharedFiles,
    /// Those of the dropped files that are keys or credentials.
    pub secrets: Vec<String>,
    /// Where the game starts, as a URL from its folder.
    pub entry: String,
    pub fallback: Option<Fallback>,
    pub cross_origin_isolated: bool,
    pub service_workers: Vec<String>,
    /// The size of all its files, if the site's worker keeps it offline.
    pub offline_bytes: Option<u64>,
    keeps_service_worker: bool,
    facts: FileFacts,
    pub warnings: Vec<String>,
}

/// The files of a game, the shared ones too, and what adapting found.
pub(crate) fn place(job: Job, cache: &Cache, shares_files: bool) -> Result<(BTreeMap<String, Content>, Adapted)> {
    let config = job.config();
    let rules = Rules { shares_files, ..job.rules(&config) };
    let Build { digest, built_for, original, files, .. } = &job.build;
    let inputs = serde_json::to_string(&(digest, built_for, original, &job.settings, &rules))?;
    let to_share = || files.keys().filter(|_| shares_files).cloned().collect();
    let (adapted, folder) = cache.get(&job.game, &inputs, |keep| adapt(&job, &rules, to_share(), keep))?;

    let kept = job.build.files.into_iter().filter(|(path, _)| !adapted.dropped.contains(path));
    let mut files: BTreeMap<_, _> = kept.map(|(path, file)| (path, file.into_content())).collect();
    for (path, FileRecord { size, sha256 }) in adapted.written.clone() {
        files.insert(path, Content::Unchanged { path: folder.join(&sha256), size, sha256 });
    }
    let config = Config {
        shared_files: sharing::table(&adapted.shared),
        files: adapted.facts.clone(),
        keeps_service_worker: adapted.keeps_service_worker,
        needs_isolation: adapted.cross_origin_isolated && adapted.offline_bytes.is_some(),
        ..config
    };
    files.insert(RUNTIME_FILE.into(), Content::Bytes(runtime::script(&config).into_bytes()));
    Ok((files, adapted))
}

/// Adapts a game and keeps no file, to learn of its faults before it is frozen.
pub(crate) fn dry_run(job: &Job) -> Result<Adapted> {
    adapt(job, &job.rules(&job.config()), BTreeSet::new(), &|bytes| Ok(cache::record_of(bytes)))
}

fn adapt(job: &Job, rules: &Rules, mut to_share: BTreeSet<String>, keep: Keep) -> Result<Adapted> {
    let Job { game, build, settings, .. } = job;
    let choices = Choices::of(settings);
    let mut dropped = source_map::find(build)?;
    dropped.retain(|path| !choices.includes(path, false));
    // A version may have been frozen before its `exclude` was written, or by a release that let secrets in.
    let secrets = build.files.par_iter().filter(|(path, file)| choices.secret_in(path, &file.path).is_some());
    let secrets: Vec<_> = secrets.map(|(path, _)| path.clone()).collect();
    dropped.extend(build.files.keys().filter(|path| choices.excludes(path, false)).chain(&secrets).cloned());
    // A version of format 1 holds those of its day.
    dropped
        .extend([RUNTIME_FILE, GUARD_FILE].map(String::from).into_iter().filter(|path| build.files.contains_key(path)));
    let files: BTreeMap<_, _> = build
        .files
        .iter()
        .filter(|(path, _)| !dropped.contains(*path))
        .map(|(path, file)| (path.clone(), file))
        .collect();

    let entry = entry::find(&files, settings.entry.as_deref())?;
    let site = &rules.routes.site;
    let is_frozen = *game != Game::Today;
    let rules = &Rules {
        spellings: is_frozen.then(|| Spellings::of(files.keys())),
        allows_inline_scripts: rules.allows_inline_scripts && policy::allows_inline_scripts(build)?,
        ..rules.clone()
    };
    let mut documents = document::scan_all(&files, rules, &entry.page, game.label())?;
    // The pages' script names these workers, which are known only once the pages have been scanned.
    let listing_workers = listing_workers::find(&documents);
    if let Some(mut today) = rules.today.clone().filter(|today| today.listing_workers != listing_workers) {
        today.listing_workers = listing_workers;
        return adapt(job, &Rules { today: Some(today), ..rules.clone() }, to_share, keep);
    }
    let warnings = report::all(&documents, build, game, &entry.page);
    let entry_url = site.page_url(&entry.url);
    let mut made = BTreeMap::new();
    if !files.contains_key("index.html") {
        made.insert("index.html".to_owned(), pages::redirect(&format!("./{entry_url}"))?);
    }
    if is_frozen {
        made.insert(BLOCKED_FILE.into(), String::new());
    }
    let keeps_service_worker =
        !is_frozen || settings.keep_service_worker.map_or_else(|| service_worker::isolates(&documents), Ok)?;
    // A service worker asks for files by its own list.
    let has_worker = keeps_service_worker && !service_worker::find(&documents).is_empty();
    to_share.retain(|path| !has_worker && files.contains_key(path));
    let shared = sharing::share(to_share, build, &mut documents, |paths, shared| {
        let some = paths.iter().map(|path| (path.clone(), files[path])).collect();
        document::scan_all(&some, &Rules { shared: shared.clone(), ..rules.clone() }, &entry.page, game.label())
    })?;
    let service_workers = if keeps_service_worker {
        service_worker::guard(&mut documents, &rules.routes, is_frozen, &mut made)?
    } else {
        service_worker::retire(&mut documents, &mut made)?
    };
    let cross_origin_isolated =
        settings.cross_origin_isolated.map_or_else(|| threads::need_isolation(build, &documents), Ok)?;
    document::add_hash_lists(&mut documents, &files, has_worker)?;
    hashes::refresh(&mut documents, has_worker)?;
    // A file whose hashes of others were brought up to date is no longer what its address was made from.
    let is_as_addressed = |path: &&String| documents.get(*path).is_none_or(|document| document.hash_edits.is_empty());
    if !shared.keys().all(|path| is_as_addressed(&path)) {
        return adapt(job, rules, shared.keys().filter(is_as_addressed).cloned().collect(), keep);
    }

    let mut written = FileList::new();
    let own = documents.iter().filter(|(path, _)| !made.contains_key(*path));
    let edited = own.map(|(path, it)| (path, it.edited()));
    for (path, bytes) in edited.chain(made.iter().map(|(path, text)| (path, Ok(Some(text.clone().into_bytes()))))) {
        let Some(bytes) = bytes? else { continue };
        written.insert(path.clone(), keep(&bytes)?);
        for (copy, packed) in compressed_copies::remake(build, path, &bytes)? {
            if files.contains_key(&copy) {
                written.insert(copy, keep(&packed)?);
            }
        }
    }
    let mut offline_bytes = None;
    // A portal's own page does not load offline.
    if !keeps_service_worker && !site.is_on_portal() {
        let all = files.iter().map(|(path, file)| (path, &file.record)).chain(&written).collect();
        let (list, bytes) = offline_list::make(&game.folder(), all, &shared)?;
        written.insert(LIST_FILE.into(), keep(&list)?);
        offline_bytes = Some(bytes);
    }
    Ok(Adapted {
        offline_bytes,
        fallback: fallback::find(&documents, &entry.page, game)?,
        facts: facts::for_runtime(&documents, rules)?,
        entry: entry_url,
        written,
        shared,
        dropped,
        secrets,
        cross_origin_isolated,
        service_workers,
        keeps_service_worker,
        warnings,
    })
}

/// Refuses a build that is Perennial's own output.
pub(crate) fn refuse_built_site(built: &Files) -> Result<()> {
    let Some(taken) = [RUNTIME_FILE, GUARD_FILE].into_iter().find(|name| built.contains_key(*name)) else {
        return Ok(());
    };
    Err(problem(
        format!("the build has a file {taken}, so it seems to be a site that Perennial has built already"),
        "point --dist or --from at the game's own build, or rename that file",
    ))
}
