//! What lies behind the planets: the far stars, the arena's rim, and the stars and black holes within it.

use glam::Vec2;
use netcode::Random;
use orbita::rules::physics::{Source, SourceKind};
use orbita::tuning::ARENA_RADIUS;
use shell::Fallible;
use web_sys::CanvasRenderingContext2d as Context;

use crate::camera::Camera;
use crate::draw::palette::{self, Colour, DANGER, EMBER, STARLIGHT, VIOLET, WHITE};
use crate::draw::pen::Pen;

const FAR_STARS: usize = 120;
/// The share of the camera's motion that the nearest of the far stars show.
const PARALLAX: f32 = 0.2;
const RIPPLES: u8 = 4;

/// Draws in CSS pixels. The stars wrap around the screen.
pub fn far_stars(pen: &Context, size: Vec2, drift: Vec2) -> Fallible {
    let mut random = Random::new(1);
    (0..FAR_STARS).try_for_each(|_| {
        let nearness = 0.2 + 0.8 * random.share().powi(2);
        let place = (Vec2::new(random.share(), random.share()) * size - drift * PARALLAX * nearness).rem_euclid(size);
        pen.disc(place, 0.5 + nearness * 0.6, STARLIGHT, 0.15 + nearness * 0.4)
    })
}

pub fn rim(pen: &Context, camera: &Camera) -> Fallible {
    let view = camera.reach().length();
    for (width, colour, opacity) in [(view * 2.0, Colour(0x02030c), 0.6), (20.0, VIOLET, 0.15), (2.5, VIOLET, 1.0)] {
        pen.circle(Vec2::ZERO, ARENA_RADIUS + width / 2.0)?;
        pen.outline(width, colour, opacity);
    }
    Ok(())
}

pub fn source(pen: &Context, source: &Source, time: f32) -> Fallible {
    let (centre, radius, colour) = (source.position, source.radius, palette::of_source(source));
    for ripple in 0..RIPPLES {
        let fallen = (time * 0.08 + f32::from(ripple) / f32::from(RIPPLES)).fract();
        pen.circle(centre, source.reach() + (radius - source.reach()) * fallen)?;
        pen.outline(2.0, colour, 0.25 * fallen);
    }
    if source.kind == SourceKind::Star {
        pen.circle(centre, radius * 3.0)?;
        let stops =
            [(0.0, WHITE, 1.0), (0.2, WHITE, 1.0), (0.33, colour, 1.0), (0.34, colour, 0.6), (0.5, colour, 0.18)];
        pen.fill_radially(centre, radius * 3.0, &[&stops[..], &[(1.0, colour, 0.0)]].concat())?;
        pen.circle(centre, source.burn_radius()).map(|()| pen.outline(2.5, DANGER, 0.7))
    } else {
        pen.circle(centre, radius * 4.0)?;
        let stops = [(0.25, WHITE, 1.0), (0.3, EMBER, 0.9), (0.48, colour, 0.45), (1.0, colour, 0.0)];
        pen.fill_radially(centre, radius * 4.0, &stops)?;
        pen.disc(centre, radius, Colour(0), 1.0)
    }
}
