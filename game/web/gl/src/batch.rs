use js_sys::Float32Array;
use shell::Fallible;
use web_sys::{WebGlBuffer, WebGlVertexArrayObject};

use crate::Gl;

/// Rows of floats, drawn in one call by the selected program.
///
/// `widths` cuts a row into attributes: with `[2, 4]`, `layout(location = 0)` is a `vec2` and location 1 a `vec4`.
pub struct Batch {
    gl: Gl,
    array: WebGlVertexArrayObject,
    buffer: WebGlBuffer,
    row_width: i32,
    is_instanced: bool,
}

impl Batch {
    /// Each row is a vertex, and three make a triangle.
    pub fn triangles(gl: &Gl, widths: &[i32]) -> Fallible<Self> {
        Self::new(gl, widths, false)
    }

    /// Each row is a quad. Its shader finds the corner as `vec2(gl_VertexID & 1, gl_VertexID >> 1)`.
    pub fn quads(gl: &Gl, widths: &[i32]) -> Fallible<Self> {
        Self::new(gl, widths, true)
    }

    fn new(gl: &Gl, widths: &[i32], is_instanced: bool) -> Fallible<Self> {
        const FLOAT: i32 = size_of::<f32>() as i32;
        let (array, buffer) = gl.create_vertex_array().zip(gl.create_buffer()).ok_or("WebGL made no buffer")?;
        gl.bind_vertex_array(Some(&array));
        gl.bind_buffer(Gl::ARRAY_BUFFER, Some(&buffer));
        let (row_width, mut offset) = (widths.iter().sum(), 0);
        for (location, &width) in (0..).zip(widths) {
            gl.enable_vertex_attrib_array(location);
            gl.vertex_attrib_pointer_with_i32(location, width, Gl::FLOAT, false, row_width * FLOAT, offset * FLOAT);
            gl.vertex_attrib_divisor(location, u32::from(is_instanced));
            offset += width;
        }
        Ok(Self { gl: gl.clone(), array, buffer, row_width, is_instanced })
    }

    pub fn draw(&self, rows: &[f32]) {
        let (gl, count) = (&self.gl, rows.len() as i32 / self.row_width);
        gl.bind_vertex_array(Some(&self.array));
        gl.bind_buffer(Gl::ARRAY_BUFFER, Some(&self.buffer));
        gl.buffer_data_with_array_buffer_view(Gl::ARRAY_BUFFER, &Float32Array::from(rows), Gl::STREAM_DRAW);
        if self.is_instanced {
            gl.draw_arrays_instanced(Gl::TRIANGLE_STRIP, 0, 4, count);
        } else {
            gl.draw_arrays(Gl::TRIANGLES, 0, count);
        }
    }
}
