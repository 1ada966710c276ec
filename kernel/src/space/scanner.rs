//! Scans for nearby units. The hot phases are compiled once for each [`Scanner`], so that the usual small board does
//! not pay for the code that handles a crowd.

use fearless_simd::{Level, Simd, dispatch};

use super::{Block, Circle, Nearby};
use crate::state::{Slot, UnitSet};

/// Work that is written for vectors of any kind.
pub trait VectorWork {
    type Output;

    fn run(self, simd: impl Simd) -> Self::Output;
}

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

    /// How many blocks hold all the slots that are in use.
    #[inline(always)]
    fn blocks(self, nearby: &Nearby) -> usize {
        nearby.blocks()
    }

    /// A block that is in use.
    #[inline(always)]
    fn block<S: Simd>(self, simd: S, index: usize) -> Block<S> {
        Block::new(simd, index)
    }

    /// Those of the units `among` that the circle takes in.
    fn scan(self, nearby: &Nearby, among: UnitSet, circle: Circle) -> UnitSet;

    /// Does work with its own vectors, or else with those `found` at run time.
    fn vectorize<W: VectorWork>(self, found: Level, work: W) -> W::Output;

    /// Runs `work` in a function that is never inlined, with SIMD still enabled.
    fn apart(self, work: impl FnOnce());
}

/// For a board whose sets fit one word, and whose slots take up more than half of this many blocks.
#[derive(Clone, Copy)]
pub struct Sparse<S, const BLOCKS: usize>(pub S);

/// For a board of any size.
#[derive(Clone, Copy)]
pub struct Crowded<S>(pub S);

/// For a board of any size, with SIMD chosen at run time. It is for code that seldom runs.
#[derive(Clone, Copy)]
pub struct Portable;

impl<S: Simd, const BLOCKS: usize> Scanner for Sparse<S, BLOCKS> {
    #[inline(always)]
    fn blocks(self, nearby: &Nearby) -> usize {
        nearby.blocks().clamp(BLOCKS / 2 + 1, BLOCKS)
    }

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
    fn block<T: Simd>(self, simd: T, index: usize) -> Block<T> {
        Block::new(simd, index % BLOCKS)
    }

    #[inline(always)]
    fn scan(self, nearby: &Nearby, among: UnitSet, circle: Circle) -> UnitSet {
        UnitSet::from_word(among.0[0] & nearby.scan_word(self.0, self.blocks(nearby), circle))
    }

    #[inline(always)]
    fn vectorize<W: VectorWork>(self, _: Level, work: W) -> W::Output {
        work.run(self.0)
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

    #[inline(always)]
    fn vectorize<W: VectorWork>(self, _: Level, work: W) -> W::Output {
        work.run(self.0)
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
    fn vectorize<W: VectorWork>(self, found: Level, work: W) -> W::Output {
        dispatch!(found, simd => work.run(simd))
    }

    #[inline(never)]
    fn apart(self, work: impl FnOnce()) {
        work();
    }
}

/// Calls `phase(simd, scanner, world)` with the scanner that suits the board, as it was at the last survey.
macro_rules! with_scanner {
    (apart $simd:expr, $scanner:expr, $phase:ident, $world:expr) => {
        $scanner.apart(
            #[inline(always)]
            || $world.locally(#[inline(always)] |world| $phase($simd, $scanner, world)),
        )
    };
    ($simd:expr, $phase:ident, $world:expr) => {
        match $world.scratch.nearby.sparse_blocks() {
            Some(1) => $phase($simd, $crate::space::Sparse::<_, 1>($simd), $world),
            Some(2) => with_scanner!(apart $simd, $crate::space::Sparse::<_, 2>($simd), $phase, $world),
            Some(_) => with_scanner!(apart $simd, $crate::space::Sparse::<_, 4>($simd), $phase, $world),
            None => with_scanner!(apart $simd, $crate::space::Crowded($simd), $phase, $world),
        }
    };
}
pub(crate) use with_scanner;
