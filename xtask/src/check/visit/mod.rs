//! One visit to one copy of a game: open it, get into play, reload, and follow its links.

mod canvas;
mod links;
mod play;
mod scene;
mod screen;
mod storage;

use std::time::{Duration, Instant};

use anyhow::Result;
use serde::{Deserialize, Serialize};

pub use self::{
    screen::{Aspect, Canvas, Page, Screen},
    storage::Saves,
};
use super::{
    browser::{Chromium, NoAnswer, Record, Setup, Substitutes, Tab, TooSlow},
    location::Location,
};
use crate::settings::CheckSettings;

/// These are all in the game's time, which passes only while nothing is loading.
const AFTER_OPENING: Duration = Duration::from_secs(2);
const AFTER_ACTION: Duration = Duration::from_secs(1);
/// A game that is still asking for files gets this many more periods of `AFTER_ACTION`.
const MOST_EXTENSIONS: u32 = 10;
/// A game that is not ready gets `LONG_FRAMES` frames of `LONG_FRAME`: half a minute.
const LONG_FRAME: Duration = Duration::from_millis(500);
const LONG_FRAMES: u32 = 60;
/// The real time of each, for whatever the probe cannot see it waiting for.
const LONG_FRAME_PACE: Duration = Duration::from_millis(30);
const LONGEST_WAIT_FOR_WORKER: Duration = Duration::from_secs(30);

#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub location: &'a Location,
    pub settings: &'a CheckSettings,
    pub date: i64,
    pub script: &'a str,
    pub substitutes: &'a Substitutes,
    pub pace: Duration,
    /// How much longer than usual a reloaded page runs before it is looked at.
    pub lag: Duration,
    /// What the profile holds beforehand.
    pub saves: &'a Saves,
    /// The entries at the top of the site that are not this game's. Links to them are not followed.
    pub others: &'a [String],
    /// Whether to reload and follow links after playing.
    pub explores: bool,
    /// Whether to read the profile's storage afterwards.
    pub audits: bool,
}

/// How far into a game a visit got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    #[default]
    TitleOnly,
    /// A press led to another screen.
    PastTitle,
    /// The game answered to the keys that move a player.
    Play,
    EndOfSteps,
}

#[derive(Debug, Default)]
pub struct Visit {
    pub screens: Vec<Screen>,
    /// How many of the screens lead up to play. The last of those is the game being played.
    pub played: usize,
    pub pressed_start: bool,
    pub reach: Reach,
    /// Why the visit was cut short, if it was. Its last screen is then at no set moment.
    pub shortened: Option<String>,
    /// The step of the settings that could not be done.
    pub failed_step: Option<String>,
    /// Why the visit could not go on, if it could not.
    pub stuck: Option<String>,
    /// The links on the first screen.
    first_links: Vec<(String, String)>,
    pub record: Record,
    /// What it stored outside its own namespace, or erased there.
    pub stray_writes: Vec<String>,
    /// What the profile held afterwards.
    pub saves: Saves,
}

impl Visit {
    pub fn make(browser: &Chromium, plan: Plan) -> Result<Self> {
        Player::new(browser, plan)?.visit(plan)
    }

    pub fn screens_of_play(&self) -> impl DoubleEndedIterator<Item = &Screen> + Clone {
        self.screens[..self.played].iter().filter(|screen| screen.on_server)
    }
}

/// One profile, and the visits that are made with it.
pub struct Player<'a> {
    tab: Tab<'a>,
    plan: Plan<'a>,
    visit: Visit,
    /// Whether the page is one that did not get ready in all the time that it was given.
    has_waited: bool,
}

impl<'a> Player<'a> {
    pub fn new(browser: &Chromium, plan: Plan<'a>) -> Result<Self> {
        let Plan { location, date, substitutes, pace, .. } = plan;
        let setup = Setup { server: &location.server, date, script: String::new(), substitutes, pace };
        let mut player = Self { tab: Tab::open(browser, setup)?, plan, visit: Visit::default(), has_waited: false };
        player.prepare_storage()?;
        Ok(player)
    }

    /// `plan` must be for the server that the profile was made for.
    pub fn visit(&mut self, plan: Plan<'a>) -> Result<Visit> {
        (self.plan, self.has_waited) = (plan, false);
        self.tab.begin_visit(plan.script);
        let outcome = self.play().and_then(|()| self.explore()).or_else(|error| self.end_early(&error.downcast()?));
        self.visit.record = std::mem::take(self.tab.record());
        match outcome.and_then(|()| self.inspect_storage()).map_err(anyhow::Error::downcast::<NoAnswer>) {
            Ok(()) => {}
            Err(Ok(stuck)) => {
                self.visit.record.add_error(stuck.to_string(), None);
                self.visit.stuck = Some(stuck.to_string());
            }
            Err(Err(other)) => return Err(other),
        }
        Ok(std::mem::take(&mut self.visit))
    }

    fn end_early(&mut self, slowness: &TooSlow) -> Result<()> {
        self.visit.shortened = Some(slowness.to_string());
        let is_in_play = self.visit.played == self.visit.screens.len();
        self.read_screen("as much play as there was time for".into())?;
        self.visit.played += usize::from(is_in_play);
        Ok(())
    }

    fn open(&mut self, relative: &str) -> Result<()> {
        self.tab.go(&self.plan.location.url(relative))?;
        self.settle(AFTER_OPENING)
    }

    /// Lets `least` pass, and more while the game is loading or shows nothing yet.
    fn settle(&mut self, least: Duration) -> Result<()> {
        self.tab.run_for(least - AFTER_ACTION)?;
        for _ in 0..MOST_EXTENSIONS {
            let before = self.files_asked_for();
            self.tab.run_for(AFTER_ACTION)?;
            if self.files_asked_for() == before {
                break;
            }
        }
        if self.has_waited {
            self.has_waited = Page::read(&mut self.tab)?.is_unready();
        } else if Page::read(&mut self.tab)?.is_unready() {
            self.has_waited = !self.wait_until(|tab| Ok(!Page::read(tab)?.is_unready()))?;
            self.tab.run_for(AFTER_ACTION)?;
        }
        Ok(())
    }

    /// Those that a service worker or the browser asks for, or that are asked for again, are no sign of loading.
    fn files_asked_for(&mut self) -> usize {
        let location = self.plan.location;
        let requests = self.tab.record().requests.iter().filter(|it| !it.by_service_worker && !it.is_browsers_own());
        requests.map(|request| location.name_of(&request.url)).collect::<std::collections::HashSet<_>>().len()
    }

    /// Returns whether `condition` came true in time.
    fn wait_until(&mut self, mut condition: impl FnMut(&mut Tab) -> Result<bool>) -> Result<bool> {
        let (began, mut frames) = (Instant::now(), 0);
        while !condition(&mut self.tab)? {
            if frames >= LONG_FRAMES && !(self.tab.has_busy_worker() && began.elapsed() < LONGEST_WAIT_FOR_WORKER) {
                return Ok(false);
            }
            for _ in 0..2 {
                self.tab.step(LONG_FRAME, LONG_FRAME_PACE)?;
                frames += 1;
            }
        }
        Ok(true)
    }

    fn read_screen(&mut self, action: String) -> Result<&Screen> {
        let screen = Screen::read(&mut self.tab, self.plan.location, action)?;
        self.tab.record().screen += 1;
        Ok(self.visit.screens.push_mut(screen))
    }
}
