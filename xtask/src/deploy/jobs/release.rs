//! A deploy of the whole site: today's game and the archive.

use anyhow::Result;
use perennial_site::{layout::reserved::SHARED_FOLDER, output};

use super::{
    preview,
    run::{Next, Outcome, Run},
};
use crate::{
    archive::{Archive, FileList},
    assemble::{self, Assembly, Draft},
    deploy::{
        Changes, Today,
        deployed::Deployed,
        history::History,
        keeping::{self, held, lingering, older_format},
        limits, live,
        record::Record,
        site::PlannedSite,
        target::Survey,
    },
    git, interrupt,
    progress::{Step, warn},
    project::Project,
};

pub fn release(run: Run) -> Result<Outcome> {
    let Run { destination, options, record, .. } = &run;
    Archive::read(run.project)?.refuse_damage(run.project)?;
    let (assembly, deployed) = interrupt::deferred(|| build(&run))?;
    let Assembly { plan: draft, archive, built, .. } = &assembly;
    let left_out = &built.as_ref().expect("a deploy has today's game").left_out;
    let mut history = record.history.clone();
    history.admit(&draft.today.code, options.force)?;
    history.previews.retain(|name, _| !options.drop.contains(name));
    let is_another_build = history.today.as_ref().is_some_and(|live| !live.game.code.is_same_as(&draft.today.code));
    if is_another_build && matches!(options.today, Today::Tag(_)) {
        history.retire_todays_workers();
    }
    preview::refuse_clashes(draft, &history)?;
    let (plan, warnings) = draft.clone().finish(history.withdrawn())?;
    warnings.iter().for_each(warn);
    let mut site = PlannedSite::of(plan)?;

    let _step = Step::start(format_args!("Deploying to {destination}"));
    let survey = run.target.survey(record, &site)?;
    add_release(&run, &mut history, &assembly, &site, &survey)?;
    let previews = survey.files().filter(|(path, _)| history.preview_at(path).is_some());
    site.untouched = previews.map(|(path, held)| (path.clone(), held.file())).collect();
    let read = |file: &_| held::read(run.target.as_ref(), record, file);
    keeping::take_out_withheld(run.project, left_out, &mut history, &mut site.untouched, read)?;
    limits::check(&site, destination.host(run.project))?;
    let mut site = keeping::add_to(site, draft, &mut history, record, &survey)?;
    held::find_holders(&mut site, &survey).map_or(Ok(()), |path| Err(keeping::missing(&path)))?;

    let changes = Changes::between(&survey, record, &site);
    let losses = live::losses(run.target.as_ref(), record, (&site, archive, &deployed), &changes)?;
    live::refuse(&losses, &options.drop, (&site, archive), destination)?;
    changes.warn_of_held_back(left_out, destination);
    let source = git::head(run.project).commit.map(|commit| format!(" from {commit:.7}")).unwrap_or_default();
    let subject = format!("Deploy the site{source}");
    run.ship(&changes, &site, Next { subject, deployed: Some(deployed), history, is_rollback: false })?;
    Ok(Outcome { changes, result: None })
}

fn build(Run { project, options, address, record, .. }: &Run) -> Result<(Assembly<Draft>, Deployed)> {
    let root = address.build(&sharing_as_before(project, record), record, |project| options.today.build(project))?;
    let project = root.project.clone();
    let assembly = assemble::draft(root)?;
    let deployed = Deployed::of(&project, &assembly.archive);
    Ok((assembly, deployed))
}

/// A site that shares its files goes on doing so when it shrinks, or removing one version would move all the others'.
fn sharing_as_before(project: &Project, record: &Record) -> Project {
    let mut project = project.clone();
    if record.paths().any(|path| path.starts_with(SHARED_FOLDER)) {
        project.settings.share_files.get_or_insert(true);
    }
    project
}

/// Puts the new build into `history`, and what is live now among the earlier builds and the lingering files.
fn add_release(
    Run { options, target, record, .. }: &Run,
    history: &mut History,
    Assembly { plan: draft, todays_paths, .. }: &Assembly<Draft>,
    site: &PlannedSite,
    survey: &Survey,
) -> Result<()> {
    if history.surroundings.is_none() {
        history.today = older_format::todays_build(target.as_ref(), record, survey, site, &draft.today)?;
    }
    let mut surroundings = draft.surroundings.clone();
    surroundings.layout.renamed = site.manifest.layout.renamed.clone();
    if let Some(live) = history.today.clone().filter(|live| live.game.code.build != draft.today.code.build) {
        lingering::add_todays(history, &live);
    }
    lingering::add_replaced_versions(history, record, site, survey);
    let identify = |path: &String| Ok((path.clone(), output::identify(&draft.files[path])?));
    let files: FileList = todays_paths.iter().map(identify).collect::<Result<_>>()?;
    history.release(draft.today.clone(), files, options.today != Today::WorkingTree);
    // Their pages name the path that they were made for.
    if record.deployed.as_ref().and_then(|live| live.base.as_ref()).is_some_and(|it| *it != surroundings.layout.base) {
        history.earlier.clear();
        for name in history.previews.keys() {
            warn(format_args!("the preview {name} was made for the site's former path; deploy it again, or drop it"));
        }
    }
    history.surroundings = Some(surroundings);
    Ok(())
}
