//! Signs laid over the world, in CSS pixels: the player's name, and arrows to what is just out of view.

use glam::Vec2;
use orbita::Standing;
use web_sys::CanvasRenderingContext2d as Context;

use super::Scene;
use super::palette::{GOLD, STARLIGHT, THREAT};
use super::pen::{Drawn, Pen};
use crate::camera::Camera;

/// How far out of view something gets an arrow, in world units.
const WARNING_RANGE: f32 = 320.0;
/// From the screen's edge to an arrow, in CSS pixels.
const ARROW_INSET: f32 = 16.0;
/// The highest that an arrow goes, in CSS pixels from the top.
const BELOW_HUD: f32 = 72.0;

pub fn name(pen: &Context, name: &str, under: Vec2) -> Drawn {
    pen.set_font("600 14px system-ui, sans-serif");
    pen.set_text_align("center");
    pen.set_fill_style_str(STARLIGHT);
    pen.fill_text(name, under.x.into(), f64::from(under.y) + 16.0)
}

/// A narrow screen shows little to each side, and momentum needs notice.
pub fn arrows(pen: &Context, camera: &Camera, scene: &Scene) -> Drawn {
    let planets = scene.world.rivals.iter().map(|rival| &rival.planet);
    for threat in planets.filter(|planet| scene.world.player.sizes_up(planet) == Standing::Threat) {
        arrow(pen, camera, scene.position(threat), threat.radius(), THREAT.body)?;
    }
    arrow(pen, camera, scene.comet_position(), 0.0, GOLD)
}

fn arrow(pen: &Context, camera: &Camera, target: Vec2, radius: f32, colour: &str) -> Drawn {
    let offset = target - camera.centre;
    let beyond = (offset.abs() - camera.reach()).max_element() - radius;
    if !(0.0..WARNING_RANGE).contains(&beyond) {
        return Ok(());
    }
    let half = camera.size / 2.0;
    let at = (half + offset * ((half - ARROW_INSET) / offset.abs()).min_element()).max(Vec2::Y * BELOW_HUD);
    let (forward, side) = (offset.normalize() * 9.0, offset.normalize().perp() * 9.0);
    pen.layer(1.0 - beyond / WARNING_RANGE, || {
        pen.polygon([at + forward, at - forward + side, at - forward * 0.4, at - forward - side]);
        pen.set_fill_style_str(colour);
        pen.fill();
        Ok(())
    })
}
