//! The traits by which units are picked out, such as a script's `air` or `tank`.

use std::ops::{BitOr, BitOrAssign};

use super::card::TANK_HP;
use super::{Place, UnitProfile};
use crate::CardId;
use crate::rows::Traits;

/// The level 1 hit points up to which a troop is part of a swarm. A Minion has 90, and an Archer 119.
const SWARM_HP: f32 = 110.0;
/// The `y` below which a unit is `incoming`.
const INCOMING_Y: f32 = 18.0;

/// What is true of a unit, a bit each. The high bits are a hash of its card, to rule out most other cards quickly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features(u64);

impl Features {
    pub const NONE: Self = Self(0);
    pub const AIR: Self = Self(1);
    pub const GROUND: Self = Self(1 << 1);
    pub const TROOP: Self = Self(1 << 2);
    pub const BUILDING: Self = Self(1 << 3);
    pub const TOWER: Self = Self(1 << 4);
    pub const NO_TOWER: Self = Self(1 << 5);
    pub const MELEE: Self = Self(1 << 6);
    pub const RANGED: Self = Self(1 << 7);
    pub const TANK: Self = Self(1 << 8);
    pub const SWARM: Self = Self(1 << 9);
    pub const RAIDER: Self = Self(1 << 10);
    pub const INCOMING: Self = Self(1 << 11);
    const FIRST_CARD: usize = 12;

    /// The traits that a script can ask for.
    pub const NAMED: [(&str, Self); 11] = [
        ("air", Self::AIR),
        ("ground", Self::GROUND),
        ("troop", Self::TROOP),
        ("building", Self::BUILDING),
        ("tower", Self::TOWER),
        ("melee", Self::MELEE),
        ("ranged", Self::RANGED),
        ("tank", Self::TANK),
        ("swarm", Self::SWARM),
        ("raider", Self::RAIDER),
        ("incoming", Self::INCOMING),
    ];

    pub fn named(word: &str) -> Option<Self> {
        Self::NAMED.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, features)| features)
    }

    /// Those of a kind of troop or building, which never change.
    pub fn of_kind(kind: &UnitProfile) -> Self {
        let reach = if kind.is_ranged() { Self::RANGED } else { Self::MELEE };
        if kind.is(Traits::BUILDING) {
            return Self::NO_TOWER | Self::BUILDING | Self::RANGED.when(kind.is_ranged());
        }
        let size = Self::TANK.when(kind.hp >= TANK_HP) | Self::SWARM.when(kind.hp <= SWARM_HP);
        Self::NO_TOWER | Self::TROOP | reach | size | Self::RAIDER.when(kind.is(Traits::IGNORES_TROOPS))
    }

    pub fn of_card(card: CardId) -> Self {
        Self(1 << (Self::FIRST_CARD + card.index() % (u64::BITS as usize - Self::FIRST_CARD)))
    }

    pub fn of_layer(is_flying: bool) -> Self {
        if is_flying { Self::AIR } else { Self::GROUND }
    }

    /// These features, for a unit that stands at a place.
    pub fn placed(self, at: Place) -> Self {
        Self(self.0 & !Self::INCOMING.0) | Self::INCOMING.when(at.y < INCOMING_Y)
    }

    pub fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::NONE }
    }

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOrAssign for Features {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitOr for Features {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
