//! The chunks that a collision breaks off, which anyone may eat.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::physics::Damage;
use super::{Body, PlanetId, World, world::ticks};
use crate::tuning::*;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Debris {
    /// It counts round.
    pub id: u16,
    pub body: Body,
    pub owner: PlanetId,
    /// In ticks.
    pub age: u16,
}

impl Debris {
    pub fn is_free_for(&self, planet: PlanetId) -> bool {
        planet != self.owner || self.age >= ticks(DEBRIS_LOCK)
    }
}

impl World {
    /// Breaks `damage` off the planet at `index`, which was hit from the direction `struck`.
    pub(super) fn shed(&mut self, index: usize, damage: Damage, struck: Vec2) {
        let planet = &mut self.planets[index];
        planet.body.grow(-damage.mass);
        for chunk in 0..damage.chunks {
            // They spray to both sides, where neither planet is, so that both must go after them.
            let side = if chunk % 2 == 0 { struck.perp() } else { -struck.perp() };
            let way = Vec2::from_angle(self.random.within(-DEBRIS_SPREAD..DEBRIS_SPREAD)).rotate(side);
            let position = planet.body.position + way * planet.body.radius();
            let velocity = planet.body.velocity + way * self.random.within(DEBRIS_SPEED);
            let body = Body { position, velocity, mass: damage.mass / damage.chunks as f32 };
            self.last_debris = self.last_debris.wrapping_add(1);
            self.debris.push(Debris { id: self.last_debris, body, owner: planet.id, age: 0 });
        }
        self.debris.drain(..self.debris.len().saturating_sub(MOST_DEBRIS));
    }

    /// Debris feels no gravity, so it soon comes to rest, and then costs no traffic.
    pub(super) fn drift_debris(&mut self) {
        self.debris.retain_mut(|Debris { body, age, .. }| {
            *age = age.saturating_add(1);
            body.velocity *= 1.0 - DEBRIS_DRAG * TICK;
            body.position = (body.position + body.velocity * TICK).clamp_length_max(ARENA_RADIUS - CATCH_REACH);
            let is_lost = self.chart.sources.iter().any(|it| it.position.distance(body.position) < it.radius);
            *age < ticks(DEBRIS_LIFE) && !is_lost
        });
    }
}
