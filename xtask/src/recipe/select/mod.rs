//! Picks the game from the files that a recipe found, by where each came from and whether the game refers to it.

mod provenance;

use std::{collections::BTreeMap, path::Path};

use anyhow::Result;
use rayon::prelude::*;

use self::provenance::{Provenance, Source};

use super::{Built, Job, output::Watch, references::References, source};
use crate::{
    files::Files,
    inspect::find_entry,
    publish::{Choices, Reason, kinds, withhold},
    settings::BuildSettings,
};

/// What browsers and hosts ask for by name, with no link to it.
const ASKED_FOR: [&str; 9] = [
    "favicon.ico",
    "robots.txt",
    "404.html",
    "200.html",
    "_headers",
    "_redirects",
    "vercel.json",
    "CNAME",
    ".nojekyll",
];

/// Leaves in `built` what is to be published. `before` is the working tree as it was before the build.
pub fn the_game(built: &mut Built, settings: &BuildSettings, job: &Job, before: Option<&Watch>) -> Result<()> {
    let (choices, provenance) = (Choices::of(settings), Provenance::new(built, job, before)?);
    // An ignored folder may be huge, so it is listed only once the settings or the game name it.
    let is_included = |name: &str, is_folder| {
        choices.includes(name, is_folder)
            || is_folder && settings.include.leads_into(name.rsplit('/').next().unwrap_or(name))
    };
    let passed_over = std::mem::take(&mut built.passed_over);
    for (name, path) in passed_over.iter().filter(|(name, path)| is_included(name, path.is_dir())) {
        built.files.extend(source::list_passed_over(name, path).filter(|(name, _)| choices.includes(name, false)));
    }
    let mut ignored: Files = passed_over.into_iter().filter(|(_, path)| source::may_be_the_games(path)).collect();
    let mut opened = Files::from_iter(ignored.extract_if(.., |_, path| !path.is_dir()));
    loop {
        built.files.extend(opened.iter().flat_map(|(name, path)| source::list_passed_over(name, path)));
        withhold(&mut built.files, settings, &mut built.left_out);
        let sources: BTreeMap<_, _> =
            built.files.par_iter().map(|(name, file)| (name.as_str(), provenance.of(name, file))).collect();
        let game = game_refers_to(built, settings, &sources, &ignored)?;
        opened = ignored.extract_if(.., |name, _| game.mentions_folder(name)).collect();
        if opened.is_empty() {
            for (name, reason) in not_the_games(built, &sources, &game)? {
                if !choices.includes(&name, false) {
                    built.files.remove(&name);
                    built.left_out.add(reason, name);
                }
            }
            let unused = ignored.keys().filter(|name| !is_included(name, true));
            unused.for_each(|name| built.left_out.add(Reason::Untracked, format!("{name}/")));
            return Ok(());
        }
    }
}

fn game_refers_to(
    built: &Built,
    settings: &BuildSettings,
    sources: &BTreeMap<&str, Source>,
    ignored: &Files,
) -> Result<References> {
    if ignored.is_empty() && sources.values().all(|source| *source == Source::Made) {
        return Ok(References::default());
    }
    let is_start = |(name, source): &(&&str, &Source)| match source {
        Source::Made => true,
        Source::Tracked => kinds::is_page(name) && !kinds::is_in_server_folder(name),
        Source::Untracked => ASKED_FOR.contains(name) || name.starts_with(".well-known/"),
    };
    let pages = [&settings.entry, &settings.fallback].map(|page| find_entry(&built.files, page.as_deref()));
    let start = sources.iter().filter(is_start).map(|(name, _)| name.to_string());
    let start = start.chain(pages.into_iter().flatten().map(|entry| entry.page)).collect();
    let needs_whole_name =
        |name: &str, file: &Path| kinds::is_record(name) || kinds::is_tooling(name) || kinds::is_server(name, file);
    References::follow(&built.files, &Vec::from_iter(ignored.keys().map(String::as_str)), start, needs_whole_name)
}

/// The files that the game does not refer to, and that have a reason to stay out.
fn not_the_games(built: &Built, sources: &BTreeMap<&str, Source>, game: &References) -> Result<Vec<(String, Reason)>> {
    let unused = |wanted: Source| {
        sources
            .iter()
            .filter(move |(name, source)| **source == wanted && !game.reached.contains(**name))
            .map(|(name, _)| *name)
    };
    let tracked: Vec<_> = unused(Source::Tracked).collect();
    let marked = match built.folder.as_ref().filter(|_| !tracked.is_empty()) {
        Some(folder) => provenance::export_ignored(folder, &tracked)?,
        None => Default::default(),
    };
    let code = tracked
        .iter()
        .filter(|name| kinds::is_script(name) || ["json", "py"].contains(&kinds::extension(name).as_str()));
    let code: Files = code.map(|name| (name.to_string(), built.files[*name].clone())).collect();
    let servers = code
        .iter()
        .filter(|(name, file)| kinds::is_named_server(name) || kinds::is_server(name, file))
        .map(|(name, _)| name.clone())
        .collect();
    let server = References::follow(&code, &[], servers, |name, _| !kinds::is_script(name))?;
    let is_workshop = |name: &&&str| {
        kinds::is_tooling(name)
            || kinds::is_in_server_folder(name)
            || server.reached.contains(**name)
            || marked.contains(**name)
    };
    let workshop = tracked.iter().filter(is_workshop).map(|name| (name.to_string(), Reason::NotTheGames));
    Ok(workshop.chain(unused(Source::Untracked).map(|name| (name.to_string(), Reason::Untracked))).collect())
}
