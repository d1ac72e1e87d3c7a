use lander::{
    Vec2,
    tuning::*,
    world::{
        Calibre, Fate, FlashKind, Phase,
        terrain::{way, wrap},
    },
};

use crate::scene::Scene;

/// The share of the way to its aim that the camera has left to go after a second.
const PAN_LEFT: f32 = 0.01;
const ZOOM_LEFT: f32 = 0.25;
/// The share of the window's height between the panels, which holds the lander, the ground and this much more.
const CLEAR_SHARE: f32 = 0.62;
const HEADROOM: f32 = 130.0;
/// In CSS pixels to a unit.
const LEAST_SCALE: f32 = 0.8;
/// In units.
const WIDEST_VIEW: f32 = 1400.0;
const CLOSEST_VIEW: Vec2 = Vec2::new(260.0, 330.0);
/// A big blast shakes the picture by this many CSS pixels, and less until it is so far away or so old.
const SHAKE: f32 = 9.0;
const SHAKE_REACH: f32 = 160.0;
const SHAKE_SECONDS: f32 = 0.45;

/// The part of the world in the window.
#[derive(Clone, Copy, Default)]
pub struct Camera {
    pub centre: Vec2,
    /// In CSS pixels to a unit.
    pub scale: f32,
    /// In CSS pixels.
    pub size: Vec2,
    /// How far it has ever moved sideways. Distant things move by a share of this, and so do not jump at the edge.
    pub travelled: f32,
}

impl Camera {
    pub fn follow(&mut self, scene: &Scene, size: Vec2, seconds: f32) {
        let (subject, ground) = subject(scene);
        let closest = (size / CLOSEST_VIEW).min_element();
        let scale = (size.y * CLEAR_SHARE / ((subject.y - ground).max(0.0) + HEADROOM)).min(closest);
        let scale = scale.max(LEAST_SCALE).max(size.x / WIDEST_VIEW);
        let is_new = self.scale == 0.0;
        let ease = |left: f32| if is_new { 1.0 } else { 1.0 - left.powf(seconds) };
        self.scale += (scale - self.scale) * ease(ZOOM_LEFT);

        let height = ((subject.y + ground) / 2.0).max(subject.y - size.y / self.scale * 0.22);
        let pan = way(self.centre, subject.with_y(height)) * ease(PAN_LEFT);
        self.centre = Vec2::new(wrap(self.centre.x + pan.x), self.centre.y + pan.y);
        (self.size, self.travelled) = (size, self.travelled + pan.x);
    }

    /// As the blasts near what it watches leave it, for one frame.
    pub fn shaken(mut self, scene: &Scene) -> Self {
        let (subject, _) = subject(scene);
        for flash in &scene.world.flashes {
            let force = match flash.kind {
                FlashKind::Blast(Calibre::Big) | FlashKind::Wreck => 1.0,
                FlashKind::Blast(Calibre::Small) | FlashKind::Bump => 0.5,
                FlashKind::Launch(_) | FlashKind::Landing => continue,
            };
            let (age, distance) = (scene.age(flash), way(subject, flash.position).length());
            let left = (1.0 - age / SHAKE_SECONDS).max(0.0) * (1.0 - distance / SHAKE_REACH).max(0.0);
            self.centre += Vec2::new((age * 71.0).sin(), (age * 53.0).sin()) * SHAKE * force * left / self.scale;
        }
        self
    }

    /// In CSS pixels from the window's top left corner, with no regard for wrapping.
    pub fn pixel(&self, point: Vec2) -> Vec2 {
        self.size / 2.0 + (point - self.centre) * Vec2::new(self.scale, -self.scale)
    }

    pub fn point(&self, pixel: Vec2) -> Vec2 {
        self.centre + (pixel - self.size / 2.0) / Vec2::new(self.scale, -self.scale)
    }

    pub fn nearest_copy(&self, point: Vec2) -> Vec2 {
        self.centre + way(self.centre, point)
    }

    /// A wide window shows some places twice.
    pub fn copies(&self, point: Vec2, reach: f32) -> impl Iterator<Item = Vec2> + use<> {
        let (nearest, middle, half) = (self.nearest_copy(point), self.centre.x, self.size.x / self.scale / 2.0);
        let copies = [0.0, -WORLD_SIZE, WORLD_SIZE].map(|lap| nearest + Vec2::X * lap);
        copies.into_iter().filter(move |copy| (copy.x - middle).abs() < half + reach)
    }
}

/// What to watch, and the height of the ground to show with it: one's own lander, else the winner's or a rival's.
fn subject(scene: &Scene) -> (Vec2, f32) {
    let (world, terrain) = (scene.world, &scene.world.terrain);
    let is_burning = |player| world.flashes.iter().any(|flash| flash.player == player);
    let watched =
        scene.landers().min_by_key(|(pilot, lander, _)| match (lander.fate, Some(pilot.id) == scene.player) {
            (Some(Fate::Landed), is_ours) => u8::from(!is_ours),
            (None, true) => 2,
            (Some(_), true) if is_burning(pilot.id) => 2,
            (None, false) => 3,
            (Some(_), _) if is_burning(pilot.id) => 4,
            (Some(_), is_ours) => 5 + u8::from(!is_ours),
        });
    match watched.filter(|_| world.phase != Phase::Lobby) {
        Some((.., at)) => (at, terrain.height_at(at.x).min(terrain.nearest_pad(at).centre.y)),
        None => (terrain.pads[0].centre.with_y(START_HEIGHT), GROUND_HEIGHTS.start + HEADROOM),
    }
}
