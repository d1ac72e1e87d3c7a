//! The world's grid, and the part of it that a client is sent.

use glam::Vec2;
use netcode::Grid;
use serde::{Deserialize, Serialize};

/// The side of the square world, in units.
pub const WORLD: f32 = 3000.0;
pub const CELL: f32 = 150.0;
pub const GRID: Grid = Grid { origin: Vec2::ZERO, cell_size: CELL, cells_across: (WORLD / CELL) as u32 };
/// How many cells a player is sent on each side of their own.
const REACH: u16 = 3;
/// The distance within which a player is sent everything, wherever in its cell their blob is.
pub const SIGHT: f32 = REACH as f32 * CELL;

/// With this many, the fastest blob's move in a tick still fits a byte on each axis.
const STEPS_PER_UNIT: f32 = 4.0;
const STEPS_PER_CELL: u16 = (CELL * STEPS_PER_UNIT) as u16;
const LAST_CELL: u16 = GRID.cells_across as u16 - 1;

/// A position as it is sent, in quarters of a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot(u16, u16);

impl Spot {
    pub fn near(point: Vec2) -> Self {
        let steps = |units: f32| ((units * STEPS_PER_UNIT + 0.5) as u16).min((LAST_CELL + 1) * STEPS_PER_CELL - 1);
        Self(steps(point.x), steps(point.y))
    }

    pub fn point(self) -> Vec2 {
        Vec2::new(self.0.into(), self.1.into()) / STEPS_PER_UNIT
    }

    /// `None` if it is too far for one move.
    pub fn move_to(self, other: Self) -> Option<[i8; 2]> {
        let along = |from: u16, to: u16| i8::try_from(i32::from(to) - i32::from(from)).ok();
        Some([along(self.0, other.0)?, along(self.1, other.1)?])
    }

    pub fn moved(self, [across, down]: [i8; 2]) -> Self {
        Self(self.0.saturating_add_signed(across.into()), self.1.saturating_add_signed(down.into()))
    }
}

/// A rectangle of whole cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    first: [u8; 2],
    last: [u8; 2],
}

impl Window {
    pub const EVERYTHING: Self = Self { first: [0; 2], last: [LAST_CELL as u8; 2] };

    /// The 7 × 7 cells around `spot`, less those outside the world.
    pub fn around(spot: Spot) -> Self {
        let cell = [spot.0, spot.1].map(|steps| steps / STEPS_PER_CELL);
        Self {
            first: cell.map(|index| index.saturating_sub(REACH) as u8),
            last: cell.map(|index| (index + REACH).min(LAST_CELL) as u8),
        }
    }

    #[inline]
    pub fn contains(self, spot: Spot) -> bool {
        let (column, row) = ((spot.0 / STEPS_PER_CELL) as u8, (spot.1 / STEPS_PER_CELL) as u8);
        (self.first[0] <= column) & (column <= self.last[0]) & (self.first[1] <= row) & (row <= self.last[1])
    }

    /// Its lowest and highest corners, in units.
    pub fn corners(self) -> (Vec2, Vec2) {
        let corner = |cell: [u8; 2]| Vec2::from(cell.map(f32::from)) * CELL;
        (corner(self.first), corner(self.last) + CELL)
    }
}
