//! The two players.

use std::ops::{Index, IndexMut, Not};

use bytemuck::{Pod, Zeroable};
use derive_more::Display;
use threecrown_cardgen::Point;

/// One of the two players.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[display("{}", self.name())]
pub enum Side {
    /// Defends low `y`.
    Blue,
    /// Defends high `y`.
    Red,
}

impl Side {
    /// Blue, then Red.
    pub const BOTH: [Self; 2] = [Self::Blue, Self::Red];

    /// `"blue"` or `"red"`, as it displays.
    pub fn name(self) -> &'static str {
        ["blue", "red"][self as usize]
    }

    /// The sign of `y` toward the enemy.
    #[inline]
    pub fn forward(self) -> i32 {
        match self {
            Self::Blue => 1,
            Self::Red => -1,
        }
    }

    /// Turns an offset in this player's frame, where `+y` is toward the enemy, into one in the arena's.
    #[inline]
    pub fn oriented(self, offset: Point) -> Point {
        offset.ratio(self.forward(), 1)
    }

    /// Undoes `side as u8`.
    #[inline]
    pub(crate) fn from_byte(byte: u8) -> Self {
        if byte == 0 { Self::Blue } else { Self::Red }
    }
}

impl Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Blue => Self::Red,
            Self::Red => Self::Blue,
        }
    }
}

/// One value for Blue and one for Red.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct BySide<T>(pub [T; 2]);

impl<T> BySide<T> {
    /// Works out each side's value, Blue's first.
    pub fn from_fn(value: impl FnMut(Side) -> T) -> Self {
        Self(Side::BOTH.map(value))
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}
