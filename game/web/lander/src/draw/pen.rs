use gl::{Batch, Gl, Program};
use lander::Vec2;
use shell::Fallible;

use super::palette::Colour;
use crate::camera::Camera;

#[derive(Clone, Copy)]
pub enum Nib {
    Solid,
    /// Fades toward its edge.
    Glow,
    /// Fades toward its middle.
    Shell,
    /// Deepens away from the sun, as the night on a globe does.
    Night,
}

/// Gathers shapes in the world's units. Until the next [`Self::flush`], strokes lie over fills.
pub struct Pen {
    pub camera: Camera,
    gl: Gl,
    fills: Layer,
    strokes: Layer,
}

struct Layer {
    program: Program,
    batch: Batch,
    rows: Vec<f32>,
}

impl Pen {
    pub fn new(gl: &Gl) -> Fallible<Self> {
        let layer = |batch, vertex, fragment| {
            Program::new(gl, vertex, fragment).map(|program| Layer { program, batch, rows: Vec::new() })
        };
        Ok(Self {
            camera: Camera::default(),
            gl: gl.clone(),
            fills: layer(Batch::triangles(gl, &[2, 4])?, include_str!("fill.vert"), include_str!("fill.frag"))?,
            strokes: layer(Batch::quads(gl, &[4, 3, 4])?, include_str!("stroke.vert"), include_str!("stroke.frag"))?,
        })
    }

    pub fn clear(&self, Colour([red, green, blue, alpha]): Colour) {
        self.gl.clear_color(red, green, blue, alpha);
        self.gl.clear(Gl::COLOR_BUFFER_BIT);
    }

    /// The area between two edges, each of one colour.
    pub fn band(&mut self, top: [Vec2; 2], upper: Colour, bottom: [Vec2; 2], lower: Colour) {
        let corners = [(top[0], upper), (top[1], upper), (bottom[0], lower), (bottom[1], lower)];
        for (point, colour) in [0, 1, 2, 2, 1, 3].map(|corner| corners[corner]) {
            self.fills.rows.extend(self.camera.pixel(point).to_array().into_iter().chain(colour.0));
        }
    }

    pub fn stroke(&mut self, nib: Nib, ends: [Vec2; 2], radii: [f32; 2], colour: Colour) {
        let ends = ends.map(|end| self.camera.pixel(end).to_array());
        let form = [radii[0] * self.camera.scale, radii[1] * self.camera.scale, f32::from(nib as u8)];
        self.strokes.rows.extend(ends.as_flattened().iter().chain(&form).chain(&colour.0));
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, radius: f32, colour: Colour) {
        self.stroke(Nib::Solid, [from, to], [radius; 2], colour);
    }

    pub fn spot(&mut self, nib: Nib, centre: Vec2, radius: f32, colour: Colour) {
        self.stroke(nib, [centre; 2], [radius; 2], colour);
    }

    pub fn flush(&mut self) {
        let density = self.gl.drawing_buffer_width() as f32 / self.camera.size.x;
        for layer in [&mut self.fills, &mut self.strokes] {
            layer.program.select(&[("size", &self.camera.size.to_array()), ("density", &[density])]);
            layer.batch.draw(&layer.rows);
            layer.rows.clear();
        }
    }
}
