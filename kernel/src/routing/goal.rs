//! The goal cell: of the cells within reach of the destination, the one nearest the mover.

use fearless_simd::Level;
use threecrown_cardgen::rows::{Traits, UnitRow};
use threecrown_cardgen::{ARENA, Cell, CellMap, Mt, Point};

use super::nearest_cell::Nearest;
use crate::space::Scanner;

const SIDE: i32 = Cell::SIDE;
pub(super) const HALF: i32 = SIDE / 2;

/// A mover, and what it wants to get within reach of.
#[derive(Clone, Copy, Debug)]
pub struct Approach {
    pub mover: Point,
    pub destination: Point,
    pub reach: Mt,
}

impl Approach {
    /// How near a kind of troop wants to get. One that closes in leaves its own radius out.
    #[inline(always)]
    pub fn reach_of(row: &UnitRow) -> Mt {
        row.attack.range + if row.is(Traits::CLOSES_IN) { Mt::ZERO } else { row.radius }
    }

    /// The goal cell. One that is in `water` or `boxes` counts only when there is no other.
    #[inline(always)]
    pub fn goal(self, scanner: impl Scanner, vectors: Level, water: &CellMap, boxes: &CellMap) -> Option<Cell> {
        let nearest = scanner.vectorize(vectors, Nearest(self))?;
        if water.has(nearest) || boxes.has(nearest) {
            return self.nearest_open(water, boxes).or(Some(nearest));
        }
        Some(nearest)
    }

    /// The square, a cell in size, throughout which ties go the same way as at the mover's position.
    #[inline]
    pub fn square(self) -> Cell {
        Cell::new(self.column() as u8, cells((self.mover.y - 1).max(0)) as u8)
    }

    /// That square's corners.
    pub fn corners(self) -> [Point; 4] {
        let square = self.square();
        let shift = Point::new(self.prefers_low_columns().into(), 1);
        let low = square.centre() - Point::new(HALF, HALF) + shift;
        let high = low + Point::new(SIDE - 1, SIDE - 1);
        // The first square also takes in the arena's edge, and the last on the left stops short of the middle.
        let low = Point::new(if square.column == 0 { 0 } else { low.x }, if square.row == 0 { 0 } else { low.y });
        let high = Point::new(
            if self.prefers_low_columns() { high.x.min(ARENA.x / 2 - 1) } else { high.x },
            high.y.min(ARENA.y - 1),
        );
        [low, Point::new(low.x, high.y), Point::new(high.x, low.y), high]
    }

    /// The nearest cell in reach that is in neither map.
    #[inline(never)]
    fn nearest_open(self, water: &CellMap, boxes: &CellMap) -> Option<Cell> {
        let open = |row: usize| !(water.0[row] | boxes.0[row]);
        let (first, last) = self.rows()?;
        let up_to_mover = CellMap::columns(0..=self.column() as u8);
        let (leftmost, rightmost) = centres_between(self.destination.x, self.reach.0, Cell::COLUMNS);
        let (within_reach, mut best) = (CellMap::columns(leftmost as u8..=rightmost.max(0) as u8), u64::MAX);
        // From the mover's end, since a near cell rules out the rows that are further off.
        for step in 0..=last - first {
            let row = if self.mover.y < self.destination.y { first + step } else { last - step };
            let is_too_far = (row * SIDE + HALF - self.mover.y).pow(2) as u64 > best >> 16;
            if is_too_far || open(row as usize) & within_reach == 0 {
                continue;
            }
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
    pub(super) fn column(self) -> i32 {
        cells((self.mover.x - i32::from(self.prefers_low_columns())).max(0))
    }

    /// The bits to flip in a column so that the preferred one is the lower.
    #[inline]
    pub(super) fn column_flip(self) -> u8 {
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

/// The whole cells in a length that is less than the arena's.
#[inline(always)]
pub(super) fn cells(length: i32) -> i32 {
    (length as u16 / SIDE as u16).into()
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
    use crate::space::{Portable, confine};
    use crate::{Dice, testing};

    /// The rule as it is written.
    fn plain_goal(approach: Approach, water: &CellMap, boxes: &CellMap) -> Option<Cell> {
        Cell::all().filter(|cell| cell.centre().within(approach.destination, approach.reach)).min_by_key(|&cell| {
            let column = if approach.mover.x < 9000 { i32::from(cell.column) } else { -i32::from(cell.column) };
            (water.has(cell) || boxes.has(cell), (cell.centre() - approach.mover).length_squared(), cell.row, column)
        })
    }

    #[test]
    fn the_shortcut_picks_the_cell_that_a_scan_of_every_cell_does() {
        testing::sample_boards(|world, dice| {
            let (units, water, boxes) = (&world.battle.units, world.water, &world.battle.boxes);
            let [mover, destination] = [(); 2].map(|()| {
                let unit = units.alive().into_iter().nth(dice.below(units.alive().len() as u32) as usize).unwrap();
                let point = confine(units.position(unit) + testing::offset(dice, 600));
                // Ties happen on cell borders and centres.
                let grain = [1, 250][dice.below(2) as usize];
                point.ratio(1, grain).ratio(grain, 1)
            });
            let reach = Mt(50 * dice.below([20, 60, 250][dice.clone().below(3) as usize]) as i32);
            let approach = Approach { mover, destination, reach };
            let vectors = [Level::baseline(), Level::new()][dice.below(2) as usize];
            assert_eq!(
                approach.goal(Portable, vectors, water, boxes),
                plain_goal(approach, water, boxes),
                "{approach:?}"
            );
        });
    }

    #[test]
    fn it_does_so_on_borders_and_at_the_edges_of_the_arena() {
        let (mut dice, none) = (Dice::new(0), &CellMap::EMPTY);
        for _ in 0..20_000 {
            let corner = Point::new(ARENA.x / 2 * dice.below(3) as i32, ARENA.y * dice.below(2) as i32);
            let [mover, destination] =
                [(); 2].map(|()| confine(corner + testing::offset(&mut dice, 3000).ratio(1, HALF).ratio(HALF, 1)));
            let approach =
                Approach { mover, destination, reach: Mt(HALF * (1 + dice.below(8) as i32) - dice.below(2) as i32) };
            assert_eq!(
                approach.goal(Portable, Level::new(), none, none),
                plain_goal(approach, none, none),
                "{approach:?}"
            );
        }
    }
}
