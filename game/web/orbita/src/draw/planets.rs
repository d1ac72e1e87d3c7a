//! Planets. Each is drawn with a radius of 1 around the origin, and scaled into place.

use std::f32::consts::{PI, TAU};

use glam::Vec2;
use netcode::Random;
use orbita::protocol::Sighting;
use orbita::rules::{Standing, Steering};
use shell::Fallible;
use web_sys::CanvasRenderingContext2d as Context;

use super::palette::{EQUAL, GOLD, PLAYER, PREY, STARLIGHT, Shades, THREAT};
use super::pen::Pen;

/// How far a planet's haze reaches, in radii.
const HAZE: f32 = 1.6;
/// How far the outermost moon reaches, in radii.
pub const REACH: f32 = 2.6;
/// How far the shield reaches, in radii.
const SHIELD: f32 = 1.7;
/// The shield fades over its last seconds, as a warning.
const SHIELD_FADE: f32 = 2.0;
/// The brightest point of a globe.
const HIGHLIGHT: Vec2 = Vec2::new(-0.38, -0.42);
/// The tilt of rings and cloud belts, in radians.
const TILT: f64 = -0.38;
const SPIKES: u8 = 18;
const CRATERS: usize = 6;

/// A threat has spikes, an equal is smooth, and prey has craters, so colour is never the only sign.
pub fn rival(pen: &Context, planet: &Sighting, standing: Standing, spin: f32) -> Fallible {
    dressed(pen, planet, STARLIGHT, spin, || match standing {
        Standing::Equal => globe(pen, &EQUAL),
        Standing::Prey => {
            globe(pen, &PREY)?;
            craters(pen, planet.id.0, spin)
        }
        Standing::Threat => {
            spikes(pen, spin);
            globe(pen, &THREAT)?;
            belts(pen, planet.id.0, "#5a0d3038")
        }
    })
}

pub fn own(pen: &Context, planet: &Sighting, steering: Steering, spin: f32) -> Fallible {
    dressed(pen, planet, GOLD, spin, || {
        exhaust(pen, steering.vector())?;
        globe(pen, &PLAYER)?;
        belts(pen, 3, "#ffffff26")
    })
}

/// Draws `face` in the planet's place. A person's planet has a ring of the colour `ring`, and the moons of its level.
fn dressed(pen: &Context, planet: &Sighting, ring: &str, spin: f32, face: impl FnOnce() -> Fallible) -> Fallible {
    pen.layer(1.0, || {
        let (centre, radius) = (planet.body.position.as_dvec2(), planet.body.radius().into());
        pen.transform(radius, 0.0, 0.0, radius, centre.x, centre.y)?;
        if planet.id.is_bot() {
            return face();
        }
        shield(pen, planet.shield)?;
        half_ring(pen, PI, ring)?;
        face()?;
        half_ring(pen, 0.0, ring)?;
        (0..planet.progress.level.moons()).map(|moon| moon as f32).try_for_each(|moon| {
            let place = Vec2::from_angle(spin * (4.0 - moon * 0.5) + moon * 2.4) * (1.75 + moon * 0.14);
            pen.disc(place, 0.13, ring)
        })
    })
}

fn shield(pen: &Context, seconds_left: f32) -> Fallible {
    pen.layer(seconds_left / SHIELD_FADE, || {
        pen.circle(Vec2::ZERO, SHIELD)?;
        pen.fill_radially(Vec2::ZERO, SHIELD, &[(0.6, "#a8e2ff00"), (0.94, "#a8e2ff40"), (1.0, "#a8e2ffd0")])
    })
}

fn globe(pen: &Context, shades: &Shades) -> Fallible {
    pen.circle(Vec2::ZERO, HAZE)?;
    pen.fill_radially(Vec2::ZERO, HAZE, &[(0.55, shades.haze[0]), (1.0, shades.haze[1])])?;
    pen.circle(Vec2::ZERO, 1.0)?;
    pen.fill_radially(HIGHLIGHT, 1.55, &[(0.0, shades.light), (0.42, shades.body), (1.0, shades.dark)])
}

fn craters(pen: &Context, look: u32, spin: f32) -> Fallible {
    let mut random = Random::new(look.into());
    (0..CRATERS).try_for_each(|index| {
        let angle = spin + (index as f32 + random.share() * 0.5) * TAU / CRATERS as f32;
        pen.disc(Vec2::from_angle(angle) * (0.3 + random.share() * 0.45), 0.08 + random.share() * 0.13, "#0b455440")
    })
}

fn belts(pen: &Context, look: u32, colour: &str) -> Fallible {
    let mut random = Random::new(look.into());
    pen.layer(1.0, || {
        pen.circle(Vec2::ZERO, 1.0)?;
        pen.clip();
        pen.rotate(TILT)?;
        for latitude in [-0.55, -0.15, 0.25, 0.65] {
            // An arc of a much larger circle reads as a line around a sphere.
            pen.circle(Vec2::new(0.0, latitude - 3.0 + random.share() * 0.15), 3.0)?;
            pen.outline(0.07 + random.share() * 0.17, colour);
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

fn half_ring(pen: &Context, from: f32, colour: &str) -> Fallible {
    pen.begin_path();
    pen.ellipse(0.0, 0.0, 1.5, 0.45, TILT, from.into(), (from + PI).into())?;
    pen.outline(0.13, colour);
    Ok(())
}

fn exhaust(pen: &Context, thrust: Vec2) -> Fallible {
    let length = 1.0 + 2.2 * thrust.length();
    let forward = thrust.normalize_or_zero();
    // Faint plumes, one inside another, add up to a soft edge.
    [0.95, 0.75, 0.55, 0.35].into_iter().try_for_each(|width| {
        let (side, tip) = (forward.perp() * width, -forward * length);
        pen.polygon([side, tip + side * 0.4, tip - side * 0.4, -side]);
        pen.fill_radially(Vec2::ZERO, length, &[(0.25, "#a8e2ff48"), (1.0, "#4a9dff00")])
    })
}
