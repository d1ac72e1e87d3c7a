//! How a blob moves. The room runs this each tick, and a client each frame for its own blob.

use glam::Vec2;

use crate::WORLD;

/// A player's mass at birth.
pub const FIRST_MASS: f32 = 16.0;
/// At the first mass, in units.
const FIRST_RADIUS: f32 = 15.0;
/// At the first mass or less, in units a second.
const TOP_SPEED: f32 = 190.0;
/// Speed falls with this power of mass: a blob 32 times heavier is half as fast.
const DRAG: f32 = -0.2;

pub fn radius(mass: f32) -> f32 {
    FIRST_RADIUS * (mass / FIRST_MASS).sqrt()
}

/// In units a second.
pub fn speed(mass: f32) -> f32 {
    TOP_SPEED * (mass / FIRST_MASS).max(1.0).powf(DRAG)
}

/// A blob may press half of its radius into a wall, so that no corner hides a small one from a large one.
pub fn confine(position: Vec2, mass: f32) -> Vec2 {
    let margin = Vec2::splat(radius(mass) / 2.0);
    position.max(margin).min(WORLD - margin)
}

pub fn step(position: Vec2, steering: Steering, mass: f32, seconds: f32) -> Vec2 {
    confine(position + steering.velocity(mass) * seconds, mass)
}

/// A direction, and a share of full speed: finite, and never longer than 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Steering(Vec2);

impl Steering {
    pub const STILL: Self = Self(Vec2::ZERO);

    /// `None` unless it is finite.
    pub fn clamped(wish: Vec2) -> Option<Self> {
        // Scaling down first keeps the square of a huge wish from overflowing.
        wish.is_finite().then(|| Self((wish / wish.abs().max_element().max(1.0)).clamp_length_max(1.0)))
    }

    pub fn vector(self) -> Vec2 {
        self.0
    }

    pub fn velocity(self, mass: f32) -> Vec2 {
        self.0 * speed(mass)
    }
}
