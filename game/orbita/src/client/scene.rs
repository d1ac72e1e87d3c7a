use crate::protocol::{Sight, Sighting};
use crate::rules::{Comet, dust, dust::Mote};

/// What to draw in one frame, by any renderer. Swallowed planets and caught comets are in it, marked as such.
#[derive(Clone, Debug)]
pub struct Scene {
    pub own: Sighting,
    pub planets: Vec<Sighting>,
    pub comets: Vec<(u32, Comet)>,
    /// In order of index.
    pub dust: Vec<Mote>,
}

impl Scene {
    /// Dust does not move, and so is taken from the `latest` snapshot, which is nearest to the player's own time.
    pub(super) fn between(own: Sighting, latest: &Sight, before: &Sight, after: &Sight, share: f32) -> Self {
        let planet = |mut planet: Sighting| {
            let is_same_life = |old: &&Sighting| old.deaths == planet.deaths && old.swallowed_by.is_none();
            if let Some(old) = before.planet(planet.id).filter(is_same_life) {
                planet.body.position = old.body.position.lerp(planet.body.position, share);
                planet.body.mass += (old.body.mass - planet.body.mass) * (1.0 - share);
            }
            planet
        };
        let comet = |(id, mut comet): (u32, Comet)| {
            if let Some((_, old)) = before.comets.iter().find(|(other, old)| *other == id && old.course == comet.course)
            {
                comet.position = old.position.lerp(comet.position, share);
            }
            (id, comet)
        };
        Self {
            own,
            planets: after.planets.iter().copied().map(planet).collect(),
            comets: after.comets.iter().copied().map(comet).collect(),
            dust: latest.dust.iter().flat_map(|&(cell, present)| dust::motes(cell, present)).collect(),
        }
    }
}
