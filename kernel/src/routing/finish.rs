//! Tells when a search can stop before its goal leaves the heap.
//!
//! A goal in a building's box is so dear that the game floods half the arena before it takes it. But the route is fixed
//! as soon as the goal's parent is: estimates never fall along a route, so a late one cannot offer the goal a better.

use fearless_simd::i16x8;
use fearless_simd::prelude::*;

use super::nodes::{CHEAPEST, CLOSED, FACTORS, NODES, STRIDE, UNSEEN, around, prices_around};

pub struct Finish<S: Simd> {
    /// The goal's lower left neighbour.
    corner: usize,
    /// What the step to the goal from each neighbour adds to an estimate.
    tolls: i16x8<S>,
    /// The least that any two last steps add.
    least_toll: i16,
}

/// The goal's parent, unless a node with an estimate below `from` is still to be expanded.
#[derive(Clone, Copy)]
pub struct Verdict {
    pub from: i16,
    /// The visit from the goal to its parent, if that has not been expanded.
    pub open_parent: Option<u8>,
}

impl Verdict {
    pub const NONE: Self = Self { from: UNSEEN, open_parent: None };
}

impl<S: Simd> Finish<S> {
    #[inline(always)]
    pub fn new(simd: S, prices: &[u8; NODES], goal: u16) -> Self {
        let corner = usize::from(goal - STRIDE as u16 - 1);
        let tolls = i16x8::load_array(simd, FACTORS) * (i16::from(prices[usize::from(goal)]) - CHEAPEST);
        let entries = (prices_around(simd, prices, corner) - CHEAPEST).max(0) * FACTORS[0];
        Self { corner, tolls, least_toll: (entries + tolls).reduce_min() }
    }

    #[inline(always)]
    pub fn verdict(&self, simd: S, estimates: &[i16; NODES]) -> Verdict {
        let (own, neighbours) = (estimates[self.corner + STRIDE + 1], around(simd, estimates, self.corner));
        let offers =
            neighbours.simd_eq(CLOSED).select(i16x8::splat(simd, UNSEEN), neighbours.saturating_add(self.tolls));
        let best = offers.reduce_min();
        if own <= best {
            return Verdict { from: own.saturating_sub(self.least_toll), open_parent: None };
        }
        // Of equal offers, a diagonal one with a toll comes from the lower estimate. Between others the heap decides.
        let equals = offers.simd_eq(best).to_bitmask();
        let first = if equals >= 0x10 && self.tolls[0] > 0 { equals & 0xF0 } else { equals };
        if first.is_power_of_two() {
            Verdict { from: best.saturating_sub(self.least_toll - 1), open_parent: Some(first.trailing_zeros() as u8) }
        } else {
            Verdict::NONE
        }
    }
}
