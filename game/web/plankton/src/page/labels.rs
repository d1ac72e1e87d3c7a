//! The name under each blob. The browser sets these, so every script and emoji comes out right.

use std::collections::{BTreeMap, btree_map::Entry};

use glam::Vec2;
use plankton_schema::{BlobId, is_grazer};
use shell::{Fallible, dom};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::mark;
use crate::{
    sea::{Body, Standing},
    stage::Stage,
};

/// Below this many CSS pixels to a unit, the grazers' names would crowd out the players'.
const CROWDED_SCALE: f32 = 0.35;
/// From a blob's centre to its label, in radii.
const DROP: f32 = 1.35;
/// How far off the screen a label may still reach onto it, in CSS pixels.
const MARGIN: f32 = 100.0;

pub struct Labels {
    layer: Element,
    shown: BTreeMap<BlobId, HtmlElement>,
}

impl Labels {
    pub fn find() -> Fallible<Self> {
        Ok(Self { layer: dom::element("labels")?, shown: BTreeMap::new() })
    }

    pub fn show(&mut self, stage: &Stage) -> Fallible {
        let (camera, size) = (stage.director.camera, stage.size);
        let place = |body: &Body| camera.to_screen(body.position + Vec2::Y * body.radius * DROP, size);
        let is_wanted = |(id, body): &(BlobId, &Body)| {
            let is_on_screen = (place(body) - size / 2.0).abs().cmplt(size / 2.0 + MARGIN).all();
            is_on_screen && (!is_grazer(*id) || camera.scale(size) > CROWDED_SCALE)
        };
        let wanted = BTreeMap::from_iter(stage.bodies.present().filter(is_wanted));
        self.shown.extract_if(.., |id, _| !wanted.contains_key(id)).for_each(|(_, label)| label.remove());
        for (id, body) in wanted {
            let label = match self.shown.entry(id) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(dom::append(&self.layer, "bdi", "")?.unchecked_into()),
            };
            let (kind, Vec2 { x, y }) = (if is_grazer(id) { "grazer" } else { "player" }, place(body));
            dom::set_text(label, &body.name);
            mark(label, "class", if body.standing == Standing::Own { "own" } else { kind })?;
            mark(label, "data-note", &if body.is_away { "away".to_owned() } else { format!("{:.0}", body.mass) })?;
            label.style().set_property("transform", &format!("translate({x:.1}px, {y:.1}px) translateX(-50%)"))?;
        }
        Ok(())
    }
}
