//! What pulls, and how hard.

use glam::Vec2;

use crate::rules::Body;
use crate::tuning::{BURN_ZONE, HEAVY_MASS, PLANET_GRAVITY, PULL_FLOOR, STRONGEST_PULL, THRUST};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceKind {
    Star,
    BlackHole,
    Planet,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Source {
    pub kind: SourceKind,
    pub position: Vec2,
    pub radius: f32,
    /// The pull at its surface, in u/s².
    pub strength: f32,
}

impl Source {
    /// Only a heavy planet pulls. It feels nothing of its own pull, which is 0 at the centre.
    pub fn of_planet(body: &Body) -> Option<Self> {
        let (kind, position) = (SourceKind::Planet, body.position);
        (body.mass > HEAVY_MASS).then(|| Self { kind, position, radius: body.radius(), strength: PLANET_GRAVITY })
    }

    /// On a starting planet at `place`, before any cap.
    pub fn pull_at(&self, place: Vec2) -> Vec2 {
        let offset = (self.position - place) / self.radius;
        let squared = offset.length_squared();
        let share = if squared < 1.0 { squared.sqrt() } else { squared.recip() };
        if self.strength * share < PULL_FLOOR { Vec2::ZERO } else { offset / squared.sqrt() * self.strength * share }
    }

    /// The distance from its centre at which its pull ends.
    pub fn reach(&self) -> f32 {
        self.radius * (self.strength / PULL_FLOOR).sqrt()
    }

    pub fn burn_radius(&self) -> f32 {
        self.radius * BURN_ZONE
    }

    /// A planet burns while any of it is in a star's burn zone.
    pub fn burns(&self, body: &Body) -> bool {
        self.kind == SourceKind::Star && self.position.distance(body.position) < self.burn_radius() + body.radius()
    }

    pub fn swallows(&self, body: &Body) -> bool {
        self.kind == SourceKind::BlackHole && self.position.distance(body.position) < self.radius
    }
}

/// On a starting planet at `place`. Stars and planets share one cap, so that a giant which waits in a star cannot hold
/// anyone there. Only a black hole can outpull an engine.
pub fn pull(sources: &[Source], place: Vec2) -> Vec2 {
    let (mut capped, mut uncapped) = (Vec2::ZERO, Vec2::ZERO);
    for source in sources {
        *if source.kind == SourceKind::BlackHole { &mut uncapped } else { &mut capped } += source.pull_at(place);
    }
    capped.clamp_length_max(STRONGEST_PULL * THRUST) + uncapped
}
