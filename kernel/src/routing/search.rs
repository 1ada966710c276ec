//! A* over the cells. Most routes have rivals of equal cost, and the game's heap decides between them, so the
//! order of every insertion and swap here is a rule.

use std::ops::Range;

use bytemuck::zeroed_box;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x8, i16x32};
use threecrown_cardgen::route_table::FACTORS;
use threecrown_cardgen::rows::ArenaRow;
use threecrown_cardgen::{Cell, CellMap};

use super::finish::{EarlyExit, Finish};
use super::heap::{Entry, Heap};
use super::memo::Region;
use super::nodes::{
    AT_START, CLOSED, NODES, NODES_USED, OFFSETS, STRIDE, Slopes, UNSEEN, VISITS, estimates_around, guess, node_of,
    prices_around,
};
use crate::state::{Path, PathBuilder};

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

impl Request {
    /// A search of a few cells is cheaper than a cache miss in the memo.
    #[inline]
    pub fn is_long(self) -> bool {
        self.start.distance(self.goal) > 4
    }
}

/// The steps of a route from a junction on. They hold if a way of this cost reaches the junction.
pub struct Ending {
    pub junction: Cell,
    pub cost: i16,
    pub steps: PathBuilder,
}

pub struct Search {
    arena: ArenaRow,
    vectors: Level,
    /// The boxes that `prices` reflects.
    boxes: CellMap,
    /// The price of entering each node, for each `Traveller`.
    prices: Box<[[u8; NODES]; 3]>,
    estimates: Box<[i16; NODES]>,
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
            estimates: zeroed_box(),
            reached_by: zeroed_box(),
            open: zeroed_box(),
            slopes: Slopes::new(),
        };
        search.estimates[..NODES_USED].fill(CLOSED);
        for cell in Cell::all() {
            search.price(cell, false);
            search.estimates[node_of(cell)] = UNSEEN;
        }
        search
    }

    #[inline]
    pub fn slopes(&self) -> &Slopes {
        &self.slopes
    }

    fn price(&mut self, cell: Cell, is_boxed: bool) {
        let arena = &self.arena;
        let digging = if arena.water.has(cell) { arena.prices.obstacle } else { arena.prices.ground };
        let prices = [arena.price(cell, is_boxed, false), arena.price(cell, is_boxed, true), digging as u8];
        for (table, price) in self.prices.iter_mut().zip(prices) {
            table[node_of(cell)] = price;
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

    /// The path, which is searched only as far as an ending that holds. If asked, it also marks a region that holds
    /// every cell whose neighbours' prices were read, but for the goal.
    #[inline(never)]
    pub fn run(
        &mut self,
        request: Request,
        boxes: &CellMap,
        ending: Option<Ending>,
        expanded: Option<&mut Region>,
    ) -> Path {
        // Without an ending, it waits for what never comes: the start is closed throughout.
        let awaited = ending.as_ref().map_or((node_of(request.start), UNSEEN), |ending| {
            let rest = |cell: Cell| {
                guess(cell.column.abs_diff(request.goal.column).into(), cell.row.abs_diff(request.goal.row).into())
            };
            (node_of(ending.junction), AT_START + (ending.cost + rest(ending.junction) - rest(request.start)))
        });
        let has_joined = dispatch!(self.vectors, simd => {
            if self.boxes.0.iter().zip(&boxes.0).fold(0, |changes, (old, new)| changes | old ^ new) != 0 {
                self.reprice(boxes);
            }
            let rows = self.explore(simd, request, awaited);
            let has_joined = self.estimates[awaited.0] == awaited.1;
            self.forget(simd, rows, expanded);
            has_joined
        });
        match ending.filter(|_| has_joined) {
            Some(Ending { junction, steps, .. }) => self.trace(request.start, junction, steps),
            None => self.trace(request.start, request.goal, PathBuilder::default()),
        }
    }

    /// Expands nodes until the goal's parent is settled, or a node has the estimate that is awaited. Returns the rows in
    /// which it has set estimates.
    #[inline(always)]
    fn explore<S: Simd>(&mut self, simd: S, request: Request, (junction, awaited): (usize, i16)) -> Range<u8> {
        let (prices, slopes) = (&self.prices[request.traveller as usize], &*self.slopes);
        let (estimates, reached_by, mut open) = (&mut *self.estimates, &mut *self.reached_by, self.open.begin());
        let (mut node, goal) = (node_of(request.start) as u16, node_of(request.goal) as u16);
        let [mut lowest, mut highest] = [i16x8::splat(simd, node as i16); 2];
        estimates[usize::from(node)] = AT_START;
        open.raise(Entry::first(node), true);
        let (finish, mut early_exit) = (Finish::new(simd, prices, goal), EarlyExit::UNSETTLED);
        while node != goal && estimates[usize::from(node)] < early_exit.settled_from {
            let corner = usize::from(node - STRIDE as u16 - 1);
            let own = std::mem::replace(&mut estimates[corner + STRIDE + 1], CLOSED);
            let (slopes, is_near_goal) = slopes.at(node, goal);
            let costs = prices_around(simd, prices, corner) * i16x8::load_array(simd, FACTORS);
            let offers = costs + (i16x8::load_array(simd, slopes) + own);
            let mut improved = estimates_around(simd, estimates, corner).simd_gt(offers).to_bitmask() as u32;

            let neighbours = i16x8::load_array(simd, OFFSETS) + corner as i16;
            (lowest, highest) = (lowest.min(neighbours), highest.max(neighbours));
            let (first, second) = neighbours.interleave(offers ^ !CLOSED);
            let (entries, offers): ([Entry; 8], _) =
                (bytemuck::must_cast(first.combine(second).to_array()), offers.to_array());
            // The node leaves the heap only now, so that the processor does the sums above while the heap settles.
            open.pop();
            while improved != 0 {
                let visit = improved.trailing_zeros() as usize % 8;
                improved &= improved - 1;
                let next = usize::from(entries[visit].node());
                reached_by[next] = visit as u8;
                open.raise(entries[visit], std::mem::replace(&mut estimates[next], offers[visit]) == UNSEEN);
            }
            if estimates[usize::from(junction as u16)] == awaited {
                early_exit = EarlyExit::UNSETTLED;
                break;
            }
            if is_near_goal {
                early_exit = finish.early_exit(simd, estimates);
            }
            node = open.best();
        }
        if let Some(visit) = early_exit.last_visit {
            reached_by[usize::from(goal)] = visit;
        }
        open.end();
        let row = |node: i16| (node as usize / STRIDE) as u8;
        row(lowest.reduce_min()).saturating_sub(1)..row(highest.reduce_max()).min(Cell::ROWS as u8)
    }

    /// Makes the cells of these rows unseen again.
    #[inline(always)]
    fn forget<S: Simd>(&mut self, simd: S, rows: Range<u8>, mut expanded: Option<&mut Region>) {
        for row in rows {
            let estimates = &mut self.estimates[node_of(Cell::new(0, row))..][..64];
            if let Some(expanded) = &mut expanded {
                let closed = |estimates| i16x32::from_slice(simd, estimates).simd_eq(CLOSED).to_bitmask();
                expanded.add(row, closed(&estimates[..32]) | closed(&estimates[32..]) << 32);
            }
            estimates[..Cell::COLUMNS].fill(UNSEEN);
        }
    }

    /// Puts the steps from the start to a cell before those of a path.
    fn trace(&self, start: Cell, end: Cell, mut path: PathBuilder) -> Path {
        let (start, mut node) = (node_of(start), node_of(end));
        while node != start {
            let visit = usize::from(self.reached_by[node]) % 8;
            path.prepend(VISITS[visit] as u8);
            node = node + STRIDE + 1 - OFFSETS[visit] as usize;
        }
        path.finish()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::space::confine;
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
            if dice.below(5) == 0 {
                // Most goals lie close to a unit, many of them in a box, and most starts close to their goals.
                let units = &world.battle.units;
                let unit = units.alive().into_iter().nth(dice.below(units.alive().len() as u32) as usize).unwrap();
                let mut near = |point| {
                    let most = [1500, 1500, 5000, 20_000][dice.below(4) as usize];
                    confine(point + testing::offset(dice, most))
                };
                let goal = near(units.position(unit));
                let (start, goal, boxes) = (Cell::of(near(goal)), Cell::of(goal), &world.battle.boxes);
                let traveller = [Traveller::Walker, Traveller::Crosser, Traveller::Digger][dice.below(3) as usize];
                let request = Request { start, goal, traveller };
                let found: Vec<_> = Route::along(search.run(request, boxes, None, None), start, goal).cells().collect();
                assert_eq!(found, plain_route(tables.arena(), boxes, request), "{request:?}");
            }
        });
    }
}
