//! What a battle holds besides units.

use bytemuck::{Pod, Zeroable};
use threecrown_cardgen::{AreaKind, CardId, Hp, Ms, Point, ProjectileKind, ReactionId, StatusKind, Ticks};

use super::{Actor, Bearing, Id, Reach, Slot, Spot, UnitSet};
use crate::{Command, Side, limits};

/// A shot or a flying spell.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Shot {
    pub actor: Actor,
    pub position: Spot,
    pub aim: Spot,
    /// Where it was launched.
    pub origin: Spot,
    pub kind: ProjectileKind,
    pub damage: Hp,
    /// The tick of its first step.
    pub moves_from: Ticks,
    pub target: Slot,
    pub shooter: Slot,
    /// The level 1 bonus damage that it carries, and the level of whoever gave that.
    pub bonus: Hp,
    pub bonus_level: u8,
    /// How often it has jumped on, or been sent back.
    pub relays: u8,
    /// The tick on which a homing shot was reckoned to land, as it was launched.
    #[cfg_attr(feature = "serde", serde(default))]
    pub expected: Ticks,
    /// How much more than a tick of its round trip a returning shot covers with each step.
    #[cfg_attr(feature = "serde", serde(default))]
    pub haste: Ms,
}

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Area {
    pub actor: Actor,
    pub centre: Spot,
    /// Where its partner is, or died. A captor's keeps the place of its first tick.
    pub far_end: Spot,
    pub kind: AreaKind,
    /// The tick of its first update.
    pub from: Ticks,
    /// The unit that it stays with.
    pub anchor: Slot,
    /// The unit that came with its anchor, or that this has captured.
    pub partner: Slot,
    /// Its maker's count.
    pub count: u16,
}

/// A status that a unit carries.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Status {
    pub source: Actor,
    pub kind: StatusKind,
    /// The last tick on which it is in force.
    pub until: Ticks,
    pub carrier: Slot,
    /// Ticks until its next pulse, or attacks since its last bonus.
    pub clock: u8,
    /// Which units that are usually out of reach its pulses still reach.
    pub reach: Reach,
    /// How often it has been renewed.
    #[cfg_attr(feature = "serde", serde(default))]
    pub renewals: u8,
}

/// A reaction that is waiting out its delay.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Delayed {
    pub actor: Actor,
    pub at: Spot,
    #[cfg_attr(feature = "serde", serde(default))]
    pub direction: Bearing,
    /// How often its timer had gone off.
    #[cfg_attr(feature = "serde", serde(default))]
    pub repeat: u32,
    pub reaction: ReactionId,
    pub due: Ticks,
    pub amount: Hp,
    pub holder: Slot,
    pub other: Slot,
}

/// What one of a unit's reactions remembers. With no reaction, it is the unit's count.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Memo {
    pub reaction: ReactionId,
    /// A timer's milliseconds, a number of ticks, or the count.
    pub value: i16,
    /// The tick from which the reaction can go off again.
    pub ready: Ticks,
    pub holder: Slot,
    /// The unit that a timer last went off for.
    pub aim: Slot,
    /// How often a timer has gone off, modulo two waves.
    pub tally: u16,
}

/// The units that a shot, area or unit has taken.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Ledger {
    pub taken: UnitSet,
    pub owner: Id,
    pub spare: u32,
}

/// A command that has been handed over and has not yet run.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Order {
    pub due: Ticks,
    card: CardId,
    tap: Spot,
    side: u8,
    is_press: u8,
    /// The level of a sandbox's play, or zero for the player's own.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "is_zero"))]
    pub level: u16,
}

#[cfg(feature = "serde")]
#[allow(clippy::trivially_copy_pass_by_ref, reason = "serde hands over a reference")]
fn is_zero(level: &u16) -> bool {
    *level == 0
}

impl Order {
    pub fn new(due: Ticks, side: Side, command: Command, level: Option<u8>) -> Self {
        let (card, tap) = match command {
            Command::Play { card, at } => (card, Some(at)),
            Command::Press { card } => (card, None),
        };
        let (is_press, level) = (tap.is_none().into(), level.unwrap_or(0).into());
        Self { due, card, tap: tap.unwrap_or(Point::ZERO).into(), side: side as u8, is_press, level }
    }

    pub fn side(self) -> Side {
        Side::from_byte(self.side)
    }

    pub fn command(self) -> Command {
        let card = self.card;
        if self.is_press == 0 { Command::Play { card, at: self.tap.point() } } else { Command::Press { card } }
    }

    /// Orders run by this key, so the sequence in which those of one tick were handed over changes nothing.
    pub fn precedence(self) -> impl Ord {
        (self.due, self.side(), self.command(), self.level)
    }
}

table! {
    /// In order of creation.
    Shots: [Shot; limits::SHOTS]
}
table! {
    /// In order of creation.
    Areas: [Area; limits::AREAS]
}
table! {
    /// By carrier, then in order of landing.
    Statuses: [Status; limits::STATUSES]
}
table! {
    /// By due tick, then in order of arrival.
    Queue: [Delayed; limits::DELAYED_REACTIONS]
}
table!(Memos: [Memo; limits::MEMOS]);
table!(Ledgers: [Ledger; limits::LEDGERS]);
table! {
    /// By precedence.
    Orders: [Order; limits::COMMANDS]
}

impl Statuses {
    /// Where one unit's statuses are.
    #[inline(never)]
    pub fn of(&self, carrier: Slot) -> std::ops::Range<usize> {
        let first = self.iter().take_while(|status| status.carrier < carrier).count();
        first..first + self[first..].iter().take_while(|status| status.carrier == carrier).count()
    }
}
