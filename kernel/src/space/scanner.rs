//! Scans for nearby units. The hot phases are compiled once for each [`Scanner`], so that the usual small board does
//! not pay for the code that handles a crowd.

use fearless_simd::Simd;

use super::{Circle, Nearby};
use crate::state::{Slot, UnitSet};

/// A way to scan the units, specialised for the board's size and the processor's SIMD instructions.
pub trait Scanner: Copy {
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

    /// Runs `work` in a function that is never inlined, with SIMD still enabled.
    fn apart(self, work: impl FnOnce());
}

/// For a board of at most 64 units, whose sets fit one word.
#[derive(Clone, Copy)]
pub struct Sparse<S>(pub S);

/// For a board of any size.
#[derive(Clone, Copy)]
pub struct Crowded<S>(pub S);

/// For a board of any size, with SIMD chosen at run time. It is for code that seldom runs.
#[derive(Clone, Copy)]
pub struct Portable;

impl<S: Simd> Scanner for Sparse<S> {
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

impl<S: Simd> Scanner for Crowded<S> {
    #[inline(always)]
    fn scan(self, nearby: &Nearby, among: UnitSet, circle: Circle) -> UnitSet {
        nearby.scan_crowd(self.0, among, circle)
    }

    #[inline(never)]
    fn apart(self, work: impl FnOnce()) {
        self.0.vectorize(work);
    }
}

impl Scanner for Portable {
    #[inline(always)]
    fn scan(self, nearby: &Nearby, among: UnitSet, circle: Circle) -> UnitSet {
        nearby.scan(among, circle)
    }

    #[inline(never)]
    fn apart(self, work: impl FnOnce()) {
        work();
    }
}

/// Calls `phase(scanner, world)` with the scanner that suits the board, as it was at the last survey.
macro_rules! with_scanner {
    ($simd:expr, $phase:ident, $world:expr) => {
        if $world.scratch.nearby.is_sparse() {
            $phase($crate::space::Sparse($simd), $world);
        } else {
            let scanner = $crate::space::Crowded($simd);
            scanner.apart(
                #[inline(always)]
                || $phase(scanner, $world),
            );
        }
    };
}
pub(crate) use with_scanner;
