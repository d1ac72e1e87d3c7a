//! One tick of one planet's flight.

use glam::Vec2;

use super::{Source, pull};
use crate::rules::Body;
use crate::tuning::*;

/// A direction and a share of full thrust: always finite, and no longer than 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Steering(Vec2);

impl Steering {
    pub fn new(wish: Vec2) -> Self {
        if wish.is_finite() { Self(wish.clamp_length_max(1.0)) } else { Self::default() }
    }

    pub fn vector(self) -> Vec2 {
        self.0
    }
}

impl Body {
    pub fn top_speed(&self) -> f32 {
        TOP_SPEED * (START_MASS / self.mass).powf(SLUGGISHNESS)
    }

    /// Its speed, in multiples of its top speed.
    pub fn boost(&self) -> f32 {
        self.velocity.length() / self.top_speed()
    }

    /// Moves for one tick, with `vigour` as a share of the usual thrust and top speed. [`Self::confine`] ends the tick.
    pub fn fly(&mut self, steering: Steering, vigour: f32, sources: &[Source]) {
        let (top_speed, (course, effort)) = (self.top_speed() * vigour, steering.0.normalize_and_length());
        let easing = (steering.0 * top_speed - self.velocity) * EASING * (COASTING + (1.0 - COASTING) * effort);
        // Thrust is in step with top speed, so this is the planet's thrust relative to a starting planet's.
        let pull = pull(sources, self.position) * (top_speed / TOP_SPEED);
        // Gravity's braking is softened too, or a star would take back on the way out all that it gave on the way in.
        let has_excess = effort > 0.0 && self.velocity.dot(course) > top_speed;
        let braking = if has_excess { easing.dot(course) + pull.dot(course).min(0.0) } else { 0.0 };
        let acceleration = easing + pull - course * braking * (1.0 - EXCESS_FADING);
        self.velocity = (self.velocity + acceleration * TICK).clamp_length_max(top_speed * MOST_BOOST);
        self.position += self.velocity * TICK;

        let burnt = if self.is_burning(sources) { self.mass * BURN_RATE } else { 0.0 };
        self.grow(-(burnt + (self.mass - STABLE_MASS).max(0.0) * EROSION) * TICK);
    }

    /// Bounces off the arena's rim, and keeps to the speed limit, which a knock or a meal may have broken.
    pub fn confine(&mut self) {
        let (outward, distance) = self.position.normalize_and_length();
        let limit = ARENA_RADIUS - self.radius();
        if distance > limit {
            self.position = outward * limit;
            self.velocity -= outward * self.velocity.dot(outward).max(0.0) * (1.0 + RIM_RESTITUTION);
        }
        self.velocity = self.velocity.clamp_length_max(self.top_speed() * MOST_BOOST);
    }

    pub fn is_burning(&self, sources: &[Source]) -> bool {
        sources.iter().any(|source| source.burns(self))
    }
}
