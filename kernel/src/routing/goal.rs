//! The goal cell: of the cells within reach of the destination, the one nearest the mover.

use multiversion::multiversion;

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
        let nearest = nearest(&self)?;
        if water.has(nearest) || boxes.has(nearest) {
            return self.nearest_open(water, boxes).or(Some(nearest));
        }
        Some(nearest)
    }

    /// The square, a cell in size, throughout which ties go the same way as at the mover's position.
    #[inline]
    pub fn square(self) -> Cell {
        Cell::new(self.column() as u8, ((self.mover.y - 1) / SIDE) as u8)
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

/// The nearest cell in reach. In each row that is the first in reach on the way from the mover's column to the
/// destination's. The loop over `LANES` rows has no branch, so that it compiles to vector instructions.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn nearest(quest: &Quest) -> Option<Cell> {
    const LANES: i32 = 8;
    /// Adding it rounds a float to a whole number, which is then the low bits.
    const ROUNDER: f32 = 8_388_608.0;
    let (Quest { mover, destination, reach: Mt(reach) }, (first, last)) = (*quest, quest.rows()?);
    // A row beyond the mover's or the destination's is further and no wider.
    let (near, far) = (mover.y.min(destination.y), mover.y.max(destination.y));
    let (mut low, high) = (((near - 1) / SIDE).max(first).min(last), (far / SIDE).max(first).min(last));
    let start = quest.column();
    let aside = destination.x - (start * SIDE + HALF);
    let (way, gap) = (if aside < 0 { -1 } else { 1 }, aside.abs());

    let (mut least, mut nearest) = (i32::MAX >> 9, None);
    while low <= high {
        let mut best = i32::MAX;
        for lane in 0..LANES {
            let row = (low + lane).min(high);
            let dy = row * SIDE + HALF - destination.y;
            let squared = reach * reach - dy * dy;
            let rounded = (((squared as f32).sqrt() + ROUNDER).to_bits() - ROUNDER.to_bits()) as i32;
            let half_width = rounded - i32::from(rounded * rounded > squared);
            // Division by `SIDE`, rounded up.
            let steps = (((gap - half_width).max(0) + SIDE - 1) * 8389) >> 22;
            let column = start + way * steps;
            // The squared distance from the mover, less a constant and over 1000.
            let distance = column * (HALF * (column + 1) - mover.x) + row * (HALF * (row + 1) - mover.y);
            let is_in_reach = (half_width + gap - steps * SIDE).min(column).min(Cell::COLUMNS as i32 - 1 - column) >= 0;
            best = best.min(if is_in_reach { distance << 9 | lane << 6 | column } else { i32::MAX });
        }
        // Ties go to the lower row.
        if best >> 9 < least {
            (least, nearest) = (best >> 9, Some(Cell::new(best as u8 % 64, (low + (best >> 6 & 7)) as u8)));
        }
        low += LANES;
    }
    nearest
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
