//! Where each planet in view has just been.

use std::collections::{BTreeMap, VecDeque};

use glam::Vec2;
use orbita::protocol::Sighting;
use orbita::rules::PlanetId;

use super::palette::Colour;
use super::picture::Ribbon;

/// In seconds, like the one below.
const LENGTH: f64 = 1.1;
const POINT_EVERY: f64 = 0.04;
/// No planet flies this far between two points, so one that has was moved by a new host, in world units.
const LEAP: f32 = 300.0;
/// The speeds at which a trail begins to show, and at which it is brightest, in multiples of top speed.
const BRIGHTNESS: (f32, f32) = (0.2, 2.0);

/// Newest first.
#[derive(Default)]
pub struct Trails(BTreeMap<PlanetId, VecDeque<(f64, Vec2)>>);

impl Trails {
    /// Planets that are not among `planets` lose their trails.
    pub fn extend<'a>(&mut self, now: f64, planets: impl Iterator<Item = (&'a Sighting, Colour)>) -> Vec<Ribbon> {
        let mut earlier = std::mem::take(&mut self.0);
        let ribbons = planets.map(|(Sighting { id, body, .. }, colour)| {
            let mut trail = earlier.remove(id).unwrap_or_default();
            if trail.front().is_some_and(|(_, last)| last.distance(body.position) > LEAP) {
                trail.clear();
            }
            trail.retain(|(at, _)| now - at < LENGTH);
            let points = Vec::from_iter([body.position].into_iter().chain(trail.iter().map(|(_, point)| *point)));
            if trail.front().is_none_or(|(at, _)| now - at >= POINT_EVERY) {
                trail.push_front((now, body.position));
            }
            self.0.insert(*id, trail);

            let flown: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
            let boost = flown / LENGTH as f32 / body.top_speed();
            let opacity = ((boost - BRIGHTNESS.0) / (BRIGHTNESS.1 - BRIGHTNESS.0)).clamp(0.0, 1.0);
            Ribbon { points, radius: body.radius(), colour, opacity }
        });
        ribbons.collect()
    }
}
