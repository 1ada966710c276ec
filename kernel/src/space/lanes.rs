//! Sixteen units at a time, each with its target, in vector lanes. The fast paths of targeting and attacks share it.

use bytemuck::Pod;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i16x16, i16x32, i32x16, mask16x16, u8x16, u8x32};

use super::circle::LANES;
use crate::state::{Column, Heading, SLOTS, Slot, UnitSet, Units};

/// Sixteen slots in a row.
#[derive(Clone, Copy)]
pub struct Block<S> {
    pub simd: S,
    index: usize,
}

/// A bit for each slot of a block.
pub type Members = u16;

impl<S: Simd> Block<S> {
    #[inline(always)]
    pub fn new(simd: S, index: usize) -> Self {
        Self { simd, index: index % (SLOTS / LANES) }
    }

    #[inline(always)]
    pub fn members(self, set: &UnitSet) -> Members {
        (set.0[self.index / 4] >> (self.index % 4 * LANES)) as Members
    }

    #[inline(always)]
    pub fn mask(self, set: &UnitSet) -> mask16x16<S> {
        mask16x16::from_bitmask(self.simd, self.members(set).into())
    }

    #[inline(always)]
    pub fn set_of(self, members: Members) -> UnitSet {
        let bits = u64::from(members) << (self.index % 4 * LANES);
        UnitSet(std::array::from_fn(|word| if word == self.index / 4 { bits } else { 0 }))
    }

    /// The oldest of some members.
    #[inline(always)]
    pub fn first(self, members: Members) -> Slot {
        Slot((self.index * LANES) as u8 | members.trailing_zeros() as u8)
    }

    #[inline(always)]
    pub fn of<T>(self, column: &Column<T>) -> &[T; LANES] {
        &column.0.as_chunks().0[self.index]
    }

    #[inline(always)]
    pub fn of_mut<T>(self, column: &mut Column<T>) -> &mut [T; LANES] {
        &mut column.0.as_chunks_mut().0[self.index]
    }

    /// Its part of a column of 16-bit values.
    #[inline(always)]
    pub fn load<T: Pod>(self, column: &Column<T>) -> i16x16<S> {
        i16x16::load_array_ref(self.simd, bytemuck::must_cast_ref(self.of(column)))
    }

    #[inline(always)]
    pub fn store<T: Pod>(self, column: &mut Column<T>, values: i16x16<S>) {
        *self.of_mut(column) = bytemuck::must_cast(values.to_array());
    }
}

/// How the units of a block stand to their targets. The lanes of those that have none hold nothing of meaning.
#[derive(Clone, Copy)]
pub struct Pairs<S: Simd> {
    block: Block<S>,
    /// How many blocks are in use.
    blocks: usize,
    pub targets: i16x16<S>,
    /// From each unit to its target, along `x` and `y`.
    pub way: [i16x16<S>; 2],
    pub distances_squared: i32x16<S>,
}

impl<S: Simd> Pairs<S> {
    #[inline(always)]
    pub fn new(block: Block<S>, units: &Units, blocks: usize) -> Self {
        let simd = block.simd;
        let (low, high) = u8x16::load_array_ref(simd, bytemuck::must_cast_ref(block.of(&units.target))).widen();
        let (nothing, targets) = (i16x16::splat(simd, 0), low.combine(high).bitcast());
        let mut pairs = Self { block, blocks, targets, way: [nothing; 2], distances_squared: i32x16::splat(simd, 0) };
        let x = pairs.gather(
            #[inline(always)]
            |from| from.load(&units.x),
        ) - block.load(&units.x);
        let y = pairs.gather(
            #[inline(always)]
            |from| from.load(&units.y),
        ) - block.load(&units.y);
        let (low, high) = x.interleave(y);
        let ways: i16x32<S> = low.combine(high);
        (pairs.way, pairs.distances_squared) = ([x, y], ways.pairwise_dot_product(ways));
        pairs
    }

    /// For each unit, its target's value, given the values of any block.
    #[inline(always)]
    pub fn gather(&self, values: impl Fn(Block<S>) -> i16x16<S>) -> i16x16<S> {
        let simd = self.block.simd;
        let bytes: u8x32<S> = ((self.targets & (LANES as i16 - 1)) * 0x0202 + 0x0100).bitcast();
        let mut gathered = values(Block::new(simd, 0)).swizzle_dyn(bytes);
        for index in 1..self.blocks {
            let is_there = self.targets.simd_ge((index * LANES) as i16);
            gathered = is_there.select(values(Block::new(simd, index)).swizzle_dyn(bytes), gathered);
        }
        gathered
    }

    /// The radius of each unit's target.
    #[inline(always)]
    pub fn radii(&self, units: &Units) -> i16x16<S> {
        self.gather(
            #[inline(always)]
            |from| from.load(&units.radius),
        )
    }

    /// The units whose targets' centres are within their `reaches`.
    #[inline(always)]
    pub fn within(&self, reaches: i16x16<S>) -> Members {
        let reaches = wide(reaches.max(0));
        !(self.distances_squared.simd_gt(reaches * reaches).to_bitmask() as Members)
    }

    /// [`Heading::of`] the way to each target. Single floats are exact enough for every length in the arena.
    #[inline(always)]
    pub fn headings(&self) -> i32x16<S> {
        let squared = self.distances_squared;
        let root: i32x16<S> = squared.to_float::<f32x16<S>>().sqrt().to_int();
        let length: f32x16<S> = (root + (root * root).simd_gt(squared).to_vector()).max(1).to_float();
        let [x, y] = self.way;
        let x: i32x16<S> = ((wide(x) * Heading::LENGTH).to_float::<f32x16<S>>() / length).to_int();
        let y: i32x16<S> = ((wide(y) * Heading::LENGTH).to_float::<f32x16<S>>() / length).to_int();
        if cfg!(target_endian = "little") { y << 16 | x & 0xFFFF } else { x << 16 | y & 0xFFFF }
    }
}

#[inline(always)]
pub fn wide<S: Simd>(values: i16x16<S>) -> i32x16<S> {
    let (low, high) = values.widen();
    low.combine(high)
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;
    use fearless_simd::{Level, dispatch};
    use threecrown_cardgen::{ARENA, Point};

    use super::*;
    use crate::Dice;

    #[test]
    fn headings_in_lanes_are_those_of_the_integer_rule_at_every_distance() {
        let (mut units, mut dice) = (Units::zeroed(), Dice::new(0));
        for round in 0..200_000 {
            let span = [3, 100, 3000, ARENA.y][round % 4];
            for slot in (0..2 * LANES as u8).map(Slot) {
                let point = Point::new(dice.below(span.min(ARENA.x) as u32) as i32, dice.below(span as u32) as i32);
                (units.x[slot], units.y[slot]) = (point.x as i16, point.y as i16);
                units.target[slot] = Slot(dice.below(2 * LANES as u32) as u8);
            }
            let headings =
                dispatch!(Level::new(), simd => Pairs::new(Block::new(simd, 0), &units, 2).headings().to_array());
            for (slot, heading) in (0..).map(Slot).zip(headings) {
                let way = units.position(units.target[slot]) - units.position(slot);
                assert_eq!(bytemuck::must_cast::<_, Heading>(heading), Heading::of(way), "{way:?}");
            }
        }
    }
}
