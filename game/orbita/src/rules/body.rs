//! How a planet moves, and what happens where two meet. The host and each player's prediction share this.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::tuning::{
    ARENA_RADIUS, BITE_REACH, EATING_RATIO, FRICTION, GRIP, MASS, RESTITUTION, SLUGGISHNESS, START_MASS, THRUST, TICK,
    TOP_SPEED, UNIT_RADIUS,
};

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

/// What another planet is to this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Prey,
    Equal,
    Threat,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub position: Vec2,
    pub velocity: Vec2,
    pub mass: f32,
}

impl Body {
    pub fn at_rest(position: Vec2, mass: f32) -> Self {
        Self { position, velocity: Vec2::ZERO, mass }
    }

    pub fn radius(&self) -> f32 {
        UNIT_RADIUS * self.mass.sqrt()
    }

    pub fn top_speed(&self) -> f32 {
        TOP_SPEED * self.agility()
    }

    /// The distance between the two surfaces, which is negative where they overlap.
    pub fn gap_to(&self, other: &Self) -> f32 {
        self.position.distance(other.position) - self.radius() - other.radius()
    }

    pub fn sizes_up(&self, other: &Self) -> Standing {
        if self.mass >= other.mass * EATING_RATIO {
            Standing::Prey
        } else if other.mass >= self.mass * EATING_RATIO {
            Standing::Threat
        } else {
            Standing::Equal
        }
    }

    pub(crate) fn swallows(&self, other: &Self) -> bool {
        self.sizes_up(other) == Standing::Prey
            && self.position.distance(other.position) < self.radius() + other.radius() * BITE_REACH
    }

    /// Moves for one tick, with `vigour` as a share of the usual thrust and top speed.
    pub(crate) fn fly(&mut self, steering: Steering, vigour: f32) {
        let (course, effort) = steering.0.normalize_and_length();
        let drift = self.velocity.reject_from_normalized(course);
        let pushed = self.velocity + (course * THRUST * self.agility() * vigour - drift * GRIP) * effort * TICK;
        self.velocity = (pushed * (1.0 - FRICTION * TICK)).clamp_length_max(self.top_speed() * vigour);
        self.position += self.velocity * TICK;
    }

    /// Bounces off the arena's rim.
    pub(crate) fn stay_in_arena(&mut self) {
        let (outward, distance) = self.position.normalize_and_length();
        let limit = ARENA_RADIUS - self.radius();
        if distance > limit {
            self.position = outward * limit;
            self.velocity -= outward * self.velocity.dot(outward).max(0.0) * (1.0 + RESTITUTION);
        }
    }

    /// Parts two planets that overlap, keeping their total momentum.
    pub(crate) fn bounce_off(&mut self, other: &mut Self) {
        let overlap = -self.gap_to(other);
        if overlap <= 0.0 {
            return;
        }
        let normal = (other.position - self.position).normalize_or(Vec2::X);
        let kick = (self.velocity - other.velocity).dot(normal).max(0.0) * (1.0 + RESTITUTION);
        let total_mass = self.mass + other.mass;
        let shares = [-other.mass / total_mass, self.mass / total_mass];
        for (planet, share) in [self, other].into_iter().zip(shares) {
            planet.position += normal * overlap * share;
            planet.velocity += normal * kick * share;
        }
    }

    pub(crate) fn grow(&mut self, mass: f32) {
        self.mass = (self.mass + mass).clamp(MASS.start, MASS.end);
    }

    fn agility(&self) -> f32 {
        (START_MASS / self.mass).powf(SLUGGISHNESS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_planet_takes_time_to_reach_top_speed_and_then_coasts() {
        let mut planet = Body::at_rest(Vec2::ZERO, START_MASS);
        planet.fly(Steering::new(Vec2::X), 1.0);
        assert!(planet.velocity.x < TOP_SPEED * 0.1);
        (0..30).for_each(|_| planet.fly(Steering::new(Vec2::X), 1.0));
        assert!((planet.velocity.x - TOP_SPEED).abs() < 0.01);
        (0..30).for_each(|_| planet.fly(Steering::default(), 1.0));
        assert!(planet.velocity.x > TOP_SPEED * 0.85);
    }

    #[test]
    fn a_planet_that_is_pointed_at_something_reaches_it_instead_of_orbiting() {
        let mut planet = Body { velocity: Vec2::Y * TOP_SPEED, ..Body::at_rest(Vec2::X * 110.0, START_MASS) };
        assert!((0..45).any(|_| {
            planet.fly(Steering::new(-planet.position), 1.0);
            planet.position.length() < planet.radius()
        }));
    }

    #[test]
    fn eating_takes_a_quarter_more_mass() {
        let of_mass = |mass| Body::at_rest(Vec2::ZERO, mass);
        assert!(of_mass(125.0).swallows(&of_mass(100.0)));
        assert!(!of_mass(124.0).swallows(&of_mass(100.0)));
        assert_eq!(of_mass(100.0).sizes_up(&of_mass(124.0)), Standing::Equal);
        assert_eq!(of_mass(100.0).sizes_up(&of_mass(125.0)), Standing::Threat);
    }

    #[test]
    fn a_bounce_parts_two_planets_and_keeps_their_momentum() {
        let mut moving = Body { velocity: Vec2::new(100.0, 0.0), ..Body::at_rest(Vec2::ZERO, 20.0) };
        let mut still = Body::at_rest(Vec2::new(30.0, 10.0), 24.0);
        moving.bounce_off(&mut still);
        let momentum = moving.velocity * moving.mass + still.velocity * still.mass;
        assert!(momentum.abs_diff_eq(Vec2::new(2000.0, 0.0), 0.01));
        assert!(moving.gap_to(&still).abs() < 0.01);
        assert!(still.velocity.x > moving.velocity.x);
    }
}
