//! Debris in the world: how it breaks off, and when it goes.

use glam::Vec2;

use super::physics::Damage;
use super::{Debris, Flight, World};
use crate::tuning::*;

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
            let end = (position + velocity / DEBRIS_DRAG).clamp_length_max(ARENA_RADIUS - CATCH_REACH);
            let flight = Flight { end: end.as_i16vec2(), throw: (end - position).as_i16vec2(), start: self.tick };
            let mass = damage.mass / damage.chunks as f32;
            self.last_debris = self.last_debris.wrapping_add(1);
            self.debris.push(Debris { id: self.last_debris, flight, mass, owner: planet.id });
        }
        self.debris.drain(..self.debris.len().saturating_sub(MOST_DEBRIS));
    }

    pub(super) fn clear_debris(&mut self) {
        self.debris.retain(|Debris { flight, .. }| {
            let position = flight.position(self.tick);
            let is_lost = self.chart.sources.iter().any(|source| source.position.distance(position) < source.radius);
            flight.age(self.tick) < ticks(DEBRIS_LIFE).into() && !is_lost
        });
    }
}
