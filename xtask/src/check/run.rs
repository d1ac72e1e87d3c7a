//! One run's browser, and which of its visits an earlier run has already made.

use std::{
    collections::BTreeSet,
    path::PathBuf,
    sync::{Mutex, OnceLock},
};

use anyhow::Result;
use perennial_site::disk::stamp::Stamp;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use url::Url;

use super::{
    Request,
    browser::{self, Chromium, Window},
    examine::Examiner,
    game::CheckedGame,
    judge::Services,
    results::{Examined, Folder},
    returning::Returned,
    site::CheckedSite,
    upgrade::Upgraded,
    visit::{Plan, Saves, Visit},
};
use crate::{progress::note, project::Project};

/// A result, and whether it is an earlier run's.
pub type Outcome<T> = (T, bool);

pub struct Run<'a> {
    project: &'a Project,
    again: bool,
    programs: Vec<PathBuf>,
    /// Started for the first game that has changed.
    browser: OnceLock<Chromium>,
    starting: Mutex<()>,
    services: Services,
    date: i64,
    /// What every result depends on, beside its game.
    inputs: String,
}

impl<'a> Run<'a> {
    pub fn new(project: &'a Project, request: &Request) -> Result<Self> {
        let programs = browser::candidates()?;
        let mut hosts: BTreeSet<_> = request.allowed_hosts.iter().map(|host| host.trim().to_lowercase()).collect();
        project.settings.site.values().for_each(|value| add_hosts(value, &mut hosts));
        let services = Services { hosts, backends: project.settings.serve.backend_paths() };
        let stamp = |file: &PathBuf| Stamp::at(file).map(|it| (it.size, it.modified));
        let builds = (stamp(&std::env::current_exe()?), Vec::from_iter(programs.iter().map(stamp)));
        let inputs = format!("{builds:?} {:?} {:?}", services.hosts, services.backends);
        // A whole minute, so that a game's clock ticks at the same frames in every run.
        let date = (jiff::Timestamp::now().as_second() / 60 + 1) * 60_000;
        Ok(Self {
            project,
            again: request.again,
            programs,
            browser: OnceLock::new(),
            starting: Mutex::new(()),
            services,
            date,
            inputs,
        })
    }

    /// As a new player.
    pub fn examine(&self, site: &CheckedSite, game: &CheckedGame) -> Result<Outcome<Examined>> {
        self.once("new-player.json", site, game, "", |examiner, folder| {
            note(format_args!("Playing {}", examiner.location.home));
            examiner.examine(folder)
        })
    }

    /// As a player who has `saves` from today's game.
    pub fn come_back(
        &self,
        site: &CheckedSite,
        game: &CheckedGame,
        first: &Examined,
        saves: &Saves,
    ) -> Result<Outcome<Returned>> {
        let saves: Saves = saves.clone().into_iter().filter(|(key, _)| game.inherits(key)).collect();
        if saves.is_empty() || !first.started || game.name().is_none() {
            return Ok((Returned::default(), true));
        }
        // Dates differ from run to run, and are not what breaks an old version.
        let shape: Vec<_> = saves.iter().map(|(key, value)| (key, without_dates(value))).collect();
        let shape = format!("{shape:?}");
        self.once("returning-player.json", site, game, &shape, |examiner, folder| {
            note(format_args!("Playing {} with today's saves", examiner.location.home));
            examiner.come_back(first, &saves, folder)
        })
    }

    /// As a player of the last release who comes back to today's game.
    pub fn upgrade(&self, site: &CheckedSite, game: &CheckedGame, first: &Examined) -> Result<Outcome<Upgraded>> {
        let is_another_build = |release: &&CheckedGame| release.original.is_some() && release.digest != game.digest;
        let release = site.games.iter().find(|other| other.name().is_some()).filter(is_another_build);
        let Some(release) = release.filter(|_| game.name().is_none() && first.started) else {
            return Ok((Upgraded::default(), true));
        };
        self.once("upgrade.json", site, game, &release.inputs, |examiner, folder| {
            note(format_args!("Playing {} with the saves of {}", examiner.location.home, site.location(release).home));
            examiner.upgrade_from(release, first, folder)
        })
    }

    /// What playing today's game stores, where that game is not itself being checked.
    pub fn saves_of(&self, site: &CheckedSite, today: &CheckedGame) -> Result<Saves> {
        let play = |examiner: &Examiner, _: &Folder| {
            Ok(Visit::make(examiner.browser, Plan { explores: false, ..examiner.plan() })?.saves)
        };
        Ok(self.once("saves.json", site, today, "", play)?.0)
    }

    /// Does `job`, unless the result kept as `name` came of the same inputs.
    fn once<T: Serialize + DeserializeOwned>(
        &self,
        name: &str,
        site: &CheckedSite,
        game: &CheckedGame,
        more_inputs: &str,
        job: impl FnOnce(&Examiner, &Folder) -> Result<T>,
    ) -> Result<Outcome<T>> {
        let folder = Folder::of(self.project, game)?;
        let inputs = format!("{} {} {more_inputs}", self.inputs, game.inputs);
        if let Some(result) = folder.recall(name, &inputs).filter(|_| !self.again) {
            return Ok((result, true));
        }
        let (browser, location, manifest) = (self.browser()?, &site.location(game), &site.manifest);
        let result =
            job(&Examiner { browser, game, location, manifest, services: &self.services, date: self.date }, &folder)?;
        folder.keep(name, &inputs, &result)?;
        Ok((result, false))
    }

    fn browser(&self) -> Result<&Chromium> {
        let _starting = self.starting.lock();
        match self.browser.get() {
            Some(browser) => Ok(browser),
            None => Chromium::start(&self.programs, Window::Hidden).map(|browser| self.browser.get_or_init(|| browser)),
        }
    }
}

fn without_dates(text: &str) -> String {
    const DIGITS_OF_A_DATE: usize = 10;
    let signs: Vec<_> = text.chars().collect();
    let runs = signs.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.filter(|run| run.len() < DIGITS_OF_A_DATE).flatten().collect()
}

/// Hosts in the site's settings are live services by the project's own choice.
fn add_hosts(setting: &Value, hosts: &mut BTreeSet<String>) {
    match setting {
        Value::String(text) => hosts.extend(Url::parse(text).ok().and_then(|url| url.host_str().map(Into::into))),
        Value::Array(items) => items.iter().for_each(|item| add_hosts(item, hosts)),
        Value::Object(table) => table.values().for_each(|item| add_hosts(item, hosts)),
        _ => {}
    }
}
