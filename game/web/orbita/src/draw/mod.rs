//! The Canvas 2D renderer.

mod markers;
mod palette;
mod pen;
mod planets;
mod scene;
mod sky;
mod sparks;

use glam::Vec2;
use orbita::{Event, Outcome, Planet, World};
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, MediaQueryList, Window};

use crate::camera::Camera;
use pen::{Drawn, Pen};
pub use scene::Scene;
use sparks::Sparks;

/// How fast rivals turn on their axes, in radians a second.
const SPIN: f32 = 0.35;

pub struct Renderer {
    window: Window,
    canvas: HtmlCanvasElement,
    pen: CanvasRenderingContext2d,
    reduced_motion: Option<MediaQueryList>,
    camera: Camera,
    sparks: Sparks,
}

impl Renderer {
    pub fn new(window: &Window, canvas: HtmlCanvasElement) -> Result<Self, JsValue> {
        Ok(Self {
            window: window.clone(),
            pen: canvas.get_context("2d")?.ok_or("Órbita needs Canvas 2D")?.dyn_into()?,
            reduced_motion: window.match_media("(prefers-reduced-motion: reduce)")?,
            camera: Camera::new(css_size(&canvas)),
            sparks: Sparks::default(),
            canvas,
        })
    }

    /// Forgets the last level.
    pub fn reset(&mut self) {
        self.camera = Camera::new(self.camera.size);
        self.sparks = Sparks::default();
    }

    pub fn player_on_screen(&self) -> Vec2 {
        self.camera.size / 2.0
    }

    pub fn celebrate(&mut self, event: Event, world: &World) {
        if !self.is_calm() {
            self.sparks.add(event, world.player.position);
        }
    }

    /// `elapsed` is the seconds since the last frame.
    pub fn draw(&mut self, scene: &Scene, elapsed: f32) -> Drawn {
        self.sparks.age(elapsed);
        self.camera.follow(scene.position(&scene.world.player), scene.world.player.mass, elapsed);
        self.clear()?;

        let (pen, camera) = (&self.pen, &self.camera);
        let drift = if self.is_calm() { Vec2::ZERO } else { camera.centre * sky::PARALLAX };
        sky::stars(pen, camera.size, drift)?;
        pen.layer(1.0, || self.draw_world(scene))?;
        if let (Some(name), None) = (scene.name, scene.world.outcome) {
            markers::name(
                pen,
                name,
                self.player_on_screen() + Vec2::Y * self.player_radius() * planets::HAZE * camera.zoom(),
            )?;
            markers::arrows(pen, camera, scene)?;
        }
        Ok(())
    }

    fn draw_world(&self, scene: &Scene) -> Drawn {
        let (pen, camera, world) = (&self.pen, &self.camera, scene.world);
        let (zoom, origin) = (camera.zoom().into(), (camera.size / 2.0 - camera.centre * camera.zoom()).as_dvec2());
        pen.transform(zoom, 0.0, 0.0, zoom, origin.x, origin.y)?;

        sky::dust(pen, camera, scene)?;
        sky::comet(pen, &world.comet, scene.comet_position())?;
        sky::rim(pen, camera, world.level.arena_radius())?;
        let spin = if self.is_calm() { 0.0 } else { scene.seconds() * SPIN };
        for rival in &world.rivals {
            let (centre, radius) = (scene.position(&rival.planet), rival.planet.radius());
            if camera.sees(centre, radius * planets::HAZE) {
                let face = || planets::rival(pen, world.player.sizes_up(&rival.planet), rival.look, spin);
                planets::placed(pen, centre, radius, scene.arrival(rival.born), face)?;
            }
        }
        if scene.name.is_some() && world.outcome != Some(Outcome::Lost) {
            let face = || planets::player(pen, scene.steering, world.shield());
            planets::placed(pen, camera.centre, self.player_radius(), 1.0, face)?;
        }
        self.sparks.draw(pen)
    }

    /// Gives the canvas one pixel for each of the screen's, and leaves it blank and measured in CSS pixels.
    fn clear(&mut self) -> Drawn {
        self.camera.size = css_size(&self.canvas);
        let (size, density) = (self.camera.size.as_dvec2(), self.window.device_pixel_ratio());
        let pixels = (size * density).round().as_uvec2();
        if (self.canvas.width(), self.canvas.height()) != pixels.into() {
            self.canvas.set_width(pixels.x);
            self.canvas.set_height(pixels.y);
        }
        self.pen.reset_transform()?;
        self.pen.clear_rect(0.0, 0.0, pixels.x.into(), pixels.y.into());
        self.pen.scale(density, density)
    }

    fn player_radius(&self) -> f32 {
        Planet::at_rest(Vec2::ZERO, self.camera.mass).radius()
    }

    /// Whether the player has asked for no more motion than the game needs.
    fn is_calm(&self) -> bool {
        self.reduced_motion.as_ref().is_some_and(MediaQueryList::matches)
    }
}

/// Never zero, even in a hidden frame, because the camera divides by it.
fn css_size(canvas: &HtmlCanvasElement) -> Vec2 {
    Vec2::new(canvas.client_width() as f32, canvas.client_height() as f32).max(Vec2::ONE)
}
