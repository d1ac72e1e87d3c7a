//! Previews. Each is a folder that lives only in the target, and comes and goes with no change to any other file.

use anyhow::Result;
use perennial_site::{
    VersionName,
    layout::reserved::{PREVIEWS_FOLDER, RUNTIME_FILE, preview_folder, preview_name},
    plan::{Content, SitePlan},
    problem, runtime,
};

use super::run::{Next, Outcome, Run};
use crate::{
    assemble::{self, Draft, Root},
    deploy::{
        Changes, Destination, Options,
        history::{self, History, Preview},
        limits,
        record::Record,
        site::PlannedSite,
    },
    interrupt,
    progress::{Step, note, warn},
    project::Project,
};

/// Builds the working tree, and puts it at `/preview/NAME/`.
pub fn preview(project: &Project, destination: &Destination, name: &VersionName, options: &Options) -> Result<Outcome> {
    let run = Run::open(project, destination, options)?;
    refuse_taken(&run.record, name)?;
    let mut project = project.clone();
    if let Some(base) = run.record.deployed.as_ref().and_then(|live| live.base.clone()) {
        (project.settings.base, project.settings.has_base) = (base, true);
    }
    let build = || assemble::plan_preview(run.address.build(&project, &run.record, Root::working_tree)?, name);
    let mut built = interrupt::deferred(build)?;
    let mut plan = std::mem::take(&mut built.plan);
    // Its pages load these. A site that has them keeps its own.
    for (path, text) in runtime::site_files(&project.settings.base)
        .into_iter()
        .filter(|(path, _)| !run.record.files.contains_key(*path))
    {
        plan.files.insert(path.into(), Content::Bytes(text.into_bytes()));
    }
    if run.record.has_site() && run.record.history.surroundings.is_none() {
        warn(
            "an earlier release of Perennial made this site. Until the next deploy, its service worker or its \
             fallback page, if it has one, may answer in the preview's place",
        );
    }

    let mut history = run.record.history.clone();
    let same = history.previews.get(name).filter(|live| live.code.build == built.code.build);
    let deployed_at = same.map_or_else(history::now, |live| live.deployed_at);
    history.previews.insert(name.clone(), Preview { code: built.code.clone(), deployed_at });
    let result = format!("The preview is at {}{}", plan.layout.base, preview_folder(name.as_str()));
    let changes = ship(run, plan, std::slice::from_ref(name), history, format!("Deploy the preview {name}"))?;
    Ok(Outcome { changes, result: (!options.dry_run).then_some(result) })
}

pub fn drop_previews(run: Run) -> Result<Outcome> {
    let mut history = run.record.history.clone();
    let (live, unknown): (Vec<_>, Vec<_>) =
        run.options.drop.iter().cloned().partition(|name| history.previews.remove(name).is_some());
    for name in unknown {
        note(format_args!("{} has no preview or version {name}, so there is nothing to drop", run.destination));
    }
    let subject = format!("Drop the preview {}", Vec::from_iter(live.iter().map(VersionName::as_str)).join(", "));
    // An earlier run may have dropped it and not pushed, so this one goes on. With no record there was none.
    if run.record == Record::default() {
        return Ok(Outcome { changes: Changes::default(), result: None });
    }
    Ok(Outcome { changes: ship(run, SitePlan::default(), &live, history, subject)?, result: None })
}

/// Makes the folders of the previews `names` hold what `plan` has for them.
fn ship(run: Run, plan: SitePlan, names: &[VersionName], history: History, subject: String) -> Result<Changes> {
    let _step = Step::start(format_args!("Deploying to {}", run.destination));
    let mut site = PlannedSite::of(plan)?;
    let survey = run.target.survey(&run.record, &site)?;
    let is_named = |path: &str| names.iter().any(|name| preview_name(path) == Some(name.as_str()));
    let others = survey.files().filter(|(path, _)| !site.has(path) && !is_named(path));
    site.untouched = others.map(|(path, held)| (path.clone(), held.file())).collect();
    if !site.manifest.files.is_empty() {
        limits::check(&site, run.destination.host(run.project))?;
    }
    let changes = Changes::between(&survey, &run.record, &site);
    let deployed = run.record.deployed.clone();
    run.ship(&changes, &site, Next { subject, deployed, history, is_rollback: false })?;
    Ok(changes)
}

fn refuse_taken(record: &Record, name: &VersionName) -> Result<()> {
    let folder = preview_folder(name.as_str());
    let is_version = record.names(&format!("{PREVIEWS_FOLDER}/{RUNTIME_FILE}"))
        || record.history.surroundings.as_ref().is_some_and(|it| it.layout.has_version(PREVIEWS_FOLDER));
    if is_version || record.names(PREVIEWS_FOLDER) {
        return Err(problem(
            format!("the live site has a version or a file named {PREVIEWS_FOLDER}, and previews need that name"),
            "give it another name, and deploy the site first",
        ));
    }
    let is_in_the_way = |path: &&String| path.starts_with(&folder) || **path == folder[..folder.len() - 1];
    match record.paths().find(is_in_the_way).filter(|_| !record.history.previews.contains_key(name)) {
        Some(path) => Err(problem(format!("today's game has {path}"), "give the preview another name")),
        None => Ok(()),
    }
}

/// Fails if `draft` needs a path that a preview has.
pub fn refuse_clashes(draft: &Draft, history: &History) -> Result<()> {
    let is_version = draft.surroundings.layout.has_version(PREVIEWS_FOLDER);
    for name in history.previews.keys() {
        let folder = preview_folder(name.as_str());
        let inside = draft.files.range(folder.clone()..).next().is_some_and(|(path, _)| path.starts_with(&folder));
        let as_file = [PREVIEWS_FOLDER, &folder[..folder.len() - 1]].iter().any(|it| draft.files.contains_key(*it));
        if is_version || inside || as_file {
            return Err(problem(
                format!("the site needs /{folder}, where the preview {name} is, so nothing was changed"),
                format!("take the preview away first, with `perennial deploy --drop {name}`"),
            ));
        }
    }
    Ok(())
}
