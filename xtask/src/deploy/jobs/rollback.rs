//! Putting the previous build of today's game back. It needs nothing but the target.

use std::collections::BTreeMap;

use anyhow::Result;
use perennial_site::{
    layout::{
        reserved::{GALLERY_FOLDER, WORKER_FILE},
        rules,
    },
    plan::Content,
    problem,
};

use super::{
    preview,
    run::{Next, Outcome, Run},
};
use crate::{
    assemble::{Draft, Surroundings},
    deploy::{
        Changes, Destination, Options,
        history::{History, KeptBuild},
        keeping::{self, held, lingering},
        record::Record,
        site::{PlannedSite, deployed},
        target::Survey,
    },
    progress::{Step, note, warn},
    project::Project,
};

pub fn rollback(project: &Project, destination: &Destination, options: &Options) -> Result<Outcome> {
    let run = Run::open(project, destination, options)?;
    let mut history = run.record.history.clone();
    let bad = if is_unfinished(&run)? {
        note("The last rollback did not finish, so this one finishes it");
        None
    } else {
        Some(history.roll_back().ok_or_else(|| nothing_earlier(&run))?)
    };
    history.is_rolling_back = false;
    bad.iter().for_each(|bad| lingering::add_todays(&mut history, bad));
    keeping::take_out_excluded(project, &mut history);
    let (Some(good), Some(surroundings)) = (history.today.clone(), &mut history.surroundings) else {
        return Err(nothing_earlier(&run));
    };
    unlist_unsent_versions(surroundings, &run.record);
    let draft = draft_of(&run, &good, surroundings.clone())?;
    preview::refuse_clashes(&draft, &history)?;

    let _step = Step::start(format_args!("Rolling {destination} back"));
    let mut site = PlannedSite::of(draft.clone().finish(history.withdrawn())?.0)?;
    let survey = run.target.survey(&run.record, &site)?;
    let stays = |path: &str| {
        let is_unsent = !run.record.files.contains_key(path) && is_versions(&draft.surroundings, path);
        (is_unsent || history.preview_at(path).is_some()) && !site.has(path)
    };
    let staying = survey.files().filter(|(path, _)| stays(path));
    site.untouched = staying.map(|(path, held)| (path.clone(), held.file())).collect();
    let mut site = keeping::add_to(site, &draft, &mut history, &run.record, &survey)?;
    leave_surroundings(&mut site, &draft.surroundings, &survey, &good);
    held::find_holders(&mut site, &survey).map_or(Ok(()), |path| Err(keeping::missing(&path)))?;

    let changes = Changes::between(&survey, &run.record, &site);
    let (origin, verb) = (&good.game.code.origin, if options.dry_run { "would be" } else { "is" });
    let taken_back = history.taken_back.last().map_or("", |it| &it.code.origin);
    let result = format!("Today's game {verb} {origin} again, in place of {taken_back}");
    let (subject, deployed) = (format!("Roll today's game back to {origin}"), run.record.deployed.clone());
    run.ship(&changes, &site, Next { subject, deployed, history, is_rollback: true })?;
    Ok(Outcome { changes, result: Some(result) })
}

/// A run that was killed, or whose push failed, must not make the next go back a second step.
fn is_unfinished(Run { target, record, .. }: &Run) -> Result<bool> {
    let pushed = target.pushed_record()?.and_then(|pushed| pushed.history.today);
    let is_unpushed = pushed.is_some_and(|live| record.history.withdrawn().builds.contains(&live.game.code.build));
    Ok(record.history.is_rolling_back || is_unpushed)
}

fn nothing_earlier(Run { destination, record, .. }: &Run) -> anyhow::Error {
    let why = match &record.history {
        _ if !record.has_site() => "no site has been deployed there",
        History { surroundings: None, .. } => "the release of Perennial that last deployed there kept none",
        History { taken_back, .. } if !taken_back.is_empty() => "the oldest one that it kept is live",
        _ => "it keeps none",
    };
    let fetch = if destination.branch().is_some() { "; with --push, the branch is fetched first" } else { "" };
    problem(
        format!("{destination} has no earlier build of today's game: {why}"),
        format!("`perennial deploy --tag TAG` makes any release today's game{fetch}"),
    )
}

/// A deploy that was killed may not have sent all of a new version. The next one lists it.
fn unlist_unsent_versions(surroundings: &mut Surroundings, record: &Record) {
    let unsent = Vec::from_iter(record.pending.keys().filter(|path| !record.files.contains_key(*path)));
    surroundings.listed.retain(|version| {
        let is_whole = !unsent.iter().any(|path| path.starts_with(&version.listing.folder));
        if !is_whole {
            warn(format_args!(
                "the last deploy was cut short, so {} is unlisted until the next",
                version.listing.folder
            ));
        }
        is_whole
    });
}

/// Whether the file is there for the frozen versions or the gallery.
fn is_versions(surroundings: &Surroundings, path: &str) -> bool {
    path == WORKER_FILE
        || path.split_once('/').is_some_and(|(top, _)| top == GALLERY_FOLDER || surroundings.layout.has_version(top))
}

/// The versions and the gallery's files as the record has them, around `good`.
fn draft_of(Run { target, record, .. }: &Run, good: &KeptBuild, surroundings: Surroundings) -> Result<Draft> {
    let mut files = BTreeMap::new();
    for (stored, entry) in &record.files {
        if is_versions(&surroundings, stored) && !record.history.lingering.contains_key(stored) {
            let path = rules::stored_for(&surroundings.layout, stored).into_owned();
            let is_read = surroundings.layout.mount_of(&path).is_some_and(|(_, within)| Draft::reads(within));
            let bytes = is_read.then(|| target.read(stored)).transpose()?.flatten();
            files.insert(
                path,
                bytes.map_or(Content::Deployed { size: entry.size, sha256: entry.sha256.clone() }, Content::Bytes),
            );
        }
    }
    for (path, file) in &good.files {
        let top = path.split('/').next().unwrap_or(path).to_lowercase();
        if surroundings.layout.has_version(&top) {
            return Err(problem(
                format!("{} has {path}, and /{top}/ has become a version's folder since", good.game.code.origin),
                "remove that version and deploy, or deploy another release with --tag",
            ));
        }
        let bytes = Draft::reads(path).then(|| held::read(target.as_ref(), record, file)).transpose()?.flatten();
        files.insert(
            path.clone(),
            match bytes {
                Some(bytes) => Content::Bytes(bytes),
                None if Draft::reads(path) => return Err(keeping::missing(path)),
                None => deployed(file),
            },
        );
    }
    Ok(Draft { files, today: good.game.clone(), surroundings })
}

/// The versions' files were planned only so that the hosts' rules name them. They stay as they are, edited or not.
fn leave_surroundings(site: &mut PlannedSite, surroundings: &Surroundings, survey: &Survey, good: &KeptBuild) {
    let is_left = |path: &&String| {
        let is_made = path.starts_with(GALLERY_FOLDER) && matches!(site.content(path), Content::Bytes(_));
        is_versions(surroundings, path) && !is_made && !good.files.contains_key(*path)
    };
    for path in Vec::from_iter(site.manifest.files.keys().filter(is_left).cloned()) {
        site.manifest.files.remove(&path);
        site.untouched.extend(survey.get(&path).map(|held| (path, held.file())));
    }
}
