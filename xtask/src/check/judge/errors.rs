//! Uncaught errors, and whose they are.

use super::{Judge, Side};
use crate::check::{
    browser::PageError,
    finding::{Cause, Findings, Kind},
    visit::Visit,
};

impl Judge<'_> {
    pub(super) fn judge_errors(&self, started: bool, findings: &mut Findings) {
        let first = &self.version.visits[0];
        for error in &first.record.errors {
            let in_original =
                self.original.as_ref().map(|side| side.visits.iter().any(|visit| self.has(side, visit, error)));
            let every_time = self.version.visits.iter().all(|visit| self.has(&self.version, visit, error));
            let (cause, remedy, is_fault) = match in_original {
                _ if error.message.contains("SharedArrayBuffer") => (
                    Cause::Game,
                    format!("threaded builds need `cross_origin_isolated = true` under {}", self.game.table()),
                    true,
                ),
                _ if self.blocks_a_copy(error) => {
                    let remedy = "the local copy is not the file that the page's `integrity` names: freeze the version again \
                                  with --replace --vendor, or name the right file in `local_copies`";
                    (Cause::Perennial, remedy.into(), true)
                }
                // The original may not have got so far.
                Some(false) if self.original.iter().flat_map(|side| &side.visits).all(|it| ended_before(it, error)) => {
                    (Cause::Game, self.in_game("correct the game"), !started)
                }
                Some(false) => (Cause::Perennial, self.in_perennial(), every_time),
                Some(true) if error.message.contains("Failed to fetch") => (
                    Cause::Game,
                    "this likely comes of a host or a backend that a check does not reach".into(),
                    !started,
                ),
                Some(true) => {
                    (Cause::Game, self.in_game("the original has this error too: correct the game"), !started)
                }
                // Without an original, nothing tells that it is harmless.
                None => {
                    let remedy = "mend any fault above first, since it may be the cause; otherwise correct the game";
                    (Cause::Game, self.in_game(remedy), true)
                }
            };
            findings.add(self.finding(Kind::PageError, cause, &error.message, error.place.as_ref(), remedy), is_fault);
        }
    }

    /// The original is given the same copy of an outside file, so that it fails too says nothing.
    fn blocks_a_copy(&self, error: &PageError) -> bool {
        let is_blocked = |error: &PageError| error.message.contains("'integrity' attribute");
        let has_own_blocked = |side: &Side| {
            let mut errors = side.visits[0].record.errors.iter();
            errors.any(|other| is_blocked(other) && other.message.contains(&side.location.server))
        };
        let has_copies = self.game.original.as_ref().is_some_and(|original| !original.substitutes.is_empty());
        is_blocked(error) && has_copies && !self.original.as_ref().is_some_and(has_own_blocked)
    }

    /// Whether `visit` has the version's `error`. A message may quote code that was edited, but lines stay.
    pub fn has(&self, side: &Side, visit: &Visit, error: &PageError) -> bool {
        let identify = |side: &Side, error: &PageError| {
            let place = error.place.as_ref().map(|place| (side.location.name_of(&place.url), place.line));
            let message = side.location.without_home(&error.message).replace(&side.location.home, "/");
            let wording: Vec<_> = message
                .split(' ')
                .filter(|word| word.chars().all(char::is_alphabetic) || word.ends_with(':'))
                .collect();
            (message.clone(), place.map(|place| (place, wording.join(" "))))
        };
        let (message, place) = identify(&self.version, error);
        let mut others = visit.record.errors.iter().map(|other| identify(side, other));
        others.any(|other| other.0 == message || (place.is_some() && other.1 == place))
    }
}

fn ended_before(visit: &Visit, error: &PageError) -> bool {
    visit.shortened.is_some() && visit.screens.len() <= error.screen + 1
}
