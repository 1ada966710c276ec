//! A* over the cells. Most routes have rivals of equal cost, and the game's heap decides between them, so the
//! order of every insertion and swap here is a rule.

use arrayvec::ArrayVec;
use bytemuck::zeroed_box;
use multiversion::multiversion;
use threecrown_cardgen::rows::ArenaRow;
use threecrown_cardgen::{Cell, CellMap};
use wide::i16x8;

use super::heap::Heap;
use super::memo::Region;
use crate::state::{COMPASS, Path};

/// A node is a cell of a grid with a border, so that no neighbour needs a test.
const STRIDE: usize = 64;
const NODES_USED: usize = (Cell::ROWS + 2) * STRIDE;
/// Every `u16` and its neighbours, so that indexing needs no check. Pages that hold no cell are never touched.
const NODES: usize = (1 << u16::BITS) + 2 * STRIDE + 3;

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
    prices: Box<[[i16; NODES]; 3]>,
    costs: Box<[i16; NODES]>,
    blank_costs: Box<[i16; NODES_USED]>,
    /// The visit by which each node was last reached.
    reached_by: Box<[u8; NODES]>,
    open: Box<Heap>,
}

impl Search {
    pub fn new(arena: &ArenaRow) -> Self {
        let mut search = Self {
            arena: *arena,
            boxes: CellMap::EMPTY,
            prices: zeroed_box(),
            costs: zeroed_box(),
            blank_costs: zeroed_box(),
            reached_by: zeroed_box(),
            open: zeroed_box(),
        };
        search.blank_costs.fill(CLOSED);
        for cell in Cell::all() {
            search.price(cell, false);
            search.blank_costs[node_of(cell)] = UNSEEN;
        }
        search.costs[..NODES_USED].copy_from_slice(&*search.blank_costs);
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
        let prices = &self.prices[request.traveller as usize];
        let expanded = explore(request, prices, &mut self.costs, &mut self.reached_by, &mut self.open);
        let (first_row, last_row) = expanded.rows();
        let touched = usize::from(first_row) * STRIDE..(usize::from(last_row) + 3) * STRIDE;
        self.costs[touched.clone()].copy_from_slice(&self.blank_costs[touched]);
        (self.trace(node_of(request.start), node_of(request.goal)), expanded)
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

/// Expands nodes until the goal is the next. Returns a region that holds them.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn explore(
    request: Request,
    prices: &[i16; NODES],
    costs: &mut [i16; NODES],
    reached_by: &mut [u8; NODES],
    open: &mut Heap,
) -> Region {
    let (mut node, goal) = (node_of(request.start) as u16, node_of(request.goal) as u16);
    let from_goal = |steps, to: u8| i16x8::from_array(steps) - i16x8::splat(to.into());
    let (across, along) = (from_goal(ACROSS, request.goal.column), from_goal(ALONG, request.goal.row));
    let (mut expanded, mut open) = (Region::of(request.start), open.begin());
    costs[usize::from(node)] = CLOSED + 1;
    open.raise(node, 0, true);
    while node != goal {
        let corner = usize::from(node - STRIDE as u16 - 1);
        let cell = Cell::new((corner % STRIDE) as u8, (corner / STRIDE) as u8);
        expanded.add(cell);

        let around = |values: &[i16; NODES]| i16x8::from_array(OFFSETS.map(|offset| values[corner + offset as usize]));
        let cost = std::mem::replace(&mut costs[corner + STRIDE + 1], CLOSED);
        let offers = i16x8::splat(cost) + around(prices) * i16x8::from_array(STEP_FACTORS);
        let mut improved = around(costs).simd_gt(offers).to_bitmask() as u8;

        let columns = (across + i16x8::splat(cell.column.into())).abs();
        let rows = (along + i16x8::splat(cell.row.into())).abs();
        let estimates = (offers + columns.max(rows) * 50 + columns.min(rows) * 20 - CLOSED).to_array();
        let offers = offers.to_array();
        // The node leaves the heap only now, so that the processor does the sums above while the heap settles.
        open.pop();
        while improved != 0 {
            let visit = improved.trailing_zeros() as usize;
            improved &= improved - 1;
            let next = corner as u16 + OFFSETS[visit] as u16;
            let is_new = std::mem::replace(&mut costs[usize::from(next)], offers[visit]) == UNSEEN;
            reached_by[usize::from(next)] = visit as u8;
            open.raise(next, estimates[visit] as u16, is_new);
        }
        node = open.best();
    }
    open.end();
    expanded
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
