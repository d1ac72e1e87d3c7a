//! Where two screenshots differ, square by square.

use std::io::Cursor;

use anyhow::Result;
use image::{ImageFormat, Rgb, RgbImage};
use image_compare::{Algorithm, rgb_similarity_structure};

/// The side of the squares in which structural similarity is measured, in pixels.
const SQUARE: u32 = 8;
/// From 0 to 1. Above this are the traces that a change nearby leaves in a JPEG.
const LEAST_SIMILARITY: f32 = 0.9;
const MARK: Rgb<u8> = Rgb([255, 0, 90]);

/// A JPEG.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture(pub Vec<u8>);

/// Some of a picture's squares, by column and row.
#[derive(Clone, Debug, Default)]
pub struct Squares(std::collections::HashSet<(u32, u32)>);

impl Picture {
    fn pixels(&self) -> Result<RgbImage> {
        Ok(image::load_from_memory_with_format(&self.0, ImageFormat::Jpeg)?.into_rgb8())
    }

    pub fn is_one_colour(&self) -> bool {
        self.pixels().is_ok_and(|pixels| pixels.as_raw()[3..] == pixels.as_raw()[..pixels.len() - 3])
    }

    /// None differ where one of the two cannot be read.
    pub fn differences_from(&self, other: &Self) -> Squares {
        let compare = || {
            let similarity = rgb_similarity_structure(&Algorithm::MSSIMSimple, &self.pixels()?, &other.pixels()?)?;
            let map = similarity.image.to_color_map().into_rgb32f();
            let squares = (0..map.width() / SQUARE).flat_map(|x| (0..map.height() / SQUARE).map(move |y| (x, y)));
            let differs =
                |&(x, y): &(u32, u32)| map[(x * SQUARE, y * SQUARE)].0.iter().any(|it| *it < LEAST_SIMILARITY);
            anyhow::Ok(Squares(squares.filter(differs).collect()))
        };
        if self == other { Squares::default() } else { compare().unwrap_or_default() }
    }

    /// This picture, faded, with `squares` in colour.
    pub fn marked(&self, squares: &Squares) -> Result<Self> {
        let mut pixels = self.pixels()?;
        for (x, y, Rgb(channels)) in pixels.enumerate_pixels_mut() {
            let tint = if squares.0.contains(&(x / SQUARE, y / SQUARE)) { MARK } else { Rgb([255; 3]) };
            *channels = std::array::from_fn(|at| channels[at] / 3 + tint[at] / 3 * 2);
        }
        let mut jpeg = Cursor::new(Vec::new());
        pixels.write_to(&mut jpeg, ImageFormat::Jpeg)?;
        Ok(Self(jpeg.into_inner()))
    }
}

impl Squares {
    /// Those that a box of `[left, top, right, bottom]` pixels touches.
    pub fn within([left, top, right, bottom]: [u32; 4]) -> Self {
        Self(
            (left / SQUARE..=right / SQUARE)
                .flat_map(|x| (top / SQUARE..=bottom / SQUARE).map(move |y| (x, y)))
                .collect(),
        )
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn add(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn keep_only(&mut self, other: &Self) {
        self.0.retain(|square| other.0.contains(square));
    }

    /// Takes out `other`, and all within `reach` squares of it.
    pub fn remove_around(&mut self, other: &Self, reach: u32) {
        let around = |at: u32| at.saturating_sub(reach)..=at + reach;
        self.0.retain(|&(x, y)| !around(x).any(|x| around(y).any(|y| other.0.contains(&(x, y)))));
    }

    /// How much and where, in words: `240 × 96 pixels at 360, 312`.
    pub fn extent(&self) -> String {
        let range = |side: fn(&(u32, u32)) -> u32| {
            let (least, most) = (self.0.iter().map(side).min(), self.0.iter().map(side).max());
            (least.unwrap_or(0) * SQUARE, (most.unwrap_or(0) + 1 - least.unwrap_or(0)) * SQUARE)
        };
        let ((left, width), (top, height)) = (range(|it| it.0), range(|it| it.1));
        format!("{width} × {height} pixels at {left}, {top}")
    }
}
