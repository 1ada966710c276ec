//! The dash and the leap: a wind-up, and then a flight at the target.

use threecrown_cardgen::Ticks;

use super::{Running, state};
use crate::state::{Slot, Spot};
use crate::{Feat, buttons, movement};

state! {
    pub struct Dash {
        pub stage: Stage,
        /// The tick on which the stage ends.
        pub until: Ticks,
        pub goal: Spot,
    }
    pub enum Stage {
        AtRest,
        /// Its target was too near when it first had it.
        Barred,
        WindingUp,
        Flying,
        Landing,
    }
}

pub fn run(machine: &mut Running<Dash>) {
    let target = machine.board().target(machine.slot);
    if machine.state.stage == Stage::Barred && target.is_some_and(|target| target != machine.other) {
        stop(machine);
    }
    let is_walking = machine.is_free() && !machine.board().sets.attacking.has(machine.slot);
    match (machine.state.stage, target) {
        (Stage::AtRest, Some(target)) if is_walking && machine.state.until != machine.now => watch(machine, target),
        (Stage::WindingUp, None) => interrupt(machine),
        _ => {}
    }
    if let Some(target) =
        target.filter(|_| machine.state.stage == Stage::WindingUp && machine.now >= machine.state.until)
    {
        machine.state.goal =
            machine.short_of(target, machine.board().radius(machine.slot) + machine.board().radius(target));
        machine.take_flight();
        enter(machine, Stage::Flying, machine.now + machine.row.flight);
        if machine.row.flight == Ticks::ZERO {
            machine.shelter_until(Ticks::NEVER);
        }
    }
}

fn watch(machine: &mut Running<Dash>, target: Slot) {
    let (units, slot, row) = (machine.board(), machine.slot, machine.row);
    let (centre, radius) = (units.position(target), units.radius(target));
    let is_too_near = machine.position().nearer_than(centre, row.least_gap + units.radius(slot) + radius);
    if std::mem::replace(&mut machine.other, target) != target && is_too_near {
        machine.state.stage = Stage::Barred;
    } else if machine.position().within(centre, row.within + radius) {
        machine.take_over();
        enter(machine, Stage::WindingUp, machine.now + row.wind_up - Ticks::ONE);
        machine.world.announce(slot, Feat::WindUp, Some(target));
    }
}

pub fn drive(machine: &mut Running<Dash>) {
    let is_due = machine.now >= machine.state.until;
    match (machine.state.stage, machine.row.flight > Ticks::ZERO) {
        (Stage::Flying, false) if machine.other == Slot::NONE => finish(machine),
        // A dash stands still on the tick of its launch.
        (Stage::Flying, false) if machine.now > machine.state.until => close_in(machine),
        (Stage::Flying, true) if is_due => {
            glide(machine);
            machine.act();
            machine.go_ashore();
            machine.world.drop_target(machine.slot);
            enter(machine, Stage::Landing, machine.now + machine.row.landing);
        }
        (Stage::Flying, true) => glide(machine),
        (Stage::Landing, _) if is_due => finish(machine),
        _ => {}
    }
}

fn close_in(machine: &mut Running<Dash>) {
    if machine.dash(machine.state.goal, machine.row.speed, |machine| {
        machine.has_reached_other() || machine.is_at(machine.state.goal)
    }) {
        if machine.has_reached_other() {
            machine.act();
        }
        finish(machine);
    }
}

fn glide(machine: &mut Running<Dash>) {
    if !machine.is_at(machine.state.goal) {
        machine.dash(machine.state.goal, machine.row.speed, |machine| machine.is_at(machine.state.goal));
    }
}

fn finish(machine: &mut Running<Dash>) {
    stop(machine);
    machine.unload();
    if machine.row.flight == Ticks::ZERO {
        machine.shelter_until(machine.now + machine.row.immunity - Ticks::ONE);
        movement::set_body(machine.world, machine.slot, true);
    }
    buttons::start_if_pressed(machine.world, machine.slot, false);
}

/// A change of target cancels a wind-up, and no other starts in that tick.
pub fn retarget(machine: &mut Running<Dash>) {
    if machine.state.stage == Stage::WindingUp {
        interrupt(machine);
        machine.state.until = machine.now;
    }
}

pub fn interrupt(machine: &mut Running<Dash>) {
    match machine.state.stage {
        Stage::WindingUp => {
            // Whether the target was too near is remembered, in case the unit returns to the same one.
            let sighted = machine.other;
            stop(machine);
            machine.other = sighted;
        }
        Stage::Flying | Stage::Landing => finish(machine),
        _ => {}
    }
}

fn enter(machine: &mut Running<Dash>, stage: Stage, until: Ticks) {
    (machine.state.stage, machine.state.until) = (stage, until);
}

fn stop(machine: &mut Running<Dash>) {
    machine.state.stage = Stage::AtRest;
    machine.release();
}
