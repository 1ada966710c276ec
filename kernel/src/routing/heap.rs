//! The open nodes of a search: a binary heap whose every swap is the game's, since its shape breaks ties.

use std::hint::select_unpredictable;

use bytemuck::{Pod, Zeroable};
use threecrown_cardgen::Cell;

/// The first place of the lowest level, when every cell is open.
const LOWEST_LEVEL: usize = 1 << (Cell::ROWS * Cell::COLUMNS).ilog2();
const PLACES: usize = 2 * LOWEST_LEVEL;

/// A node in the low half, and its rank in the high one. The rank is the complement of its estimate, so that the best
/// is the greatest and an empty place never rises.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Entry(u32);

impl Entry {
    /// The only entry of a heap, whose rank does not matter.
    pub fn first(node: u16) -> Self {
        Self(u32::MAX << 16 | u32::from(node))
    }

    #[inline(always)]
    pub fn node(self) -> u16 {
        self.0 as u16
    }

    #[inline(always)]
    fn rank(self) -> u16 {
        (self.0 >> 16) as u16
    }

    #[inline(always)]
    fn outranks(self, other: Self) -> bool {
        self.0 > other.0 | u32::from(u16::MAX)
    }
}

/// The root is at place 1.
#[derive(Zeroable)]
pub struct Heap {
    entries: [Entry; PLACES],
    /// The place of each open node.
    places: [u16; 1 << u16::BITS],
}

/// A heap during one search.
pub struct Open<'a> {
    heap: &'a mut Heap,
    len: usize,
}

impl Heap {
    #[inline(always)]
    pub fn begin(&mut self) -> Open<'_> {
        // Nothing rises past the root.
        self.entries[0] = Entry(u32::MAX);
        Open { heap: self, len: 0 }
    }

    #[inline(always)]
    fn put(&mut self, place: usize, entry: Entry) {
        self.entries[place] = entry;
        self.places[usize::from(entry.node())] = place as u16;
    }
}

impl Open<'_> {
    /// The node of the least estimate.
    #[inline(always)]
    pub fn best(&self) -> u16 {
        self.heap.entries[1].node()
    }

    /// Gives a node a lower estimate, or its first.
    #[inline(always)]
    pub fn raise(&mut self, entry: Entry, is_new: bool) {
        let heap = &mut *self.heap;
        self.len += usize::from(is_new);
        let mut place = select_unpredictable(is_new, self.len, heap.places[usize::from(entry.node())].into());
        assert!(place < PLACES);
        while entry.outranks(heap.entries[place / 2]) {
            heap.put(place, heap.entries[place / 2]);
            place /= 2;
        }
        heap.put(place, entry);
    }

    /// Removes the best node.
    #[inline(always)]
    pub fn pop(&mut self) {
        let (heap, mut place, mut hole) = (&mut *self.heap, 1, 1);
        // The last entry stays where it was for now: as a child it never rises above itself.
        let (last, lowest_level) = (heap.entries[self.len], 1 << (self.len | 1).ilog2());
        // Sifting all the way down is cheaper than a mispredicted branch that would stop it early.
        while place < LOWEST_LEVEL && place < lowest_level {
            // Of two equal children the game takes the right one.
            let child =
                2 * place + 1 - usize::from(heap.entries[2 * place + 1].rank() < heap.entries[2 * place].rank());
            let rises = heap.entries[child].outranks(last);
            heap.put(select_unpredictable(rises, place, child), heap.entries[child]);
            (place, hole) = (child, select_unpredictable(rises, child, hole));
        }
        heap.put(hole, last);
        heap.entries[self.len] = Entry::zeroed();
        self.len -= 1;
    }

    /// Leaves every place empty.
    #[inline(always)]
    pub fn end(self) {
        self.heap.entries[..=self.len].fill(Entry::zeroed());
    }
}
