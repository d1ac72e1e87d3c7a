//! The Canvas 2D renderer.

mod markers;
mod palette;
mod pen;
mod planets;
mod sky;
mod sparks;

use glam::Vec2;
use orbita::client::{Happening, Scene};
use orbita::protocol::{Roster, Sighting};
use orbita::rules::Steering;
use shell::{Fallible, canvas, dom};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use crate::{camera::Camera, controls::Stick};
use pen::Pen;
use sparks::Sparks;

/// How fast planets turn on their axes, in radians a second.
const SPIN: f64 = 0.35;
const CALM: &str = "(prefers-reduced-motion: reduce)";

/// All that one frame shows.
pub struct Shot<'a> {
    pub scene: &'a Scene,
    /// `None` behind the start card, where no planet is the player's.
    pub roster: Option<&'a Roster>,
    pub steering: Steering,
    pub stick: Option<Stick>,
}

impl Shot<'_> {
    fn others(&self) -> impl Iterator<Item = &Sighting> {
        self.scene.planets.iter().filter(|planet| planet.swallowed_by.is_none())
    }
}

pub struct Renderer {
    pub camera: Camera,
    canvas: HtmlCanvasElement,
    pen: CanvasRenderingContext2d,
    sparks: Sparks,
    drawn_at: f64,
    /// The player has asked for no more motion than the game needs.
    is_calm: bool,
}

impl Renderer {
    pub fn new() -> Fallible<Self> {
        let canvas: HtmlCanvasElement = dom::element("space")?;
        let pen = canvas.get_context("2d")?.ok_or("Órbita needs Canvas 2D")?.dyn_into()?;
        let (camera, is_calm) = (Camera::new(canvas::css_size(&canvas)), shell::media_matches(CALM));
        Ok(Self { camera, canvas, pen, sparks: Sparks::default(), drawn_at: 0.0, is_calm })
    }

    pub fn celebrate(&mut self, happening: Happening) {
        if !self.is_calm {
            self.sparks.add(happening);
        }
    }

    pub fn draw(&mut self, now: f64, shot: &Shot) -> Fallible {
        let elapsed = (now - std::mem::replace(&mut self.drawn_at, now)) as f32;
        self.sparks.age(elapsed);
        self.camera.follow(shot.scene.own.body, elapsed);
        self.clear()?;

        let (pen, camera) = (&self.pen, &self.camera);
        sky::stars(pen, camera.size, if self.is_calm { Vec2::ZERO } else { camera.centre() * sky::PARALLAX })?;
        pen.layer(1.0, || self.draw_world(shot))?;
        shot.roster.map_or(Ok(()), |roster| markers::all(pen, camera, shot, roster))
    }

    fn draw_world(&self, shot: &Shot) -> Fallible {
        let (pen, camera, own) = (&self.pen, &self.camera, &shot.scene.own);
        let (zoom, origin) = (camera.zoom().into(), camera.on_screen(Vec2::ZERO).as_dvec2());
        pen.transform(zoom, 0.0, 0.0, zoom, origin.x, origin.y)?;

        sky::dust(pen, camera, &shot.scene.dust)?;
        shot.scene.comets.iter().filter(|(_, it)| !it.is_caught).try_for_each(|(_, it)| sky::comet(pen, it))?;
        sky::rim(pen, camera)?;
        let spin = if self.is_calm { 0.0 } else { (self.drawn_at * SPIN) as f32 };
        for planet in shot.others().filter(|it| camera.sees(it.body.position, it.body.radius() * planets::REACH)) {
            planets::rival(pen, planet, own.body.sizes_up(&planet.body), spin)?;
        }
        if own.swallowed_by.is_none() {
            planets::own(pen, &Sighting { body: camera.subject, ..*own }, shot.steering, spin)?;
        }
        self.sparks.draw(pen)
    }

    /// Leaves the canvas blank, and measured in CSS pixels.
    fn clear(&mut self) -> Fallible {
        let density = canvas::fit(&self.canvas).into();
        self.camera.size = canvas::css_size(&self.canvas);
        self.pen.reset_transform()?;
        self.pen.clear_rect(0.0, 0.0, self.canvas.width().into(), self.canvas.height().into());
        self.pen.scale(density, density)
    }
}
