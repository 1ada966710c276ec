//! A route as a string of two-bit turns.

use bytemuck::{Pod, Zeroable};
use threecrown_cardgen::Cell;

use crate::limits::ROUTE_BYTES;

/// The eight steps between cells, as column and row offsets, each an eighth of a turn from the one before.
const COMPASS: [[i8; 2]; 8] = [[0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1]];

/// The eighths of a turn that each code stands for. All but `PIVOT` also take a step.
const TURNS: [u8; 4] = [0, 1, 7, 2];
const PIVOT: u8 = 3;
/// How many codes a path has room for.
const CODES: usize = 4 * ROUTE_BYTES;
const NO_CELL: Cell = Cell::new(u8::MAX, u8::MAX);

/// The steps from one cell to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Path {
    codes: [u8; ROUTE_BYTES],
    steps: u8,
}

/// Makes a path from its last step to its first.
#[derive(Default)]
pub struct PathBuilder {
    /// The first code is the lowest. Those that are shifted out would not fit a path.
    codes: [u64; 3],
    /// How many codes and steps have been put in.
    written: usize,
    steps: usize,
    /// The direction of the step that is first so far, whose turn is not known yet.
    first: Option<u8>,
}

impl PathBuilder {
    /// Puts a step in a `COMPASS` direction before the others.
    #[inline(always)]
    pub fn prepend(&mut self, direction: u8) {
        self.turn_from(direction);
        self.first = Some(direction);
    }

    /// Codes the first step, as taken by one who faces this way.
    #[inline(always)]
    fn turn_from(&mut self, facing: u8) {
        /// For each turn, its codes and their number.
        const CODED: [(u8, u8); 8] =
            [(0, 1), (1, 1), (0b00_11, 2), (0b01_11, 2), (0b00_11_11, 3), (0b01_11_11, 3), (0b00_11_11_11, 4), (2, 1)];
        let Some(direction) = self.first else { return };
        let ((codes, count), [low, middle, high]) =
            (CODED[usize::from(direction.wrapping_sub(facing) % 8)], self.codes);
        let shifted = |word: u64, below: u64| word << (2 * count) | below >> (64 - 2 * count);
        self.codes = [low << (2 * count) | u64::from(codes), shifted(middle, low), shifted(high, middle)];
        self.written += usize::from(count);
        self.steps += 1;
    }

    /// As many of the first steps as fit.
    #[inline(always)]
    pub fn finish(mut self) -> Path {
        self.turn_from(0);
        let bytes = self.codes.map(u64::to_le_bytes);
        let mut path =
            Path { codes: std::array::from_fn(|index| bytes[index / 8][index % 8]), steps: self.steps as u8 };
        if self.written > CODES {
            path.steps = path.steps_from(0) as u8;
        }
        path
    }
}

impl Path {
    /// How many of the codes from this one on take a step.
    #[cold]
    fn steps_from(self, first: usize) -> usize {
        (first..CODES).filter(|index| self.codes[index / 4] >> (index % 4 * 2) & 3 != PIVOT).count()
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
    #[inline]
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

    /// The waypoint of a route that has cells left.
    #[inline(always)]
    pub fn next_cell(&self) -> Cell {
        self.waypoint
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

    /// Whether its steps might not all have fitted its path, so that it ends before its goal.
    #[inline]
    pub fn may_be_cut_short(&self) -> bool {
        // A step takes at most four codes.
        usize::from(self.read) + 4 * usize::from(self.len()) >= CODES
    }

    /// Removes every cell, and keeps the goal.
    pub fn clear_cells(&mut self) {
        *self = Self { goal: self.goal, ..Self::NONE };
    }

    /// Removes the waypoint.
    #[inline(always)]
    pub fn advance(&mut self) {
        self.path.steps -= 1;
        if self.len() > 0 {
            // A step takes at most four codes, which lie in two bytes.
            let (bytes, first) = (bytemuck::bytes_of(&self.path), usize::from(self.read / 4).min(ROUTE_BYTES - 1));
            let codes = u16::from_le_bytes([bytes[first], bytes[first + 1]]) >> (self.read % 4 * 2);
            let pivots = (codes & 0b11_11_11).trailing_ones() as u8 / 2;
            self.read += pivots + 1;
            self.facing = (self.facing + 2 * pivots + TURNS[usize::from(codes >> (2 * pivots) & 3)]) % 8;
            // It is written in one piece, since a read of both bytes would have to wait for two writes.
            let Cell { column, row } = self.waypoint;
            let [across, along] = COMPASS[usize::from(self.facing)].map(i16::from);
            let moved = i16::from_le_bytes([column, row]).wrapping_add(along * 256 + across);
            self.waypoint = bytemuck::must_cast(moved.to_le_bytes());
        }
    }

    /// Whether it can be walked to its end, within its codes and the arena.
    #[cfg(feature = "serde")]
    pub fn is_sound(self) -> bool {
        usize::from(self.len()) <= self.path.steps_from(self.read.into()) + 1
            && self.facing < 8
            && self.cells().chain(self.goal()).all(Cell::is_in_arena)
    }

    #[inline]
    pub fn cells(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || self.waypoint().inspect(|_| self.advance()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: Cell = Cell::new(10, 10);

    fn walked(directions: &[u8]) -> Vec<Cell> {
        let mut path = PathBuilder::default();
        directions.iter().rev().for_each(|&direction| path.prepend(direction));
        Route::along(path.finish(), START, START).cells().collect()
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
