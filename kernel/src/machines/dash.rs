//! The dash and the leap: a wind-up, and then a flight at the target.

use threecrown_cardgen::Ticks;
use threecrown_cardgen::rows::MachineKind;

use super::{AT_REST, Running};
use crate::state::Slot;
use crate::{Feat, buttons, movement};

/// Its target was too near when it first had it.
const BARRED: u8 = 1;
const WINDING_UP: u8 = 2;
const FLYING: u8 = 3;
const LANDING: u8 = 4;

pub fn run(machine: &mut Running) {
    let target = machine.board().target(machine.slot);
    if machine.state.stage == BARRED && target.is_some_and(|target| target != machine.state.other) {
        machine.release();
    }
    let is_walking = machine.is_free() && !machine.board().sets.attacking.has(machine.slot);
    match (machine.state.stage, target) {
        (AT_REST, Some(target)) if is_walking && machine.state.until != machine.now => watch(machine, target),
        (WINDING_UP, None) => interrupt(machine),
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
    if std::mem::replace(&mut machine.state.other, target) != target && is_too_near {
        machine.state.stage = BARRED;
    } else if machine.position().within(centre, row.far + radius) {
        machine.take_over();
        machine.enter(WINDING_UP, machine.now + row.wind_up - Ticks::ONE);
        machine.world.announce(slot, Feat::WindUp, Some(target));
    }
}

pub fn drive(machine: &mut Running) {
    let is_due = machine.now >= machine.state.until;
    match (machine.state.stage, machine.row.kind) {
        (FLYING, MachineKind::Dash) if machine.state.other == Slot::NONE => finish(machine),
        // A dash stands still on the tick of its launch.
        (FLYING, MachineKind::Dash) if machine.now > machine.state.until => close_in(machine),
        (FLYING, MachineKind::Leap) if is_due => {
            glide(machine);
            machine.act();
            machine.go_ashore();
            machine.world.drop_target(machine.slot);
            machine.enter(LANDING, machine.now + machine.row.rest);
        }
        (FLYING, MachineKind::Leap) => glide(machine),
        (LANDING, _) if is_due => finish(machine),
        _ => {}
    }
}

fn close_in(machine: &mut Running) {
    if machine.dash_until(|machine| machine.has_reached_other() || machine.is_at_goal()) {
        if machine.has_reached_other() {
            machine.act();
        }
        finish(machine);
    }
}

fn glide(machine: &mut Running) {
    if !machine.is_at_goal() {
        machine.dash_until(Running::is_at_goal);
    }
}

fn finish(machine: &mut Running) {
    machine.release();
    machine.unload();
    if machine.row.kind == MachineKind::Dash {
        machine.shelter_until(machine.now + Ticks::ONE);
        movement::set_body(machine.world, machine.slot, true);
    }
    buttons::start_if_pressed(machine.world, machine.slot, false);
}

/// A change of target cancels a wind-up, and no other starts in that tick.
pub fn retarget(machine: &mut Running) {
    if machine.state.stage == WINDING_UP {
        interrupt(machine);
        machine.state.until = machine.now;
    }
}

pub fn interrupt(machine: &mut Running) {
    match machine.state.stage {
        WINDING_UP => {
            // Whether the target was too near is remembered, in case the unit returns to the same one.
            let sighted = machine.state.other;
            machine.release();
            machine.state.other = sighted;
        }
        FLYING | LANDING => finish(machine),
        _ => {}
    }
}
