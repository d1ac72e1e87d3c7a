//! How much of the arena a player sees. The host sends that much, and the camera shows no more.

use glam::Vec2;

use crate::tuning::{FIRST_VIEW, LONGEST_VIEW, START_MASS, VIEW_WIDENING};

/// Half of the view's width and height. `aspect` is the screen's width over its height.
pub fn reach(mass: f32, aspect: f32) -> Vec2 {
    let stretch = aspect.clamp(1.0 / LONGEST_VIEW, LONGEST_VIEW).sqrt();
    Vec2::new(stretch, 1.0 / stretch) * FIRST_VIEW / 2.0 * (mass / START_MASS).powf(VIEW_WIDENING)
}
