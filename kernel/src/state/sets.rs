use bytemuck::{Pod, Zeroable};

use super::UnitSet;
use crate::BySide;

/// The yes-or-no state of every unit. A set holds only living units.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Sets {
    pub side: BySide<UnitSet>,
    pub troops: UnitSet,
    /// Crown towers too.
    pub buildings: UnitSet,
    pub flying: UnitSet,
    pub armed: UnitSet,
    /// Has reactions that must be looked at in every tick.
    pub watchful: UnitSet,
    /// Created on the half of high `x`, for the purpose of its default tower.
    pub right_lane: UnitSet,
    /// Has an odd number among its side's units, which decides where a push from its own centre sends it.
    pub odd: UnitSet,
    /// Not yet active: deploying, or waiting to.
    pub deploying: UnitSet,
    /// Waiting its turn in a formation.
    pub staggered: UnitSet,
    /// A King Tower that has not woken.
    pub asleep: UnitSet,
    /// Made too recently to be a target.
    pub graced: UnitSet,
    pub by_status: Afflicted,
    /// Stunned in the last tick, and free before.
    pub newly_stunned: UnitSet,
    /// Newly stunned by a unit, which lets its load run for one more tick.
    pub shocked: UnitSet,
    pub has_target: UnitSet,
    /// Its target died in the last tick.
    pub bereaved: UnitSet,
    /// In the wait after a kill.
    pub waiting: UnitSet,
    /// It has kept a target that shots in flight were about to kill.
    pub target_was_doomed: UnitSet,
    pub attacking: UnitSet,
    /// Has launched at its present target.
    pub has_shot: UnitSet,
    /// It is in the first swing of an attack that it began loaded.
    #[cfg_attr(feature = "serde", serde(default))]
    pub began_loaded: UnitSet,
    /// Its route first leads away from its target.
    #[cfg_attr(feature = "serde", serde(default))]
    pub detouring: UnitSet,
    pub jumping: UnitSet,
    /// A building of its side has come or gone in this tick.
    pub replan: UnitSet,
    /// In a tunnel.
    pub underground: UnitSet,
    /// A building that has sunk all the way.
    pub hidden: UnitSet,
    /// Its machine has taken over its attack and its moves.
    pub driven: UnitSet,
    /// In the flight of a dash, without a body.
    pub dashing: UnitSet,
    /// In a dash's immunity.
    pub unharmed: UnitSet,
}

/// What their statuses make of units. It follows from the statuses, and is worked out again when they change.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Afflicted {
    pub stunned: UnitSet,
    pub held: UnitSet,
    pub fixated: UnitSet,
    pub invisible: UnitSet,
    pub grounded: UnitSet,
    #[cfg_attr(feature = "serde", serde(default))]
    pub absent: UnitSet,
    #[cfg_attr(feature = "serde", serde(default))]
    pub bodiless: UnitSet,
    #[cfg_attr(feature = "serde", serde(default))]
    pub lifted: UnitSet,
    #[cfg_attr(feature = "serde", serde(default))]
    pub deflecting: UnitSet,
    /// Carries any status at all.
    pub any: UnitSet,
}

impl Sets {
    pub fn all(&self) -> &[UnitSet] {
        bytemuck::must_cast_slice(std::slice::from_ref(self))
    }

    pub(super) fn all_mut(&mut self) -> &mut [UnitSet] {
        bytemuck::must_cast_slice_mut(std::slice::from_mut(self))
    }
}
