use glam::Vec2;
use plankton_schema::{GRID, PelletId, Spot};

/// The food, filed by cell. An eaten pellet moves elsewhere, so there are always as many.
#[derive(Clone, Debug)]
pub struct Pellets {
    spots: Vec<Spot>,
    cells: Vec<Vec<PelletId>>,
}

impl Pellets {
    pub fn new(spots: Vec<Spot>) -> Self {
        let mut cells = vec![Vec::new(); GRID.cell_count()];
        for (id, spot) in (0..).zip(&spots) {
            cells[GRID.cell_at(spot.point())].push(id);
        }
        Self { spots, cells }
    }

    /// By id.
    pub fn spots(&self) -> &[Spot] {
        &self.spots
    }

    pub(crate) fn within(&self, centre: Vec2, distance: f32) -> impl Iterator<Item = (PelletId, Vec2)> {
        let near = GRID.cells_near(centre, Vec2::splat(distance)).flat_map(|cell| &self.cells[cell]);
        near.map(|&id| (id, self.spots[usize::from(id)].point()))
            .filter(move |(_, point)| point.distance_squared(centre) < distance * distance)
    }

    pub(crate) fn relocate(&mut self, id: PelletId, to: Spot) {
        let from = std::mem::replace(&mut self.spots[usize::from(id)], to);
        self.cells[GRID.cell_at(from.point())].retain(|other| *other != id);
        self.cells[GRID.cell_at(to.point())].push(id);
    }
}
