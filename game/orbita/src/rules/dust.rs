//! Dust. Every mote has a fixed place that all peers know, so a cell's state is one byte: which motes are there.
//!
//! The cells of the grid come first. After them come those of the halos, the rings of rich dust that mark where a
//! slingshot passes each star and black hole.

use std::{f32::consts::TAU, sync::LazyLock};

use glam::Vec2;
use netcode::{Grid, Random};

use super::Chart;
use super::physics::{Source, SourceKind};
use crate::tuning::*;

const CELLS_ACROSS: u32 = 14;
const CELLS_A_HALO: usize = 3;
const MOTES_A_CELL: usize = u8::BITS as usize;
const GRID: Grid = Grid {
    origin: Vec2::splat(-ARENA_RADIUS),
    cell_size: 2.0 * ARENA_RADIUS / CELLS_ACROSS as f32,
    cells_across: CELLS_ACROSS,
};
pub const CELL_COUNT: usize = GRID.cell_count() + Chart::SOURCES * CELLS_A_HALO;

static PLACES: LazyLock<Vec<Vec2>> = LazyLock::new(|| {
    let mut random = Random::new(1);
    let place = |mote| GRID.corner(mote / MOTES_A_CELL) + Vec2::new(random.share(), random.share()) * GRID.cell_size;
    (0..GRID.cell_count() * MOTES_A_CELL).map(place).collect()
});
static HALO_WAYS: LazyLock<[Vec2; CELLS_A_HALO * MOTES_A_CELL]> = LazyLock::new(|| {
    std::array::from_fn(|mote| Vec2::from_angle(mote as f32 * TAU / (CELLS_A_HALO * MOTES_A_CELL) as f32))
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mote {
    pub index: usize,
    pub position: Vec2,
    pub mass: f32,
}

/// The radius of a source's halo, and the mass of each of its motes.
fn halo(source: &Source) -> (f32, f32) {
    match source.kind {
        SourceKind::BlackHole => BLACK_HOLE_HALO,
        _ => (source.burn_radius() + STAR_HALO.0, STAR_HALO.1),
    }
}

fn mote(chart: &Chart, index: usize) -> Option<Mote> {
    if let Some(&position) = PLACES.get(index) {
        return Some(Mote { index, position, mass: DUST_MASS });
    }
    let along = index - PLACES.len();
    let source = chart.sources.get(along / HALO_WAYS.len())?;
    let (radius, mass) = halo(source);
    Some(Mote { index, position: source.position + HALO_WAYS[along % HALO_WAYS.len()] * radius, mass })
}

impl Mote {
    /// No dust lies past the rim, or inside a halo.
    fn exists(&self, chart: &Chart) -> bool {
        let is_clear_of = |source: &Source| source.position.distance(self.position) > halo(source).0 + CATCH_REACH;
        let is_in_arena = self.position.length() < ARENA_RADIUS - CATCH_REACH;
        self.index >= PLACES.len() || is_in_arena && chart.sources.iter().all(is_clear_of)
    }
}

fn marked(chart: &Chart, cell: usize, present: u8) -> impl Iterator<Item = Mote> {
    let bits = (0..MOTES_A_CELL).filter(move |bit| present >> bit & 1 == 1);
    bits.filter_map(move |bit| mote(chart, cell * MOTES_A_CELL + bit))
}

/// The motes of `cell` whose bits are set in `present`.
pub fn motes(chart: &Chart, cell: usize, present: u8) -> impl Iterator<Item = Mote> {
    marked(chart, cell, present).filter(|mote| mote.exists(chart))
}

/// The cells that may have a mote in the rectangle which extends `reach` to each side of `centre`.
pub fn cells_near(chart: &Chart, centre: Vec2, reach: Vec2) -> impl Iterator<Item = usize> {
    let firsts = (GRID.cell_count()..).step_by(CELLS_A_HALO).zip(&chart.sources);
    let near = firsts.filter(move |(_, source)| (source.position - centre).abs().cmplt(reach + halo(source).0).all());
    GRID.cells_near(centre, reach).chain(near.flat_map(|(first, _)| first..first + CELLS_A_HALO))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub cells: Vec<u8>,
}

impl Field {
    pub(crate) fn full() -> Self {
        Self { cells: vec![u8::MAX; CELL_COUNT] }
    }

    /// Removes the motes within `reach` of `centre`, and returns their mass.
    pub(crate) fn sweep(&mut self, chart: &Chart, centre: Vec2, reach: f32) -> f32 {
        let mut swept = 0.0;
        for cell in cells_near(chart, centre, Vec2::splat(reach)) {
            let near = marked(chart, cell, self.cells[cell]).filter(|mote| mote.position.distance(centre) < reach);
            for mote in near.filter(|mote| mote.exists(chart)) {
                self.cells[cell] &= !(1 << (mote.index % MOTES_A_CELL));
                swept += mote.mass;
            }
        }
        swept
    }

    /// A whole cell grows back at once, which is one change to send and not eight.
    pub(crate) fn regrow(&mut self, random: &mut Random) {
        if random.chance(CELL_COUNT as f32 * TICK / REGROWTH_TIME) {
            self.cells[random.below(CELL_COUNT as u32) as usize] = u8::MAX;
        }
    }
}
