//! Planets. Each is drawn with a radius of 1 around the origin, and scaled into place.

use std::f32::consts::{PI, TAU};

use glam::Vec2;
use netcode::Random;
use shell::Fallible;
use web_sys::CanvasRenderingContext2d as Context;

use crate::draw::palette::{Colour, EMBER, GOLD, STARLIGHT, Shades, THREAT, WHITE};
use crate::draw::pen::Pen;
use crate::draw::picture::{Face, Globe};

/// How far a planet's haze reaches, in radii.
const HAZE: f32 = 1.6;
/// How fast planets turn on their axes, in radians a second.
const SPIN: f32 = 0.35;
/// The tilt of rings and cloud belts, in radians.
const TILT: f64 = -0.38;
const SPIKES: u8 = 18;
const CRATERS: usize = 6;

pub fn globe(pen: &Context, globe: &Globe, time: f32) -> Fallible {
    let (shades, spin, mut random) = (globe.face.shades(), time * SPIN, Random::new(globe.look.into()));
    let ring = globe.has_ring.then_some(if globe.face == Face::Own { GOLD } else { STARLIGHT });
    pen.layer(|| {
        let (centre, radius) = (globe.centre.as_dvec2(), globe.radius.into());
        pen.transform(radius, 0.0, 0.0, radius, centre.x, centre.y)?;
        pen.glow(Vec2::ZERO, HAZE, if globe.is_burning { EMBER } else { shades.body }, 0.8)?;
        ring.map_or(Ok(()), |colour| half_ring(pen, PI, colour))?;
        match globe.face {
            Face::Threat => spikes(pen, spin),
            Face::Rock => pen.polygon(
                (0..7u8).map(|it| Vec2::from_angle(f32::from(it) * TAU / 7.0 + spin) * random.within(0.7..1.15)),
            ),
            _ => {}
        }
        if globe.face != Face::Rock {
            pen.circle(Vec2::ZERO, 1.0)?;
        }
        let Shades { light, body, dark } = *shades;
        pen.fill_radially(globe.sunward * 0.55, 1.55, &[(0.0, light, 1.0), (0.42, body, 1.0), (1.0, dark, 1.0)])?;
        match globe.face {
            Face::Own => belts(pen, &mut random, WHITE)?,
            Face::Threat => belts(pen, &mut random, dark)?,
            Face::Prey => craters(pen, &mut random, spin, dark)?,
            Face::Equal | Face::Rock => {}
        }
        ring.map_or(Ok(()), |colour| half_ring(pen, 0.0, colour))
    })
}

fn craters(pen: &Context, random: &mut Random, spin: f32, colour: Colour) -> Fallible {
    (0..CRATERS).try_for_each(|index| {
        let angle = spin + (index as f32 + random.share() * 0.5) * TAU / CRATERS as f32;
        pen.disc(Vec2::from_angle(angle) * random.within(0.3..0.75), random.within(0.08..0.21), colour, 0.25)
    })
}

fn belts(pen: &Context, random: &mut Random, colour: Colour) -> Fallible {
    pen.layer(|| {
        pen.circle(Vec2::ZERO, 1.0)?;
        pen.clip();
        pen.rotate(TILT)?;
        for latitude in [-0.55, -0.15, 0.25, 0.65] {
            // An arc of a much larger circle reads as a line around a sphere.
            pen.circle(Vec2::new(0.0, latitude - 3.0 + random.share() * 0.15), 3.0)?;
            pen.outline(random.within(0.07..0.24), colour, 0.18);
        }
        Ok(())
    })
}

fn spikes(pen: &Context, spin: f32) {
    pen.polygon((0..SPIKES * 2).map(|corner| {
        let reach = if corner % 2 == 0 { 1.2 } else { 0.98 };
        Vec2::from_angle(spin + f32::from(corner) * PI / f32::from(SPIKES)) * reach
    }));
    pen.fill_with(THREAT.body, 0.8);
}

fn half_ring(pen: &Context, from: f32, colour: Colour) -> Fallible {
    pen.begin_path();
    pen.ellipse(0.0, 0.0, 1.5, 0.45, TILT, from.into(), (from + PI).into())?;
    pen.outline(0.13, colour, 1.0);
    Ok(())
}
