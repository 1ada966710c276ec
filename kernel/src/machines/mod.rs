//! The state machines: abilities that take several ticks. A unit has at most one, and what it does when it acts is
//! its `ability` reactions.

mod chain;
mod cook;
mod dash;
mod hide;
mod hook;
mod long_shot;
mod magazine;
mod running;
mod rush;
mod sidearm;
mod swoop;
mod whirl;

use bytemuck::Zeroable;

use crate::space::Scanner;
pub use hook::reel;
pub use long_shot::is_aiming;
pub use rush::poised;
use threecrown_cardgen::rows::{MachineKind, MachineRow};
use threecrown_cardgen::{Tables, Ticks};

use crate::state::{Machine, Slot, UnitSet};
use crate::world::World;
use crate::{Battle, Refusal, movement};

/// The stage in which every machine starts and ends.
const AT_REST: u8 = 0;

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
        operate(world, slot, |machine| {
            if machine.row.kind == MachineKind::Rush {
                rush::install(machine);
            }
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
#[inline(always)]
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
                MachineKind::Swoop => swoop::run(machine),
                MachineKind::Magazine => magazine::run(machine),
                MachineKind::Cook => cook::run(machine),
                MachineKind::Hide | MachineKind::Snipe | MachineKind::Hurl | MachineKind::Whirl => {}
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
        MachineKind::Swoop => swoop::drive(machine),
        MachineKind::Whirl => movement::stand_by(machine.world, slot),
        _ => {}
    });
}

/// Has the machines that choose their units' targets look at the board as the move left it.
#[inline(always)]
pub fn after_move(world: &mut World) {
    if world.agenda.runs([MachineKind::Snipe, MachineKind::Hurl, MachineKind::Whirl]) {
        look_around(world);
    }
}

#[inline(never)]
fn look_around(world: &mut World) {
    for slot in world.battle.units.machines.owners() {
        match world.tables[world.row(slot).machine].kind {
            MachineKind::Snipe | MachineKind::Hurl => operate(world, slot, long_shot::look),
            MachineKind::Whirl => operate(world, slot, whirl::after_move),
            _ => {}
        }
    }
}

/// The share of its hit speed at which a unit's machine lets it swing, if it does.
pub fn swing_percent(world: &mut World, slot: Slot) -> Option<i16> {
    let mut percent = Some(100);
    operate(world, slot, |machine| match machine.row.kind {
        MachineKind::Magazine => percent = magazine::swing_percent(machine),
        MachineKind::Whirl if whirl::governs(machine.state.stage) => percent = None,
        _ => {}
    });
    percent
}

/// Tells a machine that its unit's hit has fallen.
pub fn attacked(world: &mut World, slot: Slot) {
    operate(world, slot, |machine| match machine.row.kind {
        MachineKind::Magazine => magazine::spend(machine),
        MachineKind::Snipe | MachineKind::Hurl => long_shot::attacked(machine),
        _ => {}
    });
}

/// Whether a unit's machine lets its button be pressed.
pub fn check_press(battle: &Battle, tables: &Tables, slot: Slot) -> Result<(), Refusal> {
    let row = tables[battle.units.identity[slot].kind].machine.get().map(|id| &tables[id]);
    row.filter(|row| row.kind == MachineKind::Swoop).map_or(Ok(()), |row| swoop::check_press(battle, row, slot))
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

/// Has buildings sink or rise.
#[inline(always)]
pub fn after_hits(world: &mut World) {
    if world.agenda.runs([MachineKind::Hide]) {
        hide::sink_or_rise(world);
    }
}

/// Returns the units whose machines choose their targets in this tick.
#[inline(always)]
pub fn before_targeting(scanner: impl Scanner, world: &mut World) -> UnitSet {
    let is_any_driven = !scanner.narrow(world.battle.units.sets.driven).is_empty();
    if is_any_driven || world.agenda.runs([MachineKind::Whirl]) { govern(world) } else { UnitSet::EMPTY }
}

#[inline(never)]
fn govern(world: &mut World) -> UnitSet {
    let whirling = whirl::choose_targets(world);
    let looks_around =
        |slot| matches!(world.tables[world.row(slot).machine].kind, MachineKind::Dash | MachineKind::Leap);
    world.battle.units.sets.driven.such_that(|slot| !looks_around(slot)) | whirling
}

/// Starts a machine that waits to be started.
pub fn start(world: &mut World, slot: Slot) {
    operate(world, slot, |machine| match machine.row.kind {
        MachineKind::Chain => chain::start(machine),
        MachineKind::Swoop => swoop::start(machine),
        MachineKind::Whirl => whirl::start(machine),
        _ => {}
    });
}

/// The percentage of its speed at which a unit's machine has it walk.
pub fn haste(world: &World, slot: Slot) -> i16 {
    let row = &world.tables[world.row(slot).machine];
    match (row.kind, world.battle.units.machines.get(slot)) {
        (MachineKind::Chain, Some(state)) => chain::haste(state.stage, row),
        (MachineKind::Whirl, Some(state)) => whirl::haste(state.stage, row),
        _ => 100,
    }
}
