//! Bots, which flee a bigger planet, hunt a smaller one, and otherwise wander or tour the stars.

use std::ops::Range;

use glam::Vec2;
use netcode::Random;
use serde::{Deserialize, Serialize};

use super::physics::{SourceKind, Steering};
use super::{Body, Chart, PlanetId, Standing};
use crate::tuning::*;

const NAMES: [&str; POPULATION] = [
    "Titán", "Luna", "Ceres", "Fobos", "Rea", "Vesta", "Eris", "Mimas", "Tritón", "Ío", "Palas", "Dione", "Oberón",
    "Sedna", "Tetis", "Ariel", "Calisto", "Deimos", "Juno", "Nix", "Caronte", "Miranda", "Pandora", "Hidra",
];

impl PlanetId {
    pub fn bot_name(self) -> Option<&'static str> {
        NAMES.get(self.0 as usize).copied()
    }

    /// A bot's character follows from its id, and so takes no room in a checkpoint.
    fn character(self, range: Range<f32>) -> f32 {
        Random::new(self.0.into()).within(range)
    }

    /// A brawler keeps to the players' size, and rams its equals.
    fn is_brawler(self) -> bool {
        self.0 % BRAWLER_EVERY == 1
    }

    pub(super) fn vigour(self) -> f32 {
        if self.is_bot() { self.character(BOT_VIGOUR) } else { 1.0 }
    }

    /// The mass that a bot keeps to, among players whose mean mass is `yardstick`.
    pub(super) fn proper_mass(self, yardstick: f32) -> f32 {
        let stature = match self {
            _ if self.0.is_multiple_of(GIANT_EVERY) => GIANT_STATURE,
            _ if self.is_brawler() => BRAWLER_STATURE,
            _ => PREY_STATURE,
        };
        (self.character(stature) * yardstick.min(BOT_YARDSTICK)).max(MASS.start)
    }
}

/// What a bot knows of the world.
pub(super) struct Surroundings<'a> {
    pub tick: u32,
    pub chart: &'a Chart,
    /// It may include the bot itself.
    pub planets: &'a [Body],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Bot {
    /// In radians.
    pub heading: f32,
}

impl Bot {
    pub fn steer(&mut self, id: PlanetId, body: &Body, around: &Surroundings, random: &mut Random) -> Steering {
        let sight = id.character(BOT_SIGHT);
        let nearest = |standing| {
            let noticed = around.planets.iter().filter(|it| body.sizes_up(it) == standing && body.gap_to(it) < sight);
            shortest(noticed.map(|other| other.position - body.position).filter(|offset| *offset != Vec2::ZERO))
        };
        let quarry = || nearest(Standing::Prey).or_else(|| id.is_brawler().then(|| nearest(Standing::Equal))?);
        let (outward, distance) = body.position.normalize_and_length();
        let is_at_rim = distance + body.radius() > ARENA_RADIUS - RIM_MARGIN;
        let is_touring = (around.tick / u32::from(ticks(BOT_MOOD)) + id.0).is_multiple_of(2);

        let wish = if let Some(threat) = nearest(Standing::Threat) {
            -threat.normalize() * FLEE_PACE
        } else if let Some(quarry) = quarry() {
            quarry.normalize()
        } else if is_at_rim {
            -outward
        } else if is_touring {
            let course = body.velocity.normalize_or(Vec2::from_angle(self.heading));
            next_star(body.position, course, around.chart).map_or(course, Vec2::normalize_or_zero)
        } else {
            Vec2::from_angle(self.heading + random.within(-WANDER_TURN..WANDER_TURN) * TICK) * WANDER_PACE
        };
        let steering = around.chart.steer_clear(body, wish);
        self.heading = steering.vector().to_angle();
        steering
    }
}

/// The way to the nearest star ahead. One that is abeam has been passed, and a bot then flies on with its speed.
fn next_star(place: Vec2, course: Vec2, chart: &Chart) -> Option<Vec2> {
    let stars = chart.sources.iter().filter(|source| source.kind == SourceKind::Star);
    shortest(stars.map(|star| star.position - place).filter(|way| way.angle_to(course).abs() < TOUR_CONE))
}

fn shortest(ways: impl Iterator<Item = Vec2>) -> Option<Vec2> {
    ways.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bot_hunts_a_smaller_planet_and_flees_a_bigger_one_and_a_brawler_rams_an_equal() {
        let (chart, place) = (Chart::from(1), Vec2::X * 720.0);
        let around = Surroundings { tick: 0, chart: &chart, planets: &[Body::at_rest(place, 20.0)] };
        let closing = |id, mass| {
            let body = Body::at_rest(place + Vec2::Y * 120.0, mass);
            -Bot::default().steer(PlanetId(id), &body, &around, &mut Random::new(1)).vector().y
        };
        assert!(closing(3, 60.0) > 0.9 && closing(3, 10.0) < -0.8);
        assert!(closing(1, 20.0) > 0.9 && closing(3, 20.0) < 0.5);
    }
}
