use lander::{
    Vec2,
    tuning::*,
    world::{Calibre, FlashKind},
};
use netcode::Random;

use super::{
    palette::{self, *},
    pen::{Nib, Pen},
};
use crate::scene::Scene;

struct Burst {
    radius: f32,
    seconds: f32,
    sparks: u32,
    fire: Colour,
}

pub fn draw(pen: &mut Pen, scene: &Scene) {
    for flash in &scene.world.flashes {
        let colour = scene.world.pilot(flash.player).map_or(STEEL, |pilot| palette::pilot(pilot.colour));
        let (radius, seconds, sparks, fire) = match flash.kind {
            FlashKind::Launch(calibre) => (calibre.weapon().radius * 3.0, 0.2, 0, HEAT),
            FlashKind::Blast(Calibre::Small) => (SMALL_ROCKET.reach * 2.0, 0.6, 14, FIRE),
            FlashKind::Blast(Calibre::Big) => (BIG_ROCKET.reach, 1.0, 36, FIRE),
            FlashKind::Bump => (12.0, 0.4, 8, WHITE),
            FlashKind::Wreck => (55.0, 1.45, 48, FIRE),
            FlashKind::Landing => (60.0, 1.45, 30, WIDE_PAD.faded(0.35)),
        };
        let (age, burst) = (scene.age(flash), Burst { radius, seconds, sparks, fire });
        for at in pen.camera.copies(flash.position, 2.0 * radius).filter(|_| age < seconds) {
            burst.draw(pen, at, age, colour, Random::new(flash.step.into()));
        }
    }
}

impl Burst {
    fn draw(&self, pen: &mut Pen, at: Vec2, age: f32, colour: Colour, mut random: Random) {
        let left = 1.0 - age / self.seconds;
        let spread = 1.0 - left.powi(4);
        pen.spot(Nib::Glow, at, self.radius * (0.7 + 0.8 * spread), self.fire.light(1.6 * left * left));
        pen.spot(Nib::Glow, at, self.radius * (0.5 + 0.3 * spread), HEAT.light(2.0 * left.powi(6)));
        pen.spot(Nib::Shell, at, self.radius * spread, self.fire.light(0.7 * left.powi(3)));
        for spark in 0..self.sparks {
            let flight = Vec2::from(random.direction().to_array()) * self.radius * random.within(0.3..1.6);
            let head = at + flight * (1.0 - left * left) - Vec2::Y * GRAVITY * age * age / 2.0;
            let tint = if spark % 3 == 0 { colour } else { HEAT };
            pen.stroke(
                Nib::Solid,
                [head, head - flight * 0.14 * left],
                [random.within(0.5..1.3), 0.2],
                tint.light(left),
            );
        }
    }
}
