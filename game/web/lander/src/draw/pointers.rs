//! Arrows at the window's edge, toward the pads and rivals that are out of sight.

use lander::{Vec2, world::Phase};

use super::{
    ground,
    palette::{self, Colour},
    pen::{Nib, Pen},
};
use crate::scene::Scene;

/// In CSS pixels.
const SIZE: f32 = 6.0;
const MARGIN: f32 = 22.0;
/// As a share of the window's height. The controls are below.
const LOWEST: f32 = 0.55;

pub fn draw(pen: &mut Pen, scene: &Scene) {
    if scene.player.is_none() || !matches!(scene.world.phase, Phase::Countdown | Phase::Flight) {
        return;
    }
    let size = SIZE / pen.camera.scale;
    for pad in &scene.world.terrain.pads {
        let (colour, figure) = ground::look(pad);
        if let Some(at) = arrow(pen, pad.centre, colour) {
            ground::write(pen, figure, at, size, colour);
        }
    }
    for (pilot, _, position) in scene.landers().filter(|(_, lander, _)| lander.fate.is_none()) {
        let colour = palette::pilot(pilot.colour);
        if let Some(at) = arrow(pen, position, colour) {
            pen.spot(Nib::Solid, at, size * 0.8, colour);
        }
    }
}

/// Gives the place for the arrow's label, or draws nothing if the target is in sight.
fn arrow(pen: &mut Pen, target: Vec2, colour: Colour) -> Option<Vec2> {
    let camera = pen.camera;
    let pixel = camera.pixel(camera.nearest_copy(target));
    (pixel.cmplt(Vec2::ZERO).any() || pixel.cmpgt(camera.size).any()).then(|| {
        let corner = Vec2::new(camera.size.x - MARGIN, camera.size.y * LOWEST);
        let (at, size) = (camera.point(pixel.min(corner).max(Vec2::splat(MARGIN))), SIZE / camera.scale);
        let toward = (camera.point(pixel) - at).normalize_or_zero() * size;
        for side in [-0.8, 0.8] {
            pen.line(at + toward * 2.8, at + toward * 2.0 + toward.perp() * side, size / 6.0, colour);
        }
        at
    })
}
