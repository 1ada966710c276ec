//! The state machines: abilities that take several ticks. A unit has at most one, and what it does when it acts is
//! its `ability` reactions.

mod chain;
mod cook;
mod dash;
mod hide;
mod hook;
mod hurl;
mod magazine;
mod running;
mod rush;
mod sidearm;
mod snipe;
mod state;
mod swoop;
mod whirl;

pub use chain::Chain;
pub use cook::Cook;
pub use dash::Dash;
pub use hide::Hide;
pub use hook::{Hook, reel};
pub use hurl::Hurl;
pub use magazine::Magazine;
use running::{Running, operate};
pub use rush::{Rush, poised};
pub use sidearm::Sidearm;
pub use snipe::Snipe;
#[cfg(feature = "serde")]
pub use state::AnyState;
use state::state;
pub use swoop::Swoop;
use threecrown_cardgen::rows::{Figures, MachineKind};
use threecrown_cardgen::{Mt, Tables};
pub use whirl::Whirl;

use crate::space::Scanner;
use crate::state::{Machine, Slot, UnitSet, Units};
use crate::world::World;
use crate::{Battle, Refusal, movement, seldom};

/// The kind of a unit's machine, if it has one.
#[inline]
fn kind(world: &World, slot: Slot) -> Option<MachineKind> {
    world.battle.units.machines.has(slot).then(|| world.tables[world.row(slot).machine].kind)
}

/// Gives a unit its kind's machine, if that has one.
pub fn install(world: &mut World, slot: Slot) {
    if let Some(id) = world.row(slot).machine.get() {
        let installed = world.battle.units.machines.put(slot, Machine::at_rest(world.tables[id].kind));
        world.battle.fitted(installed);
        operate(world, slot, rush::install);
    }
}

pub fn dismantle(world: &mut World, slot: Slot) {
    let units = &mut world.battle.units;
    units.machines.take(slot);
    let sets = &mut units.sets;
    for set in [&mut sets.driven, &mut sets.dashing, &mut sets.unharmed, &mut sets.hidden] {
        set.remove(slot);
    }
}

/// Returns the units whose machines choose their targets in this tick.
#[inline(always)]
pub fn before_targeting(scanner: impl Scanner, world: &mut World) -> UnitSet {
    let is_any_driven = !scanner.narrow(world.battle.units.sets.driven).is_empty();
    if seldom!(is_any_driven || world.agenda.runs([MachineKind::Whirl])) { govern(world) } else { UnitSet::EMPTY }
}

#[inline(never)]
fn govern(world: &mut World) -> UnitSet {
    let whirling = whirl::choose_targets(world);
    let units = &world.battle.units;
    let is_winding_up = |machine: Machine| {
        machine.state().is_some_and(|dash: Dash| dash.stage == dash::Stage::WindingUp)
            || machine.state().is_some_and(|hook: Hook| hook.stage == hook::Stage::WindingUp)
    };
    units.sets.driven.such_that(|slot| !units.machines.get(slot).is_some_and(is_winding_up)) | whirling
}

/// Advances every machine, between the attacks and the moves.
#[inline(always)]
pub fn run(world: &mut World) {
    use MachineKind::{Chain, Cook, Dash, Hook, Magazine, Rush, Sidearm, Swoop};
    let units = &world.battle.units;
    let is_any_running = world.agenda.runs([Dash, Hook, Sidearm, Chain, Rush, Swoop, Magazine, Cook]);
    if seldom!(is_any_running || !units.travels.is_empty() || !units.sets.unharmed.is_empty()) {
        run_all(world);
    }
}

#[inline(never)]
fn run_all(world: &mut World) {
    hook::let_go_of_strays(world);
    for slot in world.battle.units.machines.owners() {
        let (units, now) = (&mut world.battle.units, world.battle.now);
        if units.machines.get(slot).is_some_and(|machine| machine.unharmed_until < now) {
            units.sets.unharmed.remove(slot);
        }
        match kind(world, slot) {
            Some(MachineKind::Dash) => operate(world, slot, dash::run),
            Some(MachineKind::Hook) => operate(world, slot, hook::run),
            Some(MachineKind::Sidearm) => operate(world, slot, sidearm::run),
            Some(MachineKind::Chain) => operate(world, slot, chain::run),
            Some(MachineKind::Rush) => operate(world, slot, rush::run),
            Some(MachineKind::Swoop) => operate(world, slot, swoop::run),
            Some(MachineKind::Magazine) => operate(world, slot, magazine::run),
            Some(MachineKind::Cook) => operate(world, slot, cook::run),
            Some(MachineKind::Hide | MachineKind::Snipe | MachineKind::Hurl | MachineKind::Whirl) | None => {}
        }
    }
}

/// The turn in the move pass of a unit that its machine drives.
pub fn drive(world: &mut World, slot: Slot) {
    match kind(world, slot) {
        Some(MachineKind::Dash) => operate(world, slot, dash::drive),
        Some(MachineKind::Chain) => operate(world, slot, chain::drive),
        Some(MachineKind::Rush) => operate(world, slot, rush::drive),
        Some(MachineKind::Swoop) => operate(world, slot, swoop::drive),
        _ => movement::stand_by(world, slot),
    }
}

/// Has the machines that choose their units' targets, or fly at them, look at the board as the move left it.
#[inline(always)]
pub fn after_move(world: &mut World) {
    if seldom!(world.agenda.runs([MachineKind::Snipe, MachineKind::Hurl, MachineKind::Whirl, MachineKind::Swoop])) {
        look_around(world);
    }
}

#[inline(never)]
fn look_around(world: &mut World) {
    for slot in world.battle.units.machines.owners() {
        operate(world, slot, snipe::look);
        operate(world, slot, hurl::look);
        operate(world, slot, whirl::after_move);
        operate(world, slot, swoop::after_move);
    }
}

/// Has buildings sink or rise.
#[inline(always)]
pub fn after_hits(world: &mut World) {
    if seldom!(world.agenda.runs([MachineKind::Hide])) {
        hide::sink_or_rise(world);
    }
}

/// Starts a machine that waits to be started.
pub fn start(world: &mut World, slot: Slot) {
    operate(world, slot, chain::start);
    operate(world, slot, swoop::start);
    operate(world, slot, whirl::start);
}

/// Tells a machine that its unit's hit has fallen.
pub fn attacked(world: &mut World, slot: Slot) {
    operate(world, slot, magazine::spend);
    operate(world, slot, snipe::attacked);
    operate(world, slot, hurl::attacked);
}

/// Tells a machine that an area pulls its unit.
pub fn pulled(world: &mut World, slot: Slot) {
    operate(world, slot, dash::pulled);
}

/// The share of its hit speed at which a unit's machine lets it swing, if it does.
pub fn swing_percent(world: &mut World, slot: Slot) -> Option<i16> {
    let is_whirling =
        world.battle.units.machines.get(slot).and_then(|machine| machine.state()).is_some_and(Whirl::governs);
    let mut percent = (!is_whirling).then_some(100);
    operate(world, slot, |machine: &mut Running<Magazine>| percent = magazine::swing_percent(machine));
    percent
}

/// The percentage of its speed at which a unit's machine has it walk.
pub fn haste(world: &World, slot: Slot) -> i16 {
    let Some(machine) = world.battle.units.machines.get(slot) else { return 100 };
    let percent = match world.tables[world.row(slot).machine].figures() {
        Figures::Chain(row) => machine.state().map(|chain: Chain| chain.haste(row)),
        Figures::Whirl(row) => machine.state().map(|whirl: Whirl| whirl.haste(row)),
        _ => None,
    };
    percent.unwrap_or(100)
}

/// The gap that a unit is walking to, if it means to throw from there.
#[cold]
pub fn throwing_gap(world: &World, slot: Slot) -> Option<Mt> {
    let is_nearing = world.battle.units.machines.get(slot)?.state().is_some_and(Hurl::is_nearing);
    match world.tables[world.row(slot).machine].figures() {
        Figures::Hurl(row) if is_nearing => Some(row.most_gap),
        _ => None,
    }
}

/// Whether a unit whose machine stretches its range is aiming at its target.
pub fn is_aiming(units: &Units, slot: Slot) -> bool {
    units.machines.get(slot).is_some_and(|machine| {
        let is_raised = machine.state().is_some_and(Snipe::is_raised) || machine.state().is_some_and(Hurl::is_raised);
        is_raised && Some(machine.other) == units.target(slot)
    })
}

/// Whether a unit's machine lets its button be pressed.
pub fn check_press(battle: &Battle, tables: &Tables, slot: Slot) -> Result<(), Refusal> {
    match tables[battle.units.identity[slot].kind].machine.get().map(|id| tables[id].figures()) {
        Some(Figures::Swoop(row)) => swoop::check_press(battle, row, slot),
        _ => Ok(()),
    }
}
