//! The dash and the leap: a wind-up, and then a flight at the target.

use threecrown_cardgen::{Ms, Mt, Ticks};

use super::{Running, state};
use crate::state::{Slot, Spot};
use crate::{Feat, buttons, movement};

state! {
    pub struct Dash {
        pub stage: Stage,
        /// What is left of the wind-up.
        pub wind_up: Ms,
        /// The tick on which a flight or a landing ends. At rest, the first on which it may start.
        pub until: Ticks,
        pub goal: Spot,
    }
    pub enum Stage {
        AtRest,
        WindingUp,
        Flying,
        Landing,
    }
}

/// How much further than it may start from a wind-up keeps its target.
const SLACK: Mt = Mt(1000);
/// How far out of reach the blow of a dash still lands.
const OVERREACH: Mt = Mt(500);

pub fn run(machine: &mut Running<Dash>) {
    if machine.state.stage == Stage::AtRest && machine.now >= machine.state.until {
        watch(machine);
    }
    match (machine.state.stage, machine.other.get()) {
        (Stage::WindingUp, _) => wind_up(machine),
        // It goes on from wherever a knockback leaves it.
        (Stage::Flying, Some(target)) if machine.board().knockbacks.has(machine.slot) => aim(machine, target),
        _ => {}
    }
}

fn is_leap(machine: &Running<Dash>) -> bool {
    machine.row.flight > Ticks::ZERO
}

fn watch(machine: &mut Running<Dash>) {
    let (units, slot, row) = (machine.board(), machine.slot, machine.row);
    let Some(target) = machine.quarry() else { return };
    let (centre, radius) = (units.position(target), units.radius(target));
    let is_too_near = machine.position().nearer_than(centre, row.least_gap + units.radius(slot) + radius);
    if !is_too_near && machine.position().within(centre, row.within + radius) {
        (machine.state.stage, machine.state.wind_up) = (Stage::WindingUp, row.wind_up);
        machine.take_over();
        machine.world.announce(slot, Feat::WindUp, Some(target));
    }
}

/// The wind-up goes on against whatever target the unit has. A stun pauses a leap's, and ends a dash's.
fn wind_up(machine: &mut Running<Dash>) {
    let (units, slot) = (machine.board(), machine.slot);
    let is_stunned = units.sets.by_status.stunned.has(slot);
    let is_taken = (units.sets.by_status.held | units.travels.owners()).has(slot);
    let is_kept = |&target: &Slot| {
        machine.position().within(units.position(target), machine.row.within + SLACK + units.radius(target))
    };
    match units.target(slot).filter(is_kept) {
        _ if is_stunned && !is_taken && is_leap(machine) => {}
        Some(target) if !is_stunned && !is_taken => {
            machine.state.wind_up = (machine.state.wind_up - machine.pace()).max(Ms::ZERO);
            if machine.state.wind_up == Ms::ZERO {
                launch(machine, target);
            }
        }
        _ => stop(machine),
    }
}

fn launch(machine: &mut Running<Dash>, target: Slot) {
    aim(machine, target);
    machine.take_flight();
    (machine.state.stage, machine.state.until) = (Stage::Flying, machine.now + machine.row.flight);
    if !is_leap(machine) {
        machine.shelter_until(Ticks::NEVER);
    }
}

fn aim(machine: &mut Running<Dash>, target: Slot) {
    machine.other = target;
    machine.state.goal =
        machine.short_of(target, machine.board().radius(machine.slot) + machine.board().radius(target));
}

pub fn drive(machine: &mut Running<Dash>) {
    let is_due = machine.now >= machine.state.until;
    match machine.state.stage {
        Stage::Flying if is_leap(machine) => {
            glide(machine);
            if is_due {
                machine.act();
                machine.go_ashore();
                (machine.state.stage, machine.state.until) = (Stage::Landing, machine.now + machine.row.landing);
            }
        }
        // A dash stands still on the tick of its launch.
        Stage::Flying if machine.now > machine.state.until => close_in(machine),
        Stage::Landing if is_due => {
            machine.unload();
            finish(machine);
        }
        _ => {}
    }
}

/// A dash ends with its target in reach, or else less than a tick's way from its goal.
fn close_in(machine: &mut Running<Dash>) {
    let (goal, speed) = (machine.state.goal, machine.row.speed);
    if machine.dash(goal, speed, |machine| {
        machine.reaches_other(Mt::ZERO) || machine.position().nearer_than(goal.point(), speed)
    }) {
        if machine.reaches_other(OVERREACH) {
            machine.act();
            machine.unload();
        }
        finish(machine);
    }
}

fn glide(machine: &mut Running<Dash>) {
    let goal = machine.state.goal;
    if !machine.is_at(goal) {
        machine.dash(goal, machine.row.speed, |machine| machine.is_at(goal));
    }
}

fn finish(machine: &mut Running<Dash>) {
    stop(machine);
    if !is_leap(machine) {
        machine.shelter_until(machine.now + machine.row.immunity - Ticks::ONE);
        movement::set_body(machine.world, machine.slot, true);
    }
    buttons::start_if_pressed(machine.world, machine.slot, false);
}

/// A pull ends a wind-up, and none starts while it lasts.
pub fn pulled(machine: &mut Running<Dash>) {
    if matches!(machine.state.stage, Stage::AtRest | Stage::WindingUp) {
        stop(machine);
        machine.state.until = machine.now + Ticks(2);
    }
}

fn stop(machine: &mut Running<Dash>) {
    machine.state.stage = Stage::AtRest;
    machine.release();
}
