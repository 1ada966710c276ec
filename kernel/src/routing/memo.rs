//! Remembers routes across ticks and matches.
//!
//! A route depends only on the prices that its search read. So it is filed under those differences from the opening
//! board that lie in the region searched, and serves every board that agrees with it there. Keys are compared whole.

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use threecrown_cardgen::rows::TOWERS;
use threecrown_cardgen::{Cell, CellBox, Tables};

use super::planner::Planner;
use super::search::{Request, Traveller};
use crate::state::{Path, Slot, UnitSet, Units};

/// A coarse set of cells: 16 bands of rows by 8 of columns.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Region([u8; 16]);

impl Region {
    const ROWS_A_BAND: u8 = 4;

    #[inline]
    fn column_band(column: u8) -> u8 {
        column * 2 / 9
    }

    /// Adds cells of a row, given a bit for each column.
    #[inline(always)]
    pub fn add(&mut self, row: u8, mut columns: u64) {
        let bands = &mut self.0[usize::from(row / Self::ROWS_A_BAND) % 16];
        columns &= (1 << Cell::COLUMNS) - 1;
        if columns != 0 {
            *bands |= Self::columns(columns.trailing_zeros() as u8, columns.ilog2() as u8);
        }
    }

    #[inline(always)]
    pub fn add_cell(&mut self, cell: Cell) {
        self.0[usize::from(cell.row / Self::ROWS_A_BAND) % 16] |= 1 << (Self::column_band(cell.column) % 8);
    }

    /// The rectangle with these opposite corners.
    fn between(one: Cell, other: Cell) -> Self {
        let columns = Self::columns(one.column.min(other.column), one.column.max(other.column));
        let bands = one.row.min(other.row) / Self::ROWS_A_BAND..=one.row.max(other.row) / Self::ROWS_A_BAND;
        Self(std::array::from_fn(|band| if bands.contains(&(band as u8)) { columns } else { 0 }))
    }

    /// The bands that hold a run of columns.
    fn columns(left: u8, right: u8) -> u8 {
        (u8::MAX << Self::column_band(left)) & (u8::MAX >> (7 - Self::column_band(right)))
    }

    /// Whether it may hold a cell that is in or next to the box.
    fn borders(self, CellBox { low, high }: CellBox) -> bool {
        let columns = Self::columns(low.column.saturating_sub(1), (high.column + 1).min(Cell::COLUMNS as u8 - 1));
        let (bottom, top) = (low.row.saturating_sub(1), (high.row + 1).min(Cell::ROWS as u8 - 1));
        (bottom / Self::ROWS_A_BAND..=top / Self::ROWS_A_BAND).any(|band| self.0[usize::from(band)] & columns != 0)
    }
}

/// Some of a board's differences from the opening one.
#[derive(Default)]
struct Differences {
    fallen_towers: UnitSet,
    /// As many as a key has room for.
    buildings: ArrayVec<CellBox, 4>,
}

impl Differences {
    /// A bit for each tower, then 14 for each building: its low corner and its size, of which there are four.
    fn key(&self) -> u64 {
        let code = |&CellBox { low, high }: &CellBox| {
            let half_side = (high.row - low.row) / 2;
            (u64::from(low.row) << 6 | u64::from(low.column + 1)) << 2 | u64::from(half_side)
        };
        self.buildings.iter().fold(0, |key, building| key << 14 | code(building)) << TOWERS | self.fallen_towers.0[0]
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    /// The request and the differences. No request packs to zero, so a blank entry matches none.
    key: [u64; 2],
    path: Path,
    searched: Region,
    spare: u16,
}

pub struct Memo {
    /// Pairs of entries, the more recently used first. Boards with buildings have the last quarter to themselves, so
    /// that they do not evict the routes that every match needs.
    buckets: Box<[[Entry; 2]]>,
    tower_boxes: [Option<CellBox>; TOWERS],
}

impl Memo {
    pub fn new(tables: &Tables, routes: u32) -> Self {
        Self {
            buckets: bytemuck::zeroed_slice_box((routes as usize).next_power_of_two().max(8) / 2),
            tower_boxes: CellBox::of_towers(tables),
        }
    }

    /// The path on this board, unless more buildings bear on it than a key can hold.
    pub fn path(&mut self, planner: &mut Planner, request: Request, units: &Units) -> Option<Path> {
        let mut known = Differences::default();
        if request.traveller == Traveller::Digger {
            // Its prices are the same on every board.
            return Some(self.entry(planner, request, &known).path);
        }
        // A search reads the prices round its goal, and nearly always those between its ends, so these come first.
        self.add_differences(&mut known, Region::between(request.start, request.goal), units)?;
        loop {
            let (Entry { path, searched, .. }, key) = (self.entry(planner, request, &known), known.key());
            self.add_differences(&mut known, searched, units)?;
            if known.key() == key {
                return Some(path);
            }
        }
    }

    /// Adds the board's differences that border a region, if they fit.
    fn add_differences(&self, known: &mut Differences, region: Region, units: &Units) -> Option<()> {
        for tower in UnitSet::TOWERS - units.towers() {
            if self.tower_boxes[tower.index()].is_some_and(|cells| region.borders(cells)) {
                known.fallen_towers.insert(tower);
            }
        }
        for building in units.sets.buildings - UnitSet::TOWERS {
            let cells = CellBox::of(units.position(building), units.radius(building));
            if let Some(cells) = cells.filter(|&cells| region.borders(cells) && !known.buildings.contains(&cells)) {
                known.buildings.try_push(cells).ok()?;
            }
        }
        Some(())
    }

    /// The entry for the opening board with these differences, searched now if need be.
    fn entry(&mut self, planner: &mut Planner, request: Request, known: &Differences) -> Entry {
        let Request { start, goal, traveller } = request;
        let packed = [start.column, start.row, goal.column, goal.row, traveller as u8, 1, 0, 0];
        let key = [u64::from_le_bytes(packed), known.key()];

        let quarter = self.buckets.len() / 4;
        let (first, count) = if known.buildings.is_empty() { (0, 3 * quarter) } else { (3 * quarter, quarter) };
        let bucket = &mut self.buckets[first + (((scatter(key) >> 32) * count as u64) >> 32) as usize];
        // A new page that is read first faults again when it is written.
        bucket[0].spare = 0;
        if bucket[0].key != key {
            bucket.swap(0, 1);
        }
        if bucket[0].key != key {
            let standing = (UnitSet::TOWERS - known.fallen_towers).into_iter();
            let towers = standing.filter_map(|tower: Slot| self.tower_boxes[tower.index()]);
            let boxes = CellBox::map(towers.chain(known.buildings.iter().copied()));
            let (path, searched) = planner.work_out(request, &boxes, known.fallen_towers);
            bucket[0] = Entry { key, path, searched, spare: 0 };
        }
        bucket[0]
    }
}

/// Fibonacci hashing: the high bits are the well-mixed ones.
fn scatter([request, board]: [u64; 2]) -> u64 {
    const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
    (request ^ board.wrapping_mul(GOLDEN).rotate_left(32)).wrapping_mul(GOLDEN)
}
