//! Bots, which flee a bigger planet, hunt a smaller one, and otherwise wander.

use std::ops::Range;

use glam::Vec2;
use netcode::Random;
use serde::{Deserialize, Serialize};

use super::{Body, PlanetId, Standing, Steering};
use crate::tuning::*;

const NAMES: [&str; POPULATION] = [
    "Titán", "Luna", "Ceres", "Fobos", "Rea", "Vesta", "Eris", "Mimas", "Tritón", "Ío", "Palas", "Dione", "Oberón",
    "Sedna", "Tetis", "Ariel", "Calisto", "Deimos", "Juno", "Nix",
];

impl PlanetId {
    pub fn bot_name(self) -> Option<&'static str> {
        NAMES.get(self.0 as usize).copied()
    }

    /// A bot's character follows from its id, and so takes no room in a checkpoint.
    fn character(self, range: Range<f32>) -> f32 {
        Random::new(self.0.into()).within(range)
    }

    /// The mass that a bot keeps to, among players whose mean mass is `yardstick`.
    pub(super) fn proper_mass(self, yardstick: f32) -> f32 {
        let stature = self.character(if self.0.is_multiple_of(GIANT_EVERY) { GIANT_STATURE } else { PREY_STATURE });
        (stature * yardstick.min(BOT_YARDSTICK)).max(MASS.start)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Bot {
    /// In radians.
    pub heading: f32,
}

impl Bot {
    /// `others` may include the bot itself, which is its own equal.
    pub fn fly(&mut self, id: PlanetId, body: &mut Body, others: &[Body], random: &mut Random) {
        let (sight, vigour) = (id.character(BOT_SIGHT), id.character(BOT_VIGOUR));
        let nearest = |standing| {
            let noticed = others.iter().filter(|other| body.sizes_up(other) == standing && body.gap_to(other) < sight);
            noticed.map(|other| other.position - body.position).min_by(|a, b| a.length().total_cmp(&b.length()))
        };
        let (outward, distance) = body.position.normalize_and_length();
        let is_at_rim = distance + body.radius() > ARENA_RADIUS - RIM_MARGIN;
        let (heading, pace) = match (nearest(Standing::Threat), nearest(Standing::Prey)) {
            (Some(threat), _) => ((-threat).to_angle(), FLEE_PACE),
            (_, Some(prey)) => (prey.to_angle(), 1.0),
            _ if is_at_rim => ((-outward).to_angle(), WANDER_PACE),
            _ => (self.heading + random.within(-WANDER_TURN..WANDER_TURN) * TICK, WANDER_PACE),
        };
        self.heading = heading;
        let cruise = body.top_speed() * vigour * pace;
        body.fly(Steering::new(Vec2::from_angle(heading) - body.velocity / cruise), vigour);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bot_hunts_a_smaller_planet_in_sight_and_flees_a_bigger_one() {
        let player = [Body::at_rest(Vec2::ZERO, 20.0)];
        let distance_after_a_second = |mass| {
            let (mut bot, mut body) = (Bot::default(), Body::at_rest(Vec2::Y * 120.0, mass));
            (0..30).for_each(|_| bot.fly(PlanetId(0), &mut body, &player, &mut Random::new(1)));
            body.position.length()
        };
        assert!(distance_after_a_second(60.0) < 80.0);
        assert!(distance_after_a_second(10.0) > 160.0);
    }
}
