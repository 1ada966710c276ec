//! The state machines: abilities that take several ticks. A unit has at most one, and what it does when it acts is
//! its `ability` reactions.

mod chain;
mod dash;
mod hide;
mod hook;
mod rush;
mod sidearm;

use bytemuck::Zeroable;
pub use hook::reel;
pub use rush::poised;
use threecrown_cardgen::rows::{MachineKind, MachineRow, Traits, Trigger};
use threecrown_cardgen::{Cell, Mt, Point, Ticks};

use crate::reactions::{self, Occasion};
use crate::state::{Heading, Machine, Slot, UnitSet, Units};
use crate::world::World;
use crate::{Feat, movement, space};

/// The stage in which every machine starts and ends.
const AT_REST: u8 = 0;
/// The longest single step of a dash. A faster one takes several a tick.
const LONGEST_STEP: Mt = Mt(250);

/// A machine that is being updated. Its state is a copy, which [`operate`] writes back.
struct Running<'w, 'a> {
    world: &'w mut World<'a>,
    slot: Slot,
    row: &'a MachineRow,
    now: Ticks,
    state: Machine,
}

fn operate(world: &mut World, slot: Slot, work: impl FnOnce(&mut Running)) {
    let Some(state) = world.battle.units.machines.get(slot) else { return };
    let (row, now) = (&world.tables[world.row(slot).machine], world.battle.now);
    let mut running = Running { world, slot, row, now, state };
    work(&mut running);
    if let Some(state) = running.world.battle.units.machines.get_mut(slot) {
        *state = running.state;
    }
}

/// Gives a unit its kind's machine, if that has one.
pub fn install(world: &mut World, slot: Slot) {
    if world.row(slot).machine.get().is_some() {
        let installed = world.battle.units.machines.put(slot, Machine { other: Slot::NONE, ..Machine::zeroed() });
        world.battle.fitted(installed);
        operate(world, slot, |machine| match machine.row.kind {
            MachineKind::Hide => hide::install(machine),
            MachineKind::Rush => rush::install(machine),
            _ => {}
        });
    }
}

pub fn dismantle(world: &mut World, slot: Slot) {
    let units = &mut world.battle.units;
    units.machines.take(slot);
    let sets = &mut units.sets;
    for set in [&mut sets.driven, &mut sets.dashing, &mut sets.unharmed, &mut sets.hidden, &mut sets.buried] {
        set.remove(slot);
    }
}

/// Advances every machine, between the attacks and the moves.
#[inline]
pub fn run(world: &mut World) {
    let units = &world.battle.units;
    if !(units.machines.is_empty() && units.travels.is_empty()) {
        run_all(world);
    }
}

#[inline(never)]
fn run_all(world: &mut World) {
    hook::let_go_of_strays(world);
    for slot in world.battle.units.machines.owners() {
        operate(world, slot, |machine| {
            if machine.state.unharmed_until < machine.now {
                machine.units().sets.unharmed.remove(slot);
            }
            match machine.row.kind {
                MachineKind::Dash | MachineKind::Leap => dash::run(machine),
                MachineKind::Hook => hook::run(machine),
                MachineKind::Sidearm => sidearm::run(machine),
                MachineKind::Chain => chain::run(machine),
                MachineKind::Rush => rush::run(machine),
                MachineKind::Hide => {}
            }
        });
    }
}

/// The turn in the move pass of a unit that its machine drives.
pub fn drive(world: &mut World, slot: Slot) {
    operate(world, slot, |machine| match machine.row.kind {
        MachineKind::Dash | MachineKind::Leap => dash::drive(machine),
        MachineKind::Hook => hook::drive(machine),
        MachineKind::Chain => chain::drive(machine),
        MachineKind::Rush => rush::drive(machine),
        MachineKind::Sidearm | MachineKind::Hide => {}
    });
}

/// Tells a machine that its unit has been stunned, or else moved against its will.
pub fn interrupt(world: &mut World, slot: Slot, is_push: bool) {
    operate(world, slot, |machine| match machine.row.kind {
        MachineKind::Dash | MachineKind::Leap => dash::interrupt(machine),
        MachineKind::Sidearm if !is_push => machine.state.stage = AT_REST,
        _ => {}
    });
}

/// Tells a machine that its unit has changed its target.
pub fn retarget(world: &mut World, slot: Slot) {
    operate(world, slot, |machine| {
        if matches!(machine.row.kind, MachineKind::Dash | MachineKind::Leap) {
            dash::retarget(machine);
        }
    });
}

/// Has buildings rise or sink. Returns the units that make no decision of their own in this tick: those that are
/// sunk, and those whose machines choose their targets.
#[inline(never)]
pub fn before_targeting(world: &mut World) -> UnitSet {
    hide::rise_or_sink(world);
    let looks_around =
        |slot| matches!(world.tables[world.row(slot).machine].kind, MachineKind::Dash | MachineKind::Leap);
    world.battle.units.sets.driven.such_that(|slot| !looks_around(slot)) | hide::sunk(&world.battle.units)
}

/// Starts a machine that waits to be started.
pub fn start(world: &mut World, slot: Slot) {
    operate(world, slot, |machine| {
        if machine.row.kind == MachineKind::Chain {
            chain::start(machine);
        }
    });
}

/// The percentage of its speed at which a unit's machine has it walk.
pub fn haste(world: &World, slot: Slot) -> i16 {
    let row = &world.tables[world.row(slot).machine];
    let is_sprinting = |state: Machine| row.kind == MachineKind::Chain && chain::is_sprinting(state.stage);
    if world.battle.units.machines.get(slot).is_some_and(is_sprinting) { row.sprint_percent } else { 100 }
}

impl Running<'_, '_> {
    fn units(&mut self) -> &mut Units {
        &mut self.world.battle.units
    }

    fn board(&self) -> &Units {
        &self.world.battle.units
    }

    fn position(&self) -> Point {
        self.board().position(self.slot)
    }

    /// Whether nothing else has a hold on the unit.
    fn is_free(&self) -> bool {
        let units = self.board();
        !(units.hindered() | units.sets.deploying).has(self.slot)
    }

    fn enter(&mut self, stage: u8, until: Ticks) {
        (self.state.stage, self.state.until) = (stage, until);
    }

    /// Takes over the unit's attack and moves.
    fn take_over(&mut self) {
        let slot = self.slot;
        self.units().sets.driven.insert(slot);
    }

    /// Takes over, and has the unit leave its body and its route behind.
    fn take_flight(&mut self) {
        let (slot, other) = (self.slot, self.state.other.get());
        self.take_over();
        self.units().sets.dashing.insert(slot);
        self.units().drop_route(slot);
        self.units().break_off(slot);
        self.world.announce(slot, Feat::Dash, other);
    }

    fn shelter_until(&mut self, last: Ticks) {
        let slot = self.slot;
        self.state.unharmed_until = last;
        self.units().sets.unharmed.insert(slot);
    }

    /// Gives the unit back, on land.
    fn release(&mut self) {
        let slot = self.slot;
        if self.board().sets.dashing.has(slot) {
            self.go_ashore();
        }
        self.state.stage = AT_REST;
        self.state.other = Slot::NONE;
        self.units().sets.driven.remove(slot);
        self.units().sets.dashing.remove(slot);
    }

    fn go_ashore(&mut self) {
        let (slot, from) = (self.slot, self.world.scratch.nearby.start(self.slot));
        let land = space::ashore(&self.world.tables.arena().water, self.position(), |offset| offset.x);
        if land != self.position() && !self.world.row(slot).is(Traits::FLYING) {
            self.units().gait[slot].facing = Heading::of(land - from);
            self.world.relocate(slot, land);
        }
    }

    /// Leaves the unit's weapon as a hit would, so that its next takes a whole period.
    fn unload(&mut self) {
        let (slot, load) = (self.slot, self.world.row(self.slot).attack.load);
        self.units().break_off(slot);
        self.units().load[slot] = load;
    }

    /// Sets off the unit's `ability` reactions.
    fn act(&mut self) {
        let other = self.state.other.get();
        self.world.announce(self.slot, Feat::Act, other);
        reactions::fire_unit(self.world, Trigger::Ability, &Occasion::of(self.world.battle, self.slot).with(other));
    }

    /// Aims at the centre of the cell that holds the point `gap` short of the other unit.
    fn aim_short_of(&mut self, other: Slot, gap: Mt) {
        let centre = self.board().position(other);
        self.state.goal = Cell::of(space::confine(centre + (self.position() - centre).scaled(gap))).centre().into();
    }

    /// Spends a tick's speed on steps toward the goal, until `stops` says so. Returns whether it did.
    fn dash_until(&mut self, stops: impl Fn(&Self) -> bool) -> bool {
        let (slot, goal, mut left) = (self.slot, self.state.goal.point(), self.row.speed);
        while left > Mt::ZERO {
            let from = self.position();
            if from != goal {
                self.units().gait[slot].facing = Heading::of(goal - from);
            }
            self.world.relocate(slot, space::confine(from + movement::stride(from, goal, left)));
            left -= LONGEST_STEP;
            if stops(self) {
                return true;
            }
        }
        false
    }

    fn has_reached_other(&self) -> bool {
        let range = self.world.row(self.slot).attack.range;
        self.state.other.get().is_some_and(|other| self.board().within(self.slot, other, range))
    }

    /// Steps truncate, so the goal itself may never be reached.
    fn is_at_goal(&self) -> bool {
        self.position().within(self.state.goal.point(), Mt(2))
    }
}
