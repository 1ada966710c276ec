//! Places in a player's own frame.

use std::ops::{Add, Mul, Not, Sub};

use super::tiles;
use crate::{ARENA, Mt, Point, Side, Tile};

const WIDTH: f32 = Tile::COLUMNS as f32;
const LENGTH: f32 = Tile::ROWS as f32;

/// A position or a vector in tiles, with the player at the bottom: Red's frame is turned half a circle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    /// From the player's left.
    pub x: f32,
    /// From the player's back edge.
    pub y: f32,
}

/// A half of the arena, as the player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Lane {
    Left,
    Right,
}

impl Place {
    /// The foremost tile before the left bridge.
    pub const BRIDGE: Self = Self::new(3.5, 14.5);
    /// Behind the King Tower, on the left.
    pub const BACK: Self = Self::new(8.5, 0.5);
    /// Where a building draws attackers off the left lane, into the fire of both towers.
    pub const PULL: Self = Self::new(8.5, 10.5);

    /// The place at these coordinates.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// A point of the arena, as a side sees it.
    pub fn of(point: Point, side: Side) -> Self {
        Self::of_vector(if side == Side::Blue { point } else { ARENA - point })
    }

    pub(crate) fn of_vector(vector: Point) -> Self {
        Self::new(tiles(Mt(vector.x)), tiles(Mt(vector.y)))
    }

    /// The centre of the nearest tile, in the arena's frame.
    pub fn tap(self, side: Side) -> Point {
        let centre = Tile::new(self.x.min(WIDTH - 1.0) as u8, self.y.min(LENGTH - 1.0) as u8).centre();
        if side == Side::Blue { centre } else { ARENA - centre }
    }

    /// The lane that it is in.
    pub fn lane(self) -> Lane {
        if self.x < WIDTH / 2.0 { Lane::Left } else { Lane::Right }
    }

    /// Mirrored for the right lane, and unchanged for the left.
    pub fn in_lane(self, lane: Lane) -> Self {
        if lane == Lane::Left { self } else { Self::new(WIDTH - self.x, self.y) }
    }

    /// This far toward the enemy's end.
    pub fn ahead(self, distance: f32) -> Self {
        Self::new(self.x, self.y + distance)
    }

    /// Drawn back, if need be, to the player's own bank of the river.
    pub fn on_own_half(self) -> Self {
        Self::new(self.x, self.y.min(Self::BRIDGE.y))
    }

    pub(crate) fn in_arena(self) -> Self {
        Self::new(self.x.clamp(0.0, WIDTH), self.y.clamp(0.0, LENGTH))
    }

    /// This far in the direction of another place.
    pub fn toward(self, other: Self, distance: f32) -> Self {
        self + (other - self) * (distance / self.distance(other).max(0.001))
    }

    /// The distance to another place.
    pub fn distance(self, other: Self) -> f32 {
        self.distance_squared(other).sqrt()
    }

    /// The square of the distance to another place.
    pub fn distance_squared(self, other: Self) -> f32 {
        let Self { x, y } = self - other;
        x * x + y * y
    }
}

impl Add for Place {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Place {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Place {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Lane {
    /// Left, then right.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];
}

impl Not for Lane {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}
