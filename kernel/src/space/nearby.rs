//! Answers "who is in this circle?".

use bytemuck::Zeroable;
use fearless_simd::{Level, Simd, dispatch};
use threecrown_cardgen::{Mt, Point};

use super::circle::{Circle, LANES, pack, unpack};
use super::grid::Grid;
use crate::state::{Column, SLOTS, Slot, UnitSet, Units};

const BLOCKS_A_WORD: usize = u64::BITS as usize / LANES;

/// The units' bodies, laid out for scans.
#[repr(C, align(64))]
pub struct Nearby {
    centres: Column<i32>,
    radii: Column<i32>,
    /// The centres at the start of the tick.
    starts: Column<i32>,
    /// Runs of `LANES` slots in use.
    blocks: usize,
    /// It files units by where they started. `drift` is the furthest that any has since moved along an axis.
    grid: Grid,
    drift: Mt,
    uses_grid: bool,
    is_sparse: bool,
    grid_from_units: usize,
    vectors: Level,
}

#[inline(always)]
fn block<T>(column: &Column<T>, index: usize) -> &[T; LANES] {
    &column.0.as_chunks().0[index % (SLOTS / LANES)]
}

#[inline(always)]
fn block_mut<T>(column: &mut Column<T>, index: usize) -> &mut [T; LANES] {
    &mut column.0.as_chunks_mut().0[index % (SLOTS / LANES)]
}

impl Nearby {
    pub fn new(grid_from_units: usize, vectors: Level) -> Self {
        let (centres, radii, starts, grid) = Zeroable::zeroed();
        Self {
            centres,
            radii,
            starts,
            blocks: 0,
            grid,
            drift: Mt::ZERO,
            uses_grid: false,
            is_sparse: true,
            grid_from_units,
            vectors,
        }
    }

    /// Takes the present positions as those of the start of the tick.
    #[inline(never)]
    pub fn survey(&mut self, units: &Units) {
        self.survey_inline(units);
    }

    #[inline(always)]
    pub fn survey_inline(&mut self, units: &Units) {
        self.copy_block(units, 0);
        if units.len() <= LANES && units.len() < self.grid_from_units {
            (self.blocks, self.uses_grid, self.is_sparse) = (1, false, true);
        } else {
            self.survey_the_rest(units);
        }
    }

    #[inline(never)]
    fn survey_the_rest(&mut self, units: &Units) {
        self.blocks = units.len().div_ceil(LANES);
        (1..self.blocks).for_each(|index| self.copy_block(units, index));
        self.uses_grid = units.len() >= self.grid_from_units;
        self.is_sparse = !self.uses_grid && self.blocks <= BLOCKS_A_WORD;
        if self.uses_grid {
            self.drift = Mt::ZERO;
            self.grid.fill(units);
        }
    }

    #[inline(always)]
    fn copy_block(&mut self, units: &Units, index: usize) {
        let (x, y, radii) = (*block(&units.x, index), *block(&units.y, index), *block(&units.radius, index));
        let mut lanes = ([0; LANES], [0; LANES]);
        for lane in 0..LANES {
            lanes.0[lane] = pack(Point::new(x[lane].into(), y[lane].into()));
            lanes.1[lane] = radii[lane].into();
        }
        (*block_mut(&mut self.centres, index), *block_mut(&mut self.radii, index)) = lanes;
        *block_mut(&mut self.starts, index) = lanes.0;
    }

    /// Where a unit stood at the start of the tick.
    #[inline]
    pub fn start(&self, slot: Slot) -> Point {
        unpack(self.starts[slot])
    }

    /// Moves a unit. Every move goes through here, so that later scans see it.
    #[inline(always)]
    pub fn relocate(&mut self, units: &mut Units, slot: Slot, to: Point) {
        (units.x[slot], units.y[slot], self.centres[slot]) = (to.x as i16, to.y as i16, pack(to));
        if self.uses_grid {
            self.drift = self.drift.max((to - self.start(slot)).longer_axis());
        }
    }

    /// Whether a set of the units fits one word, and no grid is needed.
    #[inline]
    pub fn is_sparse(&self) -> bool {
        self.is_sparse
    }

    /// The units of a sparse board that a circle takes in, and any of the slots that are not in use.
    #[inline(always)]
    pub(super) fn scan_word<S: Simd>(&self, simd: S, circle: Circle) -> u64 {
        let mut found = self.scan_block(simd, circle, 0);
        if self.blocks > 1 {
            crate::rarely();
            found |= self.scan_block(simd, circle, 1) << LANES;
            if self.blocks > 2 {
                found |= (self.scan_block(simd, circle, 2) | self.scan_block(simd, circle, 3) << LANES) << (2 * LANES);
            }
        }
        found
    }

    /// Those of the units `among` that a circle takes in.
    #[inline(always)]
    pub fn scan(&self, among: UnitSet, circle: Circle) -> UnitSet {
        dispatch!(self.vectors, simd => self.scan_blocks(simd, among, circle))
    }

    #[inline(always)]
    fn scan_blocks<S: Simd>(&self, simd: S, mut among: UnitSet, circle: Circle) -> UnitSet {
        if self.is_sparse() {
            return UnitSet::from_word(among.0[0] & self.scan_word(simd, circle));
        }
        if self.uses_grid {
            // Towers can be seen from further off than their bodies reach.
            among &= self.grid.find(circle.centre, (circle.radius + self.drift).0) | UnitSet::TOWERS;
        }
        for (first, word) in (0..).step_by(BLOCKS_A_WORD).zip(&mut among.0) {
            let mut unscanned = *word;
            while unscanned != 0 {
                let index = unscanned.trailing_zeros() as usize / LANES;
                let lanes = 0xFFFF << (index * LANES);
                *word &= !lanes | self.scan_block(simd, circle, first + index) << (index * LANES);
                unscanned &= !lanes;
            }
        }
        among
    }

    #[inline(always)]
    fn scan_block<S: Simd>(&self, simd: S, circle: Circle, index: usize) -> u64 {
        circle.test(simd, index == 0, block(&self.centres, index), block(&self.radii, index))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::space::confine;
    use crate::testing;

    #[test]
    fn scans_find_whom_a_plain_loop_does() {
        let mut indexes = [usize::MAX, 0].map(|grid| [Level::baseline(), Level::new()].map(|l| Nearby::new(grid, l)));
        testing::sample_boards(|world, dice| {
            let (mut units, index) = (world.battle.units, &mut indexes.as_flattened_mut()[dice.below(4) as usize]);
            index.survey(&units);
            let mover = Slot(dice.below(units.len() as u32) as u8);
            let to = confine(units.position(mover) + testing::offset(dice, 400));
            index.relocate(&mut units, mover, to);

            for slot in units.alive() {
                let (centre, radius) = (units.position(slot) + testing::offset(dice, 300), Mt(dice.below(6000) as i32));
                let check = |circle, takes: &dyn Fn(Slot, Point, Mt) -> bool| {
                    let plain = units.alive().such_that(|it| takes(it, units.position(it), radius + units.radius(it)));
                    assert_eq!(index.scan(units.alive(), circle), plain);
                };
                check(Circle::touching(centre, radius), &|_, at, reach| at.within(centre, reach));
                check(Circle::overlapping(centre, radius), &|_, at, reach| at.nearer_than(centre, reach));
                check(Circle::of_sight(centre, radius), &|other, at, reach| {
                    at.within(centre, reach + Mt(if other.is_tower() { 2000 } else { 0 }))
                });
                check(Circle::through(centre, to), &|_, at, _| {
                    (at - centre).length_squared() <= (to - centre).length_squared()
                });
            }
        });
    }
}
