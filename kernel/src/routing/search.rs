//! A* over the cells. Most routes have rivals of equal cost, and the game's heap decides between them, so the
//! order of every insertion and swap here is a rule.

use std::ops::Range;
use arrayvec::ArrayVec;
use bytemuck::zeroed_box;
use threecrown_cardgen::rows::ArenaRow;
use threecrown_cardgen::{Cell, CellMap};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x8, i16x32, u8x16, u32x4};

use super::heap::{Entry, Heap};
use super::memo::Region;
use crate::state::{COMPASS, Path};

/// A node is a cell of a grid with a border, so that no neighbour needs a test.
const STRIDE: usize = 2 * Cell::COLUMNS;
const NODES_USED: usize = (Cell::ROWS + 2) * STRIDE;
/// Every `u16` and its neighbours, so that indexing needs no check. Pages that hold no cell are never touched.
const NODES: usize = (1 << u16::BITS) + 2 * STRIDE + 4;

/// The `COMPASS` directions in the order that a cell's neighbours are visited.
const VISITS: [usize; 8] = [4, 0, 6, 2, 5, 7, 1, 3];
/// From a node's lower left neighbour to each of its neighbours.
const OFFSETS: [i16; 8] = {
    let (mut offsets, mut visit) = ([0; 8], 0);
    while visit < 8 {
        let [column, row] = COMPASS[VISITS[visit]];
        offsets[visit] = (row as i16 + 1) * STRIDE as i16 + column as i16 + 1;
        visit += 1;
    }
    offsets
};
const STEP_FACTORS: [i16; 8] = [10, 10, 10, 10, 14, 14, 14, 14];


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
    vectors: Level,
    /// The boxes that `prices` reflects.
    boxes: CellMap,
    /// The price of entering each node, for each `Traveller`.
    prices: Box<[[u8; NODES]; 3]>,
    costs: Box<[i16; NODES]>,
    /// The visit by which each node was last reached.
    reached_by: Box<[u8; NODES]>,
    open: Box<Heap>,
    slopes: Box<Slopes>,
}

impl Search {
    pub fn new(arena: &ArenaRow, vectors: Level) -> Self {
        let mut search = Self {
            arena: *arena,
            vectors,
            boxes: CellMap::EMPTY,
            prices: zeroed_box(),
            costs: zeroed_box(),
            reached_by: zeroed_box(),
            open: zeroed_box(),
            slopes: Slopes::new(),
        };
        search.costs[..NODES_USED].fill(CLOSED);
        for cell in Cell::all() {
            search.price(cell, false);
            search.costs[node_of(cell)] = UNSEEN;
        }
        search
    }

    fn price(&mut self, cell: Cell, boxed: bool) {
        let (arena, prices) = (&self.arena, self.arena.prices);
        let dry = if arena.road.has(cell) { prices.road } else { prices.ground };
        let dry = if boxed { prices.obstacle } else { dry };
        let (wet, dry) = ([prices.obstacle, prices.crossing, prices.obstacle], [dry, dry, prices.ground]);
        for (table, price) in self.prices.iter_mut().zip(if arena.water.has(cell) { wet } else { dry }) {
            table[node_of(cell)] = price as u8;
        }
    }

    #[inline(never)]
    fn reprice(&mut self, boxes: &CellMap) {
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

    /// The path. If asked, it also marks a region that holds every cell whose neighbours' prices were read.
    #[inline(never)]
    pub fn run(&mut self, request: Request, boxes: &CellMap, expanded: Option<&mut Region>) -> Path {
        dispatch!(self.vectors, simd => {
            if self.boxes.0.iter().zip(&boxes.0).fold(0, |changes, (old, new)| changes | old ^ new) != 0 {
                self.reprice(boxes);
            }
            let prices = &self.prices[request.traveller as usize];
            let rows = explore(simd, request, &self.slopes, prices, &mut self.costs, &mut self.reached_by, &mut self.open);
            self.forget(simd, rows, expanded);
        });
        self.trace(node_of(request.start), node_of(request.goal))
    }

    /// Makes the cells of these rows unseen again.
    #[inline(always)]
    fn forget<S: Simd>(&mut self, simd: S, rows: Range<u8>, mut expanded: Option<&mut Region>) {
        for row in rows {
            let costs = &mut self.costs[node_of(Cell::new(0, row))..][..64];
            if let Some(expanded) = &mut expanded {
                let closed = |costs| i16x32::from_slice(simd, costs).simd_eq(CLOSED).to_bitmask();
                expanded.add(row, closed(&costs[..32]) | closed(&costs[32..]) << 32);
            }
            costs[..Cell::COLUMNS].fill(UNSEEN);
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

/// The estimate of the cost over so many columns and rows.
fn estimate(across: i32, along: i32) -> i32 {
    50 * across.abs().max(along.abs()) + 20 * across.abs().min(along.abs())
}

/// How a step changes the estimate.
struct Slopes {
    kinds: [u8; 1 << 16],
    changes: [[i16; 8]; 256],
}

impl Slopes {
    const GOAL: usize = NODES_USED;

    fn new() -> Box<Self> {
        let mut slopes = Box::new(Self { kinds: [0; _], changes: [[0; 8]; _] });
        for along in -63..=63 {
            for across in -35i32..=35 {
                let kind = 15 * (across.signum() + 1) + 5 * (i32::signum(along) + 1) + (across.abs() - i32::abs(along)).clamp(-2, 2) + 2;
                slopes.kinds[(Self::GOAL as i32 + along * STRIDE as i32 + across) as usize] = kind as u8;
                if across.abs() < 5 && along.abs() < 5 {
                slopes.changes[kind as usize] = VISITS.map(|visit| {
                    let [column, row] = COMPASS[visit].map(i32::from);
                    (estimate(across + column, along + row) - estimate(across, along)) as i16
                });
                }
            }
        }
        slopes
    }
}

/// The prices of a node's neighbours in the order of `VISITS`, given its lower left one.
#[inline(always)]
fn around<S: Simd>(simd: S, prices: &[u8; NODES], corner: usize) -> i16x8<S> {
    let row = |up: usize| u32::from_le_bytes(*prices[corner + up * STRIDE..].first_chunk().unwrap());
    let order = u8x16::load_array(simd, [1, 15, 9, 15, 4, 15, 6, 15, 0, 15, 8, 15, 10, 15, 2, 15]);
    u32x4::load_array(simd, [row(0), row(1), row(2), 0]).bitcast::<u8x16<S>>().swizzle_dyn(order).bitcast()
}

/// Expands nodes until the goal is the next. Returns the rows in which it has set costs.
#[inline(always)]
fn explore<S: Simd>(
    simd: S,
    request: Request,
    slopes: &Slopes,
    prices: &[u8; NODES],
    costs: &mut [i16; NODES],
    reached_by: &mut [u8; NODES],
    open: &mut Heap,
) -> Range<u8> {
    let (mut node, goal) = (node_of(request.start) as u16, node_of(request.goal) as u16);
    let from_goal = Slopes::GOAL as u16 - goal;
    let (mut open, mut lowest) = (open.begin(), i16x8::splat(simd, node as i16));
    let mut highest = lowest;
    costs[usize::from(node)] = CLOSED + 1;
    open.raise(Entry::first(node), true);
    while node != goal {
        let corner = usize::from(node - STRIDE as u16 - 1);
        let cost = std::mem::replace(&mut costs[corner + STRIDE + 1], CLOSED);
        let slope = i16x8::load_array(simd, slopes.changes[usize::from(slopes.kinds[usize::from(node + from_goal)])]);
        let offers = around(simd, prices, corner) * i16x8::load_array(simd, STEP_FACTORS) + (slope + cost);
        let known = i16x8::load_array(simd, OFFSETS.map(|offset| costs[corner + offset as usize]));
        let mut improved = known.simd_gt(offers).to_bitmask() as u32;

        let nodes = i16x8::load_array(simd, OFFSETS) + corner as i16;
        (lowest, highest) = (lowest.min(nodes), highest.max(nodes));
        let (first, second) = nodes.interleave(offers ^ !CLOSED);
        let (entries, offers) = (bytemuck::must_cast::<_, [Entry; 8]>(first.combine(second).to_array()), offers.to_array());
        // The node leaves the heap only now, so that the processor does the sums above while the heap settles.
        open.pop();
        while improved != 0 {
            let visit = improved.trailing_zeros() as usize % 8;
            improved &= improved - 1;
            let next = usize::from(entries[visit].node());
            reached_by[next] = visit as u8;
            open.raise(entries[visit], std::mem::replace(&mut costs[next], offers[visit]) == UNSEEN);
        }
        node = open.best();
    }
    open.end();
    let row = |node: i16| (node as usize / STRIDE) as u8;
    row(lowest.reduce_min()).saturating_sub(1)..row(highest.reduce_max()).min(Cell::ROWS as u8)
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
        let mut search = Search::new(tables.arena(), Level::new());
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
                let found: Vec<_> = Route::along(search.run(request, boxes, None), start, goal).cells().collect();
                assert_eq!(found, plain_route(tables.arena(), boxes, request), "{request:?}");
            }
        });
    }
}
