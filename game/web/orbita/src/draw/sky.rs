//! What lies behind the planets: stars, the arena's rim, and food.

use fastrand::Rng;
use glam::Vec2;
use orbita::Comet;
use web_sys::CanvasRenderingContext2d as Context;

use super::Scene;
use super::palette::{DUST, GOLD, STARLIGHT};
use super::pen::{Drawn, Pen};
use crate::camera::Camera;

const STAR_COUNT: usize = 170;
/// The share of the camera's motion that the nearest stars show.
pub const PARALLAX: f32 = 0.2;
/// In world units, like the two below.
const DUST_RADIUS: f32 = 3.2;
const COMET_RADIUS: f32 = 7.0;
const COMET_TAIL: f32 = 130.0;

/// Draws in CSS pixels. `drift` is how far the nearest stars have moved; they wrap around the screen.
pub fn stars(pen: &Context, size: Vec2, drift: Vec2) -> Drawn {
    let mut rng = Rng::with_seed(1);
    (0..STAR_COUNT).try_for_each(|_| {
        let nearness = 0.2 + 0.8 * rng.f32().powi(2);
        let position = (Vec2::new(rng.f32(), rng.f32()) * size - drift * nearness).rem_euclid(size);
        pen.layer(0.15 + nearness * 0.4, || pen.disc(position, 0.5 + nearness * 0.6, STARLIGHT))
    })
}

pub fn rim(pen: &Context, camera: &Camera, radius: f32) -> Drawn {
    let view = camera.reach().length();
    pen.circle(Vec2::ZERO, radius + view)?;
    pen.outline(view * 2.0, "#02030ca0");
    for (width, colour) in [(26.0, "#8c7bff14"), (11.0, "#8c7bff30"), (2.5, "#b3a8ff")] {
        pen.circle(Vec2::ZERO, radius + width / 2.0)?;
        pen.outline(width, colour);
    }
    Ok(())
}

pub fn dust(pen: &Context, camera: &Camera, scene: &Scene) -> Drawn {
    for (mote, colour) in scene.world.dust.iter().zip(DUST.iter().cycle()) {
        let radius = DUST_RADIUS * scene.arrival(mote.born);
        if camera.sees(mote.position, radius * 2.2) {
            pen.layer(0.14, || pen.disc(mote.position, radius * 2.2, colour))?;
            pen.disc(mote.position, radius, colour)?;
        }
    }
    Ok(())
}

pub fn comet(pen: &Context, comet: &Comet, head: Vec2) -> Drawn {
    let forward = comet.velocity.normalize_or_zero();
    for (width, length) in [(1.7, 0.7), (0.9, 1.0)] {
        let side = forward.perp() * COMET_RADIUS * width;
        pen.polygon([head + side, head - forward * COMET_TAIL * length, head - side]);
        pen.fill_radially(head, COMET_TAIL * length, &[(0.0, "#ffd47990"), (1.0, "#ffd47900")])?;
    }
    pen.circle(head, COMET_RADIUS * 3.0)?;
    pen.fill_radially(head, COMET_RADIUS * 3.0, &[(0.2, "#fff"), (0.36, GOLD), (0.5, "#ffd47970"), (1.0, "#ffd47900")])
}
