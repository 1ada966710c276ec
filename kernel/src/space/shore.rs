//! Keeping ground troops out of the river.

use threecrown_cardgen::{Cell, CellMap, Point};

use super::{confine, inset};

/// Where a troop that stands in the water is set ashore.
fn nearest_land(water: &CellMap, point: Point) -> Point {
    let from = inset(point);
    let offsets = || (-2250..=2750).step_by(Cell::SIDE as usize);
    let rough_length = |offset: &Point| {
        let (x, y) = (offset.x.abs(), offset.y.abs());
        x.max(y) + ((x.min(y) * 53) >> 7)
    };
    offsets()
        .flat_map(|y| offsets().map(move |x| Point::new(x, y)))
        .filter(|&offset| from + offset == confine(from + offset) && !water.has(Cell::of(from + offset)))
        .min_by_key(rough_length)
        .map_or(from, |offset| from + offset)
}

/// The point itself if it is dry, and otherwise the nearest land.
pub fn ashore(water: &CellMap, point: Point) -> Point {
    if water.has(Cell::of(point)) { nearest_land(water, point) } else { point }
}

/// The end of a move that stops, on each axis alone, at the edge of the cell if the next one is water.
pub fn stop_at_water(water: &CellMap, from: Point, to: Point) -> Point {
    let half = Point::new(Cell::SIDE / 2, Cell::SIDE / 2);
    let centre = Cell::of(from).centre();
    let held = to.confined(centre - half, centre + half - Point::new(1, 1));
    let beyond = to - held;
    let is_wet = |x: i32, y: i32| water.has(Cell::of(centre + Point::new(x.signum(), y.signum()).ratio(Cell::SIDE, 1)));
    Point::new(if is_wet(beyond.x, 0) { held.x } else { to.x }, if is_wet(0, beyond.y) { held.y } else { to.y })
}
