//! Who eats what, and who collides.

use super::physics::{Damage, collide};
use super::{Debris, Eater, Planet, Standing, World};
use crate::tuning::{CATCH_REACH, COMET_WORTH, DIGESTION, FELT_KNOCK, RICHEST_COMET};

impl World {
    pub(super) fn eat_food(&mut self) {
        for planet in self.planets.iter_mut().filter(|planet| planet.is_in_play()) {
            let (id, centre, reach) = (planet.id, planet.body.position, planet.body.radius() + CATCH_REACH);
            planet.feed(self.dust.sweep(&self.chart, centre, reach));
            // A chunk is dear to place, so those that cannot be near are ruled out first.
            let is_caught = |it: &mut Debris| {
                it.flight.end.as_vec2().distance(centre) < reach + it.flight.throw.as_vec2().length()
                    && it.flight.position(self.tick).distance(centre) < reach
                    && it.is_free_for(id, self.tick)
            };
            self.debris.extract_if(.., is_caught).for_each(|debris| planet.feed(debris.mass));
            for comet in self.comets.iter_mut().filter(|comet| !comet.is_caught) {
                if !id.is_bot() && comet.position.distance(centre) < reach {
                    comet.is_caught = true;
                    planet.feed((planet.body.mass * COMET_WORTH).min(RICHEST_COMET));
                }
            }
        }
    }

    pub(super) fn settle_meetings(&mut self) {
        for one in 0..self.planets.len() {
            for other in one + 1..self.planets.len() {
                let (before, after) = self.planets.split_at_mut(other);
                let Some(knocks) = meet(&mut before[one], &mut after[0]) else { continue };
                let toward = (after[0].body.position - before[one].body.position).normalize_or_zero();
                let is_harmless = !(before[one].can_be_eaten() && after[0].can_be_eaten());
                for ((index, struck), knock) in [(one, toward), (other, -toward)].into_iter().zip(knocks) {
                    let planet = &mut self.planets[index];
                    planet.knocks = planet.knocks.wrapping_add((knock > FELT_KNOCK).into());
                    let damage = Damage::of(if is_harmless { 0.0 } else { knock }, &planet.body);
                    self.shed(index, damage, struck);
                }
            }
        }
        for planet in self.planets.iter_mut().filter(|planet| !planet.is_parked) {
            planet.body.confine();
            if planet.is_in_play() && self.chart.sources.iter().any(|source| source.swallows(&planet.body)) {
                planet.lose_to(Eater::BlackHole);
            }
        }
    }
}

/// Returns the knock that each took, if they collided.
fn meet(one: &mut Planet, other: &mut Planet) -> Option<[f32; 2]> {
    if !one.is_in_play() || !other.is_in_play() {
        return None;
    }
    let (big, small) =
        if one.body.mass >= other.body.mass { (&mut *one, &mut *other) } else { (&mut *other, &mut *one) };
    if big.body.sizes_up(&small.body) == Standing::Equal || !small.can_be_eaten() {
        return collide(&mut one.body, &mut other.body);
    }
    if big.body.swallows(&small.body) {
        big.feed(small.body.mass * DIGESTION);
        small.lose_to(Eater::Planet(big.id));
    }
    None
}
