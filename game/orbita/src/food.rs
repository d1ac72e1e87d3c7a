//! What can be eaten at no risk.

use fastrand::Rng;
use glam::Vec2;

use crate::chance;
use crate::tuning::{CATCH_REACH, COMET_SPEED, COMET_SPREAD, TICK};

#[derive(Clone, Debug, PartialEq)]
pub struct Dust {
    pub position: Vec2,
    /// The tick on which it appeared.
    pub born: u32,
}

impl Dust {
    pub(crate) fn scatter(rng: &mut Rng, arena_radius: f32, born: u32) -> Self {
        Self { position: chance::point_in_disc(rng, arena_radius - CATCH_REACH), born }
    }
}

/// A prize that crosses the arena in a straight line.
#[derive(Clone, Debug, PartialEq)]
pub struct Comet {
    pub position: Vec2,
    pub velocity: Vec2,
}

impl Comet {
    pub(crate) fn launch(rng: &mut Rng, arena_radius: f32) -> Self {
        let outward = chance::direction(rng);
        let stray = Vec2::from_angle(chance::within(rng, -COMET_SPREAD..COMET_SPREAD));
        Self { position: outward * arena_radius, velocity: stray.rotate(-outward) * COMET_SPEED }
    }

    pub(crate) fn fly(&mut self) {
        self.position += self.velocity * TICK;
    }
}
