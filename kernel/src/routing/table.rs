//! Routes that need no search.
//!
//! A search gives each cell, as its parent, the first that it expands of the neighbours on a cheapest way to it.
//! Estimates never fall, so that is the one with the lowest estimate, and the heap decides only between equals. The
//! cheapest ways from a start do not depend on the goal. So they give the route, unless it meets such a tie.
//!
//! They are kept for the opening board. A building only raises prices, so one that is off the route changes nothing.
//! A fallen tower changes nothing if every way through its box costs more than the route.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x8};
use threecrown_cardgen::route_table::{FACTORS, Layer, NEIGHBOURS, RouteTable};
use threecrown_cardgen::rows::TOWERS;
use threecrown_cardgen::{Cell, CellBox, CellMap, Tables};

use super::nodes::{Slopes, VISITS, guess, node_of};
use super::search::Request;
use crate::state::{Path, PathBuilder, UnitSet};

/// The bit that each neighbour has in the mirror image: in none, across the arena, along it, and both.
const MIRRORED_BITS: [[i16; 8]; 4] = [
    [1, 2, 4, 8, 16, 32, 64, 128],
    [1, 2, 8, 4, 128, 64, 32, 16],
    [2, 1, 4, 8, 32, 16, 128, 64],
    [2, 1, 8, 4, 64, 128, 16, 32],
];

pub struct Table {
    layers: &'static [Layer; 2],
    tower_boxes: [Option<CellBox>; TOWERS],
    opening: CellMap,
    vectors: Level,
}

impl Table {
    /// There is none for an arena that an overlay has changed.
    pub fn new(tables: &Tables, vectors: Level) -> Option<Self> {
        let (RouteTable(layers), tower_boxes) = (threecrown_data::route_table(), CellBox::of_towers(tables));
        let is_same = layers.iter().map(|layer| &layer.prices).eq(&RouteTable::opening_prices(tables));
        is_same.then(|| Self { layers, tower_boxes, opening: CellBox::map(tower_boxes.into_iter().flatten()), vectors })
    }

    /// The path among these boxes, if the table settles it.
    #[inline]
    pub fn path(&self, slopes: &Slopes, request: Request, boxes: &CellMap, fallen: UnitSet) -> Option<Path> {
        let Request { start, goal, traveller } = request;
        let layer = self.layers.get(traveller as usize).filter(|_| start.distance(goal) <= RouteTable::REACH)?;
        let (path, cost) = dispatch!(self.vectors, simd => self.trace(simd, slopes, layer, request, boxes))?;
        let is_short_cut = |cells: CellBox| least_cost(start, cells) + least_cost(goal, cells) <= cost;
        (!fallen.into_iter().any(|tower| self.tower_boxes[tower.index()].is_some_and(is_short_cut))).then_some(path)
    }

    /// Follows the parents back from the goal. Returns the path and its cost.
    #[inline(always)]
    fn trace<S: Simd>(
        &self,
        simd: S,
        slopes: &Slopes,
        layer: &Layer,
        Request { start, goal, .. }: Request,
        boxes: &CellMap,
    ) -> Option<(Path, i16)> {
        let (across, along) = (Axis::new(start.column, Cell::COLUMNS), Axis::new(start.row, Cell::ROWS));
        let ways = &layer.ways[along.start][across.start];
        // Its cache lines are fetched together, and not one after the other.
        prefetch_index::prefetch_index(ways, along.place(start.row));
        prefetch_index::prefetch_index(ways, along.place(start.row.midpoint(goal.row)));
        let bits = i16x8::load_array(simd, MIRRORED_BITS[across.is_mirrored() + 2 * along.is_mirrored()]);

        let (mut cell, mut cost, mut path) = (goal, 0, PathBuilder::default());
        while cell != start {
            let price = i16::from(layer.prices[usize::from(cell.row)][usize::from(cell.column)]);
            let parents = (bits & i16::from(ways[along.place(cell.row)][across.place(cell.column)])).simd_gt(0);
            let (slopes, _) = slopes.at(node_of(cell) as u16, node_of(goal) as u16);
            let estimates = i16x8::load_array(simd, slopes) - i16x8::load_array(simd, FACTORS) * price;
            let estimates = parents.select(estimates, i16x8::splat(simd, i16::MAX));
            let lowest = estimates.simd_eq(estimates.reduce_min()).to_bitmask();
            if !lowest.is_power_of_two() || boxes.has(cell) != self.opening.has(cell) {
                return None;
            }
            let visit = lowest.trailing_zeros() as usize % 8;
            path.prepend((VISITS[visit] as u8 + 4) % 8);
            cost += FACTORS[visit] * price;
            cell = cell.offset(NEIGHBOURS[visit]);
        }
        Some((path.finish(), cost))
    }
}

/// One axis, mirrored if need be so that the start lies in its lower half.
struct Axis {
    start: usize,
    /// All ones if it is mirrored.
    flip: u8,
    shift: u8,
}

impl Axis {
    #[inline(always)]
    fn new(start: u8, cells: usize) -> Self {
        let (mirror_image, flip) =
            (cells - 1 - usize::from(start), u8::from(usize::from(start) >= cells / 2) * u8::MAX);
        Self { start: mirror_image.min(start.into()), flip, shift: RouteTable::REACH.wrapping_sub(start ^ flip) }
    }

    #[inline(always)]
    fn is_mirrored(&self) -> usize {
        usize::from(self.flip & 1)
    }

    /// Where the start's ways have a row or a column.
    #[inline(always)]
    fn place(&self, line: u8) -> usize {
        usize::from((line ^ self.flip).wrapping_add(self.shift) % 32)
    }
}

/// No way between a cell and a box costs less.
fn least_cost(Cell { column, row }: Cell, CellBox { low, high }: CellBox) -> i16 {
    guess(
        column.abs_diff(column.clamp(low.column, high.column)).into(),
        row.abs_diff(row.clamp(low.row, high.row)).into(),
    )
}

#[cfg(test)]
mod tests {
    use super::super::search::{Search, Traveller};
    use super::*;
    use crate::space::confine;
    use crate::testing;

    #[test]
    fn the_table_settles_most_routes_and_each_as_the_search_does() {
        let tables = threecrown_data::tables();
        let (table, mut search) =
            (Table::new(&tables, Level::new()).unwrap(), Search::new(tables.arena(), Level::new()));
        let (mut asked, mut settled) = (0, 0);
        testing::sample_boards(|world, dice| {
            let (units, boxes) = (&world.battle.units, &world.battle.boxes);
            let start = Cell::all().nth(dice.below((Cell::ROWS * Cell::COLUMNS) as u32) as usize).unwrap();
            let goal = Cell::of(confine(start.centre() + testing::offset(dice, 8000)));
            let request = Request { start, goal, traveller: [Traveller::Walker, Traveller::Crosser][asked % 2] };
            asked += 1;
            if let Some(path) = table.path(search.slopes(), request, boxes, UnitSet::TOWERS - units.towers()) {
                assert_eq!(path, search.run(request, boxes, None), "{request:?}");
                settled += 1;
            }
        });
        assert!(settled > asked / 3, "{settled} of {asked}");
    }
}
