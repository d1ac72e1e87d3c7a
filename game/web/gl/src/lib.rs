//! The WebGL2 plumbing that the games share: a canvas that outlives its context, programs and buffers.

mod batch;
mod program;
mod surface;

pub use batch::Batch;
pub use program::Program;
pub use surface::Surface;
pub use web_sys::WebGl2RenderingContext as Gl;
