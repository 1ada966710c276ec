//! Who and what is where.

mod boxes;
mod grid;
mod nearby;
mod shore;
mod tower_sight;

pub use boxes::{CellBox, update_boxes};
pub use nearby::Nearby;
pub use shore::{SHORE, ashore, ashore_along_y, nearest_land, stop_at_water};
use threecrown_cardgen::{ARENA, Point};
pub use tower_sight::{TowerSight, tower_kinds};

/// The nearest point of the arena.
#[inline]
pub fn confine(point: Point) -> Point {
    point.confined(Point::ZERO, ARENA - Point::new(1, 1))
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
