//! A* over the cells. Most routes have rivals of equal cost, and the game's heap decides between them, so the
//! order of every insertion and swap here is a rule.

use arrayvec::ArrayVec;
use threecrown_cardgen::rows::ArenaRow;
use threecrown_cardgen::{Cell, CellMap};
use wide::i16x8;

use super::memo::Region;
use crate::state::{COMPASS, Path};

/// A node is a cell of a grid with a border, so that no neighbour needs a test.
const STRIDE: usize = 40;
const NODE_BITS: u32 = 12;
const NODE_MASK: u32 = (1 << NODE_BITS) - 1;
const NODES: usize = (1 << NODE_BITS) + 2 * STRIDE + 3;

/// The `COMPASS` directions in the order that a cell's neighbours are visited.
const VISITS: [usize; 8] = [4, 0, 6, 2, 5, 7, 1, 3];
const ACROSS: [i16; 8] = per_visit(1, 0, 0);
const ALONG: [i16; 8] = per_visit(0, 1, 0);
/// From a node's lower left neighbour to each of its neighbours.
const OFFSETS: [i16; 8] = per_visit(1, STRIDE as i16, STRIDE as i16 + 1);
const STEP_FACTORS: [i16; 8] = [10, 10, 10, 10, 14, 14, 14, 14];

const fn per_visit(across: i16, along: i16, base: i16) -> [i16; 8] {
    let (mut values, mut visit) = ([0; 8], 0);
    while visit < 8 {
        let [column, row] = COMPASS[VISITS[visit]];
        values[visit] = base + across * column as i16 + along * row as i16;
        visit += 1;
    }
    values
}

/// Costs count up from the least `i16`, since signed lanes compare faster. No cost improves on a closed node's.
const CLOSED: i16 = i16::MIN;
const UNSEEN: i16 = i16::MAX;

/// Who is travelling, which decides the prices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Traveller {
    Walker,
    /// Jumps or hovers.
    Crosser,
    /// Knows nothing of roads and buildings.
    Digger,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    pub start: Cell,
    pub goal: Cell,
    pub traveller: Traveller,
}

fn node_of(cell: Cell) -> usize {
    (usize::from(cell.row) + 1) * STRIDE + usize::from(cell.column) + 1
}

pub struct Search {
    arena: ArenaRow,
    /// The boxes that `prices` reflects.
    boxes: CellMap,
    /// The price of entering each node, for each `Traveller`.
    prices: [[i16; NODES]; 3],
    costs: [i16; NODES],
    blank_costs: [i16; NODES],
    /// The visit by which each node was last reached.
    reached_by: [u8; NODES],
    open: Heap,
}

impl Search {
    #[allow(clippy::large_stack_arrays, reason = "it is built once for each engine")]
    pub fn new(arena: &ArenaRow) -> Self {
        let mut search = Self {
            arena: *arena,
            boxes: CellMap::EMPTY,
            prices: [[0; NODES]; 3],
            costs: [CLOSED; NODES],
            blank_costs: [CLOSED; NODES],
            reached_by: [0; NODES],
            open: Heap { entries: [0; NODES], places: [0; NODES], len: 0 },
        };
        for cell in Cell::all() {
            search.price(cell, false);
            search.blank_costs[node_of(cell)] = UNSEEN;
        }
        search.costs = search.blank_costs;
        search
    }

    fn price(&mut self, cell: Cell, boxed: bool) {
        let (arena, prices) = (&self.arena, self.arena.prices);
        let dry = if arena.road.has(cell) { prices.road } else { prices.ground };
        let dry = if boxed { prices.obstacle } else { dry };
        let (wet, dry) = ([prices.obstacle, prices.crossing, prices.obstacle], [dry, dry, prices.ground]);
        for (table, price) in self.prices.iter_mut().zip(if arena.water.has(cell) { wet } else { dry }) {
            table[node_of(cell)] = price;
        }
    }

    fn reprice(&mut self, boxes: &CellMap) {
        if self.boxes == *boxes {
            return;
        }
        for row in 0..Cell::ROWS {
            let mut changed = self.boxes.0[row] ^ boxes.0[row];
            while changed != 0 {
                let cell = Cell::new(changed.trailing_zeros() as u8, row as u8);
                self.price(cell, boxes.has(cell));
                changed &= changed - 1;
            }
        }
        self.boxes = *boxes;
    }

    /// The path, and a region that holds every cell whose neighbours' prices were read.
    pub fn run(&mut self, request: Request, boxes: &CellMap) -> (Path, Region) {
        self.reprice(boxes);
        let (start, goal) = (node_of(request.start), node_of(request.goal));
        let mut expanded = Region::of(request.start);
        self.open.len = 0;
        self.costs[start] = CLOSED + 1;
        let mut node = start;
        while node != goal {
            let cell = Cell::new((node % STRIDE - 1) as u8, (node / STRIDE - 1) as u8);
            expanded.add(cell);
            self.expand(node, cell, request);
            node = self.open.pop();
        }
        let (first_row, last_row) = expanded.rows();
        let touched = usize::from(first_row) * STRIDE..(usize::from(last_row) + 3) * STRIDE;
        self.costs[touched.clone()].copy_from_slice(&self.blank_costs[touched]);
        (self.trace(start, goal), expanded)
    }

    #[inline]
    fn expand(&mut self, node: usize, cell: Cell, request: Request) {
        let corner = (node - STRIDE - 1) & NODE_MASK as usize;
        let around = |values: &[i16; NODES]| i16x8::from_array(OFFSETS.map(|offset| values[corner + offset as usize]));
        let cost = std::mem::replace(&mut self.costs[node], CLOSED);
        let steps = around(&self.prices[request.traveller as usize]) * i16x8::from_array(STEP_FACTORS);
        let costs = i16x8::splat(cost) + steps;
        let mut improved = around(&self.costs).simd_gt(costs).to_bitmask();

        let to_goal =
            |from: u8, to: u8, steps| (i16x8::splat(i16::from(from) - i16::from(to)) + i16x8::from_array(steps)).abs();
        let columns = to_goal(cell.column, request.goal.column, ACROSS);
        let rows = to_goal(cell.row, request.goal.row, ALONG);
        let estimates = (costs + columns.max(rows) * 50 + columns.min(rows) * 20 - CLOSED).to_array();
        let costs = costs.to_array();
        while improved != 0 {
            let visit = improved.trailing_zeros() as usize % 8;
            improved &= improved - 1;
            let next = (corner + OFFSETS[visit] as usize) & NODE_MASK as usize;
            let is_new = std::mem::replace(&mut self.costs[next], costs[visit]) == UNSEEN;
            self.reached_by[next] = visit as u8;
            self.open.raise(next, estimates[visit] as u16, is_new);
        }
    }

    fn trace(&self, start: usize, goal: usize) -> Path {
        let mut backward = ArrayVec::<u8, { Cell::ROWS * Cell::COLUMNS }>::new();
        let mut node = goal;
        while node != start {
            let visit = usize::from(self.reached_by[node]);
            backward.push(VISITS[visit] as u8);
            node = node + STRIDE + 1 - OFFSETS[visit] as usize;
        }
        Path::new(backward.iter().rev().copied())
    }
}

/// The open nodes: a binary min-heap of `estimate << NODE_BITS | node`, ordered by the estimate alone.
struct Heap {
    entries: [u32; NODES],
    /// Where each open node is among the entries.
    places: [u16; NODES],
    len: usize,
}

impl Heap {
    #[inline]
    fn is_below(entry: u32, other: u32) -> bool {
        entry | NODE_MASK < other
    }

    #[inline]
    fn at(&self, place: usize) -> u32 {
        self.entries[place & NODE_MASK as usize]
    }

    #[inline]
    fn put(&mut self, place: usize, entry: u32) {
        self.entries[place & NODE_MASK as usize] = entry;
        self.places[(entry & NODE_MASK) as usize] = place as u16;
    }

    /// Gives a node a lower estimate, or its first.
    #[inline]
    fn raise(&mut self, node: usize, estimate: u16, is_new: bool) {
        let entry = u32::from(estimate) << NODE_BITS | node as u32;
        let mut place = std::hint::select_unpredictable(is_new, self.len, self.places[node].into());
        self.len += usize::from(is_new);
        while place > 0 && Self::is_below(entry, self.at((place - 1) / 2)) {
            self.put(place, self.at((place - 1) / 2));
            place = (place - 1) / 2;
        }
        self.put(place, entry);
    }

    #[inline]
    fn pop(&mut self) -> usize {
        let first = self.entries[0];
        self.len -= 1;
        // The last entry stays where it was, so that as a right child it never rises above itself.
        let (last, mut place) = (self.at(self.len), 0);
        while 2 * place + 1 < self.len {
            let (left, right) = (self.at(2 * place + 1), self.at(2 * place + 2));
            // Of two equal children the game takes the right one.
            let takes_left = Self::is_below(left, right);
            let child = std::hint::select_unpredictable(takes_left, left, right);
            if !Self::is_below(child, last) {
                break;
            }
            self.put(place, child);
            place = 2 * place + 2 - usize::from(takes_left);
        }
        self.put(place, last);
        (first & NODE_MASK) as usize
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::state::Route;
    use crate::testing;

    /// The rule as it is written.
    fn plain_route(arena: &ArenaRow, boxes: &CellMap, Request { start, goal, traveller }: Request) -> Vec<Cell> {
        let price = |cell| match () {
            () if arena.water.has(cell) && traveller == Traveller::Crosser => 7,
            () if !arena.water.has(cell) && traveller == Traveller::Digger => 8,
            () if arena.water.has(cell) || boxes.has(cell) => 50,
            () if arena.road.has(cell) => 5,
            () => 8,
        };
        let mut heap: Vec<(u32, Cell)> = Vec::new();
        let mut best = HashMap::from([(start, (0, start))]);
        let mut closed = CellMap::EMPTY;
        let mut cell = start;
        while cell != goal {
            closed.fill(cell, cell);
            for (dc, dr) in [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (-1, 1), (1, 1), (1, -1)] {
                let next = Cell::new(cell.column.wrapping_add_signed(dc), cell.row.wrapping_add_signed(dr));
                if next.column >= 36 || next.row >= 64 || closed.has(next) {
                    continue;
                }
                let g = best[&cell].0 + price(next) * if dc * dr == 0 { 10 } else { 14 };
                if best.get(&next).is_some_and(|&(known, _)| known <= g) {
                    continue;
                }
                best.insert(next, (g, cell));
                let (columns, rows) = (next.column.abs_diff(goal.column), next.row.abs_diff(goal.row));
                let mut at = heap.iter().position(|entry| entry.1 == next).unwrap_or(heap.len());
                heap.resize(heap.len().max(at + 1), (0, next));
                heap[at].0 = g + 50 * u32::from(columns.max(rows)) + 20 * u32::from(columns.min(rows));
                while at > 0 && heap[at].0 < heap[(at - 1) / 2].0 {
                    heap.swap(at, (at - 1) / 2);
                    at = (at - 1) / 2;
                }
            }
            cell = heap.swap_remove(0).1;
            let mut at = 0;
            while let Some(child) =
                [2 * at + 2, 2 * at + 1].into_iter().filter(|&child| child < heap.len()).min_by_key(|&c| heap[c].0)
                && heap[child].0 < heap[at].0
            {
                heap.swap(at, child);
                at = child;
            }
        }
        let mut cells: Vec<_> =
            std::iter::successors(Some(goal), |cell| Some(best[cell].1)).take_while(|&c| c != start).collect();
        cells.reverse();
        cells
    }

    #[test]
    fn the_tuned_search_finds_the_route_that_the_written_rule_does() {
        let tables = threecrown_data::tables();
        let mut search = Search::new(tables.arena());
        testing::sample_boards(|world, dice| {
            if dice.below(20) == 0 {
                let [start, goal] = [(); 2].map(|()| Cell::new(dice.below(36) as u8, dice.below(64) as u8));
                let (request, boxes) = (
                    Request {
                        start,
                        goal,
                        traveller: [Traveller::Walker, Traveller::Crosser, Traveller::Digger][dice.below(3) as usize],
                    },
                    &world.battle.boxes,
                );
                let found: Vec<_> = Route::along(search.run(request, boxes).0, start, goal).cells().collect();
                assert_eq!(found, plain_route(tables.arena(), boxes, request), "{request:?}");
            }
        });
    }
}
