//! Canvas 2D, in vectors.

use std::f64::consts::TAU;

use glam::Vec2;
use shell::{Fallible, canvas, dom};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::palette::Colour;

pub struct Sheet {
    pub canvas: HtmlCanvasElement,
    pub pen: CanvasRenderingContext2d,
}

impl Sheet {
    pub fn find(id: &str) -> Fallible<Self> {
        let canvas: HtmlCanvasElement = dom::element(id)?;
        Ok(Self { pen: canvas.get_context("2d")?.ok_or("Órbita needs Canvas 2D")?.dyn_into()?, canvas })
    }

    /// Leaves the canvas blank and measured in CSS pixels, and returns its size.
    pub fn clear(&self) -> Fallible<Vec2> {
        let density = canvas::fit(&self.canvas).into();
        self.pen.reset_transform()?;
        self.pen.clear_rect(0.0, 0.0, self.canvas.width().into(), self.canvas.height().into());
        self.pen.scale(density, density)?;
        Ok(canvas::css_size(&self.canvas))
    }
}

pub trait Pen {
    /// Begins a path that is one circle.
    fn circle(&self, centre: Vec2, radius: f32) -> Fallible;
    /// Begins a path through the corners.
    fn polygon(&self, corners: impl IntoIterator<Item = Vec2>);
    fn fill_with(&self, colour: Colour, opacity: f32);
    /// Fills the path with colours that spread from `centre`, each at its share of `radius`, with its opacity.
    fn fill_radially(&self, centre: Vec2, radius: f32, stops: &[(f32, Colour, f32)]) -> Fallible;
    fn outline(&self, width: f32, colour: Colour, opacity: f32);
    /// Runs `draw`, and then puts back the transform and the clip.
    fn layer(&self, draw: impl FnOnce() -> Fallible) -> Fallible;

    fn disc(&self, centre: Vec2, radius: f32, colour: Colour, opacity: f32) -> Fallible {
        self.circle(centre, radius).map(|()| self.fill_with(colour, opacity))
    }

    /// A disc that fades to nothing at its edge.
    fn glow(&self, centre: Vec2, radius: f32, colour: Colour, opacity: f32) -> Fallible {
        self.circle(centre, radius)?;
        self.fill_radially(centre, radius, &[(0.0, colour, opacity), (1.0, colour, 0.0)])
    }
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

    fn fill_with(&self, colour: Colour, opacity: f32) {
        self.set_fill_style_str(&colour.css(opacity));
        self.fill();
    }

    fn fill_radially(&self, centre: Vec2, radius: f32, stops: &[(f32, Colour, f32)]) -> Fallible {
        let (x, y) = (centre.x.into(), centre.y.into());
        let gradient = self.create_radial_gradient(x, y, 0.0, x, y, radius.into())?;
        stops.iter().try_for_each(|&(share, colour, opacity)| gradient.add_color_stop(share, &colour.css(opacity)))?;
        self.set_fill_style_canvas_gradient(&gradient);
        self.fill();
        Ok(())
    }

    fn outline(&self, width: f32, colour: Colour, opacity: f32) {
        self.set_line_width(width.into());
        self.set_stroke_style_str(&colour.css(opacity));
        self.stroke();
    }

    fn layer(&self, draw: impl FnOnce() -> Fallible) -> Fallible {
        self.save();
        let drawn = draw();
        self.restore();
        drawn
    }
}
