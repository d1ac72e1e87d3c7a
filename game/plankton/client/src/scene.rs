//! What to draw in one frame.

use std::{collections::BTreeMap, sync::Arc};

use glam::Vec2;
use netcode::Timeline;
use plankton_schema::{BlobId, Condition, TICK};

use crate::Sighting;

/// How far in the past others are shown, in seconds: two updates, so that one may be late.
const DELAY: f64 = 2.0 * TICK;

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub own: Option<Figure>,
    pub others: Vec<Figure>,
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub id: BlobId,
    pub name: Arc<str>,
    pub position: Vec2,
    pub mass: f32,
    pub condition: Condition,
}

pub(crate) type Past = Timeline<BTreeMap<BlobId, Sighting>>;

impl Figure {
    pub(crate) fn at(position: Vec2, id: BlobId, seen: &Sighting) -> Self {
        Self { id, name: seen.name.clone(), position, mass: seen.mass.into(), condition: seen.condition }
    }
}

impl Scene {
    pub fn figures(&self) -> impl Iterator<Item = &Figure> + Clone {
        self.others.iter().chain(&self.own)
    }
}

/// Each blob that is still there, between the two updates around a moment just past.
pub(crate) fn interpolate(past: &Past, now: f64) -> Vec<Figure> {
    let Some(((before, after, share), latest)) = past.sample(now, DELAY).zip(past.latest()) else { return Vec::new() };
    let figure = |(&id, seen): (&BlobId, &Sighting)| {
        let to = after.get(&id).unwrap_or(seen).spot;
        // An id can pass to a new blob, elsewhere, between two updates.
        let from = before.get(&id).map(|it| it.spot).filter(|from| from.move_to(to).is_some()).unwrap_or(to);
        Figure::at(from.point().lerp(to.point(), share), id, seen)
    };
    latest.iter().map(figure).collect()
}
