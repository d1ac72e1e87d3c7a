//! The game's colours.

use orbita::rules::physics::{Source, SourceKind};
use orbita::tuning::STAR_RADIUS;

/// As `0xrrggbb`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub u32);

impl Colour {
    pub fn css(self, opacity: f32) -> String {
        format!("#{:06x}{:02x}", self.0, (opacity * 255.0) as u8)
    }

    pub fn rgb(self) -> [f32; 3] {
        [16, 8, 0].map(|shift| f32::from((self.0 >> shift) as u8) / 255.0)
    }
}

pub const WHITE: Colour = Colour(0xffffff);
pub const GOLD: Colour = Colour(0xffd479);
pub const EMBER: Colour = Colour(0xff9440);
pub const DANGER: Colour = Colour(0xff3b30);
pub const ICE: Colour = Colour(0xa8e2ff);
pub const VIOLET: Colour = Colour(0xa97bff);
pub const STARLIGHT: Colour = Colour(0xc9d6ff);
pub const FAINT: Colour = Colour(0x9aa6d4);
pub const DUST: [Colour; 3] = [Colour(0x8ff0d0), Colour(0x8fd3ff), Colour(0xc9b2ff)];
/// From the smallest star to the largest.
const STARS: [Colour; 3] = [Colour(0xff8a3c), Colour(0xffbe4d), Colour(0x6fb4ff)];

pub fn of_source(source: &Source) -> Colour {
    let size = (source.radius - STAR_RADIUS.start) / (STAR_RADIUS.end - STAR_RADIUS.start);
    match source.kind {
        SourceKind::Star => STARS[((size * 2.6) as usize).min(STARS.len() - 1)],
        _ => VIOLET,
    }
}

/// The colours of one kind of planet, from its lit side to its dark one.
#[derive(Clone, Copy)]
pub struct Shades {
    pub light: Colour,
    pub body: Colour,
    pub dark: Colour,
}

const fn shades(light: u32, body: u32, dark: u32) -> Shades {
    Shades { light: Colour(light), body: Colour(body), dark: Colour(dark) }
}

pub const PLAYER: Shades = shades(0xc4eaff, 0x4a9dff, 0x1a2a80);
pub const PREY: Shades = shades(0xc2ffdf, 0x35d099, 0x0b4554);
pub const EQUAL: Shades = shades(0xeeeaf7, 0xa59fc2, 0x2e2b4a);
pub const THREAT: Shades = shades(0xffc09b, 0xf4503f, 0x5a0d30);
pub const ROCK: Shades = shades(0xffe9c7, 0xe0a565, 0x4a2a1c);
