//! The cheapest ways over the opening board, which are worked out when the program is built.

use bytemuck::{Pod, Zeroable};

use crate::{Cell, CellBox, Tables};

/// The price of entering each cell, by row and column.
pub type PriceMap = [[u8; Cell::COLUMNS]; Cell::ROWS];

/// A cell's neighbours as column and row offsets, in the order that the game's search visits them.
pub const NEIGHBOURS: [[i8; 2]; 8] = [[0, -1], [0, 1], [-1, 0], [1, 0], [-1, -1], [-1, 1], [1, 1], [1, -1]];
/// What the step to or from each multiplies a price by.
pub const FACTORS: [i16; 8] = [10, 10, 10, 10, 14, 14, 14, 14];

/// For each cell about one start, a bit for each of its [`NEIGHBOURS`] from which a cheapest way enters it. The start
/// is at [`RouteTable::REACH`] on both axes. A cell has no bits if such a neighbour is out of reach.
pub type Ways = [[u8; 32]; 32];

/// The ways of one kind of traveller. The arena is its own mirror image on both axes, so a quarter of the starts will do.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Layer {
    /// The prices that the ways are for.
    pub prices: PriceMap,
    /// By the row and column of the start.
    pub ways: [[Ways; Cell::COLUMNS / 2]; Cell::ROWS / 2],
}

/// The layers of troops that keep out of the river, and of those that cross it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct RouteTable(pub [Layer; 2]);

impl RouteTable {
    /// How far from their start ways are kept, in cells along each axis.
    pub const REACH: u8 = 15;

    /// The prices of each layer while the towers stand alone.
    pub fn opening_prices(tables: &Tables) -> [PriceMap; 2] {
        let boxes = CellBox::map(CellBox::of_towers(tables).into_iter().flatten());
        [false, true].map(|crosses_water| {
            std::array::from_fn(|row| {
                std::array::from_fn(|column| {
                    let cell = Cell::new(column as u8, row as u8);
                    tables.arena().price(cell, boxes.has(cell), crosses_water)
                })
            })
        })
    }
}

#[cfg(feature = "compile")]
mod build {
    use std::cmp::Reverse;
    use std::collections::BinaryHeap;

    use super::{Cell, FACTORS, NEIGHBOURS, PriceMap, RouteTable, Tables, Ways};

    impl RouteTable {
        /// The bytes of the table for an arena.
        ///
        /// # Panics
        /// If the towers' boxes are not symmetric.
        pub fn pack(tables: &Tables) -> Vec<u8> {
            let mut table = bytemuck::zeroed_box::<Self>();
            for (layer, prices) in table.0.iter_mut().zip(Self::opening_prices(tables)) {
                let is_symmetric = prices.iter().all(|row| row.iter().eq(row.iter().rev()));
                assert!(is_symmetric && prices.iter().eq(prices.iter().rev()), "the arena must be symmetric");
                layer.prices = prices;
                for (row, starts) in (0..).zip(&mut layer.ways) {
                    for (column, ways) in (0..).zip(starts) {
                        *ways = ways_from(Cell::new(column, row), &prices);
                    }
                }
            }
            bytemuck::bytes_of(&*table).to_vec()
        }
    }

    fn ways_from(start: Cell, prices: &PriceMap) -> Ways {
        let (costs, mut ways) = (costs_from(start, prices), Ways::default());
        let is_in_reach = |cell: &Cell| cell.distance(start) <= RouteTable::REACH;
        for cell in Cell::all().filter(is_in_reach) {
            let is_cheapest =
                |&(visit, from): &(usize, Cell)| at(&costs, from) + step_cost(prices, visit, cell) == at(&costs, cell);
            let parents = || neighbours(cell).filter(is_cheapest);
            if parents().all(|(_, parent)| is_in_reach(&parent)) {
                let [row, column] =
                    [cell.row + RouteTable::REACH - start.row, cell.column + RouteTable::REACH - start.column];
                ways[usize::from(row)][usize::from(column)] = parents().map(|(visit, _)| 1 << visit).sum();
            }
        }
        ways
    }

    /// Dijkstra's algorithm.
    fn costs_from(start: Cell, prices: &PriceMap) -> [[u32; Cell::COLUMNS]; Cell::ROWS] {
        let mut costs = [[u32::MAX; Cell::COLUMNS]; Cell::ROWS];
        costs[usize::from(start.row)][usize::from(start.column)] = 0;
        let mut open = BinaryHeap::from([Reverse((0, start.column, start.row))]);
        while let Some(Reverse((cost, column, row))) = open.pop() {
            for (visit, next) in neighbours(Cell::new(column, row)) {
                let offer = cost + step_cost(prices, visit, next);
                if offer < at(&costs, next) {
                    costs[usize::from(next.row)][usize::from(next.column)] = offer;
                    open.push(Reverse((offer, next.column, next.row)));
                }
            }
        }
        costs
    }

    fn neighbours(cell: Cell) -> impl Iterator<Item = (usize, Cell)> {
        NEIGHBOURS.into_iter().map(move |offset| cell.offset(offset)).enumerate().filter(|(_, cell)| cell.is_in_arena())
    }

    fn step_cost(prices: &PriceMap, visit: usize, to: Cell) -> u32 {
        FACTORS[visit] as u32 * u32::from(at(prices, to))
    }

    fn at<T: Copy>(map: &[[T; Cell::COLUMNS]; Cell::ROWS], cell: Cell) -> T {
        map[usize::from(cell.row)][usize::from(cell.column)]
    }
}
