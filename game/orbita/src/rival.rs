//! The other planets, which hunt a smaller player, flee a bigger one, and otherwise wander.

use fastrand::Rng;
use glam::Vec2;

use crate::tuning::{
    FLEE_PACE, GIANT_MASS, OPENING_PREY_GAP, PREY_MASS, RIM_MARGIN, SPAWN_GAP, TICK, WANDER_PACE, WANDER_TURN,
};
use crate::{Level, Planet, Standing, Steering, chance};

/// How many places a new rival tries before it gives up for this tick.
const SPAWN_ATTEMPTS: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct Rival {
    pub planet: Planet,
    /// The tick on which it appeared.
    pub born: u32,
    /// A random number that gives it a face of its own.
    pub look: u32,
    heading: Vec2,
}

impl Rival {
    /// A giant or a prey, sized against the player and clear of them.
    pub(crate) fn spawn(rng: &mut Rng, level: Level, player: &Planet, giant: bool, born: u32) -> Option<Self> {
        let (masses, gap) = match (giant, born) {
            (true, _) => (GIANT_MASS, SPAWN_GAP),
            (false, 0) => (PREY_MASS, OPENING_PREY_GAP),
            (false, _) => (PREY_MASS, SPAWN_GAP),
        };
        let mass = player.mass * chance::within(rng, masses);
        let room = level.arena_radius() - Planet::at_rest(Vec2::ZERO, mass).radius();
        let planet = (0..SPAWN_ATTEMPTS)
            .map(|_| Planet::at_rest(chance::point_in_disc(rng, room), mass))
            .find(|planet| planet.gap_to(player) >= gap)?;
        Some(Self { planet, born, look: rng.u32(..), heading: chance::direction(rng) })
    }

    pub(crate) fn fly(&mut self, rng: &mut Rng, level: Level, player: &Planet) {
        let to_player = (player.position - self.planet.position).normalize_or(Vec2::X);
        let sees_player = self.planet.gap_to(player) < level.rival_sight();
        let (heading, pace) = match self.planet.sizes_up(player) {
            Standing::Prey if sees_player => (to_player, 1.0),
            Standing::Threat if sees_player => (-to_player, FLEE_PACE),
            _ => (self.wander(rng, level), WANDER_PACE),
        };
        self.heading = heading;

        let cruise = self.planet.top_speed() * level.rival_vigour() * pace;
        let correction = heading - self.planet.velocity / cruise;
        self.planet.fly(Steering::new(correction), level.rival_vigour());
    }

    fn wander(&self, rng: &mut Rng, level: Level) -> Vec2 {
        let (outward, distance) = self.planet.position.normalize_and_length();
        if distance + self.planet.radius() > level.arena_radius() - RIM_MARGIN {
            return -outward;
        }
        Vec2::from_angle(chance::within(rng, -WANDER_TURN..WANDER_TURN) * TICK).rotate(self.heading)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rival_in_sight_hunts_a_smaller_player_and_flees_a_bigger_one() {
        let player = Planet::at_rest(Vec2::ZERO, 20.0);
        let distance_after_a_second = |mass| {
            let planet = Planet::at_rest(Vec2::new(120.0, 0.0), mass);
            let mut rival = Rival { planet, born: 0, look: 0, heading: Vec2::Y };
            (0..30).for_each(|_| rival.fly(&mut Rng::with_seed(1), Level::FIRST, &player));
            rival.planet.position.length()
        };
        assert!(distance_after_a_second(60.0) < 80.0);
        assert!(distance_after_a_second(10.0) > 160.0);
    }
}
