//! From visits to findings: what is wrong, whose it is, and what to do about it.

mod difference;
mod errors;
mod pictures;
mod requests;
mod start;

use std::collections::BTreeSet;

use perennial_site::manifest::Manifest;

use super::{
    browser::Place,
    finding::{Cause, Finding, Findings, Kind},
    game::CheckedGame,
    location::Location,
    picture::Squares,
    served::WrongFile,
    visit::Visit,
};

const REPORT_IT: &str =
    "the original does not do this, so the fault is Perennial's: please report it, with the page that --report writes";

/// The visits to one copy of a game.
pub struct Side<'a> {
    pub location: &'a Location,
    pub visits: Vec<Visit>,
}

/// What the project has said that its games may call. None of it is running.
pub struct Services {
    pub hosts: BTreeSet<String>,
    /// The paths of `serve`'s backends within the site, such as `/rooms`.
    pub backends: Vec<String>,
}

pub struct Judge<'a> {
    pub game: &'a CheckedGame,
    pub manifest: &'a Manifest,
    pub services: &'a Services,
    pub version: Side<'a>,
    pub original: Option<Side<'a>>,
    pub wrong_file: Option<WrongFile>,
}

pub struct Judgement {
    pub findings: Findings,
    pub parting: Option<Parting>,
}

/// Where the two copies part.
pub struct Parting {
    pub screen: usize,
    /// Where their pictures differ, if they do.
    pub squares: Option<Squares>,
}

impl Judge<'_> {
    pub fn judge(&self) -> Judgement {
        let mut findings = Findings::default();
        let stall = self.stall(&self.version);
        let started = stall.as_ref().is_none_or(|stall| !stall.is_certain);
        self.judge_requests(started, &mut findings);
        self.judge_errors(started, &mut findings);
        self.judge_storage(&mut findings);
        if let Some(stall) = stall {
            findings.add(self.not_started(&stall), stall.is_certain);
        }
        if let Some(slowness) = &self.version.visits[0].shortened {
            let message = format!("the visit was shortened, since {slowness}");
            let remedy =
                "a check draws with no graphics card; to see more of the game, run it on a faster or quieter machine";
            findings.add(Finding::new(Kind::Shortened, Cause::Game, message, remedy.into()), false);
        }
        let parting = self.compare(&mut findings);
        Judgement { findings, parting }
    }

    fn judge_storage(&self, findings: &mut Findings) {
        // Today's game keeps its plain names.
        for write in self.version.visits[0].stray_writes.iter().filter(|_| self.game.name().is_some()) {
            let message = format!("it {write}, outside its own storage");
            let remedy = "a document without the runtime did this, such as a blob: frame or an SVG with a script; \
                          make it an HTML file of the build";
            findings.add(Finding::new(Kind::OutsideStorage, Cause::Perennial, message, self.in_game(remedy)), true);
        }
    }

    fn finding(&self, kind: Kind, cause: Cause, message: &str, place: Option<&Place>, remedy: String) -> Finding {
        let location = self.version.location;
        let file = place.map(|place| match location.path_of(&place.url) {
            Some(path) if path.ends_with('/') => format!("{path}index.html"),
            Some(path) => path,
            None => location.without_server(&place.url),
        });
        let line = place.and_then(|place| place.line);
        Finding { file, line, ..Finding::new(kind, cause, location.without_server(message), remedy) }
    }

    /// A remedy that changes the game's own files.
    fn in_game(&self, remedy: &str) -> String {
        format!("{remedy}{}", if self.game.name().is_some() { " (then archive it again with --replace)" } else { "" })
    }

    /// The remedy for a fault of Perennial's.
    fn in_perennial(&self) -> String {
        let first_screens = self.original.iter().flat_map(|original| &original.visits[0].screens);
        if self.game.name().is_some() && first_screens.into_iter().any(|screen| screen.state.registers_worker) {
            format!(
                "if it needs its service worker, set `keep_service_worker = true` under {}; if not, {REPORT_IT}",
                self.game.table()
            )
        } else {
            REPORT_IT.into()
        }
    }
}
