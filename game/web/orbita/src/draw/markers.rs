//! Signs laid over the world, in CSS pixels: names, arrows to what is just out of view, and a finger's stick.

use glam::Vec2;
use orbita::protocol::{Roster, Sighting};
use orbita::rules::Standing;
use orbita::tuning::VIEW_MARGIN;
use shell::Fallible;
use web_sys::CanvasRenderingContext2d as Context;

use super::Shot;
use super::palette::{FAINT, GOLD, STARLIGHT, THREAT};
use super::pen::Pen;
use crate::camera::Camera;
use crate::controls::{STICK_REACH, Stick};

/// From the screen's edge to an arrow, in CSS pixels.
const ARROW_INSET: f32 = 16.0;

pub fn all(pen: &Context, camera: &Camera, shot: &Shot, roster: &Roster) -> Fallible {
    let own = Some(&shot.scene.own).filter(|own| own.swallowed_by.is_none());
    pen.set_text_align("center");
    for planet in shot.others().chain(own) {
        name(pen, camera, planet, roster.name_of(planet.id).unwrap_or_default())?;
    }
    // A narrow screen shows little to each side, and momentum needs notice.
    for threat in shot.others().filter(|other| shot.scene.own.body.sizes_up(&other.body) == Standing::Threat) {
        arrow(pen, camera, threat.body.position, threat.body.radius(), THREAT.body)?;
    }
    for (_, comet) in shot.scene.comets.iter().filter(|(_, comet)| !comet.is_caught) {
        arrow(pen, camera, comet.position, 0.0, GOLD)?;
    }
    shot.stick.map_or(Ok(()), |it| stick(pen, it))
}

fn name(pen: &Context, camera: &Camera, planet: &Sighting, name: &str) -> Fallible {
    let under = camera.on_screen(planet.body.position + Vec2::Y * planet.body.radius() * 1.25);
    let is_bot = planet.id.is_bot();
    pen.set_font(if is_bot { "12px system-ui, sans-serif" } else { "600 14px system-ui, sans-serif" });
    pen.set_fill_style_str(if is_bot { FAINT } else { "#fff" });
    pen.fill_text(name, under.x.into(), f64::from(under.y) + 16.0)
}

fn arrow(pen: &Context, camera: &Camera, target: Vec2, radius: f32, colour: &str) -> Fallible {
    let offset = target - camera.centre();
    let beyond = (offset.abs() - camera.reach()).max_element() - radius;
    if !(0.0..VIEW_MARGIN).contains(&beyond) {
        return Ok(());
    }
    let half = camera.size / 2.0;
    let at = half + offset * ((half - ARROW_INSET) / offset.abs()).min_element();
    let (forward, side) = (offset.normalize() * 9.0, offset.normalize().perp() * 9.0);
    pen.layer(1.0 - beyond / VIEW_MARGIN, || {
        pen.polygon([at + forward, at - forward + side, at - forward * 0.4, at - forward - side]);
        pen.set_fill_style_str(colour);
        pen.fill();
        Ok(())
    })
}

fn stick(pen: &Context, stick: Stick) -> Fallible {
    pen.layer(0.3, || {
        pen.circle(stick.base, STICK_REACH)?;
        pen.outline(2.0, STARLIGHT);
        pen.disc(stick.tip, STICK_REACH / 2.0, STARLIGHT)
    })
}
