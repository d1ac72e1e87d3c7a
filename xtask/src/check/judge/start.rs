//! Whether a game started, and if not, the likely reason.

use std::collections::BTreeSet;

use super::{
    Judge, Side,
    requests::{Target, is_for_server, may_be_needed},
};
use crate::check::{
    browser::{Record, Request, tells_of_failure},
    finding::{Cause, Finding, Kind},
    location::Location,
    visit::{Aspect, Canvas, Reach, Screen, Visit},
};

pub struct Stall {
    pub symptom: String,
    /// False where a sound game could look the same.
    pub is_certain: bool,
}

/// What went wrong on the way into play.
struct Trouble<'a> {
    /// The game's own errors, caught or not, and its own files that failed.
    errors: bool,
    failed: Vec<&'a Request>,
    outside: Vec<&'a Request>,
    /// Whether it called a service that is not running during the check.
    service: bool,
}

impl Judge<'_> {
    /// Why no visit to `side` got into the game, if none did.
    pub(super) fn stall(&self, side: &Side) -> Option<Stall> {
        let stalls: Option<Vec<_>> = side.visits.iter().map(|visit| self.stall_of(side.location, visit)).collect();
        stalls?.into_iter().min_by_key(|stall| stall.is_certain)
    }

    pub(super) fn is_dead(&self, side: &Side) -> bool {
        self.stall(side).is_some_and(|stall| stall.is_certain)
    }

    pub fn stall_of(&self, location: &Location, visit: &Visit) -> Option<Stall> {
        let stall = |symptom: &str, is_certain| Some(Stall { symptom: location.without_server(symptom), is_certain });
        if let Some(reason) = &visit.stuck {
            return stall(reason, true);
        }
        if let Some(wanted) = &visit.failed_step {
            return stall(&format!("it never shows {wanted:?}, which `steps` names"), true);
        }
        let screens = visit.screens_of_play();
        let Some(last) = screens.clone().next_back() else { return stall("it leaves for another host", true) };
        // The developer has said what a game that started looks like.
        if self.game.names_what_to_see() {
            return None;
        }
        let trouble = self.trouble(location, visit);
        let draws = screens.clone().any(|screen| screen.page.has_canvas(Canvas::Drawn));
        if let Some(plug_in) = last.page.plug_in.as_ref().filter(|_| !draws && !changes(screens.clone())) {
            return stall(&format!("it needs {plug_in}, which no browser plays"), true);
        }
        // A game that is still starting looks like one that never will.
        if visit.shortened.is_some() && last.page.is_unready() {
            return stall("it had not started when the visit was cut short", false);
        }
        if let Some(symptom) = dead_canvas(visit, last) {
            return stall(&symptom, !trouble.service);
        }
        let own_trouble = !trouble.failed.is_empty() || (trouble.errors && !trouble.service);
        let any_trouble = own_trouble || (!trouble.outside.is_empty() && !trouble.service);

        if let Some(loader) = &last.page.loader
            && !changes(screens.clone().skip_while(|screen| screen.page.loader.is_none()))
        {
            let is_certain = any_trouble || !last.page.has_scripts;
            return stall(&format!("it stays on its loading screen ({loader:?})"), is_certain);
        }
        if screens.clone().all(|screen| screen.page.is_blank()) {
            let is_certain = match () {
                () if last.page.has_canvas(Canvas::Cleared) => own_trouble,
                () if trouble.service || (!last.page.has_elements && has_done_work(visit, last)) => any_trouble,
                () => true,
            };
            return stall("the page stays blank", is_certain);
        }
        if own_trouble && screens.clone().all(Screen::is_one_colour) {
            return stall("the page stays blank", true);
        }
        if last.page.is_blank() && own_trouble {
            return stall("the page goes blank", true);
        }
        if draws || changes(screens.clone()) {
            return None;
        }
        if last.page.has_canvas(Canvas::Empty) {
            return stall("nothing is drawn, and nothing answers a press", any_trouble);
        }
        let lacks_script = trouble.failed.iter().any(|request| request.kind == "Script")
            || (trouble.errors && trouble.outside.iter().any(|request| request.kind == "Script"));
        let is_inert = !last.page.scripts_changed_page && (lacks_script || (trouble.errors && visit.pressed_start));
        stall("its scripts do nothing to the page, and nothing answers a press", true).filter(|_| is_inert)
    }

    fn trouble<'a>(&self, location: &Location, visit: &'a Visit) -> Trouble<'a> {
        let failed_at = |targets: &[Target]| -> Vec<_> {
            let failed = visit.record.requests.iter().filter(|it| it.failure.is_some() && it.screen < visit.played);
            let failed = failed.filter(|it| !it.is_browsers_own() && !it.is_head);
            failed.filter(|it| targets.contains(&self.target(location, it))).collect()
        };
        Trouble {
            errors: !visit.record.logged_errors.is_empty()
                || visit.record.alerts.iter().any(|alert| tells_of_failure(alert))
                || visit.record.errors.iter().any(|it| it.screen < visit.played),
            failed: failed_at(&[Target::Own, Target::OutsideFolder]),
            outside: failed_at(&[Target::OutsideHost]).into_iter().filter(|it| may_be_needed(it)).collect(),
            service: !failed_at(&[Target::Service]).is_empty(),
        }
    }

    pub(super) fn not_started(&self, stall: &Stall) -> Finding {
        let original_starts = self.original.as_ref().map(|side| {
            self.stall_of(side.location, &side.visits[0]).is_none_or(|other| stall.is_certain && !other.is_certain)
        });
        let (cause, also, remedy) = match original_starts {
            Some(true) => (Cause::Perennial, ", though the original starts", self.in_perennial()),
            Some(false) => (Cause::Game, ", as in the original", self.likely_reason(stall)),
            None => (Cause::Game, "", self.likely_reason(stall)),
        };
        Finding::new(Kind::NotStarted, cause, format!("{}{also}", stall.symptom), remedy)
    }

    fn likely_reason(&self, stall: &Stall) -> String {
        let visit = &self.version.visits[0];
        let trouble = self.trouble(self.version.location, visit);
        let name = |request: &Request| self.version.location.without_home(&request.url);
        let likely = if self.game.is_export {
            "the export is likely wrong or incomplete: export the game for the web again, and give --from all of it"
        } else {
            "the recipe is likely wrong, and took the source or a template for the built game: set `command` and `dist`"
        };
        if visit.stuck.is_some() {
            "if it plays in your own browser, run the check on a faster or quieter machine; if not, correct the game"
                .into()
        } else if visit.screens_of_play().any(|screen| screen.page.plug_in.is_some()) {
            self.in_game("add a player that needs no plug-in to its page, as Ruffle is for Flash")
        } else if visit.failed_step.is_some() && trouble.failed.is_empty() && !trouble.errors {
            format!("see its screenshot, and correct `steps` under {}", self.game.check_table())
        } else if trouble.failed.iter().any(|request| is_for_server(request)) {
            "it waits for a server of its own: name that under [[serve.backend]]".into()
        } else if let Some(missing) = trouble.failed.first() {
            format!("{} is missing, so {likely}", name(missing))
        } else if trouble.service {
            "it may be waiting for a service, and none runs during a check: try it under `perennial serve`".into()
        } else if let Some(script) = trouble.outside.iter().find(|request| request.kind == "Script") {
            format!(
                "it may need {}: name a copy in `local_copies` under {}; if not, {likely}",
                name(script),
                self.game.table()
            )
        } else if stall.is_certain {
            likely.into()
        } else {
            format!(
                "if that is as it should be, name what must be seen in `steps` under {}; if not, {likely}",
                self.game.check_table()
            )
        }
    }
}

/// The canvas that holds the game shows nothing, or only a still after an alert, and the game has said why.
fn dead_canvas(visit: &Visit, last: &Screen) -> Option<String> {
    const LONGEST_QUOTE: usize = 200;
    let Record { alerts, errors, logged_errors, logged_failures, .. } = &visit.record;
    let quote = |text: &String| format!("{:?}", text.chars().take(LONGEST_QUOTE).collect::<String>());
    let alert = alerts.iter().find(|alert| tells_of_failure(alert));
    last.page.main_canvas?;
    if visit.screens_of_play().any(|screen| screen.page.main_canvas == Some(Canvas::Drawn)) {
        let is_still = visit.reach == Reach::TitleOnly && visit.screens_of_play().all(|it| it.picture == last.picture);
        return alert
            .filter(|_| is_still)
            .map(|alert| format!("nothing moves or answers after the alert {}", quote(alert)));
    }
    let thrown = errors.iter().find(|error| error.screen < visit.played).map(|error| &error.message);
    let said = alert.or(thrown).or(logged_errors.first()).or(logged_failures.first()).or(alerts.first())?;
    Some(format!("its canvas never draws after {}", quote(said)))
}

/// Whether the page's words or elements change from screen to screen. Counters and dots are no change.
fn changes<'a>(screens: impl Iterator<Item = &'a Screen>) -> bool {
    let outline = |screen: &'a Screen| {
        let is_loading = screen.page.loader.is_some();
        let words = screen.page.texts.concat().replace(|sign: char| is_loading && !sign.is_alphabetic(), "");
        (words, &screen.facts[&Aspect::Element])
    };
    screens.map(outline).collect::<BTreeSet<_>>().len() > 1
}

/// Whether its scripts fetched, stored or computed anything.
fn has_done_work(visit: &Visit, last: &Screen) -> bool {
    let is_data =
        |request: &Request| !request.is_browsers_own() && matches!(request.kind.as_str(), "Fetch" | "XHR" | "Image");
    visit.record.requests.iter().any(is_data)
        || [Aspect::Global, Aspect::Stored].iter().any(|aspect| !last.facts[aspect].is_empty())
}
