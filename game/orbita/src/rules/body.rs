//! A planet's size, and what that makes it to another.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::tuning::{BITE_REACH, EATING_RATIO, MASS, TICK, UNIT_RADIUS};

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

    /// How many seconds ago the two centres came within `distance`, if they were that near at any time in the last
    /// tick. After a slingshot, two planets can pass right through each other between one tick and the next.
    pub(crate) fn met(&self, other: &Self, distance: f32) -> Option<f32> {
        let (offset, drift) = (other.position - self.position, other.velocity - self.velocity);
        let (gap, parting) = (offset.length_squared() - distance * distance, offset.dot(drift));
        let ago = (parting + (parting * parting - gap * drift.length_squared()).sqrt()) / drift.length_squared();
        // It is NaN for planets that miss, or that keep pace with each other.
        if ago > 0.0 && ago <= TICK { Some(ago) } else { (gap < 0.0).then_some(0.0) }
    }

    pub(crate) fn swallows(&self, other: &Self) -> bool {
        self.sizes_up(other) == Standing::Prey && self.met(other, self.radius() + other.radius() * BITE_REACH).is_some()
    }

    pub(crate) fn grow(&mut self, mass: f32) {
        self.mass = (self.mass + mass).clamp(MASS.start, MASS.end);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prey_that_was_passed_between_two_ticks_is_eaten() {
        let hunter = Body { velocity: Vec2::X * 900.0, ..Body::at_rest(Vec2::X * 25.0, 8.0) };
        let prey = |y| Body { velocity: Vec2::NEG_X * 900.0, ..Body::at_rest(Vec2::Y * y, 6.0) };
        assert!(hunter.swallows(&prey(0.0)) && !hunter.swallows(&prey(30.0)));
    }

    #[test]
    fn eating_takes_a_quarter_more_mass() {
        let of_mass = |mass| Body::at_rest(Vec2::ZERO, mass);
        assert!(of_mass(125.0).swallows(&of_mass(100.0)));
        assert!(!of_mass(124.0).swallows(&of_mass(100.0)));
        assert_eq!(of_mass(100.0).sizes_up(&of_mass(124.0)), Standing::Equal);
        assert_eq!(of_mass(100.0).sizes_up(&of_mass(125.0)), Standing::Threat);
    }
}
