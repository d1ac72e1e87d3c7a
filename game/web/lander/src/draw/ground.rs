use lander::{
    Vec2,
    tuning::*,
    world::{Terrain, terrain::Pad},
};
use netcode::Random;

use super::{
    palette::*,
    pen::{Nib, Pen},
};
use crate::scene::Scene;

const SUN: Vec2 = Vec2::new(-0.8, 0.6);
const CRUST_DEPTH: f32 = 110.0;
const BEAM_HEIGHT: f32 = 70.0;

const TWO: &[[f32; 2]] = &[[-0.5, 0.6], [-0.25, 1.0], [0.25, 1.0], [0.5, 0.65], [0.4, 0.2], [-0.5, -1.0], [0.55, -1.0]];
const FOUR: &[[f32; 2]] = &[[0.3, -1.0], [0.3, 1.0], [-0.65, -0.4], [0.65, -0.4]];

pub fn draw(pen: &mut Pen, scene: &Scene) {
    let (camera, terrain) = (pen.camera, &scene.world.terrain);
    let (left, corner) = (camera.point(Vec2::ZERO).x, camera.point(camera.size));
    for column in Terrain::column_at(left) - 1..=Terrain::column_at(corner.x) + 1 {
        rock(pen, terrain, column, corner.y);
    }
    for pad in &terrain.pads {
        camera.copies(pad.centre, pad.width).for_each(|centre| draw_pad(pen, pad, centre, scene.seconds()));
    }
}

fn rock(pen: &mut Pen, terrain: &Terrain, column: i32, floor: f32) {
    let top = [terrain.corner(column), terrain.corner(column + 1)];
    let light = (top[1] - top[0]).normalize().perp().dot(SUN);
    let (lip, deep) = (top.map(|point| point - Vec2::Y * 7.0), top.map(|point| point - Vec2::Y * CRUST_DEPTH));
    let crust = SHADED_ROCK.toward(LIT_ROCK, 0.25);
    pen.band(top, SHADED_ROCK.toward(LIT_ROCK, light), lip, crust);
    pen.band(lip, crust, deep, BEDROCK);
    pen.band(deep, BEDROCK, deep.map(|point| point.with_y(floor.min(point.y))), BEDROCK);
    pen.line(top[0], top[1], 0.7, LIT_ROCK.toward(RIM, light));

    let mut random = Random::new(top[0].x.rem_euclid(WORLD_SIZE) as u64);
    let (depth, size) = (random.within(14.0..90.0), random.share().powi(3) * 4.0 + 0.7);
    let (pit, fade) = (top[0].lerp(top[1], random.share()) - Vec2::Y * depth, 1.0 - depth / CRUST_DEPTH);
    pen.line(pit, pit + Vec2::X * size, size, RIM.faded(0.13 * fade));
    pen.line(pit + SUN * 0.8, pit + SUN * 0.8 + Vec2::X * size, size, BEDROCK.faded(0.5 * fade));
}

/// Its colour, and the strokes of its points.
pub fn look(pad: &Pad) -> (Colour, &'static [[f32; 2]]) {
    if pad.points == 2 { (WIDE_PAD, TWO) } else { (NARROW_PAD, FOUR) }
}

fn draw_pad(pen: &mut Pen, pad: &Pad, centre: Vec2, seconds: f32) {
    let (colour, figure) = look(pad);
    let ends = [-1.0, 1.0].map(|side| centre + Vec2::X * side * pad.width / 2.0);
    pen.band(ends.map(|end| end + Vec2::Y * BEAM_HEIGHT), colour.light(0.0), ends, colour.light(0.22));
    pen.stroke(Nib::Glow, ends, [12.0; 2], colour.light(0.35));
    pen.line(ends[0] - Vec2::Y * 1.2, ends[1] - Vec2::Y * 1.2, 1.7, colour);
    for end in ends {
        pen.line(end, end + Vec2::Y * 4.0, 0.5, STEEL);
        pen.spot(Nib::Solid, end + Vec2::Y * 4.5, 1.1, WHITE);
        pen.spot(Nib::Glow, end + Vec2::Y * 4.5, 9.0, colour.light(0.5 + 0.5 * (seconds * 5.0).sin()));
    }
    write(pen, figure, centre - Vec2::Y * 17.0, 6.5, colour);
}

pub fn write(pen: &mut Pen, figure: &[[f32; 2]], centre: Vec2, size: f32, colour: Colour) {
    for pair in figure.windows(2) {
        pen.line(centre + Vec2::from(pair[0]) * size, centre + Vec2::from(pair[1]) * size, size / 6.0, colour);
    }
}
