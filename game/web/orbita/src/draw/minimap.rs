//! The whole arena: its stars and black holes, the leaders, and every person in the room.

use glam::Vec2;
use orbita::protocol::Rank;
use orbita::rules::physics::SourceKind;
use orbita::tuning::{ARENA_RADIUS, EATING_RATIO};
use shell::Fallible;

use super::Shot;
use super::palette::{self, Colour, EQUAL, PLAYER, THREAT, WHITE};
use super::pen::{Pen, Sheet};

/// In seconds.
const DRAW_EVERY: f64 = 0.1;

pub struct Minimap {
    sheet: Sheet,
    drawn_at: f64,
}

impl Minimap {
    pub fn find() -> Fallible<Self> {
        Ok(Self { sheet: Sheet::find("map")?, drawn_at: 0.0 })
    }

    pub fn draw(&mut self, now: f64, shot: &Shot) -> Fallible {
        if now - self.drawn_at < DRAW_EVERY {
            return Ok(());
        }
        self.drawn_at = now;
        let (half, pen, own) = (self.sheet.clear()? / 2.0, &self.sheet.pen, &shot.scene.own);
        let scale = half.x / ARENA_RADIUS;
        for source in &shot.scene.chart.sources {
            let (centre, colour) = (half + source.position * scale, palette::of_source(source));
            pen.glow(centre, source.reach() * scale * 0.7, colour, 0.4)?;
            if source.kind == SourceKind::Star {
                pen.disc(centre, source.burn_radius() * scale, colour, 1.0)?;
            } else {
                pen.disc(centre, 3.0, Colour(0), 1.0)?;
                pen.outline(1.2, colour, 1.0);
            }
        }
        for &Rank(_, planet, mass, place) in shot.ranks.iter().filter(|rank| rank.1 != own.id) {
            let centre = half + Vec2::from(place.map(f32::from)) / 100.0 * half;
            let colour = if mass as f32 >= own.body.mass * EATING_RATIO { THREAT.body } else { EQUAL.body };
            pen.disc(centre, 2.0, colour, 1.0)?;
            if !planet.is_bot() {
                pen.circle(centre, 3.5)?;
                pen.outline(1.0, WHITE, 0.9);
            }
        }
        pen.disc(half + own.body.position * scale, 3.5, PLAYER.body, 1.0)?;
        pen.outline(1.5, WHITE, 1.0);
        Ok(())
    }
}
