//! What lies behind the ground. It is laid out in the window, and slides by a share of the camera's way.

use lander::Vec2;
use netcode::Random;

use super::{
    palette::*,
    pen::{Nib, Pen},
};

/// In square CSS pixels.
const SKY_TO_A_STAR: f32 = 5000.0;
const MOST_STARS: u32 = 300;
/// In CSS pixels.
const RIDGE_FACET: f32 = 28.0;

pub fn draw(pen: &mut Pen, seconds: f32) {
    let (camera, size) = (pen.camera, pen.camera.size);
    let across = |height: f32| [0.0, size.x].map(|x| camera.point(Vec2::new(x, size.y * height)));
    pen.clear(NIGHT);
    pen.band(across(0.15), NIGHT, across(0.8), DUSK);
    pen.band(across(0.8), DUSK, across(1.0), DUSK);
    stars(pen, seconds);
    planet(pen);
    pen.flush();
    ridge(pen, 0.12, 0.56, RIDGES[0]);
    pen.flush();
    ridge(pen, 0.3, 0.64, RIDGES[1]);
    pen.flush();
}

fn stars(pen: &mut Pen, seconds: f32) {
    let (camera, mut random) = (pen.camera, Random::new(7));
    for _ in 0..((camera.size.element_product() / SKY_TO_A_STAR) as u32).min(MOST_STARS) {
        let (home, nearness) = (Vec2::new(random.share(), random.share()) * camera.size, random.share().powi(3));
        let slide = Vec2::new(-camera.travelled, camera.centre.y) * (0.02 + 0.04 * nearness);
        let twinkle = 0.75 + 0.25 * (seconds * random.within(0.5..3.0) + home.x).sin();
        let at = camera.point((home + slide).rem_euclid(camera.size));
        pen.spot(Nib::Solid, at, (0.6 + nearness) / camera.scale, WHITE.light((0.35 + 0.6 * nearness) * twinkle));
    }
}

fn planet(pen: &mut Pen) {
    let camera = pen.camera;
    let centre = camera.point(camera.size * Vec2::new(0.8, 0.26) + Vec2::Y * camera.centre.y * 0.03);
    let radius = camera.size.min_element() * 0.075 / camera.scale;
    pen.spot(Nib::Glow, centre, radius * 2.1, PLANET.light(0.3));
    pen.spot(Nib::Solid, centre, radius, PLANET);
    for (from, to, height, width) in
        [(-0.6, 0.1, 0.5, 0.13), (-0.2, 0.7, 0.12, 0.16), (-0.75, -0.3, -0.15, 0.12), (-0.3, 0.4, -0.55, 0.14)]
    {
        let ends = [from, to].map(|x| centre + Vec2::new(x, height + x * 0.2) * radius);
        pen.stroke(Nib::Glow, ends, [width * radius * 1.6; 2], WHITE.faded(0.45));
    }
    pen.spot(Nib::Shell, centre, radius, PLANET.light(0.6));
    pen.spot(Nib::Night, centre, radius * 1.01, NIGHT.toward(DUSK, 0.25).faded(0.93));
}

/// `level` is a share of the window's height.
fn ridge(pen: &mut Pen, nearness: f32, level: f32, colour: Colour) {
    let camera = pen.camera;
    let slide = camera.travelled * nearness;
    let peak = |facet: i32| {
        let (along, jag) = (facet as f32 + nearness * 300.0, Random::new(facet as u64).share());
        let rise = (along * 0.21).sin() * 34.0 + (along * 0.57).sin() * 18.0 + jag * 16.0;
        let sink = (camera.centre.y - 250.0) * nearness * 0.8;
        camera.point(Vec2::new(facet as f32 * RIDGE_FACET - slide, camera.size.y * level + sink - rise))
    };
    let floor = camera.point(camera.size).y;
    for facet in (slide / RIDGE_FACET).floor() as i32..=((slide + camera.size.x) / RIDGE_FACET) as i32 {
        let top = [peak(facet), peak(facet + 1)];
        pen.band(top, colour, top.map(|point| point.with_y(floor.min(point.y))), colour);
        // Triangles have no smoothing of their own.
        pen.line(top[0], top[1], 1.0 / camera.scale, colour);
    }
}
