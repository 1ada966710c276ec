//! The cheapest ways over boards without buildings, which are worked out when the program is built.

use bytemuck::{Pod, Zeroable};

use crate::{Cell, CellBox, CellMap, Tables};

/// The price of entering each cell, by row and column.
pub type PriceMap = [[u8; Cell::COLUMNS]; Cell::ROWS];

/// A cell's neighbours as column and row offsets, in the order that the game's search visits them.
pub const NEIGHBOURS: [[i8; 2]; 8] = [[0, -1], [0, 1], [-1, 0], [1, 0], [-1, -1], [-1, 1], [1, 1], [1, -1]];
/// What the step to or from each multiplies a price by.
pub const FACTORS: [i16; 8] = [10, 10, 10, 10, 14, 14, 14, 14];
/// The visit that undoes each.
pub const REVERSED: [u8; 8] = [1, 0, 3, 2, 6, 7, 4, 5];

/// For each cell, a bit for each of its [`NEIGHBOURS`] from which a cheapest way from one start enters it.
pub type Ways = [[u8; Cell::COLUMNS]; Cell::ROWS];

/// The ways of one kind of traveller on one board. The arena is its own mirror image on both axes, so a quarter of the
/// starts will do.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Layer {
    /// The prices that the ways are for.
    pub prices: PriceMap,
    /// By the row and column of the start.
    pub ways: [[Ways; Cell::COLUMNS / 2]; Cell::ROWS / 2],
}

/// For each of its [boards](Self::boards), the layers of troops that keep out of the river and of those that cross it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct RouteTable(pub [[Layer; 2]; 2]);

impl RouteTable {
    /// The boxes of the opening board, and of one on which only the Kings stand.
    pub fn boards(tables: &Tables) -> [CellMap; 2] {
        let towers = CellBox::of_towers(tables).into_iter();
        [CellBox::map(towers.clone().flatten()), CellBox::map(towers.step_by(3).flatten())]
    }

    /// The prices of each layer.
    pub fn prices(tables: &Tables) -> [[PriceMap; 2]; 2] {
        let price_map = |boxes: &CellMap, crosses_water| {
            std::array::from_fn(|row| {
                std::array::from_fn(|column| {
                    let cell = Cell::new(column as u8, row as u8);
                    tables.arena().price(cell, boxes.has(cell), crosses_water)
                })
            })
        };
        Self::boards(tables).map(|boxes| [false, true].map(|crosses_water| price_map(&boxes, crosses_water)))
    }
}

#[cfg(feature = "compile")]
mod build {
    use super::{Cell, FACTORS, NEIGHBOURS, PriceMap, REVERSED, RouteTable, Tables, Ways};

    impl RouteTable {
        /// The bytes of the table for an arena.
        ///
        /// # Panics
        /// If the towers' boxes are not symmetric.
        pub fn pack(tables: &Tables) -> Vec<u8> {
            let mut table = bytemuck::zeroed_box::<Self>();
            for (layer, &prices) in table.0.as_flattened_mut().iter_mut().zip(Self::prices(tables).as_flattened()) {
                let is_symmetric = prices.iter().all(|row| row.iter().eq(row.iter().rev()));
                assert!(is_symmetric && prices.iter().eq(prices.iter().rev()), "the arena must be symmetric");
                layer.prices = prices;
                for (row, starts) in layer.ways.iter_mut().enumerate() {
                    for (column, ways) in starts.iter_mut().enumerate() {
                        *ways = ways_from([column, row], &prices);
                    }
                }
            }
            bytemuck::bytes_of(&*table).to_vec()
        }
    }

    /// Dijkstra's algorithm with a bucket for each cost. It keeps to plain loops, as a build script is not optimised.
    fn ways_from(start: [usize; 2], prices: &PriceMap) -> Ways {
        let (mut buffer, mut ways) = (vec![[usize::MAX; Cell::COLUMNS]; Cell::ROWS], [[0; Cell::COLUMNS]; Cell::ROWS]);
        let costs = buffer.as_mut_slice();
        costs[start[1]][start[0]] = 0;
        let (mut open, mut cost) = (vec![vec![start]], 0);
        while cost < open.len() {
            let Some([from_column, from_row]) = open[cost].pop() else {
                cost += 1;
                continue;
            };
            let mut visit = 0;
            while visit < NEIGHBOURS.len() && costs[from_row][from_column] == cost {
                let column = from_column.wrapping_add_signed(NEIGHBOURS[visit][0] as isize);
                let row = from_row.wrapping_add_signed(NEIGHBOURS[visit][1] as isize);
                if column < Cell::COLUMNS && row < Cell::ROWS {
                    let offer = cost + FACTORS[visit] as usize * prices[row][column] as usize;
                    if offer < costs[row][column] {
                        (costs[row][column], ways[row][column]) = (offer, 0);
                        open.resize_with(open.len().max(offer + 1), Vec::new);
                        open[offer].push([column, row]);
                    }
                    if offer == costs[row][column] {
                        ways[row][column] |= 1 << REVERSED[visit];
                    }
                }
                visit += 1;
            }
        }
        ways
    }
}
