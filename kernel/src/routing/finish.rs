//! Tells when a search can stop before its goal leaves the heap.
//!
//! A goal in a building's box costs so much that the game searches half the arena first. But the route is fixed
//! as soon as the goal's parent is. Estimates never fall along a route, so a node that is expanded late enough can no
//! longer lead to a better offer for the goal.

use fearless_simd::i16x8;
use fearless_simd::prelude::*;
use threecrown_cardgen::route_table::{FACTORS, REVERSED};

use super::nodes::{CHEAPEST, CLOSED, NODES, STRIDE, UNSEEN, estimates_around, prices_around};

/// A bit for each diagonal visit.
const DIAGONALS: u64 = 0xF0;

/// The last two steps of a route.
pub struct Finish<S: Simd> {
    /// The goal's lower left neighbour.
    corner: usize,
    /// What the step to the goal from each neighbour adds to an estimate.
    tolls: i16x8<S>,
    /// The least that any two last steps add.
    least_toll: i16,
}

/// When the search may stop because the goal's parent is certain, and which node that is.
#[derive(Clone, Copy)]
pub struct EarlyExit {
    /// It may stop once no open node has a lower estimate than this.
    pub settled_from: i16,
    /// The visit by which the goal will be reached, if that is from a node that is still open.
    pub last_visit: Option<u8>,
}

impl EarlyExit {
    pub const UNSETTLED: Self = Self { settled_from: UNSEEN, last_visit: None };
}

impl<S: Simd> Finish<S> {
    #[inline(always)]
    pub fn new(simd: S, prices: &[u8; NODES], goal: u16) -> Self {
        let corner = usize::from(goal - STRIDE as u16 - 1);
        let tolls = i16x8::load_array(simd, FACTORS) * (i16::from(prices[usize::from(goal)]) - CHEAPEST);
        let tolls_before = (prices_around(simd, prices, corner) - CHEAPEST).max(0) * FACTORS[0];
        Self { corner, tolls, least_toll: (tolls_before + tolls).reduce_min() }
    }

    /// It holds until the estimate of the goal or of a neighbour changes.
    #[inline(always)]
    pub fn early_exit(&self, simd: S, estimates: &[i16; NODES]) -> EarlyExit {
        let (taken, neighbours) = (estimates[self.corner + STRIDE + 1], estimates_around(simd, estimates, self.corner));
        let to_come = neighbours.saturating_add(self.tolls);
        let to_come = neighbours.simd_eq(CLOSED).select(i16x8::splat(simd, UNSEEN), to_come);
        let best = to_come.reduce_min();
        if taken <= best {
            return EarlyExit { settled_from: taken.saturating_sub(self.least_toll), last_visit: None };
        }
        // Of equal offers, the one with the higher toll comes from the lower estimate, and so comes first.
        let equals = to_come.simd_eq(best).to_bitmask();
        let first = if equals & DIAGONALS != 0 && self.tolls[0] > 0 { equals & DIAGONALS } else { equals };
        if !first.is_power_of_two() {
            // Several offers tie, and only the heap's order can decide between them.
            return EarlyExit::UNSETTLED;
        }
        let last_visit = Some(REVERSED[first.trailing_zeros() as usize % 8]);
        EarlyExit { settled_from: best.saturating_sub(self.least_toll - 1), last_visit }
    }
}
