//! A route as a string of two-bit turns.

use bytemuck::{Pod, Zeroable};
use threecrown_cardgen::Cell;

use crate::limits::ROUTE_BYTES;

/// The eight steps between cells, as column and row offsets, each an eighth of a turn from the one before.
pub const COMPASS: [[i8; 2]; 8] = [[0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1]];

/// The eighths of a turn that each code stands for. All but `PIVOT` also take a step.
const TURNS: [u8; 4] = [0, 1, 7, 2];
const PIVOT: u8 = 3;
const NO_CELL: Cell = Cell::new(u8::MAX, u8::MAX);

/// The steps from one cell to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Path {
    codes: [u8; ROUTE_BYTES],
    steps: u8,
}

impl Path {
    /// Packs as many of these `COMPASS` directions as fit.
    pub fn new(directions: impl IntoIterator<Item = u8>) -> Self {
        let mut path = Self::default();
        let (mut written, mut facing) = (0, 0);
        for direction in directions {
            loop {
                let turn = direction.wrapping_sub(facing) % 8;
                let code = [0, 1, PIVOT, PIVOT, PIVOT, PIVOT, PIVOT, 2][usize::from(turn)];
                let Some(byte) = path.codes.get_mut(written / 4) else { return path };
                *byte |= code << (written % 4 * 2);
                written += 1;
                facing = (facing + TURNS[usize::from(code)]) % 8;
                if code != PIVOT {
                    break;
                }
            }
            path.steps += 1;
        }
        path
    }
}

/// The cells that a troop has yet to visit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Route {
    /// Its `steps` counts the cells left, the waypoint included.
    path: Path,
    waypoint: Cell,
    goal: Cell,
    /// Codes read so far.
    read: u8,
    facing: u8,
}

impl Route {
    pub const NONE: Self = Self { goal: NO_CELL, ..Self::straight_to(NO_CELL, 0) };

    const fn straight_to(cell: Cell, steps: u8) -> Self {
        Self { path: Path { codes: [0; ROUTE_BYTES], steps }, waypoint: cell, goal: cell, read: 0, facing: 0 }
    }

    /// The route that follows `path` from `start`, which it leaves out.
    pub fn along(path: Path, start: Cell, goal: Cell) -> Self {
        let mut route = Self { path: Path { steps: path.steps + 1, ..path }, waypoint: start, goal, ..Self::NONE };
        route.advance();
        route
    }

    /// The route of one cell, however far away.
    pub fn direct(cell: Cell) -> Self {
        Self::straight_to(cell, 1)
    }

    #[inline]
    pub fn len(&self) -> u8 {
        self.path.steps
    }

    #[inline]
    pub fn waypoint(&self) -> Option<Cell> {
        (self.len() > 0).then_some(self.waypoint)
    }

    /// The cell that it was planned to.
    #[inline]
    pub fn goal(&self) -> Option<Cell> {
        (self.goal != NO_CELL).then_some(self.goal)
    }

    /// Whether it has cells left, and was planned to this one.
    #[inline]
    pub fn leads_to(&self, goal: Cell) -> bool {
        self.len() > 0 && bytemuck::must_cast::<_, u16>(self.goal) == bytemuck::must_cast::<_, u16>(goal)
    }

    /// Removes every cell, and keeps the goal.
    pub fn clear_cells(&mut self) {
        *self = Self { goal: self.goal, ..Self::NONE };
    }

    /// Removes the waypoint.
    pub fn advance(&mut self) {
        self.path.steps -= 1;
        while self.len() > 0 {
            let code = self.path.codes[usize::from(self.read / 4)] >> (self.read % 4 * 2) & 3;
            self.read += 1;
            self.facing = (self.facing + TURNS[usize::from(code)]) % 8;
            if code != PIVOT {
                let [across, along] = COMPASS[usize::from(self.facing)];
                let Cell { column, row } = self.waypoint;
                self.waypoint = Cell::new(column.wrapping_add_signed(across), row.wrapping_add_signed(along));
                break;
            }
        }
    }

    /// Whether it can be walked to its end, within its codes and the arena.
    #[cfg(feature = "serde")]
    pub fn is_sound(self) -> bool {
        let is_cell = |cell: Cell| usize::from(cell.column) < Cell::COLUMNS && usize::from(cell.row) < Cell::ROWS;
        let code = |index: usize| self.path.codes[index / 4] >> (index % 4 * 2) & 3;
        let steps_coded = (usize::from(self.read)..4 * ROUTE_BYTES).filter(|&index| code(index) != PIVOT).count();
        usize::from(self.len()) <= steps_coded + 1 && self.facing < 8 && self.cells().chain(self.goal()).all(is_cell)
    }

    pub fn cells(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || self.waypoint().inspect(|_| self.advance()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: Cell = Cell::new(10, 10);

    fn walked(directions: &[u8]) -> Vec<Cell> {
        Route::along(Path::new(directions.iter().copied()), START, START).cells().collect()
    }

    #[test]
    fn every_turn_survives_packing() {
        for (first, second) in (0..8).flat_map(|first| (0..8).map(move |second| (first, second))) {
            let ([c1, r1], [c2, r2]) = (COMPASS[usize::from(first)], COMPASS[usize::from(second)]);
            let cell = |column: i8, row: i8| Cell::new((10 + column) as u8, (10 + row) as u8);
            assert_eq!(walked(&[first, second]), [cell(c1, r1), cell(c1 + c2, r1 + r2)]);
        }
    }

    #[test]
    fn a_path_that_does_not_fit_keeps_its_start() {
        let cells = walked(&[0; 200]);
        assert_eq!(cells.len(), 4 * ROUTE_BYTES);
        assert_eq!(cells[0], Cell::new(10, 11));
    }
}
