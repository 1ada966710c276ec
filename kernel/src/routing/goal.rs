//! The goal cell: of the cells within reach of the destination, the one nearest the mover.

use threecrown_cardgen::{ARENA, Cell, CellMap, Mt, Point};

const SIDE: i32 = Cell::SIDE;
const HALF: i32 = SIDE / 2;

/// A mover, and what it wants to get within reach of.
#[derive(Clone, Copy, Debug)]
pub struct Quest {
    pub mover: Point,
    pub destination: Point,
    pub reach: Mt,
}

impl Quest {
    /// The goal cell. One that is in `water` or `boxes` counts only when there is no other.
    #[inline(never)]
    pub fn goal(self, water: &CellMap, boxes: &CellMap) -> Option<Cell> {
        let nearest = self.nearest()?;
        if water.has(nearest) || boxes.has(nearest) {
            return self.nearest_open(|row| !(water.0[row] | boxes.0[row])).or(Some(nearest));
        }
        Some(nearest)
    }

    /// The corners of the square, a cell in size, throughout which ties go the same way as at the mover's position.
    #[inline]
    pub fn square(self) -> (Cell, [Point; 4]) {
        let square = Cell::new(self.column() as u8, ((self.mover.y - 1) / SIDE) as u8);
        let shift = Point::new(self.prefers_low_columns().into(), 1);
        let low = square.centre() - Point::new(HALF, HALF) + shift;
        let high = low + Point::new(SIDE - 1, SIDE - 1);
        // The first square also takes in the arena's edge, and the last on the left stops short of the middle.
        let low = Point::new(if square.column == 0 { 0 } else { low.x }, if square.row == 0 { 0 } else { low.y });
        let high = Point::new(
            if self.prefers_low_columns() { high.x.min(ARENA.x / 2 - 1) } else { high.x },
            high.y.min(ARENA.y - 1),
        );
        (square, [low, Point::new(low.x, high.y), Point::new(high.x, low.y), high])
    }

    /// The nearest cell in reach. In each row that is the mover's column, clamped to the row's run.
    #[inline]
    fn nearest(self) -> Option<Cell> {
        let (first, last) = self.rows()?;
        // A row beyond the mover's or the destination's is further and no wider. Ties go to the lower row.
        let (near, far) = (self.mover.y.min(self.destination.y), self.mover.y.max(self.destination.y));
        let rows = ((near - 1) / SIDE).clamp(first, last)..(far / SIDE).clamp(first, last) + 1;
        let column = self.column();
        let mut best = u64::MAX;
        for row in rows {
            let (left, right) = self.run(row);
            if left <= right {
                best = best.min(self.rank(column.max(left).min(right), row));
            }
        }
        self.ranked(best)
    }

    /// The nearest cell in reach among the `open` columns of each row.
    fn nearest_open(self, open: impl Fn(usize) -> u64) -> Option<Cell> {
        let (first, last) = self.rows()?;
        let up_to_mover = CellMap::columns(0..=self.column() as u8);
        let mut best = u64::MAX;
        for row in first..=last {
            let (left, right) = self.run(row);
            let columns =
                if left <= right { CellMap::columns(left as u8..=right as u8) & open(row as usize) } else { 0 };
            if let Some(column) = (columns & up_to_mover).checked_ilog2() {
                best = best.min(self.rank(column as i32, row));
            }
            if columns & !up_to_mover != 0 {
                best = best.min(self.rank((columns & !up_to_mover).trailing_zeros() as i32, row));
            }
        }
        self.ranked(best)
    }

    /// The first and last row whose centres are within reach along `y`.
    #[inline]
    fn rows(self) -> Option<(i32, i32)> {
        let (first, last) = centres_between(self.destination.y, self.reach.0, Cell::ROWS);
        (first <= last).then_some((first, last))
    }

    /// The first and last column in reach in a row. With none, the first is the greater.
    #[inline]
    fn run(self, row: i32) -> (i32, i32) {
        let dy = row * SIDE + HALF - self.destination.y;
        centres_between(self.destination.x, Point::root(self.reach.0 * self.reach.0 - dy * dy).0, Cell::COLUMNS)
    }

    #[inline]
    fn prefers_low_columns(self) -> bool {
        self.mover.x < ARENA.x / 2
    }

    /// The column nearest the mover, a tie on a border going the way that goals' ties do.
    #[inline]
    fn column(self) -> i32 {
        (self.mover.x - i32::from(self.prefers_low_columns())) / SIDE
    }

    /// The bits to flip in a column so that the preferred one is the lower.
    #[inline]
    fn column_flip(self) -> u8 {
        if self.prefers_low_columns() { 0 } else { u8::MAX }
    }

    /// Orders cells by distance from the mover, then row, then preferred column.
    #[inline]
    fn rank(self, column: i32, row: i32) -> u64 {
        let distance = (Point::new(column * SIDE + HALF, row * SIDE + HALF) - self.mover).length_squared();
        (distance as u64) << 16 | (row as u64) << 8 | u64::from(column as u8 ^ self.column_flip())
    }

    #[inline]
    fn ranked(self, rank: u64) -> Option<Cell> {
        (rank != u64::MAX).then(|| Cell::new(rank as u8 ^ self.column_flip(), (rank >> 8) as u8))
    }
}

/// The first and last of `count` cells along an axis whose centres are at most `reach` from `middle`.
#[inline]
fn centres_between(middle: i32, reach: i32, count: usize) -> (i32, i32) {
    let cells_below = |limit: i32| ((limit + HALF - 1).max(0) as u32 / SIDE as u32) as i32;
    (cells_below(middle - reach), cells_below(middle + reach + 1).min(count as i32) - 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::space::confine;
    use crate::testing;

    /// The rule as it is written.
    fn plain_goal(quest: Quest, water: &CellMap, boxes: &CellMap) -> Option<Cell> {
        Cell::all().filter(|cell| cell.centre().within(quest.destination, quest.reach)).min_by_key(|&cell| {
            let column = if quest.mover.x < 9000 { i32::from(cell.column) } else { -i32::from(cell.column) };
            (water.has(cell) || boxes.has(cell), (cell.centre() - quest.mover).length_squared(), cell.row, column)
        })
    }

    #[test]
    fn the_shortcut_picks_the_cell_that_a_scan_of_every_cell_does() {
        testing::sample_boards(|world, dice| {
            let (units, water, boxes) = (&world.battle.units, &world.tables.arena().water, &world.battle.boxes);
            let [mover, destination] = [(); 2].map(|()| {
                let unit = units.alive().into_iter().nth(dice.below(units.alive().len() as u32) as usize).unwrap();
                let point = confine(units.position(unit) + testing::offset(dice, 600));
                // Ties happen on cell borders and centres.
                let grain = [1, 250][dice.below(2) as usize];
                point.ratio(1, grain).ratio(grain, 1)
            });
            let reach = Mt(50 * dice.below([20, 60, 250][dice.clone().below(3) as usize]) as i32);
            let quest = Quest { mover, destination, reach };
            assert_eq!(quest.goal(water, boxes), plain_goal(quest, water, boxes), "{quest:?}");
        });
    }
}
