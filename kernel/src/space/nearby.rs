//! Answers "who is in this circle?".

use bytemuck::Zeroable;
use fearless_simd::{Level, Simd, dispatch, i32x16};
use threecrown_cardgen::{Mt, Point};

use super::Block;
use super::circle::{Circle, LANES, distances_squared, pack, unpack};
use super::grid::{Blocks, Grid};
use crate::seldom;
use crate::state::{Column, SLOTS, Slot, UnitSet, Units};

const BLOCKS_A_WORD: usize = u64::BITS as usize / LANES;

/// The slots of each set of a word's blocks.
const SLOTS_OF: [u64; 1 << BLOCKS_A_WORD] = {
    let (mut slots, mut blocks) = ([0; _], 1_usize);
    while blocks < slots.len() {
        slots[blocks] = slots[blocks & (blocks - 1)] | 0xFFFF << (blocks.trailing_zeros() as usize * LANES);
        blocks += 1;
    }
    slots
};

/// For each lane, all its bits.
const ONE_LANE: [[i32; LANES]; LANES] = {
    let (mut masks, mut lane) = ([[0; LANES]; LANES], 0);
    while lane < LANES {
        masks[lane][lane] = -1;
        lane += 1;
    }
    masks
};

/// The units' bodies, laid out for scans.
#[repr(C, align(64))]
pub struct Nearby {
    centres: Column<i32>,
    radii: Column<i32>,
    /// The centres at the start of the tick.
    starts: Column<i32>,
    /// Runs of `LANES` slots in use.
    blocks: usize,
    grid: Grid,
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
        Self { centres, radii, starts, blocks: 0, grid, uses_grid: false, is_sparse: true, grid_from_units, vectors }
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

    /// Makes room for the moves of a unit that was made in mid-tick. Scans need not find it before the next survey.
    pub fn admit(&mut self, units: &Units, slot: Slot) {
        (self.centres[slot], self.starts[slot]) = (pack(units.position(slot)), pack(units.position(slot)));
    }

    /// From each unit of a block to one unit.
    #[inline(always)]
    pub fn distances_squared<S: Simd>(&self, block: Block<S>, to: Slot) -> i32x16<S> {
        distances_squared(block.simd, block.of(&self.centres), self.centres[to])
    }

    /// Where a unit stood at the start of the tick.
    #[inline]
    pub fn start(&self, slot: Slot) -> Point {
        unpack(self.starts[slot])
    }

    /// Whether a unit has moved more than this far along either axis in this tick.
    #[inline(always)]
    pub fn has_strayed(&self, slot: Slot, Mt(most): Mt) -> bool {
        let shifted = (self.centres[slot] - self.starts[slot] + pack(Point::new(most, most))) as u32;
        (shifted & 0xFFFF).max(shifted >> 16) > 2 * most as u32
    }

    /// Moves a unit. Every move goes through here, so that later scans see it.
    #[inline(always)]
    pub fn relocate(&mut self, units: &mut Units, slot: Slot, to: Point) {
        (units.x[slot], units.y[slot]) = (to.x as i16, to.y as i16);
        // The whole block is written, since the next scan would have to wait for a write of one lane.
        let (centres, lane) = (block_mut(&mut self.centres, slot.index() / LANES), &ONE_LANE[slot.index() % LANES]);
        let (old, new) = (*centres, pack(to));
        *centres = std::array::from_fn(|index| old[index] & !lane[index] | new & lane[index]);
        if seldom!(self.uses_grid) {
            self.grid.allow_for(slot, to - self.start(slot));
        }
    }

    /// How many blocks of slots are in use.
    #[inline]
    pub fn blocks(&self) -> usize {
        self.blocks
    }

    /// The same, if a set of the units fits one word and no grid is needed.
    #[inline]
    pub fn sparse_blocks(&self) -> Option<usize> {
        self.is_sparse.then_some(self.blocks)
    }

    /// The units in the first blocks that a circle takes in, and any of the slots that are not in use.
    #[inline(always)]
    pub(super) fn scan_word<S: Simd>(&self, simd: S, blocks: usize, circle: Circle) -> u64 {
        let mut found = self.scan_block(simd, circle, 0);
        // A loop of fixed length is unrolled.
        for index in 1..BLOCKS_A_WORD {
            if index < blocks {
                found |= self.scan_block(simd, circle, index) << (index * LANES);
            }
        }
        found
    }

    /// Those of the units `among` that a circle takes in.
    #[inline(always)]
    pub fn scan(&self, among: UnitSet, circle: Circle) -> UnitSet {
        // One word comes back in a register, where a whole set would go through memory.
        if seldom!(!self.is_sparse) {
            return dispatch!(self.vectors, simd => self.scan_crowd(simd, among, circle));
        }
        UnitSet::from_word(among.0[0] & dispatch!(self.vectors, simd => self.scan_word(simd, self.blocks, circle)))
    }

    /// The same on a board of any size. It skips the blocks in which nobody is left to find.
    #[inline(always)]
    pub(super) fn scan_crowd<S: Simd>(&self, simd: S, mut among: UnitSet, circle: Circle) -> UnitSet {
        let near = if self.uses_grid { self.grid.find(circle) } else { Blocks::MAX };
        for (word, members) in among.0.iter_mut().enumerate() {
            let (mut unscanned, mut found) =
                (*members & SLOTS_OF[usize::from(near >> (word * BLOCKS_A_WORD)) % SLOTS_OF.len()], 0);
            while unscanned != 0 {
                let first = unscanned.trailing_zeros() as usize / LANES * LANES;
                found |= self.scan_block(simd, circle, word * BLOCKS_A_WORD + first / LANES) << first;
                unscanned &= !(0xFFFF << first);
            }
            *members &= found;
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
            let to = confine(units.position(mover) + testing::offset(dice, 900));
            index.relocate(&mut units, mover, to);

            for slot in units.alive() {
                let (centre, radius) = (
                    units.position(slot) + testing::offset(dice, 300),
                    Mt(dice.below([750, 6000][usize::from(slot.0 % 2)]) as i32),
                );
                let check = |circle, takes: &dyn Fn(Slot, Point, Mt) -> bool| {
                    let plain = units.alive().such_that(|it| takes(it, units.position(it), radius + units.radius(it)));
                    assert_eq!(index.scan(units.alive(), circle), plain);
                };
                check(Circle::touching(centre, radius), &|_, at, reach| at.within(centre, reach));
                check(Circle::overlapping(centre, radius), &|_, at, reach| at.nearer_than(centre, reach));
                check(Circle::of_sight(centre, radius), &|other, at, reach| {
                    at.within(centre, reach + Mt(if other.is_tower() { 2000 } else { 0 }))
                });
            }
        });
    }
}
