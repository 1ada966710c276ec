//! Where a walker heads, and by which cells.

mod finish;
mod goal;
mod goal_memo;
mod heap;
mod memo;
mod nearest_cell;
mod nodes;
mod planner;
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
use planner::Planner;
use search::Request;
pub use search::Traveller;

/// A route that is longer than this is more often found in the memo than settled by the table.
const GLANCE_CELLS: u8 = 15;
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

/// Asks the table, the memos and the search, in that order.
pub struct Router {
    planner: Planner,
    /// For short routes, and for long ones.
    memos: Option<[Memo; 2]>,
    pub goals: GoalMemo,
}

impl Router {
    pub fn new(tables: &Tables, tuning: Tuning, vectors: Level) -> Self {
        let sizes = [SHORT_ROUTES.min(tuning.memo_routes), tuning.memo_routes];
        let memos = (tuning.memo_routes > 0).then(|| sizes.map(|routes| Memo::new(tables, routes)));
        Self {
            planner: Planner::new(tables, tuning.memo_routes > 0, vectors),
            memos,
            goals: GoalMemo::new(tables, tuning.memo_routes > 0, vectors),
        }
    }

    /// The memos know buildings alone, so they are passed over if the board `has_bombs`.
    pub fn plan(&mut self, battle: &Battle, has_bombs: bool, start: Cell, goal: Cell, traveller: Traveller) -> Route {
        let request = Request { start, goal, traveller };
        let (boxes, fallen) = (&battle.boxes, UnitSet::TOWERS - battle.units.towers());
        if start.distance(goal) <= GLANCE_CELLS
            && let Some(path) = self.planner.look_up(request, boxes, fallen)
        {
            return Route::along(path, start, goal);
        }
        let is_long = request.is_long();
        let memo = self
            .memos
            .as_mut()
            .filter(|_| !has_bombs && (is_long || battle.units.len() >= SWARM))
            .map(|memos| &mut memos[usize::from(is_long)]);
        let path = match memo.and_then(|memo| memo.path(&mut self.planner, request, &battle.units)) {
            Some(recalled) => recalled,
            None if is_long => self.planner.work_out(request, boxes, fallen).0,
            None => self.planner.search.run(request, boxes, None, None),
        };
        Route::along(path, start, goal)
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
        Route::along(self.planner.search.run(request, &boxes, None, None), request.start, goal).cells().collect()
    }
}
