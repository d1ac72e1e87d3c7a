//! One attempt at one level.

use std::f32::consts::PI;

use fastrand::Rng;
use glam::Vec2;

use crate::tuning::{
    AREA_PER_DUST, CATCH_REACH, COMET_WORTH, DIGESTION, DUST_MASS, PREY_COUNT, SHIELD_TIME, START_MASS, TICK,
};
use crate::{Comet, Dust, Level, Planet, Rival, Standing, Steering};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Lost,
}

/// Something that happened during a tick, and where.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    AteDust(Vec2),
    AteComet(Vec2),
    AtePlanet(Vec2),
    Ended(Outcome),
}

#[derive(Clone, Debug, PartialEq)]
pub struct World {
    pub level: Level,
    pub player: Planet,
    pub rivals: Vec<Rival>,
    pub dust: Vec<Dust>,
    pub comet: Comet,
    pub ticks: u32,
    pub outcome: Option<Outcome>,
    rng: Rng,
}

impl World {
    pub fn new(level: Level, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let radius = level.arena_radius();
        let dust_count = (PI * radius * radius / AREA_PER_DUST) as usize;
        let mut world = Self {
            level,
            player: Planet::at_rest(Vec2::ZERO, START_MASS),
            rivals: Vec::new(),
            dust: (0..dust_count).map(|_| Dust::scatter(&mut rng, radius, 0)).collect(),
            comet: Comet::launch(&mut rng, radius),
            ticks: 0,
            outcome: None,
            rng,
        };
        world.replenish_rivals();
        world
    }

    pub fn seconds(&self) -> f32 {
        self.ticks as f32 * TICK
    }

    /// The seconds for which the player still cannot be eaten.
    pub fn shield(&self) -> f32 {
        (SHIELD_TIME - self.seconds()).max(0.0)
    }

    /// Runs one tick. A world that has its outcome no longer changes.
    pub fn step(&mut self, steering: Steering) -> Vec<Event> {
        let mut events = Vec::new();
        if self.outcome.is_none() {
            self.ticks += 1;
            self.fly(steering);
            self.eat_food(&mut events);
            self.eat_rivals(&mut events);
            self.bounce();
            self.replenish_rivals();
            self.outcome = self.judge();
            events.extend(self.outcome.map(Event::Ended));
        }
        events
    }

    fn fly(&mut self, steering: Steering) {
        self.player.fly(steering, 1.0);
        for rival in &mut self.rivals {
            rival.fly(&mut self.rng, self.level, &self.player);
        }
        self.comet.fly();
        if self.comet.position.length() > self.level.arena_radius() {
            self.comet = Comet::launch(&mut self.rng, self.level.arena_radius());
        }
    }

    fn eat_food(&mut self, events: &mut Vec<Event>) {
        let (centre, reach) = (self.player.position, self.player.radius() + CATCH_REACH);
        for dust in self.dust.iter_mut().filter(|dust| dust.position.distance(centre) < reach) {
            events.push(Event::AteDust(dust.position));
            self.player.mass += DUST_MASS;
            *dust = Dust::scatter(&mut self.rng, self.level.arena_radius(), self.ticks);
        }
        if self.comet.position.distance(centre) < reach {
            events.push(Event::AteComet(self.comet.position));
            self.player.mass *= 1.0 + COMET_WORTH;
            self.comet = Comet::launch(&mut self.rng, self.level.arena_radius());
        }
    }

    fn eat_rivals(&mut self, events: &mut Vec<Event>) {
        let eater = self.player.clone();
        for eaten in self.rivals.extract_if(.., |rival| eater.swallows(&rival.planet)) {
            events.push(Event::AtePlanet(eaten.planet.position));
            self.player.mass += eaten.planet.mass * DIGESTION;
        }
    }

    /// Rivals never eat each other, so that none outgrows the level.
    fn bounce(&mut self) {
        let shielded = self.shield() > 0.0;
        let mut rest = &mut self.rivals[..];
        while let [rival, others @ ..] = rest {
            let standing = self.player.sizes_up(&rival.planet);
            if standing == Standing::Equal || (standing == Standing::Threat && shielded) {
                self.player.bounce_off(&mut rival.planet);
            }
            for other in others.iter_mut() {
                rival.planet.bounce_off(&mut other.planet);
            }
            rival.planet.stay_within(self.level.arena_radius());
            rest = others;
        }
        self.player.stay_within(self.level.arena_radius());
    }

    /// Newcomers are sized against the player, and replace outgrown giants first: there is danger to the end.
    fn replenish_rivals(&mut self) {
        for _ in self.rivals.len()..self.level.giant_count() + PREY_COUNT {
            let giants = self.rivals.iter().filter(|rival| self.player.sizes_up(&rival.planet) == Standing::Threat);
            let giant = giants.count() < self.level.giant_count();
            self.rivals.extend(Rival::spawn(&mut self.rng, self.level, &self.player, giant, self.ticks));
        }
    }

    fn judge(&self) -> Option<Outcome> {
        if self.player.mass >= self.level.goal_mass() {
            Some(Outcome::Won)
        } else {
            let caught = self.rivals.iter().any(|rival| rival.planet.swallows(&self.player));
            (caught && self.shield() == 0.0).then_some(Outcome::Lost)
        }
    }
}
