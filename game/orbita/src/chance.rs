//! Random quantities, drawn from the world's seeded generator.

use std::{f32::consts::TAU, ops::Range};

use fastrand::Rng;
use glam::Vec2;

pub fn within(rng: &mut Rng, range: Range<f32>) -> f32 {
    range.start + (range.end - range.start) * rng.f32()
}

pub fn direction(rng: &mut Rng) -> Vec2 {
    Vec2::from_angle(rng.f32() * TAU)
}

/// Every part of the disc is equally likely.
pub fn point_in_disc(rng: &mut Rng, radius: f32) -> Vec2 {
    direction(rng) * radius * rng.f32().sqrt()
}
