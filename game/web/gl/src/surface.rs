use std::{cell::RefCell, rc::Rc};

use shell::{Fallible, events::Listener};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlCanvasElement, WebGlContextAttributes};

use crate::Gl;

/// A canvas with a game's programs and buffers, `T`, which are made again after the browser takes the context away.
///
/// Blending expects premultiplied colours, so an alpha of 0 adds light. There is no multisampling: shaders smooth
/// their own edges.
pub struct Surface<T> {
    canvas: HtmlCanvasElement,
    gl: Gl,
    make: fn(&Gl) -> Fallible<T>,
    made: Rc<RefCell<Option<T>>>,
    _on_loss: Listener,
}

impl<T: 'static> Surface<T> {
    /// Fails in a browser without WebGL2, or if `make` does.
    pub fn new(canvas: HtmlCanvasElement, make: fn(&Gl) -> Fallible<T>) -> Fallible<Self> {
        let options = WebGlContextAttributes::new();
        options.set_alpha(false);
        options.set_antialias(false);
        options.set_depth(false);
        let context = canvas.get_context_with_context_options("webgl2", &options)?;
        let gl: Gl = context.ok_or("this browser has no WebGL2")?.unchecked_into();

        let made = Rc::new(RefCell::new(Some(make(&gl)?)));
        let lost = made.clone();
        let _on_loss = Listener::new(&canvas, "webglcontextlost", move |event: &Event| {
            // Without this the browser never gives the context back.
            event.prevent_default();
            lost.take();
            Ok(())
        })?;
        Ok(Self { canvas, gl, make, made, _on_loss })
    }

    pub fn canvas(&self) -> &HtmlCanvasElement {
        &self.canvas
    }

    /// Fits the canvas to its place and calls `paint`, unless the context is lost.
    pub fn draw(&self, paint: impl FnOnce(&Gl, &mut T)) -> Fallible {
        if self.gl.is_context_lost() {
            return Ok(());
        }
        let mut made = self.made.borrow_mut();
        let parts = match &mut *made {
            Some(parts) => parts,
            none => none.insert((self.make)(&self.gl)?),
        };
        shell::canvas::fit(&self.canvas);
        self.gl.viewport(0, 0, self.gl.drawing_buffer_width(), self.gl.drawing_buffer_height());
        self.gl.enable(Gl::BLEND);
        self.gl.blend_func(Gl::ONE, Gl::ONE_MINUS_SRC_ALPHA);
        paint(&self.gl, parts);
        Ok(())
    }
}
