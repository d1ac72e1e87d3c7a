//! What deserves a spark or a sound. It is read from two scenes, and so costs no traffic.

use glam::Vec2;

use super::Scene;
use crate::rules::Body;

/// A mote that goes within this gap of the player's planet is taken to be their meal, in world units. The planet is
/// shown ahead of the host's word, so it has moved on by then.
const MEAL_REACH: f32 = 70.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    AteDust(Vec2),
    AteComet(Vec2),
    AtePlanet(Body),
    /// Some other planet's meal.
    Swallowed(Body),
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
            let meal = if planet.swallowed_by? == own.id { Happening::AtePlanet } else { Happening::Swallowed };
            Some(meal(planet.body))
        });
        let fate = match (was.swallowed_by, own.swallowed_by) {
            (None, Some(_)) => Some(Happening::Died(own.body)),
            (Some(_), None) => Some(Happening::Returned),
            _ => (own.progress.level > was.progress.level).then_some(Happening::LevelledUp(own.body)),
        };
        let food = dust.map(|mote| Happening::AteDust(mote.position));
        let food = food.chain(comets.map(|(_, comet)| comet.position).filter(is_near).map(Happening::AteComet));
        food.chain(planets).chain(fate).collect()
    }
}
