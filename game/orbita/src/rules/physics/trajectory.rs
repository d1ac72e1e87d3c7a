use glam::Vec2;

use super::{Source, Steering};
use crate::rules::Body;
use crate::tuning::TRAJECTORY_TICKS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint {
    pub position: Vec2,
    /// The planet burns here, or is on its way into a black hole.
    pub is_dangerous: bool,
}

/// Where a player's planet will be after each of the next ticks, if their steering and the sources stay as they are.
/// It ends early in a black hole. `sources` must not include the planet itself.
pub fn trajectory(mut body: Body, steering: Steering, sources: &[Source]) -> Vec<Waypoint> {
    let mut path = Vec::<Waypoint>::with_capacity(TRAJECTORY_TICKS);
    while path.len() < TRAJECTORY_TICKS {
        body.fly(steering, 1.0, sources);
        body.confine();
        path.push(Waypoint { position: body.position, is_dangerous: body.is_burning(sources) });
        if sources.iter().any(|source| source.swallows(&body)) {
            path.iter_mut().for_each(|waypoint| waypoint.is_dangerous = true);
            break;
        }
    }
    path
}
