//! How much of the arena a player sees. The host sends that much, and the camera shows no more.

use glam::Vec2;

use super::Body;
use crate::tuning::*;

/// The view runs ahead of the planet, so that there is time to turn.
pub fn centre(body: &Body) -> Vec2 {
    body.position + body.velocity * VIEW_LEAD
}

/// Half of the view's width and height. `aspect` is the screen's width over its height.
pub fn reach(body: &Body, aspect: f32) -> Vec2 {
    let stretch = aspect.clamp(1.0 / LONGEST_VIEW, LONGEST_VIEW).sqrt();
    let haste = ((body.boost() - 1.0) / (MOST_BOOST - 1.0)).clamp(0.0, 1.0);
    let widening = (body.mass / START_MASS).powf(VIEW_WIDENING) * (1.0 + haste * SPEED_WIDENING);
    Vec2::new(stretch, 1.0 / stretch) * FIRST_VIEW / 2.0 * widening
}
