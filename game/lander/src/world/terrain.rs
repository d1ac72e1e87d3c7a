use std::f32::consts::TAU;

use netcode::Random;
use serde::{Deserialize, Serialize};

use crate::{Vec2, tuning::*};

const COLUMNS: usize = 100;
pub const COLUMN_WIDTH: f32 = WORLD_SIZE / COLUMNS as f32;
/// How many times each swell repeats across the world, and its height.
const SWELLS: [(f32, f32); 5] = [(1.0, 35.0), (2.0, 45.0), (5.0, 35.0), (9.0, 18.0), (17.0, 9.0)];
const ROUGHNESS: f32 = 6.0;
/// How much the ground may rise with each column from a pad's edge, so that none lies in a shaft.
const RISE_BESIDE_A_PAD: f32 = 14.0;

/// The ground, which travels as its seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "u64", into = "u64")]
pub struct Terrain {
    pub(crate) seed: u64,
    heights: [f32; COLUMNS],
    pub pads: [Pad; PADS.len()],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pad {
    pub centre: Vec2,
    pub width: f32,
    pub points: u16,
}

/// The same place, from 0 up to the world's width.
pub fn wrap(x: f32) -> f32 {
    x.rem_euclid(WORLD_SIZE) % WORLD_SIZE
}

/// The shortest way from one point to another, which may cross the world's edge.
pub fn way(from: Vec2, to: Vec2) -> Vec2 {
    let plain = to - from;
    Vec2::new(plain.x - (plain.x / WORLD_SIZE).round() * WORLD_SIZE, plain.y)
}

impl Terrain {
    pub fn column_at(x: f32) -> i32 {
        (x / COLUMN_WIDTH).floor() as i32
    }

    /// The left end of a column's ground. Columns go on for ever, both ways.
    pub fn corner(&self, column: i32) -> Vec2 {
        Vec2::new(column as f32 * COLUMN_WIDTH, self.heights[slot(column)])
    }

    pub fn height_at(&self, x: f32) -> f32 {
        let column = Self::column_at(x);
        let (left, right) = (self.corner(column), self.corner(column + 1));
        left.y + (right.y - left.y) * (x - left.x) / COLUMN_WIDTH
    }

    pub fn pad_under(&self, point: Vec2) -> Option<&Pad> {
        self.pads.iter().find(|pad| way(pad.centre, point).x.abs() <= pad.width / 2.0)
    }

    pub fn nearest_pad(&self, point: Vec2) -> &Pad {
        let distance = |pad: &Pad| way(point, pad.centre).x.abs();
        self.pads.iter().fold(&self.pads[0], |best, pad| if distance(pad) < distance(best) { pad } else { best })
    }
}

impl From<u64> for Terrain {
    fn from(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let mut heights = hills(&mut random);
        let (mut column, stride) = (random.below(COLUMNS as u32) as i32, (COLUMNS / PADS.len()) as i32);
        let pads = PADS.map(|(width, points)| {
            column += stride;
            let first = column + random.below(stride as u32 / 3) as i32;
            let height = flatten(&mut heights, first, first + (width / COLUMN_WIDTH) as i32);
            Pad { centre: Vec2::new(wrap(first as f32 * COLUMN_WIDTH + width / 2.0), height), width, points }
        });
        Self { seed, heights, pads }
    }
}

impl From<Terrain> for u64 {
    fn from(terrain: Terrain) -> Self {
        terrain.seed
    }
}

fn slot(column: i32) -> usize {
    column.rem_euclid(COLUMNS as i32) as usize
}

fn hills(random: &mut Random) -> [f32; COLUMNS] {
    let swells = SWELLS.map(|(repeats, height)| (repeats, height, random.share()));
    std::array::from_fn(|column| {
        let along = column as f32 / COLUMNS as f32;
        let rise = |(repeats, height, phase)| height * Vec2::from_angle((along * repeats + phase) * TAU).y;
        let height = swells.map(rise).iter().sum::<f32>() + random.within(-ROUGHNESS..ROUGHNESS);
        (height + (GROUND_HEIGHTS.start + GROUND_HEIGHTS.end) / 2.0).round()
    })
}

/// Makes the ground level from one corner to another, and returns its height there.
fn flatten(heights: &mut [f32; COLUMNS], first: i32, last: i32) -> f32 {
    let level = heights[slot((first + last) / 2)];
    for column in first - 6..=last + 6 {
        let away = (first - column).max(column - last).max(0) as f32;
        let (height, rise) = (&mut heights[slot(column)], (away - 1.0).max(0.0) * RISE_BESIDE_A_PAD);
        *height = height.clamp(level - away * RISE_BESIDE_A_PAD, level + rise);
    }
    level
}
