//! Keeping ground troops out of the river.

use threecrown_cardgen::{Cell, CellMap, Point};

use super::{confine, inset};

/// Land is looked for this many rows either way.
const RIVER_ROWS: u8 = 8;

/// The point itself if it is dry, and otherwise a dry one some half-cells away. Of equally near ones it takes the
/// least by `tie_break`.
pub fn ashore(water: &CellMap, point: Point, tie_break: impl Fn(Point) -> i32) -> Point {
    if !water.has(Cell::of(point)) {
        return point;
    }
    let from = inset(point);
    let offsets = || (-2250..=2750).step_by(Cell::SIDE as usize);
    offsets()
        .flat_map(|y| offsets().map(move |x| Point::new(x, y)))
        .filter(|&offset| from + offset == confine(from + offset) && !water.has(Cell::of(from + offset)))
        .min_by_key(|&offset| (offset.rough_length(), tie_break(offset)))
        .map_or(from, |offset| from + offset)
}

/// The point itself if it is dry, and otherwise the nearest that is.
pub fn nearest_land(water: &CellMap, point: Point) -> Point {
    if !water.has(Cell::of(point)) {
        return point;
    }
    let half = Point::new(Cell::SIDE / 2, Cell::SIDE / 2);
    let inside = half - Point::new(1, 1);
    let dry = Cell::all().filter(|&cell| cell.row.abs_diff(Cell::of(point).row) <= RIVER_ROWS && !water.has(cell));
    let nearest = dry.map(|cell| point.confined(cell.centre() - half, cell.centre() + inside));
    nearest.min_by_key(|&land| (land - point).length_squared()).unwrap_or(point)
}

/// The point itself if it is dry, and otherwise the middle of the nearest dry row in its column.
pub fn ashore_along_y(water: &CellMap, point: Point) -> Point {
    let cell = Cell::of(point);
    let dry = (0..Cell::ROWS as u8).map(|row| Cell::new(cell.column, row)).filter(|&cell| !water.has(cell));
    let nearest = water.has(cell).then(|| dry.map(|cell| cell.centre().y).min_by_key(|y| (y - point.y).abs()));
    Point::new(point.x, nearest.flatten().unwrap_or(point.y))
}

/// The end of a move that stops, on each axis alone, at the edge of the cell if the next one is water.
#[cold]
pub fn stop_at_water(water: &CellMap, from: Point, to: Point) -> Point {
    let half = Point::new(Cell::SIDE / 2, Cell::SIDE / 2);
    let centre = Cell::of(from).centre();
    let held = to.confined(centre - half, centre + half - Point::new(1, 1));
    let beyond = to - held;
    let is_wet = |x: i32, y: i32| water.has(Cell::of(centre + Point::new(x.signum(), y.signum()).ratio(Cell::SIDE, 1)));
    Point::new(if is_wet(beyond.x, 0) { held.x } else { to.x }, if is_wet(0, beyond.y) { held.y } else { to.y })
}
