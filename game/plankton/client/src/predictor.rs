use std::collections::VecDeque;

use glam::Vec2;
use plankton_schema::movement::{self, Steering};

/// The most that one frame may move the blob, in seconds. A tab that returns from the background has missed far more.
const LONGEST_STEP: f64 = 0.1;
/// The furthest that the blob runs ahead of the room's word, in seconds.
const LONGEST_LEAD: f64 = 0.45;
/// How quickly a difference from the room fades, as a share a second.
const EASING: f32 = 5.0;
/// A larger difference than this, in units, is a jump and no error.
const SNAP: f32 = 120.0;

/// Where the player's own blob is drawn: it answers their steering at once, and is drawn toward the room's word.
#[derive(Debug, Default)]
pub struct Predictor {
    position: Option<Vec2>,
    last_frame: f64,
    /// Recent frames: when each ended, its seconds, and the velocity in it.
    trail: VecDeque<(f64, f64, Vec2)>,
}

impl Predictor {
    /// The room put the blob at `confirmed`, knowing of the player's steering up to the moment `as_of`.
    pub fn frame(&mut self, now: f64, steering: Steering, mass: f32, confirmed: Vec2, as_of: f64) -> Vec2 {
        let seconds = (now - std::mem::replace(&mut self.last_frame, now)).clamp(0.0, LONGEST_STEP);
        self.trail.push_back((now, seconds, steering.velocity(mass)));
        self.trail.retain(|(ended, ..)| now - ended < LONGEST_LEAD);

        // Easing toward the bare position would drag the blob back by the latency, twenty times a second.
        let target = movement::confine(confirmed + self.travel_since(as_of.max(now - LONGEST_LEAD)), mass);
        let ahead = self.position.map(|position| movement::step(position, steering, mass, seconds as f32));
        let eased = ahead.filter(|it| it.distance(target) < SNAP);
        *self.position.insert(eased.map_or(target, |it| target.lerp(it, (-EASING * seconds as f32).exp())))
    }

    fn travel_since(&self, moment: f64) -> Vec2 {
        self.trail
            .iter()
            .map(|(ended, seconds, velocity)| *velocity * (ended - moment).clamp(0.0, *seconds) as f32)
            .sum()
    }
}
