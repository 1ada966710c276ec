//! Values in less space than the tick works on them in.

use bytemuck::{Pod, Zeroable};
use threecrown_cardgen::rows::Filter;
use threecrown_cardgen::{ARENA, Mt, Point};

/// A point in or around the arena. It counts from the arena's centre, as aims can lie well past either end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Spot([i16; 2]);

impl Spot {
    const CENTRE: Point = Point::new(ARENA.x / 2, ARENA.y / 2);

    /// Whether a point is near enough to be one.
    pub fn fits(point: Point) -> bool {
        let [low, high] = [i16::MIN, i16::MAX].map(|end| Self([end; 2]).point());
        point == point.confined(low, high)
    }

    #[inline]
    pub fn point(self) -> Point {
        Point::new(self.0[0].into(), self.0[1].into()) + Self::CENTRE
    }
}

impl From<Point> for Spot {
    #[inline]
    fn from(point: Point) -> Self {
        let Point { x, y } = point - Self::CENTRE;
        debug_assert!(Self::fits(point), "{point:?} is too far out to be packed");
        Self([x as i16, y as i16])
    }
}

/// A vector no longer than the arena.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
#[repr(transparent)]
pub struct Bearing([i16; 2]);

impl Bearing {
    pub fn of(vector: Point) -> Self {
        let Point { x, y } = vector.confined(-ARENA, ARENA);
        Self([x as i16, y as i16])
    }

    pub fn vector(self) -> Point {
        Point::new(self.0[0].into(), self.0[1].into())
    }
}

/// Which of the units that are usually out of reach, such as hidden ones, an effect does reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Reach(u8);

impl Reach {
    pub fn of(filter: Filter) -> Self {
        Self((filter & Filter::REACH).bits() as u8)
    }

    pub fn filter(self) -> Filter {
        Filter::from_bits_truncate(self.0.into())
    }
}

/// A direction, as a vector of length 256.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
#[repr(transparent)]
pub struct Heading([i16; 2]);

impl Heading {
    pub const LENGTH: i32 = 256;
    pub const UNSET: Self = Self([0, 0]);

    #[inline]
    pub fn of(vector: Point) -> Self {
        Self::from_scaled(vector.scaled(Mt(Self::LENGTH)))
    }

    #[inline]
    pub fn from_scaled(vector: Point) -> Self {
        Self([vector.x as i16, vector.y as i16])
    }

    #[inline]
    pub fn vector(self) -> Point {
        Point::new(self.0[0].into(), self.0[1].into())
    }
}
