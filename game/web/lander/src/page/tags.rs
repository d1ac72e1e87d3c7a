//! Rivals' names, over their landers.

use lander::{Vec2, tuning::*};
use shell::{Fallible, dom};
use web_sys::Element;

use super::{mark, write};
use crate::{camera::Camera, draw::palette, scene::Scene};

pub fn make() -> Fallible {
    let tags: Element = dom::element("tags")?;
    (0..MOST_PILOTS).try_for_each(|colour| dom::append(&tags, "bdi", "").map(|tag| tag.set_id(&format!("tag{colour}"))))
}

pub fn show(scene: &Scene, camera: &Camera) -> Fallible {
    for colour in 0..MOST_PILOTS as u8 {
        let (id, rival) = (format!("tag{colour}"), scene.landers().find(|(pilot, ..)| pilot.colour == colour));
        let rival = rival.filter(|(pilot, ..)| Some(pilot.id) != scene.player && pilot.flying().is_some());
        write(&id, rival.map_or("", |(pilot, ..)| &pilot.name))?;
        if let Some((.., at)) = rival {
            let Vec2 { x, y } = camera.pixel(camera.nearest_copy(at) + Vec2::Y * 2.0 * LANDER_RADIUS);
            mark(&id, "style", &format!("color:{};translate:{x:.1}px {y:.1}px", palette::css(colour)))?;
        }
    }
    Ok(())
}
