//! Chance places in the sea.

use glam::Vec2;
use netcode::Random;
use plankton_schema::{Spot, WORLD};

use crate::tuning::PELLET_RADIUS;

pub fn random_point(random: &mut Random, margin: f32) -> Vec2 {
    Vec2::new(random.within(margin..WORLD - margin), random.within(margin..WORLD - margin))
}

pub fn pellet_spot(random: &mut Random) -> Spot {
    Spot::near(random_point(random, 4.0 * PELLET_RADIUS))
}
