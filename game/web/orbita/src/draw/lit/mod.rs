//! The WebGL2 renderer. It has no textures: each kind of shape is a shader, and a frame is six draw calls.

mod rows;

use gl::{Batch, Gl, Program, Surface};
use orbita::tuning::ARENA_RADIUS;
use shell::Fallible;
use web_sys::HtmlCanvasElement;

use super::picture::Picture;
use crate::camera::Camera;

macro_rules! shader {
    ($file:literal) => {
        concat!(include_str!("shaders/common.glsl"), include_str!(concat!("shaders/", $file)))
    };
}

struct Parts {
    sky: Program,
    source: Program,
    ribbon: Program,
    light: Program,
    planet: Program,
    quads: Batch,
    triangles: Batch,
}

impl Parts {
    fn new(gl: &Gl) -> Fallible<Self> {
        let on_quads = |fragment| Program::new(gl, shader!("quad.vert"), fragment);
        Ok(Self {
            sky: Program::new(gl, shader!("sky.vert"), shader!("sky.frag"))?,
            source: on_quads(shader!("source.frag"))?,
            ribbon: Program::new(gl, shader!("ribbon.vert"), shader!("ribbon.frag"))?,
            light: on_quads(shader!("light.frag"))?,
            planet: on_quads(shader!("planet.frag"))?,
            quads: Batch::quads(gl, &rows::QUAD)?,
            triangles: Batch::triangles(gl, &rows::VERTEX)?,
        })
    }
}

pub struct Lit(Surface<Parts>);

impl Lit {
    /// Fails in a browser without WebGL2.
    pub fn new(canvas: HtmlCanvasElement) -> Fallible<Self> {
        Surface::new(canvas, Parts::new).map(Self)
    }

    /// Returns false, having painted nothing, while the browser has taken the context away.
    pub fn paint(&self, picture: &Picture, camera: &Camera) -> bool {
        let mut is_painted = false;
        let outcome = self.0.draw(|gl, parts| {
            let (centre, reach) = (camera.centre(), camera.reach());
            let pixel = 2.0 * reach.x / gl.drawing_buffer_width() as f32;
            let view = [centre.x, centre.y, reach.x, reach.y];
            let frame = [("view", &view[..]), ("time", &[picture.time]), ("pixel", &[pixel])];
            let (wells, tints) = rows::wells(picture);
            let far = [picture.drift.x, picture.drift.y, ARENA_RADIUS];
            parts.sky.select(&[&frame[..], &[("far", &far), ("wells", &wells), ("tints", &tints)]].concat());
            parts.quads.draw(&[0.0; rows::QUAD_WIDTH]);

            let layer = |program: &mut Program, batch: &Batch, rows: Vec<f32>| {
                program.select(&frame);
                batch.draw(&rows);
            };
            layer(&mut parts.source, &parts.quads, picture.sources.iter().flat_map(rows::source).collect());
            layer(&mut parts.ribbon, &parts.triangles, picture.ribbons.iter().flat_map(rows::ribbon).collect());
            layer(&mut parts.light, &parts.quads, picture.lights.iter().flat_map(rows::light).collect());
            layer(&mut parts.planet, &parts.quads, picture.globes.iter().flat_map(rows::globe).collect());
            layer(&mut parts.light, &parts.quads, picture.sparks.iter().flat_map(rows::light).collect());
            is_painted = true;
        });
        outcome.is_ok() && is_painted
    }
}
