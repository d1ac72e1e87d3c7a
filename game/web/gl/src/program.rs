use std::collections::BTreeMap;

use shell::Fallible;
use web_sys::{WebGlProgram, WebGlUniformLocation};

use crate::Gl;

pub struct Program {
    gl: Gl,
    program: WebGlProgram,
    uniforms: BTreeMap<&'static str, Option<WebGlUniformLocation>>,
}

impl Program {
    /// The error holds what the shader compiler said.
    pub fn new(gl: &Gl, vertex_source: &str, fragment_source: &str) -> Fallible<Self> {
        let (program, mut log) = (gl.create_program().ok_or("WebGL made no program")?, String::new());
        for (kind, source) in [(Gl::VERTEX_SHADER, vertex_source), (Gl::FRAGMENT_SHADER, fragment_source)] {
            let shader = gl.create_shader(kind).ok_or("WebGL made no shader")?;
            gl.shader_source(&shader, source);
            gl.compile_shader(&shader);
            gl.attach_shader(&program, &shader);
            log.extend(gl.get_shader_info_log(&shader));
        }
        gl.link_program(&program);
        if !gl.get_program_parameter(&program, Gl::LINK_STATUS).is_truthy() {
            log.extend(gl.get_program_info_log(&program));
            return Err(format!("a shader does not build: {log}").into());
        }
        Ok(Self { gl: gl.clone(), program, uniforms: BTreeMap::new() })
    }

    /// Makes this the program that draws, and sets each named `float`, `vec2`, `vec3`, `vec4` or array of `vec4`.
    pub fn select(&mut self, uniforms: &[(&'static str, &[f32])]) {
        let Self { gl, program, uniforms: places } = self;
        gl.use_program(Some(program));
        for &(name, values) in uniforms {
            let place = places.entry(name).or_insert_with(|| gl.get_uniform_location(program, name)).as_ref();
            match values.len() {
                1 => gl.uniform1fv_with_f32_array(place, values),
                2 => gl.uniform2fv_with_f32_array(place, values),
                3 => gl.uniform3fv_with_f32_array(place, values),
                _ => gl.uniform4fv_with_f32_array(place, values),
            }
        }
    }
}
