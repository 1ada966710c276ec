//! The dash and the leap: a wind-up, and then a flight at the target.

use threecrown_cardgen::Ticks;
use threecrown_cardgen::rows::MachineKind;

use super::{AT_REST, Running};
use crate::state::Slot;
use crate::{Feat, buttons};

/// Its target was too near when it first had it.
const BARRED: u8 = 1;
const WINDING_UP: u8 = 2;
const FLYING: u8 = 3;
const LANDING: u8 = 4;

pub fn run(machine: &mut Running) {
    let target = machine.board().target(machine.slot);
    if machine.state.stage <= WINDING_UP && target.is_none_or(|target| target != machine.state.other) {
        machine.release();
    }
    match (machine.state.stage, target) {
        (AT_REST, Some(target)) if machine.is_free() => watch(machine, target),
        (FLYING, _) if machine.row.kind == MachineKind::Dash && machine.state.other == Slot::NONE => finish(machine),
        _ => {}
    }
    if let Some(target) = target.filter(|_| machine.state.stage == WINDING_UP && machine.now >= machine.state.until) {
        machine.aim_short_of(target, machine.board().radius(machine.slot) + machine.board().radius(target));
        machine.take_flight();
        machine.enter(FLYING, machine.now + machine.row.flight);
        if machine.row.kind == MachineKind::Dash {
            machine.shelter_until(Ticks::NEVER);
        }
    }
}

fn watch(machine: &mut Running, target: Slot) {
    let (units, slot, row) = (machine.board(), machine.slot, machine.row);
    let (centre, radius) = (units.position(target), units.radius(target));
    let is_too_near = machine.position().nearer_than(centre, row.near + units.radius(slot) + radius);
    let is_walking = !units.sets.attacking.has(slot);
    if std::mem::replace(&mut machine.state.other, target) != target && is_too_near {
        machine.state.stage = BARRED;
    } else if is_walking && machine.position().within(centre, row.far + radius) {
        machine.take_over();
        machine.enter(WINDING_UP, machine.now + row.wind_up - Ticks::ONE);
        machine.world.announce(slot, Feat::WindUp, Some(target));
    }
}

pub fn drive(machine: &mut Running) {
    let is_due = machine.now >= machine.state.until;
    match (machine.state.stage, machine.row.kind) {
        // A dash stands still on the tick of its launch.
        (FLYING, MachineKind::Dash) if machine.now > machine.state.until => {
            if machine.dash_until(|machine| machine.has_reached_other() || machine.is_at_goal()) {
                if machine.has_reached_other() {
                    machine.act();
                }
                finish(machine);
            }
        }
        (FLYING, MachineKind::Leap) if is_due => {
            machine.dash_until(|_| false);
            machine.act();
            machine.go_ashore();
            machine.world.drop_target(machine.slot);
            machine.enter(LANDING, machine.now + machine.row.rest);
        }
        (FLYING, MachineKind::Leap) => drop(machine.dash_until(|_| false)),
        (LANDING, _) if is_due => finish(machine),
        _ => {}
    }
}

fn finish(machine: &mut Running) {
    machine.release();
    machine.unload();
    if machine.row.kind == MachineKind::Dash {
        machine.shelter_until(machine.now + Ticks::ONE);
    }
    buttons::start_if_pressed(machine.world, machine.slot, false);
}

pub fn interrupt(machine: &mut Running) {
    match machine.state.stage {
        WINDING_UP => machine.release(),
        FLYING | LANDING => finish(machine),
        _ => {}
    }
}
