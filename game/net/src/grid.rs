use glam::{UVec2, Vec2};

/// A square of square cells, numbered row by row. A point outside it counts as being in the nearest cell.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    /// The corner with the lowest coordinates.
    pub origin: Vec2,
    pub cell_size: f32,
    pub cells_across: u32,
}

impl Grid {
    pub const fn cell_count(&self) -> usize {
        (self.cells_across * self.cells_across) as usize
    }

    pub fn cell_at(&self, point: Vec2) -> usize {
        let place = self.place(point);
        (place.y * self.cells_across + place.x) as usize
    }

    /// The cell's corner with the lowest coordinates.
    pub fn corner(&self, cell: usize) -> Vec2 {
        let place = UVec2::new(cell as u32 % self.cells_across, cell as u32 / self.cells_across);
        self.origin + place.as_vec2() * self.cell_size
    }

    /// The cells that meet the rectangle which extends `reach` to each side of `centre`, in order.
    pub fn cells_near(&self, centre: Vec2, reach: Vec2) -> impl Iterator<Item = usize> + use<> {
        let (low, high, across) = (self.place(centre - reach), self.place(centre + reach), self.cells_across);
        (low.y..=high.y).flat_map(move |row| (low.x..=high.x).map(move |column| (row * across + column) as usize))
    }

    fn place(&self, point: Vec2) -> UVec2 {
        ((point - self.origin) / self.cell_size).as_uvec2().min(UVec2::splat(self.cells_across - 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GRID: Grid = Grid { origin: Vec2::splat(-20.0), cell_size: 10.0, cells_across: 4 };

    #[test]
    fn every_point_has_a_cell() {
        assert!((0..GRID.cell_count()).all(|cell| GRID.cell_at(GRID.corner(cell) + 9.0) == cell));
        assert_eq!([-1e30, f32::NAN, f32::INFINITY].map(|far| GRID.cell_at(Vec2::splat(far))), [0, 0, 15]);
    }

    #[test]
    fn a_rectangle_meets_only_cells_of_the_grid() {
        let cells: Vec<_> = GRID.cells_near(Vec2::new(15.0, -15.0), Vec2::splat(10.0)).collect();
        assert_eq!(cells, [2, 3, 6, 7]);
    }
}
