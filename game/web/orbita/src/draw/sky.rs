//! What lies behind the planets: stars, the arena's rim, and food.

use glam::Vec2;
use netcode::Random;
use orbita::rules::{Comet, dust::Mote};
use orbita::tuning::ARENA_RADIUS;
use shell::Fallible;
use web_sys::CanvasRenderingContext2d as Context;

use super::palette::{DUST, GOLD, STARLIGHT};
use super::pen::Pen;
use crate::camera::Camera;

const STAR_COUNT: usize = 170;
/// The share of the camera's motion that the nearest stars show.
pub const PARALLAX: f32 = 0.2;
/// In world units, like the two below.
const DUST_RADIUS: f32 = 3.6;
const COMET_RADIUS: f32 = 7.0;
const COMET_TAIL: f32 = 130.0;

/// Draws in CSS pixels. `drift` is how far the nearest stars have moved; they wrap around the screen.
pub fn stars(pen: &Context, size: Vec2, drift: Vec2) -> Fallible {
    let mut random = Random::new(1);
    (0..STAR_COUNT).try_for_each(|_| {
        let nearness = 0.2 + 0.8 * random.share().powi(2);
        let position = (Vec2::new(random.share(), random.share()) * size - drift * nearness).rem_euclid(size);
        pen.layer(0.15 + nearness * 0.4, || pen.disc(position, 0.5 + nearness * 0.6, STARLIGHT))
    })
}

pub fn rim(pen: &Context, camera: &Camera) -> Fallible {
    let view = camera.reach().length();
    pen.circle(Vec2::ZERO, ARENA_RADIUS + view)?;
    pen.outline(view * 2.0, "#02030ca0");
    for (width, colour) in [(26.0, "#8c7bff14"), (11.0, "#8c7bff30"), (2.5, "#b3a8ff")] {
        pen.circle(Vec2::ZERO, ARENA_RADIUS + width / 2.0)?;
        pen.outline(width, colour);
    }
    Ok(())
}

pub fn dust(pen: &Context, camera: &Camera, motes: &[Mote]) -> Fallible {
    motes.iter().filter(|mote| camera.sees(mote.position, DUST_RADIUS * 2.2)).try_for_each(|mote| {
        let colour = DUST[mote.index % DUST.len()];
        pen.layer(0.14, || pen.disc(mote.position, DUST_RADIUS * 2.2, colour))?;
        pen.disc(mote.position, DUST_RADIUS, colour)
    })
}

pub fn comet(pen: &Context, comet: &Comet) -> Fallible {
    let (head, forward) = (comet.position, Vec2::from_angle(comet.course));
    for (width, length) in [(1.7, 0.7), (0.9, 1.0)] {
        let side = forward.perp() * COMET_RADIUS * width;
        pen.polygon([head + side, head - forward * COMET_TAIL * length, head - side]);
        pen.fill_radially(head, COMET_TAIL * length, &[(0.0, "#ffd47990"), (1.0, "#ffd47900")])?;
    }
    pen.circle(head, COMET_RADIUS * 3.0)?;
    pen.fill_radially(head, COMET_RADIUS * 3.0, &[(0.2, "#fff"), (0.36, GOLD), (0.5, "#ffd47970"), (1.0, "#ffd47900")])
}
