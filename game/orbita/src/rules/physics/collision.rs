//! What happens where two planets meet and neither can eat the other.

use glam::Vec2;

use crate::rules::Body;
use crate::tuning::{BREAKING_KNOCK, MASS, MOST_CHUNKS, MOST_SHED, RESTITUTION};

/// What a knock breaks off a planet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Damage {
    pub mass: f32,
    /// 0 for a knock that does no harm.
    pub chunks: u32,
}

impl Damage {
    /// `knock` is the planet's change of speed, in multiples of its top speed.
    pub fn of(knock: f32, body: &Body) -> Self {
        let severity = ((knock - BREAKING_KNOCK.start) / (BREAKING_KNOCK.end - BREAKING_KNOCK.start)).clamp(0.0, 1.0);
        let mass = (body.mass * MOST_SHED * severity).min(body.mass - MASS.start);
        Self { mass, chunks: if mass > 0.0 { (severity * MOST_CHUNKS as f32).ceil() as u32 } else { 0 } }
    }
}

/// Parts two planets that have met, keeping their total momentum, and returns the knock that each took.
pub fn collide(one: &mut Body, other: &mut Body) -> Option<[f32; 2]> {
    let ago = one.met(other, one.radius() + other.radius())?;
    one.position -= one.velocity * ago;
    other.position -= other.velocity * ago;
    let overlap = (-one.gap_to(other)).max(0.0);
    let normal = (other.position - one.position).normalize_or(Vec2::X);
    let kick = (one.velocity - other.velocity).dot(normal).max(0.0) * (1.0 + RESTITUTION);
    let total_mass = one.mass + other.mass;
    let shares = [-other.mass / total_mass, one.mass / total_mass];
    Some([(one, shares[0]), (other, shares[1])].map(|(planet, share)| {
        planet.position += normal * overlap * share;
        planet.velocity += normal * kick * share;
        kick * share.abs() / planet.top_speed()
    }))
}
