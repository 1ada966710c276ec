//! A run from one enemy troop to the next, with no attack of its own.

use threecrown_cardgen::rows::{MachineKind, MachineRow};

use super::{AT_REST, Running, operate};
use crate::ledger;
use crate::state::{Slot, UnitSet};
use crate::world::World;

const STARTING: u8 = 1;
/// Walking and attacking as usual, but faster, until a troop is near.
const SEEKING: u8 = 2;
const WHIRLING: u8 = 3;
const RESTING: u8 = 4;
/// The tick of the press is over before it begins to seek.
const READY: u8 = 5;
/// Whirling, with every troop near it reached, or none near.
const STRAYING: u8 = 6;

pub fn start(machine: &mut Running) {
    if machine.state.stage == AT_REST {
        machine.state.stage = STARTING;
    }
}

/// Whether the machine has taken over the unit's choice of target, and stopped its attack.
pub fn governs(stage: u8) -> bool {
    matches!(stage, WHIRLING | STRAYING | RESTING)
}

pub fn haste(stage: u8, row: &MachineRow) -> i16 {
    match stage {
        SEEKING | STRAYING => row.rates[0],
        WHIRLING => row.rates[1],
        _ => 100,
    }
}

/// Returns the units whose targets it has settled.
pub fn choose_targets(world: &mut World) -> UnitSet {
    let mut governed = UnitSet::EMPTY;
    for slot in world.battle.units.machines.owners() {
        if world.tables[world.row(slot).machine].kind == MachineKind::Whirl {
            operate(world, slot, |machine| {
                update(machine);
                governed.set(slot, governs(machine.state.stage));
            });
        }
    }
    governed
}

fn update(machine: &mut Running) {
    let (slot, now, row) = (machine.slot, machine.now, machine.row);
    let owner = machine.board().actor(slot).id;
    match machine.state.stage {
        STARTING => machine.state.stage = READY,
        READY | SEEKING if nearest(machine).is_some() => {
            machine.enter(WHIRLING, now + row.flight);
            machine.units().break_off(slot);
            chase(machine);
        }
        READY => machine.state.stage = SEEKING,
        WHIRLING | STRAYING if now < machine.state.until => chase(machine),
        WHIRLING | STRAYING => {
            ledger::close(machine.world.battle, owner);
            machine.release();
            machine.turn_to(None);
            machine.enter(RESTING, now + row.rest);
        }
        RESTING if now >= machine.state.until => machine.state.stage = AT_REST,
        _ => {}
    }
}

/// It acts after the move of the tick in which it begins to whirl.
pub fn after_move(machine: &mut Running) {
    if matches!(machine.state.stage, WHIRLING | STRAYING) && machine.state.until == machine.now + machine.row.flight {
        machine.act();
    }
}

/// With nobody left to run at, it stands among those that it has reached, or else walks on.
fn chase(machine: &mut Running) {
    let (slot, owner) = (machine.slot, machine.board().actor(machine.slot).id);
    if let Some(reached) = machine.state.other.get().filter(|_| machine.has_reached_other()) {
        ledger::enter(machine.world.battle, owner, UnitSet::only(reached));
        machine.state.other = Slot::NONE;
    }
    let quarry = machine.state.other.get().or_else(|| nearest(machine));
    machine.state.other = quarry.into();
    machine.turn_to(quarry);
    let is_alone = quarry.is_none() && machine.nearest_enemy(machine.board().sets.troops).is_none();
    machine.state.stage = if is_alone { STRAYING } else { WHIRLING };
    machine.units().sets.driven.set(slot, quarry.is_none() && !is_alone);
}

fn nearest(machine: &Running) -> Option<Slot> {
    machine.nearest_enemy(machine.untaken() & machine.board().sets.troops)
}
