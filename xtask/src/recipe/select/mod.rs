//! Picks the game from the files that a recipe found, by the table in `docs/publishing.md`.

mod provenance;
mod standing;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use perennial_site::BasePath;

use self::{provenance::Provenance, standing::Standing};
use super::{
    Built, Job,
    output::Watch,
    source,
    usage::{Proof, Search},
};
use crate::{
    files::Files,
    inspect::{built_base, find_entry},
    publish::{Choices, Reason, kinds, withhold},
    settings::BuildSettings,
};

/// Leaves in `built` what is to be published. `before` is the working tree as it was before the build.
pub fn the_game(built: &mut Built, settings: &BuildSettings, job: &Job, before: Option<&Watch>) -> Result<()> {
    let choices = Choices::of(settings);
    let in_folders = take_in_passed_over(built, settings, &choices);
    let provenance = Provenance::new(built, job, before)?;
    let standings = standing::of_all(built, settings, &choices, &provenance)?;
    let unused = unused(built, settings, job, &standings)?;

    unused.keys().for_each(|name| _ = built.files.remove(name));
    // An ignored folder may be huge, so only what would be published from it is searched for secrets.
    let mut unsearched = Files::from_iter(built.files.extract_if(.., |name, _| in_folders.contains(name)));
    withhold(&mut unsearched, settings, &mut built.left_out);
    built.files.append(&mut unsearched);
    built.left_out.add_all(unused, &built.files);
    Ok(())
}

/// Adds what is hidden or ignored, since the game may load it. Returns those of its files that lay in such a folder.
fn take_in_passed_over(built: &mut Built, settings: &BuildSettings, choices: &Choices) -> BTreeSet<String> {
    let (folders, files): (Files, Files) =
        std::mem::take(&mut built.passed_over).into_iter().partition(|(_, it)| it.is_dir());
    let take_in = |built: &mut Built, (name, path)| _ = built.files.entry(name).or_insert(path);
    files.iter().flat_map(|(name, path)| source::list_passed_over(name, path)).for_each(|file| take_in(built, file));
    withhold(&mut built.files, settings, &mut built.left_out);

    let mut in_folders = BTreeSet::new();
    for (name, path) in &folders {
        let is_included =
            choices.includes(name, true) || settings.include.leads_into(name.rsplit('/').next().unwrap_or(name));
        let may_be_the_games = source::may_be_the_games(path);
        if !may_be_the_games && !is_included {
            built.left_out.add(Reason::Tooling, format!("{name}/"));
            continue;
        }
        for file in
            source::list_passed_over(name, path).filter(|(name, _)| may_be_the_games || choices.includes(name, false))
        {
            in_folders.insert(file.0.clone());
            take_in(built, file);
        }
    }
    in_folders
}

/// The files that lack the proof which they need.
fn unused(
    built: &Built,
    settings: &BuildSettings,
    job: &Job,
    standings: &BTreeMap<&str, Standing>,
) -> Result<BTreeMap<String, Reason>> {
    if standings.values().all(|standing| matches!(standing, Standing::Certain | Standing::Tracked)) {
        return Ok(BTreeMap::new());
    }
    let entry = find_entry(&built.files, settings.entry.as_deref()).map(|entry| entry.page).unwrap_or_default();
    let root = BasePath::default();
    let shown = built_base(&built.files, &built.built_for, settings, &root, &root).unwrap_or_default();
    let starts_the_game = |name: &str, standing: &Standing| match standing {
        Standing::Certain => true,
        Standing::Tracked => kinds::is_page(name),
        _ => false,
    };
    let proof_of = |name: &str, standing: &Standing| match standing {
        Standing::Needs(proof, _) => Some(*proof),
        // It is published anyway, but only the text of a file that is used speaks for others.
        Standing::Tracked => kinds::can_name_files(name).then_some(Proof::PartsOfName),
        Standing::InHiddenFolder => Some(Proof::PartsOfName),
        Standing::Certain => None,
    };
    let usage = Search {
        files: &built.files,
        start: standings.iter().filter(|(name, it)| starts_the_game(name, it)).map(|(name, _)| *name).collect(),
        entry: built.files.get_key_value(&entry).map_or("", |(page, _)| page),
        bases: vec![shown, job.base.clone(), job.project.settings.base.clone()],
        proofs: standings.iter().filter_map(|(name, it)| Some((*name, proof_of(name, it)?))).collect(),
    }
    .run()?;
    let reason_for = |name: &str, standing: &Standing| match standing {
        _ if usage.has(name) => None,
        Standing::Needs(_, reason) => Some(*reason),
        Standing::InHiddenFolder => (!usage.holds_hidden_names(name)).then_some(Reason::Hidden),
        Standing::Certain | Standing::Tracked => None,
    };
    Ok(standings.iter().filter_map(|(name, it)| Some((name.to_string(), reason_for(name, it)?))).collect())
}
