//! Plays each game of the site in Chromium beside its original, and reports what is broken or different.

mod blame;
mod browser;
mod examine;
mod finding;
mod gallery_pictures;
mod game;
mod judge;
mod location;
mod original;
mod picture;
mod recording;
pub mod report;
mod results;
mod returning;
mod run;
mod served;
mod site;
mod upgrade;
mod visit;

use anyhow::Result;
use perennial_site::VersionName;
use rayon::prelude::*;

pub use self::{
    finding::{Cause, Finding, Kind, Verdict},
    visit::Reach,
};
use self::{
    game::CheckedGame,
    results::Examined,
    run::{Outcome, Run},
    site::CheckedSite,
    visit::Saves,
};
use crate::{
    archive::Archive,
    build_site::build_site,
    progress::{Step, note},
    project::Project,
};

/// Each is two pages that draw without a graphics card, and need the memory for it.
const MOST_GAMES_AT_ONCE: usize = 6;

pub struct Request {
    /// Every game when empty.
    pub names: Vec<VersionName>,
    pub allowed_hosts: Vec<String>,
    /// Whether to play the games that have not changed, too.
    pub again: bool,
    pub retake_pictures: bool,
}

pub fn has_browser() -> bool {
    browser::candidates().is_ok()
}

pub fn check(project: &Project, request: &Request) -> Result<Vec<Verdict>> {
    let run = Run::new(project, request)?;
    let names = frozen_names(project, &request.names)?;
    let site = if names.is_empty() { CheckedSite::whole(project)? } else { CheckedSite::of_versions(project, &names)? };
    let games: Vec<_> =
        site.games.iter().filter(|game| names.is_empty() || game.name().is_some_and(|it| names.contains(it))).collect();

    let step = Step::start("Checking");
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads().min(MOST_GAMES_AT_ONCE)).build()?;
    let verdicts = pool.install(|| {
        let examined: Vec<_> =
            games.par_iter().with_max_len(1).map(|game| run.examine(&site, game)).collect::<Result<_>>()?;
        let saves = if names.is_empty() { examined[0].0.saves.clone() } else { todays_saves(project, &run, &site)? };
        let each = games.par_iter().zip(examined).with_max_len(1);
        each.map(|(game, examined)| conclude(&run, &site, game, examined, &saves)).collect::<Result<Vec<_>>>()
    })?;
    drop((step, run, site));

    let unchanged = verdicts.iter().filter(|verdict| verdict.unchanged).count();
    if unchanged > 0 {
        note(format_args!("{unchanged} of {} unchanged since the last check; --again plays them too", verdicts.len()));
    }
    if gallery_pictures::keep(project, &verdicts, request.retake_pictures)? && names.is_empty() {
        build_site(project, &project.out_dir())?;
    }
    Ok(verdicts)
}

/// Lets the developer play the version `name`, or else today's game, and writes what they pressed as its `steps`.
pub fn record(project: &Project, name: Option<VersionName>) -> Result<()> {
    recording::record(project, frozen_names(project, name.as_slice())?.first())
}

fn frozen_names(project: &Project, typed: &[VersionName]) -> Result<Vec<VersionName>> {
    let archive = Archive::read(project)?;
    typed.iter().map(|name| Ok(archive.require(name)?.name.clone())).collect()
}

/// Without building today's game: from its files if it needs no build, or else from the site as it was last built.
fn todays_saves(project: &Project, run: &Run, site: &CheckedSite) -> Result<Saves> {
    let last_built = if site.today().is_some() { None } else { CheckedSite::last_built(project)? };
    let site = last_built.as_ref().unwrap_or(site);
    let Some(today) = site.today() else {
        note("Today's game is not built, so its saves were not tried; `perennial check` with no name does that");
        return Ok(Saves::new());
    };
    run.saves_of(site, today)
}

fn conclude(
    run: &Run,
    site: &CheckedSite,
    game: &CheckedGame,
    (first, unchanged): Outcome<Examined>,
    saves: &Saves,
) -> Result<Verdict> {
    let (returning, saves_unchanged) = run.come_back(site, game, &first, saves)?;
    let (upgraded, upgrade_unchanged) = run.upgrade(site, game, &first)?;
    let Examined { mut findings, mut screens, picture, reach, .. } = first;
    findings.faults.extend(returning.fault);
    findings.faults.extend(upgraded.findings.faults);
    findings.warnings.extend(upgraded.findings.warnings);
    screens.extend(returning.screen.into_iter().chain(upgraded.screen));
    let mut accepted = Vec::new();
    for list in [&mut findings.faults, &mut findings.warnings] {
        accepted.extend(list.extract_if(.., |finding| game.settings.accepts(&finding.headline())));
    }
    Ok(Verdict {
        name: game.name().cloned(),
        path: site.location(game).home,
        compared: game.original.is_some(),
        unchanged: unchanged && saves_unchanged && upgrade_unchanged,
        reached: reach,
        findings,
        accepted,
        screens,
        picture,
    })
}
