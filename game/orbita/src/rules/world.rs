//! Everything in the arena, and one tick of it.

use std::collections::BTreeSet;

use netcode::{Random, codec};
use serde::{Deserialize, Serialize};

use super::{Body, Chart, Comet, Debris, Life, Planet, PlanetId, Steering, dust};
use super::{bot::Surroundings, physics::Source, planet::Pilot};
use crate::tuning::*;

/// Bounds on a checkpoint, which no honest world comes near.
const MOST_PLANETS: usize = 128;
const FARTHEST: f32 = 2.0 * ARENA_RADIUS;
const FASTEST: f32 = 20.0 * TOP_SPEED;
const LAST_TICK: u32 = u32::MAX / 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct World {
    pub tick: u32,
    pub chart: Chart,
    pub planets: Vec<Planet>,
    pub debris: Vec<Debris>,
    /// It is left out of a checkpoint, where it would be a fifth of the bytes: a new host starts with all of it.
    #[serde(skip, default = "dust::Field::full")]
    pub dust: dust::Field,
    pub comets: [Comet; COMET_COUNT],
    pub(super) next_id: PlanetId,
    pub(super) last_debris: u16,
    pub(super) random: Random,
}

impl World {
    pub fn new(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let comets = [(); COMET_COUNT].map(|()| Comet::launch(&mut random));
        let (chart, next_id) = (Chart::from(random.bits() as u32), PlanetId(POPULATION as u32));
        let (planets, debris, dust) = (Vec::new(), Vec::new(), dust::Field::full());
        Self { tick: 0, chart, planets, debris, dust, comets, next_id, last_debris: 0, random }
    }

    pub fn checkpoint(&self) -> Vec<u8> {
        codec::encode(self)
    }

    /// `None` unless the checkpoint is whole, and of a world that the rules could have made.
    pub fn restore(checkpoint: &[u8]) -> Option<Self> {
        codec::decode(checkpoint).filter(Self::is_sound)
    }

    pub fn planet(&self, id: PlanetId) -> Option<&Planet> {
        self.planets.iter().find(|planet| planet.id == id)
    }

    /// Runs one tick, in which `steering` is asked once about each player in play.
    pub fn step(&mut self, steering: impl Fn(PlanetId) -> Steering) {
        self.tick += 1;
        self.fill_with_bots();
        self.count_down();
        self.fly(steering);
        self.clear_debris();
        self.eat_food();
        self.settle_meetings();
        self.dust.regrow(&mut self.random);
    }

    fn count_down(&mut self) {
        for index in 0..self.planets.len() {
            let planet = &mut self.planets[index];
            match &mut planet.life {
                _ if planet.is_parked => {}
                Life::Swallowed { wait: 0, .. } => self.respawn(index),
                Life::Flying { shield: left } | Life::Swallowed { wait: left, .. } => *left = left.saturating_sub(1),
            }
        }
    }

    fn fly(&mut self, steering: impl Fn(PlanetId) -> Steering) {
        // Bots take no notice of a shielded planet, so that none lies in wait beside it.
        let noticed: Vec<_> = self.planets.iter().filter(|it| it.can_be_eaten()).map(|it| it.body).collect();
        let heavy = self.planets.iter().filter(|it| it.is_in_play()).filter_map(|it| Source::of_planet(&it.body));
        let sources = Vec::from_iter(self.chart.sources.into_iter().chain(heavy));
        let (yardstick, around) =
            (self.yardstick(), Surroundings { tick: self.tick, chart: &self.chart, planets: &noticed });
        for Planet { id, body, pilot, .. } in self.planets.iter_mut().filter(|planet| planet.is_in_play()) {
            let steering = match pilot {
                Pilot::Player(_) => steering(*id),
                Pilot::Bot(bot) => {
                    let lack = id.proper_mass(yardstick) - body.mass;
                    body.grow(lack * if lack > 0.0 { BOT_GROWTH } else { BOT_SHRINKING } * TICK);
                    bot.steer(*id, body, &around, &mut self.random)
                }
            };
            body.fly(steering, id.vigour(), &sources);
        }
        self.comets.iter_mut().for_each(|comet| comet.fly(&mut self.random));
    }

    /// Each comparison is one that a NaN fails.
    fn is_sound(&self) -> bool {
        let moves = |body: &Body| body.position.length() < FARTHEST && body.velocity.length() < FASTEST;
        let is_sound_planet = |Planet { id, body, pilot, .. }: &Planet| {
            let has_its_pilot = match pilot {
                Pilot::Player(progress) => !id.is_bot() && (0.0..progress.level.goal()).contains(&progress.eaten),
                Pilot::Bot(bot) => id.is_bot() && bot.heading.is_finite(),
            };
            has_its_pilot && moves(body) && *id < self.next_id && (MASS.start..=MASS.end).contains(&body.mass)
        };
        let ids: BTreeSet<_> = self.planets.iter().map(|planet| planet.id).collect();
        self.tick < LAST_TICK
            && self.next_id.is_player()
            && self.comets.iter().all(|comet| comet.position.length() < FARTHEST && comet.course.is_finite())
            && self.debris.len() <= MOST_DEBRIS
            && self.debris.iter().all(|debris| (0.0..MASS.end).contains(&debris.mass))
            && ids.len() == self.planets.len()
            && ids.len() <= MOST_PLANETS
            && self.planets.iter().all(is_sound_planet)
    }
}
