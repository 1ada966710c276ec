//! Routes, and the ends of routes, that need no search.
//!
//! A search gives each cell, as its parent, the first that it expands of the neighbours on a cheapest way to it.
//! Estimates never fall, so that is the one with the lowest estimate, and the heap decides only between equals. The
//! cheapest ways from a start do not depend on the goal. So they give the route back from the goal to its last such tie.
//!
//! They are kept for the opening board, and for one without Princess Towers. A box only raises prices, so one that is off
//! the route changes nothing. A fallen tower changes nothing if every way through its box costs more than the route.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x8};
use threecrown_cardgen::route_table::{FACTORS, Layer, NEIGHBOURS, PriceMap, RouteTable, Ways};
use threecrown_cardgen::rows::TOWERS;
use threecrown_cardgen::{Cell, CellBox, CellMap, Tables};

use super::memo::Region;
use super::nodes::{Slopes, VISITS, guess, node_of};
use super::search::{Ending, Request};
use crate::Side;
use crate::state::{Path, PathBuilder, Slot, UnitSet};

/// The bit that each neighbour has in the mirror image: in none, across the arena, along it, and both.
const MIRRORED_BITS: [[i16; 8]; 4] = [
    [1, 2, 4, 8, 16, 32, 64, 128],
    [1, 2, 8, 4, 128, 64, 32, 16],
    [2, 1, 4, 8, 32, 16, 128, 64],
    [2, 1, 8, 4, 64, 128, 16, 32],
];

const OPENING: usize = 0;
const KINGS_ALONE: usize = 1;

pub struct Table {
    layers: &'static [[Layer; 2]; 2],
    boards: [CellMap; 2],
    tower_boxes: [Option<CellBox>; TOWERS],
    vectors: Level,
}

impl Table {
    /// There is none for an arena that an overlay has changed.
    pub fn new(tables: &Tables, vectors: Level) -> Option<Self> {
        let RouteTable(layers) = threecrown_data::route_table();
        let is_same =
            layers.as_flattened().iter().map(|layer| &layer.prices).eq(RouteTable::prices(tables).as_flattened());
        is_same.then(|| Self {
            layers,
            boards: RouteTable::boards(tables),
            tower_boxes: CellBox::of_towers(tables),
            vectors,
        })
    }

    /// The path among these boxes, if the opening board's ways settle it.
    #[inline]
    pub fn path(&self, slopes: &Slopes, request: Request, boxes: &CellMap, fallen: UnitSet) -> Option<Path> {
        let tracer = self.tracer(OPENING, request)?;
        let (junction, steps, cost) = dispatch!(self.vectors, simd => tracer.trace(simd, slopes, boxes, |_| {}))?;
        let is_whole = junction == request.start && self.short_cuts(fallen, request, cost).next().is_none();
        is_whole.then(|| steps.finish())
    }

    /// The path among these boxes from its last tie on. It marks the region in which other boxes could change that.
    pub fn ending(
        &self,
        slopes: &Slopes,
        request: Request,
        (boxes, fallen): (&CellMap, UnitSet),
        region: &mut Region,
    ) -> Option<Ending> {
        if Side::BOTH.into_iter().any(|side| fallen.has(Slot::king(side))) {
            return None;
        }
        let tracer = self.tracer(if fallen.is_empty() { OPENING } else { KINGS_ALONE }, request)?;
        let (junction, steps, rest) =
            dispatch!(self.vectors, simd => tracer.trace(simd, slopes, boxes, |cell| region.add_cell(cell)))?;
        let cost = tracer.cost_to(junction);
        if fallen.is_empty() {
            self.short_cuts(UnitSet::TOWERS, request, cost + rest).for_each(|cells| region.add_cell(cells.low));
        }
        Some(Ending { junction, cost, steps })
    }

    /// The boxes of those towers whose fall might open a way that costs no more.
    #[inline]
    fn short_cuts(&self, towers: UnitSet, request: Request, cost: i16) -> impl Iterator<Item = CellBox> {
        let boxes = towers.into_iter().filter_map(|tower| self.tower_boxes[tower.index()]);
        boxes.filter(move |&cells| least_cost(request.start, cells) + least_cost(request.goal, cells) <= cost)
    }

    #[inline(always)]
    fn tracer(&self, board: usize, request: Request) -> Option<Tracer<'_>> {
        let Layer { prices, ways } = self.layers[board].get(request.traveller as usize)?;
        let (across, along) =
            (Axis::new(request.start.column, Cell::COLUMNS), Axis::new(request.start.row, Cell::ROWS));
        let ways = &ways[along.place(request.start.row)][across.place(request.start.column)];
        // Its cache lines are fetched together, and not one after the other.
        prefetch_index::prefetch_index(ways, along.place(request.start.row));
        prefetch_index::prefetch_index(ways, along.place(request.start.row.midpoint(request.goal.row)));
        Some(Tracer { request, prices, ways, boxes: &self.boards[board], across, along })
    }
}

/// The cheapest ways from one request's start.
struct Tracer<'a> {
    request: Request,
    prices: &'a PriceMap,
    ways: &'a Ways,
    boxes: &'a CellMap,
    across: Axis,
    along: Axis,
}

impl Tracer<'_> {
    /// Follows the parents back from the goal, to the start or a tie. Returns that cell, the steps from it and their
    /// cost, unless they meet a box that the ways do not know.
    #[inline(always)]
    fn trace<S: Simd>(
        &self,
        simd: S,
        slopes: &Slopes,
        boxes: &CellMap,
        mut pass: impl FnMut(Cell),
    ) -> Option<(Cell, PathBuilder, i16)> {
        let (Request { start, goal, .. }, bits) = (self.request, i16x8::load_array(simd, self.bits()));
        let (mut cell, mut steps, mut cost) = (goal, PathBuilder::default(), 0);
        while cell != start {
            let (price, parents) = (self.price(cell), (bits & self.parents(cell)).simd_gt(0));
            let (slopes, _) = slopes.at(node_of(cell) as u16, node_of(goal) as u16);
            let estimates = i16x8::load_array(simd, slopes) - i16x8::load_array(simd, FACTORS) * price;
            let estimates = parents.select(estimates, i16x8::splat(simd, i16::MAX));
            let lowest = estimates.simd_eq(estimates.reduce_min()).to_bitmask();
            if boxes.has(cell) != self.boxes.has(cell) {
                return None;
            }
            if !lowest.is_power_of_two() {
                break;
            }
            pass(cell);
            let visit = lowest.trailing_zeros() as usize % 8;
            steps.prepend((VISITS[visit] as u8 + 4) % 8);
            cost += FACTORS[visit] * price;
            cell = cell.offset(NEIGHBOURS[visit]);
        }
        Some((cell, steps, cost))
    }

    /// The cost of a cheapest way to a cell.
    fn cost_to(&self, mut cell: Cell) -> i16 {
        let (bits, mut cost) = (self.bits(), 0);
        while cell != self.request.start {
            // Mirroring twice gives the same visit back.
            let visit = bits[self.parents(cell).trailing_zeros() as usize % 8].trailing_zeros() as usize % 8;
            cost += FACTORS[visit] * self.price(cell);
            cell = cell.offset(NEIGHBOURS[visit]);
        }
        cost
    }

    /// The bit that each visit has among a cell's parents.
    #[inline(always)]
    fn bits(&self) -> [i16; 8] {
        MIRRORED_BITS[self.across.is_mirrored() + 2 * self.along.is_mirrored()]
    }

    #[inline(always)]
    fn parents(&self, cell: Cell) -> i16 {
        self.ways[self.along.place(cell.row)][self.across.place(cell.column)].into()
    }

    #[inline(always)]
    fn price(&self, cell: Cell) -> i16 {
        self.prices[usize::from(cell.row)][usize::from(cell.column)].into()
    }
}

/// One axis, mirrored if need be so that the start lies in its lower half.
struct Axis {
    /// All ones if it is mirrored.
    flip: u8,
    shift: u8,
}

impl Axis {
    #[inline(always)]
    fn new(start: u8, cells: usize) -> Self {
        let flip = u8::from(usize::from(start) >= cells / 2) * u8::MAX;
        Self { flip, shift: cells as u8 & flip }
    }

    #[inline(always)]
    fn is_mirrored(&self) -> usize {
        usize::from(self.flip & 1)
    }

    /// Where the start's ways have a row or a column.
    #[inline(always)]
    fn place(&self, line: u8) -> usize {
        usize::from((line ^ self.flip).wrapping_add(self.shift))
    }
}

/// No way between a cell and a box costs less.
fn least_cost(Cell { column, row }: Cell, CellBox { low, high }: CellBox) -> i16 {
    guess(
        column.abs_diff(column.clamp(low.column, high.column)).into(),
        row.abs_diff(row.clamp(low.row, high.row)).into(),
    )
}
