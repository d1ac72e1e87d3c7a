//! Flies the player's own planet ahead of the host, so that it answers at once. Meals and collisions are never
//! predicted.

use std::collections::VecDeque;

use glam::Vec2;
use netcode::FixedStep;

use super::scene::sources;
use crate::protocol::{Nudge, Sight};
use crate::rules::{Body, physics::Source};
use crate::tuning::{MAX_CATCH_UP, TICK};

/// How many ticks the planet may get ahead of the host. Then it waits.
const LONGEST_LEAD: usize = 20;
/// The share of a misprediction that is left after each tick.
const FADING: f32 = 0.82;
/// A misprediction that is longer than this is not smoothed over, in world units.
const SNAP_DISTANCE: f32 = 160.0;

pub struct Prediction {
    clock: FixedStep,
    sequence: u32,
    /// The latest nudges, newest first.
    nudges: VecDeque<Nudge>,
    /// How many ticks `body` is ahead of the host's last word.
    lead: usize,
    body: Option<Body>,
    /// As of the host's last word.
    sources: Vec<Source>,
    /// From where the planet is to where it is shown.
    error: Vec2,
    /// Where it was shown one tick ago.
    previous: Vec2,
}

impl Prediction {
    pub fn new(now: f64) -> Self {
        let (clock, nudges) = (FixedStep::new(now, TICK.into(), MAX_CATCH_UP), vec![Nudge::default(); LONGEST_LEAD]);
        Self {
            clock,
            sequence: 0,
            nudges: nudges.into(),
            lead: 0,
            body: None,
            sources: Vec::new(),
            error: Vec2::ZERO,
            previous: Vec2::ZERO,
        }
    }

    /// `None` while the planet is out of play.
    pub fn body(&self, now: f64) -> Option<Body> {
        let body = self.body?;
        Some(Body { position: self.previous.lerp(body.position + self.error, self.clock.phase(now)), ..body })
    }

    /// Runs the ticks that are due. If there were any, returns the newest nudges and the number of the first.
    pub fn advance(&mut self, now: f64, nudge: Nudge) -> Option<(u32, [Nudge; 3])> {
        let ticks = self.clock.advance(now);
        (0..ticks).for_each(|_| self.tick(nudge));
        (ticks > 0).then(|| (self.sequence, std::array::from_fn(|age| self.nudges[age])))
    }

    /// Starts again from the host's word, which reflects the nudges up to `applied`.
    pub fn correct(&mut self, Sight { own, chart, planets, .. }: &Sight, applied: u32) {
        self.sources = sources(chart, planets);
        self.lead = (self.sequence.saturating_sub(applied) as usize).min(LONGEST_LEAD);
        let mut body = own.body;
        self.nudges.iter().take(self.lead).rev().for_each(|nudge| fly(&mut body, *nudge, &self.sources));
        match self.body.map(|old| old.position + self.error - body.position) {
            Some(error) if error.length() < SNAP_DISTANCE => self.error = error,
            _ => (self.error, self.previous) = (Vec2::ZERO, body.position),
        }
        self.body = own.swallowed_by.is_none().then_some(body);
    }

    fn tick(&mut self, nudge: Nudge) {
        self.sequence += 1;
        self.nudges.pop_back();
        self.nudges.push_front(nudge);
        let Some(body) = &mut self.body else { return };
        self.previous = body.position + self.error;
        self.error *= FADING;
        if self.lead < LONGEST_LEAD {
            self.lead += 1;
            fly(body, nudge, &self.sources);
        }
    }
}

fn fly(body: &mut Body, nudge: Nudge, sources: &[Source]) {
    body.fly(nudge.into(), 1.0, sources);
    body.confine();
}
