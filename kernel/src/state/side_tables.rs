//! State that few units have.

use bytemuck::{Pod, Zeroable};
use threecrown_cardgen::{Hp, Mt, Point, Ticks};

use super::{Id, Slot, Spot, UnitSet};
use crate::limits;

/// A knockback in progress.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Knockback {
    pub end: Spot,
    pub speed: i16,
}

/// The kind of a [`Travel`].
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Way(u8);

impl Way {
    /// Out from a death, to the goal.
    pub const SLIDE: Self = Self(0);
    /// A unit and its copy slide apart, by the same step every tick. `goal` holds that step.
    pub const DRIFT: Self = Self(1);
    /// Under ground, along the unit's route.
    pub const TUNNEL: Self = Self(2);
    /// On a hook, toward the goal.
    pub const DRAG: Self = Self(3);
    /// Nowhere: the pause after a hook.
    pub const REST: Self = Self(4);
    /// The pause after a tunnel, in which the unit neither moves nor collides.
    pub const EMERGE: Self = Self(5);
    /// Pulled in to a captor, and then carried with it. The speed is the distance at the capture, and `ticks_left` counts up.
    pub const HAUL: Self = Self(6);
}

/// A move that takes the place of a troop's walk and attack.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Travel {
    pub goal: Spot,
    pub speed: i16,
    pub way: Way,
    /// For the ways that end by time.
    pub ticks_left: u8,
    /// How far past its position a dragged unit is, in eighteenths.
    pub fraction: [u8; 2],
}

impl Travel {
    pub fn new(way: Way, goal: Point, speed: Mt, ticks_left: u8) -> Self {
        Self { goal: goal.into(), speed: speed.0 as i16, way, ticks_left, fraction: [0; 2] }
    }

    pub fn pause(way: Way, ticks: u8) -> Self {
        Self::new(way, Point::ZERO, Mt::ZERO, ticks)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Rider {
    /// Its seat, as the last tick left the mount.
    pub seat_point: Spot,
    pub mount: Slot,
    /// Which of the mount's seats it has.
    pub seat: u8,
}

/// A unit's machine.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Machine {
    /// The last tick of its dash's immunity.
    pub unharmed_until: Ticks,
    /// The unit that it is busy with.
    pub other: Slot,
    pub kind: u8,
    /// Its state, whose type goes with its kind.
    pub packed: [u8; Machine::ROOM],
}

impl Machine {
    pub const ROOM: usize = 12;
}

/// A champion's or hero's button.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Button {
    /// The tick of a press that has yet to start, or `NEVER`.
    pub pressed: Ticks,
    /// The tick of the last start, or `NEVER`.
    pub started: Ticks,
    pub uses_left: u16,
}

side_table!(Knockbacks, KnockbackRows: [Knockback; limits::KNOCKBACKS]);
side_table! {
    /// Where a shooter's target died, while that can still draw a shot.
    PartingShots, PartingShotRows: [Spot; limits::PARTING_SHOTS]
}
side_table!(Travels, TravelRows: [Travel; limits::TRAVELS]);
side_table!(Shields, ShieldRows: [Hp; limits::SHIELDS]);
side_table! {
    /// The first tick of a unit's decay.
    Lifetimes, LifetimeRows: [Ticks; limits::LIFETIMES_OR_CHARGES]
}
side_table! {
    /// How much of its run-up a troop has made.
    RunUps, RunUpRows: [i16; limits::LIFETIMES_OR_CHARGES]
}
side_table! {
    /// The play, area or unit whose group a unit belongs to.
    Bonds, BondRows: [Id; limits::BONDS]
}
side_table! {
    /// How much a unit stands out as a target. Whoever picks the nearest takes its square off the squared distance.
    Lures, LureRows: [i16; limits::LURES]
}
side_table!(Riders, RiderRows: [Rider; limits::SPECIALISTS]);
side_table!(Machines, MachineRows: [Machine; limits::SPECIALISTS]);
side_table!(Buttons, ButtonRows: [Button; limits::BUTTONS]);
