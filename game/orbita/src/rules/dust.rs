//! Dust. Every mote has a fixed place that all peers know, so a cell's state is one byte: which motes are there.

use std::sync::LazyLock;

use glam::Vec2;
use netcode::{Grid, Random};
use serde::{Deserialize, Serialize};

use crate::tuning::{ARENA_RADIUS, CATCH_REACH, REGROWTH_TIME, TICK};

const CELLS_ACROSS: u32 = 12;
const MOTES_A_CELL: usize = u8::BITS as usize;
pub const GRID: Grid = Grid {
    origin: Vec2::splat(-ARENA_RADIUS),
    cell_size: 2.0 * ARENA_RADIUS / CELLS_ACROSS as f32,
    cells_across: CELLS_ACROSS,
};
pub const MOTE_COUNT: usize = GRID.cell_count() * MOTES_A_CELL;

static PLACES: LazyLock<Vec<Vec2>> = LazyLock::new(|| {
    let mut random = Random::new(1);
    let place = |mote| GRID.corner(mote / MOTES_A_CELL) + Vec2::new(random.share(), random.share()) * GRID.cell_size;
    (0..MOTE_COUNT).map(place).collect()
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mote {
    /// Below [`MOTE_COUNT`].
    pub index: usize,
    pub position: Vec2,
}

/// The motes of `cell` whose bits are set in `present`.
pub fn motes(cell: usize, present: u8) -> impl Iterator<Item = Mote> {
    let indices =
        (0..MOTES_A_CELL).filter(move |bit| present >> bit & 1 == 1).map(move |bit| cell * MOTES_A_CELL + bit);
    let placed = indices.filter_map(|index| Some(Mote { index, position: *PLACES.get(index)? }));
    placed.filter(|mote| mote.position.length() < ARENA_RADIUS - CATCH_REACH)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub cells: Vec<u8>,
}

impl Field {
    pub(crate) fn full() -> Self {
        Self { cells: vec![u8::MAX; GRID.cell_count()] }
    }

    /// Removes the motes within `reach` of `centre`, and counts them.
    pub(crate) fn sweep(&mut self, centre: Vec2, reach: f32) -> u32 {
        let mut swept = 0;
        for cell in GRID.cells_near(centre, Vec2::splat(reach)) {
            for mote in motes(cell, self.cells[cell]).filter(|mote| mote.position.distance(centre) < reach) {
                self.cells[cell] &= !(1 << (mote.index % MOTES_A_CELL));
                swept += 1;
            }
        }
        swept
    }

    pub(crate) fn regrow(&mut self, random: &mut Random) {
        for _ in 0..(MOTE_COUNT as f32 * TICK / REGROWTH_TIME).round() as u32 {
            let mote = random.below(MOTE_COUNT as u32) as usize;
            self.cells[mote / MOTES_A_CELL] |= 1 << (mote % MOTES_A_CELL);
        }
    }
}
