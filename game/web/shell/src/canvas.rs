//! A canvas that the styles lay out.

use glam::Vec2;
use web_sys::{HtmlCanvasElement, PointerEvent};

/// Canvas pixels to a CSS pixel. More would cost a phone its frame rate, for nothing that the eye can see in motion.
const HIGHEST_DENSITY: f32 = 2.0;

/// Never zero, even in a hidden frame, because cameras divide by it.
pub fn css_size(canvas: &HtmlCanvasElement) -> Vec2 {
    Vec2::new(canvas.client_width() as f32, canvas.client_height() as f32).max(Vec2::ONE)
}

/// Gives the canvas the pixels that its place on the screen needs, and returns how many there are to a CSS pixel.
pub fn fit(canvas: &HtmlCanvasElement) -> f32 {
    let density = (crate::window().device_pixel_ratio() as f32).min(HIGHEST_DENSITY);
    let pixels = (css_size(canvas) * density).round().as_uvec2();
    if (canvas.width(), canvas.height()) != pixels.into() {
        canvas.set_width(pixels.x);
        canvas.set_height(pixels.y);
    }
    density
}

/// In CSS pixels from the window's top left corner.
pub fn pointer_position(event: &PointerEvent) -> Vec2 {
    Vec2::new(event.client_x() as f32, event.client_y() as f32)
}
