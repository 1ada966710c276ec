//! The hot phases are compiled once for each kind of board, so that the usual small one pays nothing for a crowd.

use fearless_simd::Simd;

use super::{Circle, Nearby};
use crate::state::{Slot, UnitSet};

/// What the compiler knows of a board's size and of the processor.
pub trait Board: Copy {
    /// The same set, in a form that lets the compiler drop work on slots that cannot be in use.
    #[inline(always)]
    fn narrow(self, set: UnitSet) -> UnitSet {
        set
    }

    /// Whether a set holds a slot that is in use.
    #[inline(always)]
    fn holds(self, set: UnitSet, slot: Slot) -> bool {
        set.has(slot)
    }

    /// The set of one slot that is in use.
    #[inline(always)]
    fn only(self, slot: Slot) -> UnitSet {
        UnitSet::only(slot)
    }

    /// Those of the units `among` that the circle takes in.
    fn scan(self, nearby: &Nearby, among: UnitSet, circle: Circle) -> UnitSet;

    /// Keeps work out of its caller's code, and still gives it the processor's vectors.
    fn apart(self, work: impl FnOnce());
}

/// A board whose sets fit one word, on a processor with these vectors.
#[derive(Clone, Copy)]
pub struct Sparse<S>(pub S);

/// A board of any size, on a processor with these vectors.
#[derive(Clone, Copy)]
pub struct Crowded<S>(pub S);

/// A board of any size, on any processor: for code that is seldom run.
#[derive(Clone, Copy)]
pub struct AnyBoard;

impl<S: Simd> Board for Sparse<S> {
    #[inline(always)]
    fn narrow(self, set: UnitSet) -> UnitSet {
        UnitSet::from_word(set.0[0])
    }

    #[inline(always)]
    fn holds(self, set: UnitSet, slot: Slot) -> bool {
        set.0[0] >> (slot.0 % 64) & 1 != 0
    }

    #[inline(always)]
    fn only(self, slot: Slot) -> UnitSet {
        UnitSet::from_word(1 << (slot.0 % 64))
    }

    #[inline(always)]
    fn scan(self, nearby: &Nearby, among: UnitSet, circle: Circle) -> UnitSet {
        UnitSet::from_word(among.0[0] & nearby.scan_word(self.0, circle))
    }

    #[inline(never)]
    fn apart(self, work: impl FnOnce()) {
        self.0.vectorize(work);
    }
}

impl<S: Simd> Board for Crowded<S> {
    #[inline(always)]
    fn scan(self, nearby: &Nearby, among: UnitSet, circle: Circle) -> UnitSet {
        nearby.scan_crowd(self.0, among, circle)
    }

    #[inline(never)]
    fn apart(self, work: impl FnOnce()) {
        self.0.vectorize(work);
    }
}

impl Board for AnyBoard {
    #[inline(always)]
    fn scan(self, nearby: &Nearby, among: UnitSet, circle: Circle) -> UnitSet {
        nearby.scan(among, circle)
    }

    #[inline(never)]
    fn apart(self, work: impl FnOnce()) {
        work();
    }
}

/// Calls `phase(board, world)` with the kind of board that the last survey found.
macro_rules! on_board {
    ($simd:expr, $phase:ident, $world:expr) => {
        if $world.scratch.nearby.is_sparse() {
            $phase($crate::space::Sparse($simd), $world);
        } else {
            let board = $crate::space::Crowded($simd);
            board.apart(
                #[inline(always)]
                || $phase(board, $world),
            );
        }
    };
}
pub(crate) use on_board;
