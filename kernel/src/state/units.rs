//! Every troop, building and tower, as columns.

use std::ops::{Index, IndexMut};

use bytemuck::{Pod, Zeroable};
use threecrown_cardgen::{Hp, Ms, Mt, Point, Ticks, UnitKind};

use super::table::Full;
use super::{Actor, Heading, Route, SLOTS, Slot, Spot, UnitSet};
use crate::{BySide, Side, limits};

/// A value for every slot.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Column<T>(pub [T; SLOTS]);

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
#[repr(C)]
pub struct Identity {
    pub actor: Actor,
    pub kind: UnitKind,
    pub born: Ticks,
}

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Life {
    pub hp: Hp,
    pub max_hp: Hp,
}

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Weapon {
    /// Time spent attacking. A hit falls at each multiple of the period.
    pub progress: Ms,
    pub target: Slot,
    /// The enemy whose chase it last gave up.
    pub dropped: Slot,
    /// Ticks left of the wait after a kill.
    pub wait: u16,
}

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Gait {
    pub facing: Heading,
    /// The direction to the waypoint, fixed when it became the waypoint.
    pub leg: Heading,
    /// The avoidance turn, from -200 to 200.
    pub swerve: i16,
    pub stomp: Ms,
}

/// A knockback in progress.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Ladder {
    pub end: Spot,
    pub speed: i16,
}

side_table!(Ladders, LadderRows: [Ladder; limits::KNOCKBACKS]);
side_table! {
    /// Where a shooter's target died, while that can still draw a shot.
    PartingShots, PartingShotRows: [Spot; limits::PARTING_SHOTS]
}

/// The yes-or-no state of every unit. A set holds only living units.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Sets {
    pub side: BySide<UnitSet>,
    pub troops: UnitSet,
    /// Crown towers too.
    pub buildings: UnitSet,
    pub flying: UnitSet,
    pub armed: UnitSet,
    /// Has a lifetime.
    pub decaying: UnitSet,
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
    pub stunned: UnitSet,
    /// Stunned in the last tick, and free before.
    pub newly_stunned: UnitSet,
    pub has_target: UnitSet,
    /// Its target died in the last tick.
    pub bereaved: UnitSet,
    /// In the wait after a kill.
    pub waiting: UnitSet,
    /// The last target step left it walking, with no target.
    pub roaming: UnitSet,
    /// Its target was doomed in the last target step that found it alive.
    pub target_was_doomed: UnitSet,
    pub attacking: UnitSet,
    /// Has launched at its present target.
    pub has_shot: UnitSet,
    /// Its launch in the last tick shortens the distance at which it keeps its target.
    pub loosened: UnitSet,
    pub jumping: UnitSet,
    /// A building of its side has come or gone since it last planned.
    pub replan: UnitSet,
}

impl Sets {
    pub fn all(&self) -> &[UnitSet] {
        bytemuck::must_cast_slice(std::slice::from_ref(self))
    }

    fn all_mut(&mut self) -> &mut [UnitSet] {
        bytemuck::must_cast_slice_mut(std::slice::from_mut(self))
    }
}

macro_rules! units {
    (
        side_tables { $($table:ident: $table_type:ty,)* }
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
                $(self.$column.0[..len].copy_from_slice(&other.$column.0[..len]);)*
                $(self.$table.copy_from(&other.$table);)*
            }

            fn leave_side_tables(&mut self, slot: Slot) {
                $(self.$table.take(slot);)*
            }

            /// Moves the units after `slot` down by one.
            fn close_gap(&mut self, slot: Slot) {
                let (older, younger) = (UnitSet::before(slot), slot.index() + 1..self.len());
                self.sets.all_mut().iter_mut().for_each(|set| set.close_gap(older));
                $(self.$table.owners.close_gap(older);)*
                $(self.$column.0.copy_within(younger.clone(), slot.index());)*
                self.len -= 1;
            }

            /// The units that have a row in each side table.
            pub fn side_table_owners(&self) -> impl Iterator<Item = UnitSet> {
                [$(self.$table.owners),*].into_iter()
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
    };
}

units! {
    side_tables {
        ladders: Ladders,
        parting_shots: PartingShots,
    }
    columns {
        x: i16,
        y: i16,
        radius: i16,
        /// Its `y` in the last target step.
        last_y: i16,
        /// Time until its weapon is loaded.
        load: Ms,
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
        for slot in self.alive() {
            if self.weapon[slot].target == dead {
                self.sets.has_target.remove(slot);
            }
            self.weapon[slot].target.outlive(dead);
            self.weapon[slot].dropped.outlive(dead);
        }
        self.leave_side_tables(dead);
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
        self.weapon[slot].target.get()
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

    /// Units that count as air to attacks: those that fly, and those in a river jump.
    #[inline]
    pub fn aloft(&self) -> UnitSet {
        self.sets.flying | self.sets.jumping
    }

    #[inline]
    pub fn set_target(&mut self, slot: Slot, target: Option<Slot>) {
        self.weapon[slot].target = target.into();
        self.sets.has_target.set(slot, target.is_some());
        self.sets.has_shot.remove(slot);
    }

    /// Ends the attack in progress. The target is kept.
    #[inline]
    pub fn break_off(&mut self, slot: Slot) {
        self.weapon[slot].progress = Ms::ZERO;
        self.sets.attacking.remove(slot);
    }

    #[inline]
    pub fn drop_route(&mut self, slot: Slot) {
        self.route[slot] = Route::NONE;
        self.gait[slot].leg = Heading::UNSET;
    }
}
