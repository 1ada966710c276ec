//! Answers "who is near?" with a set that holds at least everyone who is. The exact rule then runs on those.

use bytemuck::Zeroable;
use threecrown_cardgen::{Mt, Point};
use wide::i16x16;

use super::confine;
use super::grid::Grid;
use crate::state::{Column, SLOTS, Slot, UnitSet, Units};

const LANES: usize = 16;

/// The units where they stood at the start of the tick, and the furthest that any has moved since.
pub struct Nearby {
    x: Column<i16>,
    y: Column<i16>,
    /// Runs of `LANES` slots in use.
    blocks: usize,
    drift: Mt,
    grid: Grid,
    uses_grid: bool,
    grid_from_units: usize,
}

#[inline]
fn blocks(column: &Column<i16>) -> &[[i16; LANES]; SLOTS / LANES] {
    bytemuck::must_cast_ref(column)
}

impl Nearby {
    pub fn new(grid_from_units: usize) -> Self {
        let (x, y, grid) = Zeroable::zeroed();
        // A scan answers with one word.
        let grid_from_units = grid_from_units.min(u64::BITS as usize + 1);
        Self { x, y, blocks: 0, drift: Mt::ZERO, grid, uses_grid: false, grid_from_units }
    }

    /// Takes the present positions as those of the start of the tick.
    #[inline(always)]
    pub fn survey(&mut self, units: &Units) {
        self.x.copy_from(&units.x, units.len());
        self.y.copy_from(&units.y, units.len());
        self.blocks = units.len().div_ceil(LANES);
        self.drift = Mt::ZERO;
        self.uses_grid = units.len() >= self.grid_from_units;
        if self.uses_grid {
            self.grid.fill(units);
        }
    }

    /// Where a unit stood at the start of the tick.
    #[inline]
    pub fn start(&self, slot: Slot) -> Point {
        Point::new(self.x[slot].into(), self.y[slot].into())
    }

    /// The furthest that any unit has moved along an axis in this tick.
    #[inline]
    pub fn drift(&self) -> Mt {
        self.drift
    }

    /// Moves a unit. Every move goes through here, so that later searches allow for it.
    #[inline]
    pub fn relocate(&mut self, units: &mut Units, slot: Slot, to: Point) {
        (units.x[slot], units.y[slot]) = (to.x as i16, to.y as i16);
        self.drift = self.drift.max((to - self.start(slot)).longer_axis());
    }

    /// Whether the board is small enough to scan, and so for a set of its units to fit one word.
    #[inline]
    pub fn is_sparse(&self) -> bool {
        !self.uses_grid
    }

    /// Of the units `among`, at least all whose bodies come within `reach` of `point` on both axes.
    #[inline(always)]
    pub fn find(&self, units: &Units, among: UnitSet, point: Point, reach: Mt) -> UnitSet {
        // Every unit is in the arena, so confining the point brings it no further from any.
        self.find_from::<false>(units, among, confine(point), reach)
    }

    /// The same for a point of the arena, on a board that may be known to be `SPARSE`.
    #[inline(always)]
    pub fn find_from<const SPARSE: bool>(&self, units: &Units, among: UnitSet, point: Point, reach: Mt) -> UnitSet {
        let reach = (reach + self.drift).0.min(i16::MAX.into());
        if !SPARSE && self.uses_grid {
            return among & self.grid.find(point, reach);
        }
        let [x, y, reach] = [point.x, point.y, reach].map(|value| i16x16::splat(value as i16));
        let scan = |block: usize| {
            let lanes = |column| i16x16::from_array(blocks(column)[block % (SLOTS / LANES)]);
            let distance = (lanes(&self.x) - x).abs().max((lanes(&self.y) - y).abs());
            u64::from((distance - lanes(&units.radius)).simd_gt(reach).to_bitmask() as u16) << (block * LANES)
        };
        // Slots past the last block are in no set.
        let mut too_far = scan(0);
        if self.blocks > 1 {
            too_far |= scan(1);
            if self.blocks > 2 {
                too_far |= scan(2) | scan(3);
            }
        }
        among & UnitSet::from_word(!too_far)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing;

    #[test]
    fn the_scan_and_the_grid_find_everyone_that_a_plain_loop_does() {
        let mut indexes = [Nearby::new(usize::MAX), Nearby::new(0)];
        testing::sample_boards(|world, dice| {
            let mut units = world.battle.units;
            for index in &mut indexes {
                index.survey(&units);
                let mover = Slot(dice.below(units.len() as u32) as u8);
                let to = confine(units.position(mover) + testing::offset(dice, 400));
                index.relocate(&mut units, mover, to);

                for centre in units.alive() {
                    let (point, reach) = (units.position(centre) + testing::offset(dice, 2000), dice.below(6000));
                    let gap = |slot| (units.position(slot) - point).longer_axis() - units.radius(slot);
                    let plain = units.alive().such_that(|slot| gap(slot) <= Mt(reach as i32));
                    assert_eq!(plain - index.find(&units, units.alive(), point, Mt(reach as i32)), UnitSet::EMPTY);
                }
            }
        });
    }
}
