//! What a happening leaves behind for a moment: sparks, a shock wave, a shaken camera.

use glam::Vec2;
use netcode::Random;
use orbita::client::Happening;

use super::palette::{Colour, EMBER, GOLD, ICE, PLAYER, PREY, STARLIGHT};
use super::picture::Light;

/// How quickly the shaking dies down, per second.
const CALMING: f32 = 7.0;
/// A burst that reaches this far has a shock wave, in world units.
const WAVE_FROM: f32 = 100.0;
/// Between two bursts of embers from a burning planet, in seconds.
const EMBER_EVERY: f32 = 0.07;

struct Burst {
    centre: Vec2,
    colour: Colour,
    count: u32,
    /// How far the fastest spark flies, in world units.
    reach: f32,
    /// In seconds, like `age`.
    life: f32,
    age: f32,
}

#[derive(Default)]
pub struct Effects {
    bursts: Vec<Burst>,
    /// In world units.
    shaking: f32,
    ember_wait: f32,
}

impl Effects {
    pub fn add(&mut self, happening: Happening) {
        let (centre, colour, count, reach, life, shaking) = match happening {
            Happening::AteDust(centre) => (centre, STARLIGHT, 5, 28.0, 0.35, 0.0),
            Happening::AteDebris(centre) => (centre, GOLD, 10, 55.0, 0.45, 0.0),
            Happening::AteComet(centre) => (centre, GOLD, 34, 170.0, 0.8, 0.0),
            Happening::AtePlanet(body) => (body.position, PREY.body, 30, 150.0, 0.7, 5.0),
            Happening::Swallowed(body) => (body.position, STARLIGHT, 14, 90.0, 0.6, 0.0),
            Happening::Knocked(centre) => (centre, EMBER, 40, 190.0, 0.7, 16.0),
            Happening::Collided(centre) => (centre, EMBER, 18, 120.0, 0.6, 0.0),
            Happening::Slingshot(body) => (body.position, ICE, 16, 180.0, 0.7, 0.0),
            Happening::LevelledUp(body) => (body.position, GOLD, 100, 520.0, 1.8, 0.0),
            Happening::Died(body) => (body.position, PLAYER.body, 80, 320.0, 1.4, 26.0),
            Happening::Returned => return,
        };
        self.bursts.push(Burst { centre, colour, count, reach, life, age: 0.0 });
        self.shaking = self.shaking.max(shaking);
    }

    /// Call it in each frame in which the player's planet burns.
    pub fn scorch(&mut self, centre: Vec2, radius: f32) {
        if self.ember_wait <= 0.0 {
            let reach = (radius * 3.0).min(WAVE_FROM - 1.0);
            self.bursts.push(Burst { centre, colour: EMBER, count: 7, reach, life: 0.6, age: 0.0 });
            (self.ember_wait, self.shaking) = (EMBER_EVERY, self.shaking.max(3.0));
        }
    }

    pub fn age(&mut self, seconds: f32) {
        self.shaking *= (-CALMING * seconds).exp();
        self.ember_wait -= seconds;
        self.bursts.retain_mut(|burst| {
            burst.age += seconds;
            burst.age < burst.life
        });
    }

    pub fn jolt(&self, time: f32) -> Vec2 {
        Vec2::new((time * 53.0).sin(), (time * 41.0).cos()) * self.shaking
    }

    pub fn lights(&self) -> impl Iterator<Item = Light> {
        self.bursts.iter().flat_map(Burst::lights)
    }
}

impl Burst {
    fn lights(&self) -> impl Iterator<Item = Light> {
        let left = 1.0 - self.age / self.life;
        let flown = self.reach * (1.0 - left.powi(3));
        // The same seed in every frame keeps each spark on its course.
        let mut random = Random::new(self.centre.x.to_bits().into());
        let sparks = (0..self.count).map(move |_| {
            let place = self.centre + random.direction() * flown * random.within(0.25..1.0);
            Light::dot(
                place,
                (1.5 + random.share() * self.reach.sqrt() * 0.28) * left,
                self.colour,
                (left * 1.5).min(1.0),
            )
        });
        let wave = Light::ring(self.centre, flown, 1.0 + 4.0 * left, self.colour, 0.7 * left * left);
        sparks.chain((self.reach >= WAVE_FROM).then_some(wave))
    }
}
