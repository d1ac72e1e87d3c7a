//! One frame as shapes in world units, which either renderer can paint.

use glam::Vec2;
use orbita::rules::physics::Source;

use super::palette::{self, Colour, Shades};

/// From back to front.
#[derive(Default)]
pub struct Picture {
    /// In seconds. It stands still for a player who wants no more motion than the game needs.
    pub time: f32,
    /// The point of view of the far sky, which also stands still for them.
    pub drift: Vec2,
    /// The stars and black holes, nearest first.
    pub sources: Vec<Source>,
    pub ribbons: Vec<Ribbon>,
    pub lights: Vec<Light>,
    pub globes: Vec<Globe>,
    pub sparks: Vec<Light>,
}

/// A glowing dot, or a ring.
#[derive(Clone, Copy)]
pub struct Light {
    pub centre: Vec2,
    pub radius: f32,
    /// Half of a ring's width. `None` for a dot.
    pub stroke: Option<f32>,
    pub colour: Colour,
    pub opacity: f32,
}

impl Light {
    /// How far a light glows, in multiples of a dot's radius or of a ring's stroke.
    pub const GLOW: f32 = 3.2;

    pub fn dot(centre: Vec2, radius: f32, colour: Colour, opacity: f32) -> Self {
        Self { centre, radius, stroke: None, colour, opacity }
    }

    pub fn ring(centre: Vec2, radius: f32, stroke: f32, colour: Colour, opacity: f32) -> Self {
        Self { centre, radius, stroke: Some(stroke), colour, opacity }
    }
}

/// A trail, a tail or a flame. It narrows and fades from the first of its points to the last.
pub struct Ribbon {
    pub points: Vec<Vec2>,
    /// Half of its width at the first point.
    pub radius: f32,
    pub colour: Colour,
    pub opacity: f32,
}

impl Ribbon {
    /// Each point, the way from it to one edge, and how much of the ribbon is left there, from 1 to 0.
    pub fn ribs(&self) -> impl DoubleEndedIterator<Item = (Vec2, Vec2, f32)> {
        let last = self.points.len().saturating_sub(1);
        self.points.iter().enumerate().map(move |(index, point)| {
            let along = self.points[(index + 1).min(last)] - self.points[index.saturating_sub(1)];
            let left = 1.0 - index as f32 / last.max(1) as f32;
            (*point, along.perp().normalize_or_zero() * self.radius * (0.25 + 0.75 * left), left)
        })
    }
}

/// A threat has spikes, an equal is smooth, and prey has craters, so colour is never the only sign.
/// `planet.frag` knows these by number.
#[derive(Clone, Copy, PartialEq)]
pub enum Face {
    Own = 0,
    Prey = 1,
    Equal = 2,
    Threat = 3,
    Rock = 4,
}

impl Face {
    pub fn shades(self) -> &'static Shades {
        [&palette::PLAYER, &palette::PREY, &palette::EQUAL, &palette::THREAT, &palette::ROCK][self as usize]
    }
}

/// A planet, or a chunk of one.
pub struct Globe {
    pub centre: Vec2,
    pub radius: f32,
    pub face: Face,
    /// The seed of its markings.
    pub look: u32,
    /// Toward the stars that light it: no longer than 1.
    pub sunward: Vec2,
    /// A person's planet has a ring.
    pub has_ring: bool,
    pub is_burning: bool,
}
