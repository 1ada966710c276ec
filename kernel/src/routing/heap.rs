//! The open nodes of a search: a binary heap whose every swap is the game's, since its shape breaks ties.

use bytemuck::Zeroable;
use threecrown_cardgen::Cell;

/// Every cell, and the children of the last.
const PLACES: usize = 2 * Cell::ROWS * Cell::COLUMNS + 2;

/// The root is at place 1.
#[derive(Zeroable)]
pub struct Heap {
    /// The complement of each place's estimate, so that the best is the greatest and an empty place never rises.
    ranks: [u16; PLACES],
    nodes: [u16; PLACES],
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
        self.ranks[0] = u16::MAX;
        Open { heap: self, len: 0 }
    }

    #[inline(always)]
    fn put(&mut self, place: usize, rank: u16, node: u16) {
        (self.ranks[place], self.nodes[place]) = (rank, node);
        self.places[usize::from(node)] = place as u16;
    }
}

impl Open<'_> {
    /// The node of the least estimate.
    #[inline(always)]
    pub fn best(&self) -> u16 {
        self.heap.nodes[1]
    }

    /// Gives a node a lower estimate, or its first.
    #[inline(always)]
    pub fn raise(&mut self, node: u16, estimate: u16, is_new: bool) {
        let (heap, rank) = (&mut *self.heap, !estimate);
        self.len += usize::from(is_new);
        let mut place = std::hint::select_unpredictable(is_new, self.len, heap.places[usize::from(node)].into());
        assert!(place < PLACES);
        while heap.ranks[place / 2] < rank {
            heap.put(place, heap.ranks[place / 2], heap.nodes[place / 2]);
            place /= 2;
        }
        heap.put(place, rank, node);
    }

    /// Removes the best node.
    #[inline(always)]
    pub fn pop(&mut self) {
        let (heap, mut place) = (&mut *self.heap, 1);
        let (rank, node) = (heap.ranks[self.len], heap.nodes[self.len]);
        // The last entry stays where it was for now: as a child it never rises above itself.
        while place < PLACES / 2 {
            // Of two equal children the game takes the right one.
            let child = 2 * place + 1 - usize::from(heap.ranks[2 * place + 1] < heap.ranks[2 * place]);
            if heap.ranks[child] <= rank {
                break;
            }
            heap.put(place, heap.ranks[child], heap.nodes[child]);
            place = child;
        }
        heap.put(place, rank, node);
        heap.ranks[self.len] = 0;
        self.len -= 1;
    }

    /// Leaves every place empty.
    #[inline(always)]
    pub fn end(self) {
        self.heap.ranks[..=self.len].fill(0);
    }
}
