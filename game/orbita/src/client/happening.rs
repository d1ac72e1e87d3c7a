//! What deserves a spark or a sound. It is read from two scenes, and so costs no traffic.

use glam::Vec2;

use super::Scene;
use crate::protocol::Sighting;
use crate::rules::{Body, Eater, physics::pull};
use crate::tuning::SLINGSHOT_BOOST;

/// A mote that goes within this gap of the player's planet is taken to be their meal, in world units. The planet is
/// shown ahead of the host's word, so it has moved on by then.
const MEAL_REACH: f32 = 70.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    AteDust(Vec2),
    AteDebris(Vec2),
    AteComet(Vec2),
    AtePlanet(Body),
    /// Some other planet's meal.
    Swallowed(Body),
    /// The player's planet was hit at this point.
    Knocked(Vec2),
    /// Some other planet was.
    Collided(Vec2),
    Slingshot(Body),
    Died(Body),
    Returned,
    LevelledUp(Body),
}

impl Scene {
    pub fn happenings_since(&self, earlier: &Self) -> Vec<Happening> {
        let (own, was) = (self.own, earlier.own);
        if own.id != was.id {
            return Vec::new();
        }
        let is_near = |place: &Vec2| place.distance(own.body.position) < own.body.radius() + MEAL_REACH;
        let is_gone = |index| self.dust.binary_search_by_key(&index, |mote| mote.index).is_err();
        let dust = earlier.dust.iter().filter(|mote| is_near(&mote.position) && is_gone(mote.index));
        let comets = self.comets.iter().filter(|(id, comet)| {
            comet.is_caught && earlier.comets.iter().any(|(other, old)| other == id && !old.is_caught)
        });
        let planets = self.planets.iter().filter_map(|planet| {
            earlier.planets.iter().find(|old| old.id == planet.id && old.swallowed_by.is_none())?;
            let meal =
                if planet.swallowed_by? == Eater::Planet(own.id) { Happening::AtePlanet } else { Happening::Swallowed };
            Some(meal(planet.body))
        });
        let fate = match (was.swallowed_by, own.swallowed_by) {
            (None, Some(_)) => Some(Happening::Died(own.body)),
            (Some(_), None) => Some(Happening::Returned),
            _ => (own.progress.level > was.progress.level).then_some(Happening::LevelledUp(own.body)),
        };
        let food = dust.map(|mote| Happening::AteDust(mote.position));
        let food = food.chain(comets.map(|(_, comet)| comet.position).filter(is_near).map(Happening::AteComet));
        let debris = earlier.debris.iter().filter(|old| self.debris.iter().all(|shard| shard.id != old.id));
        let food = food.chain(debris.map(|shard| shard.body.position).filter(is_near).map(Happening::AteDebris));
        let has_sped_up = was.body.boost() < SLINGSHOT_BOOST && own.body.boost() >= SLINGSHOT_BOOST;
        // A knock, a meal or a correction can also carry a planet over that speed.
        let is_falling = pull(&self.chart.sources, own.body.position).dot(own.body.velocity) > 0.0;
        let slingshot = (has_sped_up && is_falling).then_some(Happening::Slingshot(own.body));
        food.chain(planets).chain(self.collisions_since(earlier)).chain(slingshot).chain(fate).collect()
    }

    fn collisions_since(&self, earlier: &Self) -> impl Iterator<Item = Happening> {
        let was_hit = |it: &&Sighting| earlier.planets.iter().any(|old| old.id == it.id && old.knocks != it.knocks);
        let others =
            self.planets.iter().filter(was_hit).map(|planet| Happening::Collided(self.point_of_impact(planet)));
        let own = (self.own.knocks != earlier.own.knocks).then(|| Happening::Knocked(self.point_of_impact(&self.own)));
        others.chain(own)
    }

    /// The point of a planet's surface that faces its nearest neighbour.
    fn point_of_impact(&self, Sighting { id, body, .. }: &Sighting) -> Vec2 {
        let others = self.planets.iter().chain([&self.own]).filter(|other| other.id != *id).map(|other| other.body);
        let nearest = others.min_by(|a, b| body.gap_to(a).total_cmp(&body.gap_to(b))).unwrap_or(*body);
        body.position + (nearest.position - body.position).normalize_or_zero() * body.radius()
    }
}
