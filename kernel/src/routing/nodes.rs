//! The cells as a search numbers them, and what each step between them adds to an estimate.

use bytemuck::{Zeroable, zeroed_box};
use fearless_simd::prelude::*;
use fearless_simd::{i16x8, u8x16, u32x4};
use threecrown_cardgen::Cell;

use crate::state::COMPASS;

/// A node is a cell of a grid with a border, so that no neighbour needs a test. Its rows are so long that the
/// difference of two nodes tells the way from one to the other.
pub const STRIDE: usize = 2 * Cell::COLUMNS;
pub const NODES_USED: usize = (Cell::ROWS + 2) * STRIDE;
/// Every `u16` and its neighbours, so that indexing needs no check. Pages that hold no cell are never touched.
pub const NODES: usize = (1 << u16::BITS) + 2 * STRIDE + 4;

/// The `COMPASS` directions in the order that a cell's neighbours are visited.
pub const VISITS: [usize; 8] = [4, 0, 6, 2, 5, 7, 1, 3];
/// From a node's lower left neighbour to each of its neighbours.
pub const OFFSETS: [i16; 8] = {
    let (mut offsets, mut visit) = ([0; 8], 0);
    while visit < 8 {
        let [column, row] = COMPASS[VISITS[visit]];
        offsets[visit] = (row as i16 + 1) * STRIDE as i16 + column as i16 + 1;
        visit += 1;
    }
    offsets
};

pub fn node_of(cell: Cell) -> usize {
    (usize::from(cell.row) + 1) * STRIDE + usize::from(cell.column) + 1
}

/// The cost of the step to each neighbour, given a node's lower left one and the price of entering each node.
#[inline(always)]
pub fn step_costs<S: Simd>(simd: S, prices: &[u8; NODES], corner: usize) -> i16x8<S> {
    const FACTORS: [i16; 8] = [10, 10, 10, 10, 14, 14, 14, 14];
    /// For each visit, its byte among the three rows, and then a byte that is zero.
    const ORDER: [u8; 16] = [1, 15, 9, 15, 4, 15, 6, 15, 0, 15, 8, 15, 10, 15, 2, 15];
    let row = |up: usize| u32::from_le_bytes(std::array::from_fn(|column| prices[corner + up * STRIDE + column]));
    let rows: u8x16<S> = u32x4::load_array(simd, [row(0), row(1), row(2), 0]).bitcast();
    rows.swizzle_dyn(u8x16::load_array(simd, ORDER)).bitcast::<i16x8<S>>() * i16x8::load_array(simd, FACTORS)
}

/// How each step changes the guess at the cost that is left. That depends only on the bearing of the goal.
#[derive(Zeroable)]
pub struct Slopes {
    /// By a node's difference from the goal.
    bearings: [u8; 1 << u16::BITS],
    changes: [[i16; 8]; 1 << u8::BITS],
}

impl Slopes {
    pub fn new() -> Box<Self> {
        let guess = |across: i16, along: i16| 50 * across.abs().max(along.abs()) + 20 * across.abs().min(along.abs());
        let (mut slopes, columns, rows) = (zeroed_box::<Self>(), Cell::COLUMNS as i16, Cell::ROWS as i16);
        for along in 1 - rows..rows {
            for across in 1 - columns..columns {
                let off_diagonal = (across.abs() - along.abs()).clamp(-2, 2);
                let bearing = (15 * (across.signum() + 1) + 5 * (along.signum() + 1) + off_diagonal + 2) as u8;
                slopes.bearings[usize::from((along * STRIDE as i16 + across) as u16)] = bearing;
                // Every bearing is met this near the goal.
                if across.abs().max(along.abs()) <= 3 {
                    slopes.changes[usize::from(bearing)] = VISITS.map(|visit| {
                        let [column, row] = COMPASS[visit].map(i16::from);
                        guess(across + column, along + row) - guess(across, along)
                    });
                }
            }
        }
        slopes
    }

    #[inline(always)]
    pub fn at(&self, node: u16, goal: u16) -> [i16; 8] {
        self.changes[usize::from(self.bearings[usize::from(node.wrapping_sub(goal))])]
    }
}
