//! Draws a frame: the world with WebGL2, or with Canvas 2D whenever there is none, and the signs over it.

mod effects;
mod flat;
mod lit;
mod markers;
mod minimap;
mod palette;
mod pen;
mod picture;
mod stage;
mod trails;

use glam::Vec2;
use orbita::client::{Happening, Hint, Scene};
use orbita::protocol::{Rank, Roster, Sighting};
use orbita::rules::{Body, Steering};
use shell::{Fallible, canvas, controls::Stick, dom};

use crate::camera::Camera;
use effects::Effects;
use lit::Lit;
use minimap::Minimap;
use pen::Sheet;
use picture::{Face, Picture};
use trails::Trails;

const CALM: &str = "(prefers-reduced-motion: reduce)";
/// Animations start again after this many seconds, before a shader's floats grow coarse.
const LONGEST_TIME: f64 = 3600.0;

/// All that one frame shows.
pub struct Shot<'a> {
    pub scene: &'a Scene,
    /// `None` behind the start card, where no planet is the player's.
    pub roster: Option<&'a Roster>,
    pub ranks: &'a [Rank],
    pub steering: Steering,
    pub stick: Option<Stick>,
    pub hint: Option<Hint>,
}

impl<'a> Shot<'a> {
    pub fn backdrop(scene: &'a Scene) -> Self {
        Self { scene, roster: None, ranks: &[], steering: Steering::default(), stick: None, hint: None }
    }

    fn others(&self) -> impl Iterator<Item = &Sighting> {
        self.scene.planets.iter().filter(|planet| planet.swallowed_by.is_none())
    }

    fn own(&self) -> Option<&Sighting> {
        Some(&self.scene.own).filter(|own| own.swallowed_by.is_none())
    }
}

pub struct Renderer {
    pub camera: Camera,
    /// `None` in a browser without WebGL2.
    lit: Option<Lit>,
    /// It lies over the WebGL canvas.
    sheet: Sheet,
    minimap: Minimap,
    effects: Effects,
    trails: Trails,
    /// The player has asked for no more motion than the game needs.
    is_calm: bool,
}

impl Renderer {
    pub fn new() -> Fallible<Self> {
        let (sheet, minimap, lit) = (Sheet::find("space")?, Minimap::find()?, Lit::new(dom::element("lit")?).ok());
        let (camera, is_calm) = (Camera::new(canvas::css_size(&sheet.canvas)), shell::media_matches(CALM));
        Ok(Self { camera, lit, sheet, minimap, effects: Effects::default(), trails: Trails::default(), is_calm })
    }

    pub fn celebrate(&mut self, happening: Happening) {
        if !self.is_calm {
            self.effects.add(happening);
        }
    }

    /// `elapsed` is the time since the last frame, in seconds.
    pub fn draw(&mut self, now: f64, elapsed: f32, shot: &Shot) -> Fallible {
        self.camera.size = self.sheet.clear()?;
        let picture = self.compose(now, elapsed, shot);
        let (pen, camera) = (&self.sheet.pen, &self.camera);
        let is_lit = self.lit.as_ref().is_some_and(|lit| lit.paint(&picture, camera));
        if !is_lit {
            flat::paint(pen, &picture, camera)?;
        }
        if let Some(roster) = shot.roster {
            markers::all(pen, camera, shot, roster)?;
            self.minimap.draw(now, shot)?;
        }
        dom::mark_body("data-renderer", Some(if is_lit { "webgl2" } else { "canvas" }))
    }

    fn compose(&mut self, now: f64, elapsed: f32, shot: &Shot) -> Picture {
        let (own, mut picture) = (shot.scene.own.body, Picture::default());
        let is_followed_at_speed = !self.is_calm && shot.own().is_some();
        self.camera.follow(if is_followed_at_speed { own } else { Body { velocity: Vec2::ZERO, ..own } }, elapsed);
        if !self.is_calm {
            self.effects.age(elapsed);
            if shot.scene.is_burning() {
                self.effects.scorch(own.position, own.radius());
            }
            picture.time = (now % LONGEST_TIME) as f32;
            self.camera.jolt = self.effects.jolt(picture.time);
            picture.drift = self.camera.centre();
        }
        let faces = shot.others().map(|it| (it, shot.face_of(it))).chain(shot.own().map(|own| (own, Face::Own)));
        picture.ribbons = self.trails.extend(now, faces.map(|(planet, face)| (planet, face.shades().body)));
        picture.add_scene(shot, &self.camera);
        picture.sparks.extend(self.effects.lights());
        picture
    }
}
