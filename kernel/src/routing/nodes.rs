//! The cells as a search numbers them, and what each step between them adds to an estimate.

use bytemuck::{Zeroable, zeroed_box};
use fearless_simd::prelude::*;
use fearless_simd::{i16x8, u8x16, u32x4};
use threecrown_cardgen::Cell;
use threecrown_cardgen::route_table::NEIGHBOURS;

/// A node is a cell of a grid with a border, so that no neighbour needs a test. Its rows are so long that the
/// difference of two nodes tells the way from one to the other.
pub const STRIDE: usize = 2 * Cell::COLUMNS;
pub const NODES_USED: usize = (Cell::ROWS + 2) * STRIDE;
/// Every `u16` and its neighbours, so that indexing needs no check. Pages that hold no cell are never touched.
pub const NODES: usize = (1 << u16::BITS) + 2 * STRIDE + 4;

/// A node's estimate is its cost from the start and the guess at the rest, less that guess at the start. Estimates
/// count up from the least `i16`, since signed lanes compare faster. None improves on a closed node's.
pub const CLOSED: i16 = i16::MIN;
pub const AT_START: i16 = CLOSED + 1;
pub const UNSEEN: i16 = i16::MAX;

/// No cell has a lower price, and the guess at the rest of a route takes every cell to have this one.
pub const CHEAPEST: i16 = 5;

/// The `COMPASS` direction of each of a cell's `NEIGHBOURS`.
pub const VISITS: [usize; 8] = [4, 0, 6, 2, 5, 7, 1, 3];
/// From a node's lower left neighbour to each of its neighbours.
pub const OFFSETS: [i16; 8] = {
    let (mut offsets, mut visit) = ([0; 8], 0);
    while visit < 8 {
        let [column, row] = NEIGHBOURS[visit];
        offsets[visit] = (row as i16 + 1) * STRIDE as i16 + column as i16 + 1;
        visit += 1;
    }
    offsets
};

/// The guess at the cost of going so many columns and rows.
#[inline]
pub fn guess(across: i16, along: i16) -> i16 {
    50 * across.abs().max(along.abs()) + 20 * across.abs().min(along.abs())
}

#[inline]
pub fn node_of(cell: Cell) -> usize {
    (usize::from(cell.row) + 1) * STRIDE + usize::from(cell.column) + 1
}

/// The estimates of a node's neighbours, given its lower left one.
#[inline(always)]
pub fn estimates_around<S: Simd>(simd: S, estimates: &[i16; NODES], corner: usize) -> i16x8<S> {
    i16x8::load_array(simd, OFFSETS.map(|offset| estimates[corner + offset as usize]))
}

/// The same for the price of entering them.
#[inline(always)]
pub fn prices_around<S: Simd>(simd: S, prices: &[u8; NODES], corner: usize) -> i16x8<S> {
    /// For each visit, its byte among the three rows, and then a byte that is zero.
    const ORDER: [u8; 16] = [1, 15, 9, 15, 4, 15, 6, 15, 0, 15, 8, 15, 10, 15, 2, 15];
    let row = |up: usize| u32::from_le_bytes(std::array::from_fn(|column| prices[corner + up * STRIDE + column]));
    let rows: u8x16<S> = u32x4::load_array(simd, [row(0), row(1), row(2), 0]).bitcast();
    rows.swizzle_dyn(u8x16::load_array(simd, ORDER)).bitcast()
}

/// How each step changes the guess at the cost that is left. That depends only on the bearing of the goal.
#[derive(Zeroable)]
pub struct Slopes {
    /// By a node's difference from the goal.
    bearings: [u8; 1 << u16::BITS],
    changes: [[i16; 8]; 1 << u8::BITS],
}

impl Slopes {
    /// Marks the bearing of a node that shares a neighbour with the goal.
    const NEAR: u8 = 1 << 7;

    pub fn new() -> Box<Self> {
        let (mut slopes, columns, rows) = (zeroed_box::<Self>(), Cell::COLUMNS as i16, Cell::ROWS as i16);
        for along in 1 - rows..rows {
            for across in 1 - columns..columns {
                let off_diagonal = (across.abs() - along.abs()).clamp(-2, 2);
                let bearing = (15 * (across.signum() + 1) + 5 * (along.signum() + 1) + off_diagonal + 2) as u8;
                let bearing = bearing | if across.abs().max(along.abs()) <= 2 { Self::NEAR } else { 0 };
                slopes.bearings[usize::from((along * STRIDE as i16 + across) as u16)] = bearing;
                // Every bearing is met this near the goal.
                if across.abs().max(along.abs()) <= 5 {
                    slopes.changes[usize::from(bearing)] = NEIGHBOURS.map(|offset| {
                        let [column, row] = offset.map(i16::from);
                        guess(across + column, along + row) - guess(across, along)
                    });
                }
            }
        }
        slopes
    }

    /// The changes, and whether the node shares a neighbour with the goal.
    #[inline(always)]
    pub fn at(&self, node: u16, goal: u16) -> ([i16; 8], bool) {
        let bearing = self.bearings[usize::from(node.wrapping_sub(goal))];
        (self.changes[usize::from(bearing)], bearing >= Self::NEAR)
    }
}
