//! Where a walker heads, and by which cells.

mod finish;
mod goal;
mod goal_memo;
mod heap;
mod memo;
mod nodes;
mod search;
mod table;

use fearless_simd::Level;
pub use goal::Approach;
use threecrown_cardgen::{Cell, CellBox, CellMap, Mt, Point, Tables};

use crate::space::{Portable, confine};
use crate::state::{Route, UnitSet};
use crate::{Battle, Tuning};
use goal_memo::GoalMemo;
use memo::Memo;
pub use search::Traveller;
use search::{Request, Search};
use table::Table;

/// A search this short is cheaper than a cache miss in the memo.
const SHORT_CELLS: u8 = 4;
/// From this many units, troops ask for the same short routes so often that a small memo of them pays.
const SWARM: usize = 24;
const SHORT_ROUTES: u32 = 1 << 13;

/// A building or tower, as a route sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Obstacle {
    /// Its centre.
    pub centre: Point,
    /// Its radius.
    pub radius: Mt,
}

/// A question for [`Engine::route`](crate::Engine::route). Points outside the arena count as on its edge.
#[derive(Clone, Copy, Debug)]
pub struct RouteQuery<'a> {
    /// Where the troop stands.
    pub start: Point,
    /// The centre of what it heads for.
    pub destination: Point,
    /// Its range plus its own radius.
    pub reach: Mt,
    /// Whether it jumps or hovers over the river.
    pub crosses_water: bool,
    /// Every standing building and tower.
    pub obstacles: &'a [Obstacle],
}

/// The table, the memos and the search, which are asked in that order.
pub struct Router {
    table: Option<Table>,
    search: Search,
    /// For short routes, and for long ones.
    memos: Option<[Memo; 2]>,
    pub goals: GoalMemo,
}

impl Router {
    pub fn new(tables: &Tables, tuning: Tuning, vectors: Level) -> Self {
        let sizes = [SHORT_ROUTES.min(tuning.memo_routes), tuning.memo_routes];
        let memos = (tuning.memo_routes > 0).then(|| sizes.map(|routes| Memo::new(tables, routes)));
        Self {
            table: Table::new(tables, vectors).filter(|_| tuning.memo_routes > 0),
            search: Search::new(tables.arena(), vectors),
            memos,
            goals: GoalMemo::new(tables, tuning.memo_routes > 0, vectors),
        }
    }

    /// The memos know buildings alone, so they are passed over if the board `has_bombs`.
    pub fn plan(&mut self, battle: &Battle, has_bombs: bool, start: Cell, goal: Cell, traveller: Traveller) -> Route {
        let request = Request { start, goal, traveller };
        let fallen = UnitSet::TOWERS - battle.units.towers();
        let traced = |table: &Table| table.path(self.search.slopes(), request, &battle.boxes, fallen);
        if let Some(path) = self.table.as_ref().and_then(traced) {
            return Route::along(path, start, goal);
        }
        let is_long = start.distance(goal) > SHORT_CELLS;
        let memo = self
            .memos
            .as_mut()
            .filter(|_| !has_bombs && (is_long || battle.units.len() >= SWARM))
            .map(|memos| &mut memos[usize::from(is_long)]);
        let recalled = memo.and_then(|memo| memo.path(&mut self.search, request, &battle.units));
        Route::along(recalled.unwrap_or_else(|| self.search.run(request, &battle.boxes, None)), start, goal)
    }

    pub fn answer(&mut self, tables: &Tables, query: &RouteQuery) -> Vec<Cell> {
        let bounded = |length: Mt| length.clamp(Mt::ZERO, Mt(20_000));
        let cell_box = |obstacle: &Obstacle| CellBox::of(confine(obstacle.centre), bounded(obstacle.radius));
        let boxes: CellMap = CellBox::map(query.obstacles.iter().filter_map(cell_box));
        let (mover, destination) = (confine(query.start), confine(query.destination));
        let approach = Approach { mover, destination, reach: bounded(query.reach) };
        let Some(goal) = approach.goal(Portable, self.goals.vectors, &tables.arena().water, &boxes) else {
            return Vec::new();
        };
        let traveller = if query.crosses_water { Traveller::Crosser } else { Traveller::Walker };
        let request = Request { start: Cell::of(mover), goal, traveller };
        Route::along(self.search.run(request, &boxes, None), request.start, goal).cells().collect()
    }
}
