//! A flight across the arena at the frailest enemy troop, and back.

use std::cmp::Reverse;

use threecrown_cardgen::rows::SwoopRow;
use threecrown_cardgen::{Mt, Point, Ticks};

use super::{Running, state};
use crate::state::{Heading, Slot, Spot, Units};
use crate::{Battle, Refusal};

state! {
    pub struct Swoop {
        pub stage: Stage,
        /// Its last step.
        pub speed: i16,
        /// The tick on which its stay ends.
        pub until: Ticks,
        /// Where it took off.
        pub home: Spot,
    }
    pub enum Stage {
        AtRest,
        Starting,
        Flying,
        Staying,
        Returning,
    }
}

pub fn check_press(battle: &Battle, row: SwoopRow, slot: Slot) -> Result<(), Refusal> {
    if battle.now < battle.units.identity[slot].born + row.ready {
        return Err(Refusal::ButtonCoolingDown);
    }
    pick(&battle.units, slot).map(drop).ok_or(Refusal::NoPick)
}

/// Of equally frail troops, the furthest.
fn pick(units: &Units, slot: Slot) -> Option<Slot> {
    let enemies = (units.exposed() & units.sets.troops & units.sets.side[!units.side(slot)]) - units.sets.jumping;
    enemies.into_iter().min_by_key(|&enemy| (units.life[enemy].max_hp, Reverse(units.distance_squared(slot, enemy))))
}

pub fn start(machine: &mut Running<Swoop>) {
    if machine.state.stage == Stage::AtRest {
        machine.other = pick(machine.board(), machine.slot).into();
        machine.state.stage = Stage::Starting;
    }
}

pub fn run(machine: &mut Running<Swoop>) {
    let next = match machine.state.stage {
        Stage::Starting => Stage::Flying,
        Stage::Staying if machine.other == Slot::NONE || machine.now >= machine.state.until => Stage::Returning,
        _ => return,
    };
    if machine.is_free() {
        if next == Stage::Flying {
            machine.state.home = machine.position().into();
        }
        machine.take_flight();
        (machine.state.stage, machine.state.speed) = (next, 0);
    }
}

pub fn drive(machine: &mut Running<Swoop>) {
    if machine.state.stage == Stage::Returning {
        if fly(machine, machine.state.home.point()) {
            machine.let_go();
            machine.state.stage = Stage::AtRest;
            machine.release();
        }
    } else if let Some(target) = machine.other.get() {
        if fly(machine, machine.board().position(target)) {
            machine.turn_to(Some(target));
            land(machine);
        }
    } else {
        land(machine);
    }
}

/// Takes a step, faster than the last unless it must brake. Returns whether it has arrived.
fn fly(machine: &mut Running<Swoop>, goal: Point) -> bool {
    let (slot, from, row) = (machine.slot, machine.position(), machine.row);
    let (Mt(left), speed, Mt(change)) = ((goal - from).length(), i32::from(machine.state.speed), row.acceleration);
    let must_brake = left < speed * (speed + change) / (2 * change);
    let speed = if must_brake { speed - change } else { (speed + change).min(row.speed.0) };
    if left > 0 {
        machine.units().gait[slot].facing = Heading::of(goal - from);
    }
    let arrives = left <= speed || speed <= 0;
    machine.world.relocate(slot, if arrives { goal } else { from + (goal - from).scaled(Mt(speed)) });
    machine.state.speed = if arrives { 0 } else { speed as i16 };
    arrives
}

fn land(machine: &mut Running<Swoop>) {
    let (target, stay) = (machine.other, machine.row.stay);
    machine.act();
    machine.state.stage = Stage::AtRest;
    machine.release();
    if stay != Ticks::NEVER {
        // The stay counts from the end of the next tick, in which it strikes.
        (machine.state.stage, machine.state.until) = (Stage::Staying, machine.now + stay + Ticks(2));
        machine.other = target;
    }
}
