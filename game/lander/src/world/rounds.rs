//! From the lobby through rounds to a winner.

use serde::{Deserialize, Serialize};

use super::{Fate, Lander, Pilot, World, terrain::wrap};
use crate::{Step, Vec2, tuning::*};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Lobby,
    Countdown,
    Flight,
    Results,
}

impl World {
    /// The one pilot who leads with the winning score or more.
    pub fn winner(&self) -> Option<&Pilot> {
        let best = self.pilots.iter().map(|pilot| pilot.score).max().filter(|best| *best >= WINNING_SCORE)?;
        let mut leaders = self.pilots.iter().filter(|pilot| pilot.score == best);
        leaders.next().filter(|_| leaders.next().is_none())
    }

    pub(super) fn keep_time(&mut self) {
        self.timer = self.timer.saturating_sub(1);
        self.pilots.iter_mut().for_each(|pilot| pilot.patience = pilot.patience.saturating_sub(1));
        let (ready, is_due) = (self.people().filter(|pilot| pilot.is_ready).count(), self.timer == 0);
        match self.phase {
            Phase::Lobby if ready == 0 => self.timer = LOBBY_WAIT,
            Phase::Lobby if is_due || ready == self.people().count() => self.start_match(),
            Phase::Countdown if is_due => self.enter(Phase::Flight, FLIGHT_TIME),
            Phase::Flight => self.judge_flight(),
            Phase::Results if is_due => self.go_on(),
            _ => {}
        }
    }

    /// The line of the pilot in `seat` has broken.
    pub(super) fn lapse(&mut self, seat: usize) {
        let pilot = &mut self.pilots[seat];
        (pilot.is_away, pilot.patience) = (true, PATIENCE);
        pilot.is_ready &= self.phase != Phase::Lobby;
    }

    /// What follows a round.
    pub(crate) fn go_on(&mut self) {
        if !self.has_contestants() || self.winner().is_some() { self.end_match() } else { self.start_round() }
    }

    /// One who is away may yet come back.
    fn has_contestants(&self) -> bool {
        self.pilots.iter().any(|pilot| pilot.is_ready && !pilot.is_bot)
    }

    fn enter(&mut self, phase: Phase, lasting: Step) {
        (self.phase, self.timer) = (phase, lasting);
    }

    fn open_lobby(&mut self) {
        self.pilots.iter_mut().for_each(|pilot| (pilot.lander, pilot.gained) = (None, 0));
        self.rockets.clear();
        self.enter(Phase::Lobby, LOBBY_WAIT);
    }

    fn start_match(&mut self) {
        self.pilots.iter_mut().for_each(|pilot| pilot.score = 0);
        self.round = 0;
        self.start_round();
    }

    fn end_match(&mut self) {
        self.pilots.iter_mut().for_each(|pilot| pilot.is_ready = pilot.is_bot);
        self.open_lobby();
    }

    /// The landers start in a row, and take turns at its ends.
    fn start_round(&mut self) {
        self.round = self.round.wrapping_add(1);
        self.terrain = self.random.bits().into();
        self.rockets.clear();
        self.flashes.clear();
        let count = self.pilots.iter().filter(|pilot| pilot.flies_next_round()).count();
        let (left, mut place) = (self.random.within(0.0..WORLD_SIZE), usize::from(self.round));
        let spacing = START_SPACING.min(WORLD_SIZE / count as f32);
        for pilot in &mut self.pilots {
            pilot.gained = 0;
            pilot.lander = pilot.flies_next_round().then(|| {
                place = (place + 1) % count;
                Lander::hovering_at(Vec2::new(wrap(left + place as f32 * spacing), START_HEIGHT))
            });
        }
        self.is_contested = count > 1;
        self.enter(Phase::Countdown, COUNTDOWN);
    }

    fn judge_flight(&mut self) {
        let has_landed = |pilot: &Pilot| pilot.lander.as_ref().is_some_and(|it| it.fate == Some(Fate::Landed));
        let is_won = self.pilots.iter().any(has_landed);
        let is_anyone_awaited = self.pilots.iter().any(Pilot::is_awaited);
        let mut aloft = self.pilots.iter_mut().filter(|pilot| pilot.flying().is_some());
        match (aloft.next(), aloft.next()) {
            _ if is_won || self.timer == 0 => self.enter(Phase::Results, RESULTS_TIME),
            _ if is_anyone_awaited => {}
            (None, _) => self.enter(Phase::Results, RESULTS_TIME),
            (Some(survivor), None) if self.is_contested => {
                survivor.award(SURVIVOR_POINTS);
                self.is_contested = false;
                self.timer = self.timer.min(SURVIVOR_TIME);
            }
            _ => {}
        }
    }
}
