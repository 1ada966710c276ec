//! Points and vectors in the game's integer arithmetic.

use bytemuck::{Pod, Zeroable};
use derive_more::{Add, AddAssign, Neg, Sub};

use crate::Mt;

/// A position or a vector, in thousandths of a tile. Every division truncates toward zero.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable, Add, AddAssign, Neg, Sub,
)]
#[repr(C)]
pub struct Point {
    /// Across the arena.
    pub x: i32,
    /// Along the arena, from Blue's end to Red's.
    pub y: i32,
}

impl Point {
    /// The origin, or no movement.
    pub const ZERO: Self = Self::new(0, 0);

    /// The point at these thousandths of a tile.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The point nearest these coordinates in tiles.
    pub fn from_tiles(x: f64, y: f64) -> Self {
        let thousandths = |tiles: f64| (tiles * f64::from(Mt::TILE.0)).round() as i32;
        Self::new(thousandths(x), thousandths(y))
    }

    /// The coordinates in tiles.
    pub fn tiles(self) -> (f64, f64) {
        (Mt(self.x).tiles(), Mt(self.y).tiles())
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> i32 {
        self.x * other.x + self.y * other.y
    }

    /// The square of the length.
    #[inline]
    pub fn length_squared(self) -> i32 {
        self.dot(self)
    }

    /// The length, rounded down.
    #[inline]
    pub fn length(self) -> Mt {
        Self::root(self.length_squared())
    }

    /// The root of a squared length, rounded down.
    #[inline]
    pub fn root(squared: i32) -> Mt {
        // Exact for every non-negative i32, fixed by IEEE 754 on every platform, and faster than `isqrt`.
        // Adding 2^32 leaves the root in the mantissa with 20 bits of fraction, which spares a saturating cast.
        Mt(((f64::from(squared).sqrt() + 4_294_967_296.0).to_bits() >> 20) as i32)
    }

    /// Each axis times `numerator`, then divided by `denominator`.
    #[inline]
    pub fn ratio(self, numerator: i32, denominator: i32) -> Self {
        Self::new(self.x * numerator / denominator, self.y * numerator / denominator)
    }

    /// This direction at the given length. A zero vector stays zero.
    #[inline]
    pub fn scaled(self, length: Mt) -> Self {
        self.ratio(length.0, self.length().0.max(1))
    }

    /// Whether `other` is at most `distance` away.
    #[inline]
    pub fn within(self, other: Self, distance: Mt) -> bool {
        (self - other).length_squared() <= distance.0 * distance.0
    }

    /// Whether `other` is less than `distance` away.
    #[inline]
    pub fn nearer_than(self, other: Self, distance: Mt) -> bool {
        (self - other).length_squared() < distance.0 * distance.0
    }

    /// The longer of the two axes.
    #[inline]
    pub fn longer_axis(self) -> Mt {
        Mt(self.x.abs().max(self.y.abs()))
    }

    /// The game's quick estimate of its length, which is up to 8% over.
    #[inline]
    pub fn rough_length(self) -> Mt {
        let (x, y) = (self.x.abs(), self.y.abs());
        Mt(x.max(y) + ((x.min(y) * 53) >> 7))
    }

    /// The nearest point of the rectangle with these corners.
    #[inline]
    pub fn confined(self, low: Self, high: Self) -> Self {
        Self::new(self.x.max(low.x).min(high.x), self.y.max(low.y).min(high.y))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_float_root_is_exact_around_every_square() {
        for side in 1..=46_340 {
            assert_eq!(Point::root(side * side), Mt(side));
            assert_eq!(Point::root(side * side - 1), Mt(side - 1));
        }
    }
}
