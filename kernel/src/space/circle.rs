//! The test that a scan applies to sixteen units at a time.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};
use threecrown_cardgen::rows::TOWERS;
use threecrown_cardgen::{Mt, Point};

pub const LANES: usize = 16;

/// How much further off than other things a unit sees crown towers.
pub const TOWER_PROMINENCE: Mt = Mt(2000);

/// A circle, and what of a unit must lie in it. Its centre is less than a tile outside the arena.
#[derive(Clone, Copy)]
pub struct Circle {
    pub centre: Point,
    pub radius: Mt,
    takes: Takes,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Takes {
    Touching,
    Overlapping,
    Seen,
}

impl Circle {
    /// It takes the bodies that it touches.
    #[inline(always)]
    pub fn touching(centre: Point, radius: Mt) -> Self {
        Self { centre, radius, takes: Takes::Touching }
    }

    /// It takes the bodies that it more than touches.
    #[inline(always)]
    pub fn overlapping(centre: Point, radius: Mt) -> Self {
        Self { centre, radius, takes: Takes::Overlapping }
    }

    /// It takes the bodies that it touches, and crown towers from further off.
    #[inline(always)]
    pub fn of_sight(centre: Point, radius: Mt) -> Self {
        Self { centre, radius, takes: Takes::Seen }
    }

    #[inline(always)]
    pub(super) fn is_of_sight(self) -> bool {
        self.takes == Takes::Seen
    }

    /// A bit for each unit of a block that it takes in. The crown towers are in the first block.
    #[inline(always)]
    pub(super) fn test<S: Simd>(self, simd: S, is_first: bool, centres: &[i32; LANES], radii: &[i32; LANES]) -> u64 {
        const PROMINENCES: [i32; LANES] = {
            let mut prominences = [0; LANES];
            *prominences.first_chunk_mut().unwrap() = [TOWER_PROMINENCE.0; TOWERS];
            prominences
        };
        let distances = distances_squared(simd, centres, pack(self.centre));
        let mut reaches = i32x16::load_array_ref(simd, radii) + i32x16::splat(simd, self.radius.0);
        if self.is_of_sight() && is_first {
            reaches += i32x16::load_array(simd, PROMINENCES);
        }
        match self.takes {
            Takes::Touching | Takes::Seen => distances.simd_gt(reaches * reaches).to_bitmask() ^ 0xFFFF,
            Takes::Overlapping => distances.simd_lt(reaches * reaches).to_bitmask(),
        }
    }
}

/// From each of some packed points to one.
#[inline(always)]
pub fn distances_squared<S: Simd>(simd: S, points: &[i32; LANES], to: i32) -> i32x16<S> {
    let ways =
        i32x16::load_array_ref(simd, points).bitcast::<i16x32<S>>() - i32x16::splat(simd, to).bitcast::<i16x32<S>>();
    ways.pairwise_dot_product(ways)
}

/// A point as two halves of one lane.
#[inline(always)]
pub fn pack(point: Point) -> i32 {
    point.y << 16 | point.x & 0xFFFF
}

#[inline(always)]
pub fn unpack(packed: i32) -> Point {
    Point::new((packed as i16).into(), packed >> 16)
}
