//! Shapes as the rows of floats that the shaders read.

use glam::Vec2;
use orbita::rules::physics::{Source, SourceKind};

use crate::draw::palette::{self, Colour};
use crate::draw::picture::{Globe, Light, Picture, Ribbon};

/// The attributes of `quad.vert`, and of `ribbon.vert`.
pub const QUAD: [i32; 3] = [4, 4, 4];
pub const QUAD_WIDTH: usize = 12;
pub const VERTEX: [i32; 2] = [3, 4];
/// How many sources mark the sky, as in `sky.frag`.
const WELLS: usize = 3;
/// How far from the centre each shader draws, in radii.
const STAR_EXTENT: f32 = 2.3;
const BLACK_HOLE_EXTENT: f32 = 4.2;
const GLOBE_EXTENT: f32 = 1.7;

type Quad = [f32; QUAD_WIDTH];

fn quad(centre: Vec2, radius: f32, extent: f32, colour: Colour, fourth: f32, [t0, t1, t2, t3]: [f32; 4]) -> Quad {
    let [red, green, blue] = colour.rgb();
    [centre.x, centre.y, radius, extent, red, green, blue, fourth, t0, t1, t2, t3]
}

pub fn source(source: &Source) -> Quad {
    let is_hole = source.kind == SourceKind::BlackHole;
    let extent = if is_hole { BLACK_HOLE_EXTENT } else { STAR_EXTENT };
    let traits = [is_hole.into(), source.burn_radius() / source.radius, extent, source.radius];
    quad(source.position, source.radius, extent, palette::of_source(source), 1.0, traits)
}

pub fn light(light: &Light) -> Quad {
    let (unit, hollow) = light.stroke.map_or((light.radius, 0.0), |stroke| (stroke, light.radius / stroke));
    quad(light.centre, unit, hollow + Light::GLOW, light.colour, light.opacity, [hollow, Light::GLOW, 0.0, 0.0])
}

pub fn globe(globe: &Globe) -> Quad {
    let flags = u8::from(globe.has_ring) + 2 * u8::from(globe.is_burning);
    let traits = [globe.sunward.x, globe.sunward.y, (globe.face as u8).into(), flags.into()];
    quad(globe.centre, globe.radius, GLOBE_EXTENT, globe.face.shades().body, (globe.look % 64) as f32, traits)
}

/// Two triangles between each rib and the next.
pub fn ribbon(ribbon: &Ribbon) -> Vec<f32> {
    let (ribs, [red, green, blue]) = (Vec::from_iter(ribbon.ribs()), ribbon.colour.rgb());
    let corners = ribs.windows(2).flat_map(|pair| {
        [(0, -1.0), (0, 1.0), (1, -1.0), (1, -1.0), (0, 1.0), (1, 1.0)].map(|(end, side)| (pair[end], side))
    });
    let vertices = corners.map(|((point, rib, left), side): ((Vec2, Vec2, f32), f32)| {
        let place = point + rib * side;
        [place.x, place.y, side, red, green, blue, ribbon.opacity * left]
    });
    vertices.flatten().collect()
}

/// The place, radius and reach of each of the nearest sources; and its colour, and how much it bends light.
pub fn wells(picture: &Picture) -> (Vec<f32>, Vec<f32>) {
    let nearest = picture.sources.iter().take(WELLS);
    let tint = |source: &Source| {
        let [red, green, blue] = palette::of_source(source).rgb();
        [red, green, blue, (source.kind == SourceKind::BlackHole).into()]
    };
    let wells = nearest.clone().flat_map(|it| [it.position.x, it.position.y, it.radius, it.reach()]);
    (wells.collect(), nearest.flat_map(tint).collect())
}
