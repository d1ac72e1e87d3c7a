//! The Canvas 2D renderer.

mod planets;
mod sky;

use glam::Vec2;
use shell::Fallible;
use web_sys::CanvasRenderingContext2d as Context;

use super::pen::Pen;
use super::picture::{Light, Picture, Ribbon};
use crate::camera::Camera;

/// `pen` measures in CSS pixels.
pub fn paint(pen: &Context, picture: &Picture, camera: &Camera) -> Fallible {
    sky::far_stars(pen, camera.size, picture.drift)?;
    pen.layer(|| {
        let (zoom, origin) = (camera.zoom().into(), camera.on_screen(Vec2::ZERO).as_dvec2());
        pen.transform(zoom, 0.0, 0.0, zoom, origin.x, origin.y)?;
        sky::rim(pen, camera)?;
        let is_near =
            |position: Vec2, reach: f32| (position - camera.centre()).abs().cmplt(camera.reach() + reach).all();
        let mut sources = picture.sources.iter().filter(|source| is_near(source.position, source.reach()));
        sources.try_for_each(|source| sky::source(pen, source, picture.time))?;
        picture.ribbons.iter().try_for_each(|it| ribbon(pen, it))?;
        picture.lights.iter().try_for_each(|it| light(pen, it))?;
        picture.globes.iter().try_for_each(|it| planets::globe(pen, it, picture.time))?;
        picture.sparks.iter().try_for_each(|it| light(pen, it))
    })
}

fn light(pen: &Context, &Light { centre, radius, stroke, colour, opacity }: &Light) -> Fallible {
    let Some(stroke) = stroke else {
        pen.disc(centre, radius * 2.1, colour, opacity * 0.14)?;
        return pen.disc(centre, radius, colour, opacity);
    };
    pen.circle(centre, radius).map(|()| pen.outline(stroke * 2.0, colour, opacity))
}

fn ribbon(pen: &Context, ribbon: &Ribbon) -> Fallible {
    let [head, .., tail] = ribbon.points[..] else { return Ok(()) };
    let gradient = pen.create_linear_gradient(head.x.into(), head.y.into(), tail.x.into(), tail.y.into());
    gradient.add_color_stop(0.0, &ribbon.colour.css(ribbon.opacity * 0.3))?;
    gradient.add_color_stop(1.0, &ribbon.colour.css(0.0))?;
    pen.set_fill_style_canvas_gradient(&gradient);
    // One inside another, they add up to a soft edge.
    for width in [0.9, 0.5] {
        let edge = |side: f32| ribbon.ribs().map(move |(point, rib, _)| point + rib * side * width);
        pen.polygon(edge(1.0).chain(edge(-1.0).rev()));
        pen.fill();
    }
    Ok(())
}
