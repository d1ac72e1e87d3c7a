use glam::Vec2;
use plankton_schema::{
    SIGHT, WORLD, Window,
    movement::{FIRST_MASS, radius},
};

/// How far a player sees along the screen's longer side, in units. The rest of `SIGHT` is room for prediction's lead.
const NEAREST: f32 = SIGHT * 0.78;
const FURTHEST: f32 = SIGHT * 0.9;
/// Units of reach that a blob gains with each unit of radius.
const REACH_PER_RADIUS: f32 = 1.0;
/// The water shown around the whole world, as a share of it.
const OVERVIEW_MARGIN: f32 = 0.04;

/// A rectangle of the world that has the screen's shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub centre: Vec2,
    /// From the centre to the middle of a shorter side, in units.
    pub reach: f32,
}

impl Camera {
    pub fn following(position: Vec2, mass: f32) -> Self {
        let growth = (radius(mass) - radius(FIRST_MASS)) * REACH_PER_RADIUS;
        Self { centre: position, reach: (NEAREST + growth).clamp(NEAREST, FURTHEST) }
    }

    pub fn overview(screen: Vec2) -> Self {
        let reach = WORLD * (0.5 + OVERVIEW_MARGIN) * screen.max_element() / screen.min_element();
        Self { centre: Vec2::splat(WORLD / 2.0), reach }
    }

    pub fn toward(self, goal: Self, share: f32) -> Self {
        Self { centre: self.centre.lerp(goal.centre, share), reach: self.reach + (goal.reach - self.reach) * share }
    }

    /// The nearest camera that shows no part of the world outside `window`. Beyond a wall there is nothing to hide.
    pub fn kept_within(self, window: Window, screen: Vec2) -> Self {
        let (low, high) = window.corners();
        let low = Vec2::select(low.cmpgt(Vec2::ZERO), low, Vec2::NEG_INFINITY);
        let high = Vec2::select(high.cmplt(Vec2::splat(WORLD)), high, Vec2::INFINITY);
        let reach = if window == Window::EVERYTHING { self.reach } else { self.reach.min(FURTHEST) };
        let half = Self { reach, ..self }.half_size(screen);
        Self { centre: self.centre.max(low + half).min(high - half), reach }
    }

    /// Pixels to a unit.
    pub fn scale(self, screen: Vec2) -> f32 {
        screen.max_element() / (2.0 * self.reach)
    }

    /// In units.
    pub fn half_size(self, screen: Vec2) -> Vec2 {
        screen / (2.0 * self.scale(screen))
    }

    pub fn to_screen(self, point: Vec2, screen: Vec2) -> Vec2 {
        (point - self.centre) * self.scale(screen) + screen / 2.0
    }

    pub fn to_world(self, pixel: Vec2, screen: Vec2) -> Vec2 {
        (pixel - screen / 2.0) / self.scale(screen) + self.centre
    }
}
