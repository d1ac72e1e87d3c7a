use crate::protocol::{Shard, Sight, Sighting};
use crate::rules::physics::{Source, Waypoint, trajectory};
use crate::rules::{Chart, Comet, Steering, dust, dust::Mote};

/// What to draw in one frame, by any renderer. Swallowed planets and caught comets are in it, marked as such.
#[derive(Clone, Debug)]
pub struct Scene {
    pub own: Sighting,
    pub chart: Chart,
    pub planets: Vec<Sighting>,
    pub debris: Vec<Shard>,
    pub comets: Vec<(u32, Comet)>,
    /// In order of index.
    pub dust: Vec<Mote>,
}

/// What pulls a player's planet, of all that they can see.
pub(super) fn sources(chart: &Chart, others: &[Sighting]) -> Vec<Source> {
    let flying = others.iter().filter(|planet| planet.swallowed_by.is_none());
    chart.sources.into_iter().chain(flying.filter_map(|planet| Source::of_planet(&planet.body))).collect()
}

impl Scene {
    /// Empty while the player's planet is out of play.
    pub fn trajectory(&self, steering: Steering) -> Vec<Waypoint> {
        match self.own.swallowed_by {
            None => trajectory(self.own.body, steering, &sources(&self.chart, &self.planets)),
            Some(_) => Vec::new(),
        }
    }

    pub fn is_burning(&self) -> bool {
        self.own.swallowed_by.is_none() && self.own.body.is_burning(&self.chart.sources)
    }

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
        let shard = |mut shard: Shard| {
            if let Some(old) = before.debris.iter().find(|old| old.id == shard.id) {
                shard.body.position = old.body.position.lerp(shard.body.position, share);
            }
            shard
        };
        Self {
            own,
            chart: latest.chart,
            debris: after.debris.iter().copied().map(shard).collect(),
            planets: after.planets.iter().copied().map(planet).collect(),
            comets: after.comets.iter().copied().map(comet).collect(),
            dust: latest.dust.iter().flat_map(|&(cell, present)| dust::motes(&latest.chart, cell, present)).collect(),
        }
    }
}
