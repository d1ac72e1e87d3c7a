//! Flying near stars and black holes without falling in.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::Vec2;

use super::physics::{Source, SourceKind, Steering};
use super::{Body, Chart};
use crate::tuning::{BLACK_HOLE_BERTH, FORESIGHT, STAR_BERTH};

/// How hard a pilot who is drifting toward a source turns away, in radians for each radian of drift.
const CORRECTION: f32 = 0.15;
/// How far inside its berth a pilot gives up the pass and steers straight out, in world units.
const PANIC_DEPTH: f32 = 200.0;

impl Chart {
    /// `wish`, unless that leads into a star or a black hole. Then it is the course that grazes it at full thrust,
    /// which is also a slingshot.
    pub fn steer_clear(&self, body: &Body, wish: Vec2) -> Steering {
        let room = |source: &Source| source.position.distance(body.position) - berth(source, body);
        let nearest = self.sources.iter().min_by(|a, b| room(a).total_cmp(&room(b)));
        let foresight = body.velocity.length().max(body.top_speed() / 2.0) * FORESIGHT;
        let Some(source) = nearest.filter(|source| room(source) < foresight) else { return Steering::new(wish) };

        let (inward, distance) = (source.position - body.position).normalize_and_length();
        let panic = (-room(source) / PANIC_DEPTH).clamp(0.0, 1.0);
        let grazing = (berth(source, body) / distance).min(1.0).asin() + panic * FRAC_PI_2;
        let [wished, drift] = [wish, body.velocity].map(|way| inward.angle_to(way.normalize_or(inward)));
        let needed = (grazing + (grazing - drift.abs()).max(0.0) * CORRECTION).min(PI);
        let is_wish_safe = wished.abs() > needed && (drift.abs() > grazing || wished * drift > 0.0);
        Steering::new(if is_wish_safe {
            wish.normalize_or_zero()
        } else {
            Vec2::from_angle(needed.copysign(drift)).rotate(inward)
        })
    }
}

/// How far from the source's centre a careful pilot aims.
fn berth(source: &Source, body: &Body) -> f32 {
    match source.kind {
        SourceKind::BlackHole => BLACK_HOLE_BERTH,
        _ => source.burn_radius() + body.radius() + STAR_BERTH,
    }
}
