//! Signs laid over the world, in CSS pixels: names, the player's speed, arrows, and a finger's stick.

use glam::Vec2;
use orbita::client::Hint;
use orbita::protocol::Roster;
use orbita::rules::physics::SourceKind;
use orbita::rules::{Body, Standing};
use orbita::tuning::{SLINGSHOT_BOOST, VIEW_MARGIN};
use shell::Fallible;
use shell::controls::{STICK_REACH, Stick};
use web_sys::CanvasRenderingContext2d as Context;

use super::Shot;
use super::palette::{Colour, FAINT, GOLD, ICE, STARLIGHT, THREAT, VIOLET, WHITE};
use super::pen::Pen;
use crate::camera::Camera;

/// From the screen's edge to an arrow, and from the player's planet to the lesson's, in CSS pixels.
const ARROW_INSET: f32 = 16.0;
const POINTER_GAP: f32 = 62.0;
/// The speed from which it is shown, in multiples of top speed.
const SHOWN_BOOST: f32 = 1.15;

pub fn all(pen: &Context, camera: &Camera, shot: &Shot, roster: &Roster) -> Fallible {
    let (scene, own) = (shot.scene, shot.scene.own.body);
    pen.set_text_align("center");
    for (is_bot, font, colour) in
        [(true, "12px system-ui, sans-serif", FAINT), (false, "600 14px system-ui, sans-serif", WHITE)]
    {
        pen.set_font(font);
        pen.set_fill_style_str(&colour.css(1.0));
        for planet in shot.others().chain(shot.own()).filter(|planet| planet.id.is_bot() == is_bot) {
            let under = camera.on_screen(planet.body.position + Vec2::Y * planet.body.radius() * 1.25).as_dvec2();
            pen.fill_text(roster.name_of(planet.id).unwrap_or_default(), under.x, under.y + 16.0)?;
        }
    }
    if shot.own().is_some() && own.boost() > SHOWN_BOOST {
        speed(pen, camera, &own)?;
    }
    // A narrow screen shows little to each side, and momentum needs notice.
    for threat in shot.others().filter(|other| own.sizes_up(&other.body) == Standing::Threat) {
        warning(pen, camera, threat.body.position, threat.body.radius(), THREAT.body);
    }
    for hole in scene.chart.sources.iter().filter(|source| source.kind == SourceKind::BlackHole) {
        warning(pen, camera, hole.position, hole.radius, VIOLET);
    }
    for (_, comet) in scene.comets.iter().filter(|(_, comet)| !comet.is_caught) {
        warning(pen, camera, comet.position, 0.0, GOLD);
    }
    if let Some(Hint::Approach(star)) = shot.hint {
        let way = (star - own.position).normalize_or_zero();
        let place = camera.on_screen(own.position + way * own.radius()) + way * POINTER_GAP;
        arrow(pen, place, way * 13.0, GOLD, 1.0);
    }
    shot.stick.map_or(Ok(()), |it| stick(pen, it))
}

fn speed(pen: &Context, camera: &Camera, own: &Body) -> Fallible {
    let (over, tenths) =
        (camera.on_screen(own.position - Vec2::Y * own.radius() * 1.4), (own.boost() * 10.0).round() as u32);
    let colour = if own.boost() >= SLINGSHOT_BOOST { GOLD } else { ICE };
    pen.set_font("italic 800 17px system-ui, sans-serif");
    pen.set_fill_style_str(&colour.css((own.boost() - SHOWN_BOOST) * 8.0));
    pen.fill_text(&format!("×{}.{}", tenths / 10, tenths % 10), over.x.into(), f64::from(over.y) - 8.0)
}

/// Points at something that is just out of view.
fn warning(pen: &Context, camera: &Camera, target: Vec2, radius: f32, colour: Colour) {
    let (offset, half) = (target - camera.centre(), camera.size / 2.0);
    let beyond = (offset.abs() - camera.reach()).max_element() - radius;
    if (0.0..VIEW_MARGIN).contains(&beyond) {
        let place = half + offset * ((half - ARROW_INSET) / offset.abs()).min_element();
        arrow(pen, place, offset.normalize() * 9.0, colour, 1.0 - beyond / VIEW_MARGIN);
    }
}

fn arrow(pen: &Context, at: Vec2, forward: Vec2, colour: Colour, opacity: f32) {
    pen.polygon([at + forward, at - forward + forward.perp(), at - forward * 0.4, at - forward - forward.perp()]);
    pen.fill_with(colour, opacity);
}

fn stick(pen: &Context, stick: Stick) -> Fallible {
    pen.circle(stick.base, STICK_REACH)?;
    pen.outline(2.0, STARLIGHT, 0.3);
    pen.disc(stick.tip, STICK_REACH / 2.0, STARLIGHT, 0.3)
}
