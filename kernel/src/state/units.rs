//! Every troop, building and tower, as columns.

use std::ops::{Index, IndexMut};

use bytemuck::{Pod, Zeroable};
use threecrown_cardgen::{Hp, Ms, Mt, Point, Ticks, UnitKind};

use super::prefetch::prefetch;
use super::side_tables::{
    Bonds, Buttons, Knockbacks, Lifetimes, Lures, Machines, PartingShots, Riders, RunUps, Shields, Travels,
};
use super::table::Full;
use super::{Actor, Heading, Id, Route, SLOTS, Sets, Slot, UnitSet};
use crate::{Side, limits};

/// Most boards have no more units than this.
const USUAL_SLOTS: usize = 16;

/// A value for every slot.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Column<T>(pub [T; SLOTS]);

impl<T: Copy> Column<T> {
    /// Copies at least the first `len` slots.
    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self, len: usize) {
        // A block of fixed size needs no call to `memcpy`.
        if len <= USUAL_SLOTS {
            self.0[..USUAL_SLOTS].copy_from_slice(&other.0[..USUAL_SLOTS]);
        } else {
            self.copy_many(other, len);
        }
    }

    /// Moves the slots between `gap` and `len` down by one.
    #[inline(always)]
    fn close_gap(&mut self, gap: Slot, len: usize) {
        const FEW: usize = 8;
        let first = gap.index() + 1;
        // Most who die are among the youngest.
        if len <= first + FEW && first + FEW <= SLOTS {
            self.0.copy_within(first..first + FEW, gap.index());
        } else {
            self.0.copy_within(first..len, gap.index());
        }
    }

    #[inline(never)]
    fn copy_many(&mut self, other: &Self, len: usize) {
        self.0[..len].copy_from_slice(&other.0[..len]);
    }
}

impl<T> Index<Slot> for Column<T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: Slot) -> &T {
        &self.0[slot.index()]
    }
}

impl<T> IndexMut<Slot> for Column<T> {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.0[slot.index()]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Identity {
    pub actor: Actor,
    pub kind: UnitKind,
    pub born: Ticks,
}

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Life {
    pub hp: Hp,
    pub max_hp: Hp,
}

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Weapon {
    /// Ticks left of the wait after a kill.
    pub wait: u8,
    /// What picks its stroke: its hits so far, or whether the target was near or far.
    pub stroke: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Gait {
    /// The direction to the waypoint, fixed when it became the waypoint.
    pub leg: Heading,
    /// The avoidance turn, from -200 to 200.
    pub swerve: i16,
    pub stomp: Ms,
}

macro_rules! units {
    (
        side_tables { $($table:ident $(as $stored:literal)?: $table_type:ty,)* }
        columns { $($(#[$doc:meta])* $column:ident: $value:ty,)* }
    ) => {
        /// The units. Slots from `len` on are stale, as are those of fallen towers.
        #[derive(Clone, Copy, Pod, Zeroable)]
        #[repr(C)]
        pub struct Units {
            $($(#[$doc])* pub $column: Column<$value>,)*
            pub sets: Sets,
            len: u64,
            $(pub $table: $table_type,)*
        }

        impl Units {
            pub fn copy_from(&mut self, other: &Self) {
                let len = other.len();
                self.len = other.len;
                self.sets = other.sets;
                $(self.$column.copy_from(&other.$column, len);)*
                $(self.$table.copy_from(&other.$table);)*
            }

            pub fn prefetch(&self) {
                prefetch(&self.sets, size_of::<Sets>());
                $(prefetch(&self.$column, USUAL_SLOTS * size_of::<$value>());)*
                $(self.$table.prefetch();)*
            }

            fn leave_side_tables(&mut self, slot: Slot) {
                $(self.$table.take(slot);)*
            }

            /// Moves the units after `slot` down by one.
            fn close_gap(&mut self, slot: Slot) {
                let (older, len) = (UnitSet::before(slot), self.len());
                UnitSet::close_gaps(self.sets.all_mut(), older, len);
                $(self.$table.close_gap(older, len);)*
                $(self.$column.close_gap(slot, len);)*
                self.len -= 1;
            }

            /// The units that have a row in each side table.
            pub fn side_table_owners(&self) -> impl Iterator<Item = UnitSet> {
                [$(self.$table.owners()),*].into_iter()
            }
        }

        impl PartialEq for Units {
            fn eq(&self, other: &Self) -> bool {
                let len = self.len();
                (self.len, self.sets) == (other.len, other.sets)
                    $(&& self.$column.0[..len] == other.$column.0[..len])*
                    $(&& self.$table == other.$table)*
            }
        }

        impl Eq for Units {}

        stored_units!({ $($column: $value,)* } { $($table $(as $stored)?: $table_type,)* });
    };
}

units! {
    side_tables {
        knockbacks as "ladders": Knockbacks,
        parting_shots: PartingShots,
        travels: Travels,
        shields: Shields,
        lifetimes: Lifetimes,
        run_ups: RunUps,
        riders: Riders,
        machines: Machines,
        buttons: Buttons,
        bonds: Bonds,
        lures: Lures,
    }
    columns {
        x: i16,
        y: i16,
        radius: i16,
        /// Time until its weapon is loaded.
        load: Ms,
        /// Time spent attacking. A hit falls at each multiple of the period.
        progress: Ms,
        facing: Heading,
        target: Slot,
        /// The first tick on which it acts.
        active_from: Ticks,
        identity: Identity,
        life: Life,
        weapon: Weapon,
        gait: Gait,
        route: Route,
    }
}

impl Units {
    /// Slots in use, those of fallen towers included.
    #[inline]
    pub fn len(&self) -> usize {
        usize::from(self.len as u8)
    }

    /// Claims the next slot. The caller fills its columns.
    pub fn claim(&mut self) -> Result<Slot, Full> {
        let slot = (self.len() < limits::UNITS).then_some(Slot(self.len as u8)).ok_or(Full)?;
        self.len += 1;
        Ok(slot)
    }

    /// Removes a unit. Whatever holds a slot outside the units must then `outlive` it.
    pub(super) fn remove(&mut self, dead: Slot) {
        self.sets.has_target = self.sets.has_target.such_that(|slot| self.target[slot] != dead);
        let blocks = self.len().div_ceil(USUAL_SLOTS);
        for targets in &mut self.target.0.as_chunks_mut::<USUAL_SLOTS>().0[..blocks] {
            for target in targets {
                target.outlive(dead);
            }
        }
        self.leave_side_tables(dead);
        self.riders.rows_mut().iter_mut().for_each(|rider| rider.mount.outlive(dead));
        self.machines.rows_mut().iter_mut().for_each(|machine| machine.other.outlive(dead));
        if dead.is_tower() {
            self.sets.all_mut().iter_mut().for_each(|set| set.remove(dead));
        } else {
            self.close_gap(dead);
        }
    }

    #[inline]
    pub fn alive(&self) -> UnitSet {
        self.sets.troops | self.sets.buildings
    }

    #[inline]
    pub fn towers(&self) -> UnitSet {
        self.sets.buildings & UnitSet::TOWERS
    }

    #[inline]
    pub fn position(&self, slot: Slot) -> Point {
        Point::new(self.x[slot].into(), self.y[slot].into())
    }

    #[inline]
    pub fn radius(&self, slot: Slot) -> Mt {
        Mt(self.radius[slot].into())
    }

    #[inline]
    pub fn actor(&self, slot: Slot) -> Actor {
        self.identity[slot].actor
    }

    #[inline]
    pub fn side(&self, slot: Slot) -> Side {
        self.actor(slot).side()
    }

    #[inline]
    pub fn target(&self, slot: Slot) -> Option<Slot> {
        self.target[slot].get()
    }

    #[inline]
    pub fn distance_squared(&self, a: Slot, b: Slot) -> i32 {
        (self.position(a) - self.position(b)).length_squared()
    }

    /// Whether two units are at most `gap` apart, edge to edge.
    #[inline]
    pub fn within(&self, a: Slot, b: Slot, gap: Mt) -> bool {
        self.position(a).within(self.position(b), gap + self.radius(a) + self.radius(b))
    }

    /// Units that count as air targets: those that fly, are thrown or are in a river jump.
    #[inline]
    pub fn aloft(&self) -> UnitSet {
        self.in_the_air() | self.sets.jumping | self.sets.by_status.lifted
    }

    /// Units that count as air to blasts and splash.
    #[inline]
    pub fn in_the_air(&self) -> UnitSet {
        self.sets.flying - self.sets.by_status.grounded
    }

    /// Units that nothing can target or harm, unless it says so.
    #[inline]
    pub fn out_of_reach(&self) -> UnitSet {
        let sets = &self.sets;
        sets.staggered | sets.underground | sets.hidden | sets.by_status.absent | self.riders.owners()
    }

    /// Units that are valid targets, for one that attacks their layer and kind.
    #[inline]
    pub fn exposed(&self) -> UnitSet {
        self.alive() - (self.out_of_reach() | self.sets.graced | self.sets.by_status.invisible)
    }

    /// Units that are not in charge of their own attack and walk.
    #[inline]
    pub fn hindered(&self) -> UnitSet {
        let by_status = self.sets.by_status.stunned | self.sets.by_status.held;
        by_status | self.knockbacks.owners() | self.travels.owners() | self.sets.driven | self.sets.jumping
    }

    pub fn shield(&self, slot: Slot) -> Hp {
        self.shields.get(slot).unwrap_or(Hp::ZERO)
    }

    /// The group that a unit belongs to, which without a bond is its own.
    pub fn group(&self, slot: Slot) -> Id {
        self.bonds.get(slot).unwrap_or(self.actor(slot).id)
    }

    pub fn slot_of(&self, actor: Actor) -> Option<Slot> {
        self.alive().into_iter().find(|&slot| self.actor(slot).id == actor.id)
    }

    #[inline]
    pub fn set_target(&mut self, slot: Slot, target: Option<Slot>) {
        self.target[slot] = target.into();
        self.sets.has_target.set(slot, target.is_some());
        self.sets.has_shot.remove(slot);
    }

    /// Ends the attack in progress. The target is kept.
    #[inline]
    pub fn break_off(&mut self, slot: Slot) {
        self.progress[slot] = Ms::ZERO;
        self.sets.attacking.remove(slot);
    }

    #[inline]
    pub fn drop_route(&mut self, slot: Slot) {
        self.route[slot] = Route::NONE;
        self.gait[slot].leg = Heading::UNSET;
        self.sets.detouring.remove(slot);
    }
}
