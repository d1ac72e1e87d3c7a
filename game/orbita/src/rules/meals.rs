//! Who eats what, and who only bounces.

use super::{Life, Planet, Standing, World, world::ticks};
use crate::tuning::{CATCH_REACH, COMET_WORTH, DIGESTION, DUST_MASS, RESPAWN_TIME, RICHEST_COMET};

impl World {
    pub(super) fn eat_food(&mut self) {
        for planet in self.planets.iter_mut().filter(|planet| planet.is_in_play()) {
            let (centre, reach) = (planet.body.position, planet.body.radius() + CATCH_REACH);
            planet.feed(self.dust.sweep(centre, reach) as f32 * DUST_MASS);
            for comet in self.comets.iter_mut().filter(|comet| !comet.is_caught) {
                if !planet.id.is_bot() && comet.position.distance(centre) < reach {
                    comet.is_caught = true;
                    planet.feed((planet.body.mass * COMET_WORTH).min(RICHEST_COMET));
                }
            }
        }
    }

    pub(super) fn settle_meetings(&mut self) {
        let mut rest = &mut self.planets[..];
        while let [planet, others @ ..] = rest {
            for other in others.iter_mut() {
                if planet.is_in_play() && other.is_in_play() {
                    meet(planet, other);
                }
            }
            planet.body.stay_in_arena();
            rest = others;
        }
    }
}

fn meet(one: &mut Planet, other: &mut Planet) {
    let (big, small) = if one.body.mass >= other.body.mass { (one, other) } else { (other, one) };
    if big.body.sizes_up(&small.body) == Standing::Equal || !small.can_be_eaten() {
        big.body.bounce_off(&mut small.body);
    } else if big.body.swallows(&small.body) {
        big.feed(small.body.mass * DIGESTION);
        small.life = Life::Swallowed { by: big.id, wait: ticks(RESPAWN_TIME) };
        small.deaths = small.deaths.wrapping_add(1);
    }
}
