//! Where a room's stars and black holes are. They never move, so a seed is all that is sent or saved.

use std::f32::consts::TAU;

use glam::Vec2;
use netcode::Random;
use serde::{Deserialize, Serialize};

use super::physics::{Source, SourceKind};
use crate::tuning::*;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "u32", into = "u32")]
pub struct Chart {
    seed: u32,
    /// A star in the middle, and the rest in a loose ring, each a slingshot away from the next.
    pub sources: [Source; Self::SOURCES],
}

impl Chart {
    pub const SOURCES: usize = 1 + RING_PLACES;
}

impl From<u32> for Chart {
    fn from(seed: u32) -> Self {
        let mut random = Random::new(seed.into());
        let turn = random.share();
        let sources = std::array::from_fn(|index| {
            let angle = (turn + (index as f32 + random.within(-RING_SCATTER..RING_SCATTER)) / RING_PLACES as f32) * TAU;
            let position = Vec2::from_angle(angle) * if index == 0 { 0.0 } else { random.within(RING_RADIUS) };
            let (kind, radius, strength) = match index % BLACK_HOLE_EVERY {
                1 => (SourceKind::BlackHole, BLACK_HOLE_RADIUS, BLACK_HOLE_GRAVITY),
                _ => (SourceKind::Star, random.within(STAR_RADIUS), STAR_GRAVITY),
            };
            Source { kind, position, radius, strength }
        });
        Self { seed, sources }
    }
}

impl From<Chart> for u32 {
    fn from(chart: Chart) -> Self {
        chart.seed
    }
}
