//! The fast paths of the goal cell, on a board with no water and no buildings.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i16x32, i32x8, i32x16};
use threecrown_cardgen::{ARENA, Cell, Mt, Point};

use super::goal::{Approach, HALF, cells};
use crate::space::{VectorWork, pack};

const SIDE: i32 = Cell::SIDE;
const LANES: usize = 8;
/// The cells along a side of a window.
const WINDOW: i32 = 4;
/// A shorter reach from a point in a window's corner cell ends within the window. Most melee troops have one.
const WINDOW_REACH: Mt = Mt(WINDOW * SIDE - HALF);

/// Finds the cell in reach that is nearest the mover.
pub struct Nearest(pub Approach);

impl VectorWork for Nearest {
    type Output = Option<Cell>;

    #[inline(always)]
    fn run(self, simd: impl Simd) -> Option<Cell> {
        if self.0.reach < WINDOW_REACH { nearest_in_window(simd, &self.0) } else { nearest_by_rows(simd, &self.0) }
    }
}

/// The nearest cell in a short reach, with a cell in each lane. The window runs from the destination toward the mover.
#[inline(always)]
fn nearest_in_window<S: Simd>(simd: S, approach: &Approach) -> Option<Cell> {
    const CELLS: i32 = WINDOW * WINDOW;
    let (Approach { mover, destination, reach: Mt(reach) }, square) = (*approach, approach.square());
    let first = |mover: u8, destination: i32, count: usize| {
        let back = if i32::from(mover) < cells(destination) { WINDOW - 1 } else { 0 };
        (cells(destination) - back).clamp(0, count as i32 - WINDOW) as u8
    };
    let corner =
        Cell::new(first(square.column, destination.x, Cell::COLUMNS), first(square.row, destination.y, Cell::ROWS));
    let place = |lane: usize| Point::new(lane as i32 % WINDOW, lane as i32 / WINDOW);
    let places = |scale| i32x16::from_fn(simd, |lane| pack(place(lane).ratio(scale, 1))).bitcast::<i16x32<S>>();
    let corner_from = |point: Point| i32x16::splat(simd, pack(corner.centre() - point)).bitcast::<i16x32<S>>();

    let ways = places(SIDE) + corner_from(destination);
    let is_out_of_reach = ways.pairwise_dot_product(ways).simd_gt(reach * reach);
    // A squared distance exceeds the corner's by a multiple of `SIDE`. That multiple leaves room for the order of ties.
    let fixed_part = i32x16::from_fn(simd, |lane| CELLS * SIDE * place(lane).length_squared() + lane as i32);
    let flip = i32::from(approach.column_flip()) % WINDOW;
    let ranks = places(2 * CELLS).pairwise_dot_product(corner_from(mover)) + (fixed_part ^ flip);
    let best = is_out_of_reach.select(i32x16::splat(simd, i32::MAX), ranks).reduce_min();
    let Point { x, y } = place((best ^ flip) as usize % CELLS as usize);
    (best != i32::MAX).then(|| Cell::new(corner.column + x as u8, corner.row + y as u8))
}

/// The nearest cell in reach, with a row in each lane. A row's is the first in reach on the way from the mover's column
/// to the destination's.
#[inline(always)]
fn nearest_by_rows<S: Simd>(simd: S, approach: &Approach) -> Option<Cell> {
    let (Approach { mover, destination, reach: Mt(reach) }, lanes) = (*approach, LANES as i32);
    let (start, splat) = (approach.column(), |value| i32x8::splat(simd, value));
    let from = start * SIDE + HALF;
    let (way, to_edge) = if destination.x < from { (-1, from) } else { (1, ARENA.x - from) };
    let (gap, head_start) = ((destination.x - from) * way, (from - mover.x) * way);
    // A row beyond the mover's or the destination's is further and no wider.
    let mut low = cells((mover.y.min(destination.y) - 1).max(destination.y - reach).max(0));
    let top = mover.y.max(destination.y).min(destination.y + reach);

    let (mut least, mut nearest) = (i32::MAX, None);
    loop {
        low = low.min(Cell::ROWS as i32 - lanes);
        let y = i32x8::from_fn(simd, |lane| lane as i32 * SIDE + HALF) + low * SIDE;
        let squared = splat(reach * reach) - (y - destination.y) * (y - destination.y);
        let root: i32x8<S> = squared.to_float::<f32x8<S>>().sqrt().to_int();
        let half_width = root + (root * root).simd_gt(squared).to_vector();
        // Division by `SIDE`, rounded up.
        let steps = ((splat(gap + SIDE - 1) - half_width).max(0) * 8389) >> 22;
        let is_in_reach = squared.simd_ge(0) & (steps * SIDE).simd_le((half_width + gap).min(to_edge));
        let (dx, dy) = (steps * SIDE + head_start, y - mover.y);
        let distances = is_in_reach.select(dx * dx + dy * dy, splat(i32::MAX));
        // Ties go to the lower row.
        let best = distances.reduce_min();
        if best < least {
            let lane = distances.simd_eq(best).to_bitmask().trailing_zeros() as usize % LANES;
            (least, nearest) = (best, Some(Cell::new((start + way * steps[lane]) as u8, low as u8 + lane as u8)));
        }
        low += lanes;
        if low * SIDE > top {
            return nearest;
        }
    }
}
