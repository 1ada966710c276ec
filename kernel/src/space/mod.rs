//! Who and what is where.

mod boxes;
mod circle;
mod grid;
mod lanes;
mod nearby;
mod scanner;
mod shore;
mod tower_sight;

pub use boxes::{mark_boxes, update_boxes};
pub use circle::{Circle, TOWER_PROMINENCE, pack};
pub use lanes::{Block, Members, Pairs, wide};
pub use nearby::Nearby;
pub(crate) use scanner::with_scanner;
pub use scanner::{Crowded, Portable, Scanner, Sparse, VectorWork};
pub use shore::{ashore, ashore_along_y, nearest_land, stop_at_water};
use threecrown_cardgen::{ARENA, Mt, Point};
pub use tower_sight::{TowerSight, tower_kinds};

/// A range that reaches everything.
pub const WHOLE_ARENA: Mt = Mt(37_000);

/// The nearest point of the arena.
#[inline]
pub fn confine(point: Point) -> Point {
    point.confined(Point::ZERO, ARENA - Point::new(1, 1))
}

#[inline]
pub fn is_in_arena(point: Point) -> bool {
    (0..ARENA.x).contains(&point.x) && (0..ARENA.y).contains(&point.y)
}

/// The nearest point at which an effect may lie.
pub fn near_arena(point: Point) -> Point {
    const MARGIN: Point = Point::new(5000, 5000);
    point.confined(-MARGIN, ARENA + MARGIN)
}

/// The nearest point that a shot can be aimed at. The longest flight from the arena's edge ends short of its bounds,
/// and a packed point reaches just past them.
pub fn within_flight(point: Point) -> Point {
    const MARGIN: Point = Point::new(16_500, 16_500);
    point.confined(-MARGIN, ARENA + MARGIN)
}

/// The nearest point at which a unit may be created.
pub fn inset(point: Point) -> Point {
    const MARGIN: Point = Point::new(250, 250);
    point.confined(MARGIN, ARENA - MARGIN)
}
