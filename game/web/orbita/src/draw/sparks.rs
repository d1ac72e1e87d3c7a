//! Bursts of sparks, which mark a meal or a new level.

use std::f32::consts::TAU;

use glam::Vec2;
use netcode::Random;
use orbita::client::Happening;
use shell::Fallible;
use web_sys::CanvasRenderingContext2d as Context;

use super::palette::{GOLD, PLAYER, PREY, STARLIGHT};
use super::pen::Pen;

struct Burst {
    centre: Vec2,
    colour: &'static str,
    count: u32,
    /// How far the fastest spark flies, in world units.
    reach: f32,
    /// In seconds, like `age`.
    life: f32,
    age: f32,
}

#[derive(Default)]
pub struct Sparks(Vec<Burst>);

impl Sparks {
    pub fn add(&mut self, happening: Happening) {
        let (centre, colour, count, reach, life) = match happening {
            Happening::AteDust(centre) => (centre, STARLIGHT, 5, 26.0, 0.35),
            Happening::AteComet(centre) => (centre, GOLD, 34, 170.0, 0.8),
            Happening::AtePlanet(body) => (body.position, PREY.body, 26, 130.0, 0.7),
            Happening::Swallowed(body) => (body.position, STARLIGHT, 14, 80.0, 0.6),
            Happening::LevelledUp(body) => (body.position, GOLD, 120, 520.0, 1.8),
            Happening::Died(body) => (body.position, PLAYER.body, 80, 300.0, 1.4),
            Happening::Returned => return,
        };
        self.0.push(Burst { centre, colour, count, reach, life, age: 0.0 });
    }

    pub fn age(&mut self, seconds: f32) {
        self.0.retain_mut(|burst| {
            burst.age += seconds;
            burst.age < burst.life
        });
    }

    pub fn draw(&self, pen: &Context) -> Fallible {
        self.0.iter().try_for_each(|burst| burst.draw(pen))
    }
}

impl Burst {
    fn draw(&self, pen: &Context) -> Fallible {
        let left = 1.0 - self.age / self.life;
        let flown = self.reach * (1.0 - left.powi(3));
        // The same seed in every frame keeps each spark on its course.
        let mut random = Random::new(self.centre.x.to_bits().into());
        pen.layer(left * 1.5, || {
            (0..self.count).try_for_each(|_| {
                let offset = Vec2::from_angle(random.share() * TAU) * flown * (0.3 + 0.7 * random.share());
                pen.disc(self.centre + offset, (1.5 + random.share() * self.reach.sqrt() * 0.3) * left, self.colour)
            })
        })
    }
}
