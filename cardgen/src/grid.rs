//! The two grids over the arena: tiles for placement, and half-tile cells for terrain and routes.

use std::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};

use crate::rows::TOWERS;
use crate::{Mt, Point, Tables};

/// The arena's size.
pub const ARENA: Point = Point::new(18_000, 32_000);

/// One of the 18 by 32 squares that cards are played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    /// From 0 at low `x`.
    pub column: u8,
    /// From 0 at Blue's end.
    pub row: u8,
}

impl Tile {
    /// Tiles across the arena.
    pub const COLUMNS: usize = 18;
    /// Tiles along the arena.
    pub const ROWS: usize = 32;
    /// Tiles in the arena.
    pub const COUNT: usize = Self::COLUMNS * Self::ROWS;

    /// The tile in this column and row.
    pub const fn new(column: u8, row: u8) -> Self {
        Self { column, row }
    }

    /// Every tile, row by row.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self::from_index)
    }

    /// The tile at this place in [`Tile::all`].
    pub fn from_index(index: usize) -> Self {
        Self::new((index % Self::COLUMNS) as u8, (index / Self::COLUMNS) as u8)
    }

    /// The tile that holds a point of the arena.
    #[inline]
    pub fn of(point: Point) -> Self {
        Self::new((point.x / Mt::TILE.0) as u8, (point.y / Mt::TILE.0) as u8)
    }

    /// The tile's centre.
    #[inline]
    pub fn centre(self) -> Point {
        centre(self.column, self.row, Mt::TILE.0)
    }
}

impl From<Tile> for Point {
    fn from(tile: Tile) -> Self {
        tile.centre()
    }
}

/// One of the 36 by 64 squares that terrain and routes are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C, align(2))]
pub struct Cell {
    /// From 0 at low `x`.
    pub column: u8,
    /// From 0 at Blue's end.
    pub row: u8,
}

impl Cell {
    /// A cell's side, in thousandths of a tile.
    pub const SIDE: i32 = 500;
    /// Cells across the arena.
    pub const COLUMNS: usize = 36;
    /// Cells along the arena.
    pub const ROWS: usize = 64;

    /// The cell in this column and row.
    #[inline]
    pub const fn new(column: u8, row: u8) -> Self {
        Self { column, row }
    }

    /// Every cell, row by row.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::ROWS as u8).flat_map(|row| (0..Self::COLUMNS as u8).map(move |column| Self::new(column, row)))
    }

    /// The cell that holds a point of the arena.
    #[inline]
    pub fn of(point: Point) -> Self {
        Self::new((point.x / Self::SIDE) as u8, (point.y / Self::SIDE) as u8)
    }

    /// The cell's centre.
    #[inline]
    pub fn centre(self) -> Point {
        centre(self.column, self.row, Self::SIDE)
    }

    /// The cell so many columns and rows away, which may be outside the arena.
    #[inline]
    pub fn offset(self, [columns, rows]: [i8; 2]) -> Self {
        Self::new(self.column.wrapping_add_signed(columns), self.row.wrapping_add_signed(rows))
    }

    /// Whether the arena has this cell.
    #[inline]
    pub fn is_in_arena(self) -> bool {
        usize::from(self.column) < Self::COLUMNS && usize::from(self.row) < Self::ROWS
    }

    /// The fewest steps to another cell, diagonal ones included.
    #[inline]
    pub fn distance(self, other: Self) -> u8 {
        self.column.abs_diff(other.column).max(self.row.abs_diff(other.row))
    }
}

#[inline]
fn centre(column: u8, row: u8, side: i32) -> Point {
    Point::new(i32::from(column) * side + side / 2, i32::from(row) * side + side / 2)
}

/// A set of cells: a word for each row, a bit for each column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct CellMap(pub [u64; Cell::ROWS]);

impl CellMap {
    /// No cells.
    pub const EMPTY: Self = Self([0; Cell::ROWS]);

    /// The bits of a run of columns, which is empty if it ends before it starts.
    #[inline]
    pub fn columns(run: RangeInclusive<u8>) -> u64 {
        (u64::MAX << run.start()) & !(u64::MAX << 1 << run.end())
    }

    /// Whether the set holds this cell.
    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        self.0[usize::from(cell.row)] >> cell.column & 1 != 0
    }

    /// Whether the set holds any cell of the rectangle with these corner cells.
    pub fn meets(&self, low: Cell, high: Cell) -> bool {
        let columns = Self::columns(low.column..=high.column);
        self.0[usize::from(low.row)..=usize::from(high.row)].iter().any(|row| row & columns != 0)
    }

    /// Adds the rectangle with these corner cells.
    pub fn fill(&mut self, low: Cell, high: Cell) {
        for row in &mut self.0[usize::from(low.row)..=usize::from(high.row)] {
            *row |= Self::columns(low.column..=high.column);
        }
    }
}

/// The square of cells that a building marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellBox {
    /// Its corner of the least column and row.
    pub low: Cell,
    /// The opposite one.
    pub high: Cell,
}

impl CellBox {
    /// A building that reaches the arena's edge marks nothing.
    pub fn of(centre: Point, Mt(radius): Mt) -> Option<Self> {
        let round_up = |value: i32| (value + Cell::SIDE - 1) / Cell::SIDE * Cell::SIDE;
        let (centre, half) = (Point::new(round_up(centre.x), round_up(centre.y)), Point::new(radius, radius));
        let (low, high) = (centre - half, centre + half);
        (radius > 0 && low.x >= 0 && low.y >= 0 && high.x < ARENA.x && high.y < ARENA.y)
            .then(|| Self { low: Cell::of(low), high: Cell::of(high - Point::new(1, 1)) })
    }

    /// Those of the crown towers.
    pub fn of_towers(tables: &Tables) -> [Option<Self>; TOWERS] {
        tables.arena().sites.map(|site| Self::of(site.centre, tables[site.unit].radius))
    }

    /// The cells of several.
    pub fn map(boxes: impl IntoIterator<Item = Self>) -> CellMap {
        let mut map = CellMap::EMPTY;
        for Self { low, high } in boxes {
            map.fill(low, high);
        }
        map
    }
}
