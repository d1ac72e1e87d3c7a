//! Bursts of sparks, which mark a meal or the end of a level.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::Vec2;
use orbita::{Event, Outcome};
use web_sys::CanvasRenderingContext2d as Context;

use super::palette::{GOLD, PLAYER, PREY, STARLIGHT};
use super::pen::{Drawn, Pen};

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
    pub fn add(&mut self, event: Event, player: Vec2) {
        let (centre, colour, count, reach, life) = match event {
            Event::AteDust(centre) => (centre, STARLIGHT, 5, 26.0, 0.35),
            Event::AtePlanet(centre) => (centre, PREY.body, 26, 130.0, 0.7),
            Event::AteComet(centre) => (centre, GOLD, 34, 170.0, 0.8),
            Event::Ended(Outcome::Won) => (player, GOLD, 120, 520.0, 1.8),
            Event::Ended(Outcome::Lost) => (player, PLAYER.body, 80, 300.0, 1.4),
        };
        self.0.push(Burst { centre, colour, count, reach, life, age: 0.0 });
    }

    pub fn age(&mut self, seconds: f32) {
        self.0.retain_mut(|burst| {
            burst.age += seconds;
            burst.age < burst.life
        });
    }

    pub fn draw(&self, pen: &Context) -> Drawn {
        self.0.iter().try_for_each(|burst| burst.draw(pen))
    }
}

impl Burst {
    fn draw(&self, pen: &Context) -> Drawn {
        let left = 1.0 - self.age / self.life;
        let flown = self.reach * (1.0 - left.powi(3));
        // The same seed in every frame keeps each spark on its course.
        let mut rng = Rng::with_seed(self.centre.x.to_bits().into());
        pen.layer(left * 1.5, || {
            (0..self.count).try_for_each(|_| {
                let offset = Vec2::from_angle(rng.f32() * TAU) * flown * (0.3 + 0.7 * rng.f32());
                pen.disc(self.centre + offset, (1.5 + rng.f32() * self.reach.sqrt() * 0.3) * left, self.colour)
            })
        })
    }
}
