//! The picture. Every spark follows from the world and the time, so a rollback leaves none behind.

mod craft;
mod flashes;
mod ground;
pub mod palette;
mod pen;
mod pointers;
mod sky;

pub use pen::Pen;

use crate::{camera::Camera, scene::Scene};

pub fn scene(pen: &mut Pen, scene: &Scene, camera: Camera) {
    pen.camera = camera;
    sky::draw(pen, scene.seconds());
    ground::draw(pen, scene);
    craft::draw(pen, scene);
    flashes::draw(pen, scene);
    pointers::draw(pen, scene);
    pen.flush();
}
