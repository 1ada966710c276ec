//! The integers that the game counts in.

use bytemuck::{Pod, Zeroable};
use derive_more::{Add, AddAssign, Display, Neg, Sub, SubAssign};

macro_rules! quantities {
    ($($(#[$doc:meta])* $name:ident($integer:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, Display, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
        #[derive(Add, AddAssign, Neg, Sub, SubAssign)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
        #[repr(transparent)]
        pub struct $name(pub $integer);

        impl $name {
            /// None of it.
            pub const ZERO: Self = Self(0);

            /// `percent` hundredths of this, rounded toward zero and held within the type's range.
            #[inline]
            pub fn percent(self, percent: i16) -> Self {
                Self::saturating(i64::from(self.0) * i64::from(percent) / 100)
            }

            /// The nearest value that the type can hold.
            #[inline]
            pub fn saturating(value: i64) -> Self {
                Self(value.clamp(<$integer>::MIN.into(), <$integer>::MAX.into()) as $integer)
            }
        }
    )*};
}

quantities! {
    /// A length in thousandths of a tile, or a speed in those per tick.
    Mt(i32);
    /// Milliseconds, for clocks that statuses speed up and slow down.
    Ms(i16);
    /// A number of 50 ms ticks: a duration, or the time since the battle began.
    Ticks(i16);
    /// Hit points, or an amount of damage.
    Hp(i16);
}

impl Mt {
    /// The side of a tile.
    pub const TILE: Self = Self(1000);

    /// This length in tiles.
    pub fn tiles(self) -> f64 {
        f64::from(self.0) / f64::from(Self::TILE.0)
    }
}

impl Ms {
    /// The length of a tick.
    pub const TICK: Self = Self(50);
}

impl Ticks {
    /// One tick.
    pub const ONE: Self = Self(1);
    /// Later than any battle lasts.
    pub const NEVER: Self = Self(i16::MAX);

    /// This duration in seconds.
    pub fn seconds(self) -> f64 {
        f64::from(self.0) * f64::from(Ms::TICK.0) / 1000.0
    }
}

impl Hp {
    /// `percent` hundredths of this, rounded up, as damage to a crown tower is.
    #[inline]
    pub fn percent_up(self, percent: i16) -> Self {
        Self::saturating((i64::from(self.0) * i64::from(percent) + 99) / 100)
    }
}
