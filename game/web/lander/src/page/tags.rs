//! Rivals' names, over their landers or at the window's edge nearest to them.

use lander::{Vec2, tuning::*};
use shell::{Fallible, dom};
use web_sys::Element;

use super::{mark, write};
use crate::{camera::Camera, draw::palette, scene::Scene};

/// In CSS pixels: from the window's edge, and between two names there.
const MARGIN: Vec2 = Vec2::new(6.0, 20.0);
const ROOM: Vec2 = Vec2::new(70.0, 15.0);

pub fn make() -> Fallible {
    let tags: Element = dom::element("tags")?;
    (0..MOST_PILOTS).try_for_each(|colour| dom::append(&tags, "bdi", "").map(|tag| tag.set_id(&format!("tag{colour}"))))
}

pub fn show(scene: &Scene, camera: &Camera) -> Fallible {
    let mut at_the_edge = Vec::new();
    for colour in 0..MOST_PILOTS as u8 {
        let (id, rival) = (format!("tag{colour}"), scene.landers().find(|(pilot, ..)| pilot.colour == colour));
        let rival = rival.filter(|(pilot, ..)| Some(pilot.id) != scene.player && pilot.flying().is_some());
        write(&id, rival.map_or("", |(pilot, ..)| &pilot.name))?;
        let Some((.., at)) = rival else { continue };
        let above = camera.pixel(camera.nearest_copy(at) + Vec2::Y * 2.0 * LANDER_RADIUS);
        let mut place = above.min(camera.size - MARGIN).max(MARGIN);
        let beyond = direction(above - place);
        if !beyond.is_empty() {
            while at_the_edge.iter().any(|&other: &Vec2| (other - place).abs().cmplt(ROOM).all()) {
                place.y += if beyond == "below" { -ROOM.y } else { ROOM.y };
            }
            at_the_edge.push(place);
        }
        mark(&id, "class", beyond)?;
        mark(&id, "style", &format!("color:{};translate:{:.1}px {:.1}px", palette::css(colour), place.x, place.y))?;
    }
    Ok(())
}

fn direction(pixels: Vec2) -> &'static str {
    match pixels {
        Vec2 { x, .. } if x < 0.0 => "left",
        Vec2 { x, .. } if x > 0.0 => "right",
        Vec2 { y, .. } if y < 0.0 => "above",
        Vec2 { y, .. } if y > 0.0 => "below",
        _ => "",
    }
}
