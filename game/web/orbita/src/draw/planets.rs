//! Planets. Each is drawn with a radius of 1 around the origin, and scaled into place.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use glam::Vec2;
use orbita::{Standing, Steering};
use web_sys::CanvasRenderingContext2d as Context;

use super::palette::{EQUAL, GOLD, PLAYER, PREY, Shades, THREAT};
use super::pen::{Drawn, Pen};

/// How far a planet's haze reaches, in radii.
pub const HAZE: f32 = 1.6;
/// How far the shield reaches, in radii.
const SHIELD: f32 = 1.7;
/// The shield fades over its last seconds, as a warning.
const SHIELD_FADE: f32 = 2.0;
/// The brightest point of a globe.
const HIGHLIGHT: Vec2 = Vec2::new(-0.38, -0.42);
/// The tilt of the player's ring and cloud belts, in radians.
const TILT: f64 = -0.38;
const SPIKES: u8 = 18;
const CRATERS: usize = 6;

pub fn placed(pen: &Context, centre: Vec2, radius: f32, opacity: f32, draw: impl FnOnce() -> Drawn) -> Drawn {
    pen.layer(opacity, || {
        pen.translate(centre.x.into(), centre.y.into())?;
        pen.scale(radius.into(), radius.into())?;
        draw()
    })
}

/// A threat has spikes, an equal is smooth, and prey has craters, so colour is never the only sign.
pub fn rival(pen: &Context, standing: Standing, look: u32, spin: f32) -> Drawn {
    match standing {
        Standing::Equal => globe(pen, &EQUAL),
        Standing::Prey => {
            globe(pen, &PREY)?;
            craters(pen, look, spin)
        }
        Standing::Threat => {
            spikes(pen, spin);
            globe(pen, &THREAT)?;
            belts(pen, look, "#5a0d3038")
        }
    }
}

/// `shield` is the seconds that it has left.
pub fn player(pen: &Context, steering: Steering, shield: f32) -> Drawn {
    pen.layer(shield / SHIELD_FADE, || {
        pen.circle(Vec2::ZERO, SHIELD)?;
        pen.fill_radially(Vec2::ZERO, SHIELD, &[(0.6, "#a8e2ff00"), (0.94, "#a8e2ff40"), (1.0, "#a8e2ffd0")])
    })?;
    exhaust(pen, steering.vector())?;
    half_ring(pen, PI)?;
    globe(pen, &PLAYER)?;
    belts(pen, 3, "#ffffff26")?;
    half_ring(pen, 0.0)
}

fn globe(pen: &Context, shades: &Shades) -> Drawn {
    pen.circle(Vec2::ZERO, HAZE)?;
    pen.fill_radially(Vec2::ZERO, HAZE, &[(0.55, shades.haze[0]), (1.0, shades.haze[1])])?;
    pen.circle(Vec2::ZERO, 1.0)?;
    pen.fill_radially(HIGHLIGHT, 1.55, &[(0.0, shades.light), (0.42, shades.body), (1.0, shades.dark)])
}

fn craters(pen: &Context, look: u32, spin: f32) -> Drawn {
    let mut rng = Rng::with_seed(look.into());
    (0..CRATERS).try_for_each(|index| {
        let angle = spin + (index as f32 + rng.f32() * 0.5) * TAU / CRATERS as f32;
        pen.disc(Vec2::from_angle(angle) * (0.3 + rng.f32() * 0.45), 0.08 + rng.f32() * 0.13, "#0b455440")
    })
}

fn belts(pen: &Context, look: u32, colour: &str) -> Drawn {
    let mut rng = Rng::with_seed(look.into());
    pen.layer(pen.global_alpha() as f32, || {
        pen.circle(Vec2::ZERO, 1.0)?;
        pen.clip();
        pen.rotate(TILT)?;
        for latitude in [-0.55, -0.15, 0.25, 0.65] {
            // An arc of a much larger circle reads as a line around a sphere.
            pen.circle(Vec2::new(0.0, latitude - 3.0 + rng.f32() * 0.15), 3.0)?;
            pen.outline(0.07 + rng.f32() * 0.17, colour);
        }
        Ok(())
    })
}

fn spikes(pen: &Context, spin: f32) {
    pen.polygon((0..SPIKES * 2).map(|corner| {
        let reach = if corner % 2 == 0 { 1.2 } else { 0.98 };
        Vec2::from_angle(spin + f32::from(corner) * PI / f32::from(SPIKES)) * reach
    }));
    pen.set_fill_style_str("#ff6a4dc0");
    pen.fill();
}

fn half_ring(pen: &Context, from: f32) -> Drawn {
    pen.begin_path();
    pen.ellipse(0.0, 0.0, 1.5, 0.45, TILT, from.into(), (from + PI).into())?;
    pen.outline(0.13, GOLD);
    Ok(())
}

fn exhaust(pen: &Context, thrust: Vec2) -> Drawn {
    let length = 1.0 + 2.2 * thrust.length();
    let forward = thrust.normalize_or_zero();
    // Faint plumes, one inside another, add up to a soft edge.
    [0.95, 0.75, 0.55, 0.35].into_iter().try_for_each(|width| {
        let (side, tip) = (forward.perp() * width, -forward * length);
        pen.polygon([side, tip + side * 0.4, tip - side * 0.4, -side]);
        pen.fill_radially(Vec2::ZERO, length, &[(0.25, "#a8e2ff48"), (1.0, "#4a9dff00")])
    })
}
