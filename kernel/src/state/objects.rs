//! What a battle holds besides units.

use bytemuck::{Pod, Zeroable};
use threecrown_cardgen::{AreaKind, CardId, Hp, ProjectileKind, ReactionId, StatusKind, Ticks};

use super::{Actor, Slot, Spot};
use crate::{Command, Side, limits};

/// A shot or a flying spell.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Shot {
    pub actor: Actor,
    pub position: Spot,
    pub aim: Spot,
    pub kind: ProjectileKind,
    pub damage: Hp,
    /// The tick of its first step.
    pub moves_from: Ticks,
    pub target: Slot,
    pub spare: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Area {
    pub actor: Actor,
    pub centre: Spot,
    pub kind: AreaKind,
    /// The tick of its first update.
    pub from: Ticks,
}

/// A status that a unit carries.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Status {
    pub kind: StatusKind,
    /// The last tick on which it is in force.
    pub until: Ticks,
    pub carrier: Slot,
    pub spare: u8,
}

/// A reaction that is waiting out its delay.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Delayed {
    pub actor: Actor,
    pub at: Spot,
    pub reaction: ReactionId,
    pub due: Ticks,
    pub other: Slot,
    pub spare: [u8; 3],
}

/// A command that has been handed over and has not yet run.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Order {
    pub due: Ticks,
    pub card: CardId,
    tap: Spot,
    side: u16,
}

impl Order {
    pub fn new(due: Ticks, side: Side, Command::Play { card, at }: Command) -> Self {
        Self { due, card, tap: at.into(), side: side as u16 }
    }

    pub fn side(self) -> Side {
        Side::from_byte(self.side as u8)
    }

    pub fn command(self) -> Command {
        Command::Play { card: self.card, at: self.tap.point() }
    }

    /// Orders run by this key, so the sequence in which those of one tick were handed over changes nothing.
    pub fn precedence(self) -> impl Ord {
        (self.due, self.side(), self.command())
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
table! {
    /// By precedence.
    Orders: [Order; limits::COMMANDS]
}

impl Statuses {
    /// Where one unit's statuses are.
    pub fn of(&self, carrier: Slot) -> std::ops::Range<usize> {
        self.partition_point(|status| status.carrier < carrier)
            ..self.partition_point(|status| status.carrier <= carrier)
    }
}
