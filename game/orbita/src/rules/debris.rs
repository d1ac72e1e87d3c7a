//! The chunks that a collision breaks off, which anyone may eat.

use glam::{I16Vec2, Vec2};
use serde::{Deserialize, Serialize};

use super::PlanetId;
use crate::tuning::*;

/// A chunk's whole path, in whole world units. It feels no gravity, so the path is known at once and is sent once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    /// Where it comes to rest.
    pub end: I16Vec2,
    /// The way to there from where it broke off.
    pub throw: I16Vec2,
    /// The tick in which it did.
    pub start: u32,
}

impl Flight {
    /// In ticks.
    pub fn age(&self, tick: u32) -> u32 {
        tick.saturating_sub(self.start)
    }

    pub fn position(&self, tick: u32) -> Vec2 {
        self.end.as_vec2() - self.throw.as_vec2() * (-DEBRIS_DRAG * TICK * self.age(tick) as f32).exp()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Debris {
    /// It counts round.
    pub id: u16,
    pub flight: Flight,
    pub mass: f32,
    pub owner: PlanetId,
}

impl Debris {
    pub fn is_free_for(&self, planet: PlanetId, tick: u32) -> bool {
        planet != self.owner || self.flight.age(tick) >= ticks(DEBRIS_LOCK).into()
    }
}
