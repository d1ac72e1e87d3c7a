//! The visits that one game gets.

use std::{thread, time::Duration};

use anyhow::Result;
use perennial_site::manifest::Manifest;

use super::{
    browser::{Chromium, RETIRE_SERVICE_WORKERS, Substitutes},
    finding::{Findings, Kind},
    game::CheckedGame,
    judge::{Judge, Parting, Services, Side},
    location::Location,
    original::Original,
    results::{Examined, Folder},
    served::wrong_file,
    visit::{Plan, Saves, Screen, Visit},
};

/// The least real time of a frame in each round. A difference must show in all of them, so one that
/// comes of timing does not.
const PACES: [Duration; 3] = [Duration::ZERO, Duration::from_millis(10), Duration::from_millis(5)];
/// The two servers fill a cache differently, so after a reload one copy may be a frame ahead at every visit. Each round
/// looks this much later, and what moves there counts as varying.
const LAG: Duration = Duration::from_millis(100);
const NO_SAVES: &Saves = &Saves::new();
const NO_SUBSTITUTES: &Substitutes = &Substitutes::new();

pub struct Examiner<'a> {
    pub browser: &'a Chromium,
    pub game: &'a CheckedGame,
    pub location: &'a Location,
    pub manifest: &'a Manifest,
    pub services: &'a Services,
    /// Where the games' clocks start, in milliseconds since 1970.
    pub date: i64,
}

impl<'a> Examiner<'a> {
    /// A new player's visit to the version.
    pub fn plan(&self) -> Plan<'a> {
        Plan {
            location: self.location,
            settings: &self.game.settings,
            date: self.date,
            script: "",
            substitutes: NO_SUBSTITUTES,
            pace: Duration::ZERO,
            lag: Duration::ZERO,
            saves: NO_SAVES,
            others: &self.game.others,
            explores: true,
            audits: true,
        }
    }

    pub fn judge<'b>(&'b self, original: Option<&'b Location>) -> Judge<'b> {
        let side = |location| Side { location, visits: Vec::new() };
        let Self { game, manifest, services, location, .. } = *self;
        Judge { game, manifest, services, version: side(location), original: original.map(side), wrong_file: None }
    }

    /// Visits the version and its original side by side, and again while they differ in a way that may be chance.
    pub fn examine(&self, folder: &Folder) -> Result<Examined> {
        let host = self.game.original.as_ref().map(Original::serve).transpose()?;
        let mut judge = self.judge(host.as_ref().map(|host| &host.location));
        let mut paces = PACES.into_iter();
        let judgement = loop {
            let (pace, round) = (paces.next().unwrap_or_default(), judge.version.visits.len() as u32);
            let plan = Plan { pace, lag: LAG * round, audits: round == 0, ..self.plan() };
            let (version, original) = thread::scope(|scope| {
                let sides = judge.original.as_ref().zip(self.game.original.as_ref());
                let original =
                    sides.map(|(side, original)| scope.spawn(move || self.visit_original(side, original, plan)));
                (Visit::make(self.browser, plan), original.map(|visit| visit.join().expect("a visit does not panic")))
            });
            let version = version?;
            if let Some(original) = self.game.original.as_ref().filter(|_| round == 0) {
                judge.wrong_file = wrong_file(&version, self.location, self.manifest, &original.records)?;
            }
            judge.version.visits.push(version);
            if let Some((side, visit)) = judge.original.as_mut().zip(original) {
                side.visits.push(visit?);
            }
            let judgement = judge.judge();
            if judgement.parting.is_none()
                || judge.wrong_file.is_some()
                || paces.len() == 0
                || judge.version.visits.iter().all(|it| it.stuck.is_some())
            {
                break judgement;
            }
        };

        let (visit, original) = (&judge.version.visits[0], judge.original.as_ref().map(|side| &side.visits[0]));
        let mut screens = folder.keep_screens(visit, original)?;
        if let Some(Parting { screen, squares: Some(squares) }) = &judgement.parting {
            screens[*screen].difference = folder.keep_difference(&visit.screens[*screen], squares)?;
        }
        let Findings { mut faults, mut warnings } = judgement.findings;
        let in_play = visit.screens[..visit.played].iter().rposition(|screen| screen.on_server);
        for finding in faults.iter_mut().chain(&mut warnings) {
            let shown_at = match finding.kind {
                Kind::Differs => judgement.parting.as_ref().map(|parting| parting.screen),
                Kind::NotStarted => in_play,
                _ => None,
            };
            finding.screenshots = shown_at.and_then(|at| screens.get(at)).cloned();
        }
        let started = !faults.iter().any(|fault| fault.kind == Kind::NotStarted);
        // The keys often end a game, so the gallery gets the screen before them.
        let before_keys = &visit.screens[..visit.played.saturating_sub(1)];
        let shows_game = |screen: &Screen| screen.on_server && screen.page.shows_game() && !screen.is_one_colour();
        let pictured =
            before_keys.iter().rposition(shows_game).or(in_play.filter(|at| shows_game(&visit.screens[*at])));
        let may_have_failed = faults.iter().chain(&warnings).any(|it| it.kind == Kind::NotStarted)
            || faults.iter().any(|fault| fault.kind == Kind::Differs);
        Ok(Examined {
            picture: pictured.filter(|_| !may_have_failed).and_then(|at| screens[at].version.clone()),
            errors: visit.record.errors.iter().map(|error| self.location.without_home(&error.message)).collect(),
            findings: Findings { faults, warnings },
            saves: if self.game.name().is_none() { visit.saves.clone() } else { Saves::new() },
            started,
            reach: visit.reach,
            screens,
        })
    }

    fn visit_original(&self, side: &Side, original: &Original, plan: Plan) -> Result<Visit> {
        // A frozen version's service worker does not run. Later visits go without the original's too, to learn
        // what that alone changes, unless it gives the page the isolation that threads need.
        let first_screens = side.visits.first().map(|visit| &visit.screens);
        let retires =
            self.game.name().is_some() && first_screens.is_some_and(|all| !all.iter().any(|it| it.state.isolated));
        let script = format!("{}{}", original.script, if retires { RETIRE_SERVICE_WORKERS } else { "" });
        Visit::make(
            self.browser,
            Plan {
                location: side.location,
                script: &script,
                substitutes: &original.substitutes,
                audits: false,
                ..plan
            },
        )
    }
}
