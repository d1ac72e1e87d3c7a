//! Canvas 2D, in vectors.

use std::f64::consts::TAU;

use glam::Vec2;
use shell::Fallible;
use web_sys::CanvasRenderingContext2d;

pub trait Pen {
    /// Begins a path that is one circle.
    fn circle(&self, centre: Vec2, radius: f32) -> Fallible;
    /// Begins a path through the corners.
    fn polygon(&self, corners: impl IntoIterator<Item = Vec2>);
    fn disc(&self, centre: Vec2, radius: f32, colour: &str) -> Fallible;
    /// Fills the path with colours that spread from `centre`, each at its share of `radius`.
    fn fill_radially(&self, centre: Vec2, radius: f32, stops: &[(f32, &str)]) -> Fallible;
    fn outline(&self, width: f32, colour: &str);
    /// Runs `draw`, and then puts back the transform, the clip and the styles.
    fn layer(&self, opacity: f32, draw: impl FnOnce() -> Fallible) -> Fallible;
}

impl Pen for CanvasRenderingContext2d {
    fn circle(&self, centre: Vec2, radius: f32) -> Fallible {
        self.begin_path();
        self.arc(centre.x.into(), centre.y.into(), radius.into(), 0.0, TAU)
    }

    fn polygon(&self, corners: impl IntoIterator<Item = Vec2>) {
        self.begin_path();
        corners.into_iter().for_each(|corner| self.line_to(corner.x.into(), corner.y.into()));
    }

    fn disc(&self, centre: Vec2, radius: f32, colour: &str) -> Fallible {
        self.circle(centre, radius)?;
        self.set_fill_style_str(colour);
        self.fill();
        Ok(())
    }

    fn fill_radially(&self, centre: Vec2, radius: f32, stops: &[(f32, &str)]) -> Fallible {
        let (x, y) = (centre.x.into(), centre.y.into());
        let gradient = self.create_radial_gradient(x, y, 0.0, x, y, radius.into())?;
        stops.iter().try_for_each(|&(share, colour)| gradient.add_color_stop(share, colour))?;
        self.set_fill_style_canvas_gradient(&gradient);
        self.fill();
        Ok(())
    }

    fn outline(&self, width: f32, colour: &str) {
        self.set_line_width(width.into());
        self.set_stroke_style_str(colour);
        self.stroke();
    }

    fn layer(&self, opacity: f32, draw: impl FnOnce() -> Fallible) -> Fallible {
        self.save();
        self.set_global_alpha(opacity.clamp(0.0, 1.0).into());
        let drawn = draw();
        self.restore();
        drawn
    }
}
