use glam::Vec2;
use netcode::Random;
use serde::{Deserialize, Serialize};

use crate::tuning::{ARENA_RADIUS, COMET_SPEED, COMET_SPREAD, TICK};

/// A prize for players, which crosses the arena in a straight line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comet {
    pub position: Vec2,
    /// In radians.
    pub course: f32,
    /// A caught comet flies on unseen, so that the next one takes a while.
    pub is_caught: bool,
}

impl Comet {
    pub(crate) fn launch(random: &mut Random) -> Self {
        let outward = random.direction();
        let course = (-outward).to_angle() + random.within(-COMET_SPREAD..COMET_SPREAD);
        Self { position: outward * ARENA_RADIUS, course, is_caught: false }
    }

    pub(crate) fn fly(&mut self, random: &mut Random) {
        self.position += Vec2::from_angle(self.course) * COMET_SPEED * TICK;
        if self.position.length() > ARENA_RADIUS {
            *self = Self::launch(random);
        }
    }
}
