//! A flight across the arena at the frailest enemy troop.

use std::cmp::Reverse;

use threecrown_cardgen::Mt;
use threecrown_cardgen::rows::SwoopRow;

use super::{Running, state};
use crate::state::{Heading, Slot, Units};
use crate::{Battle, Refusal};

state! {
    pub struct Swoop {
        pub stage: Stage,
        /// Its last step.
        pub speed: i16,
    }
    pub enum Stage {
        AtRest,
        Starting,
        Flying,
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
        (machine.state.stage, machine.state.speed) = (Stage::Starting, 0);
    }
}

pub fn run(machine: &mut Running<Swoop>) {
    if machine.state.stage == Stage::Starting && machine.is_free() {
        machine.take_flight();
        machine.state.stage = Stage::Flying;
    }
}

pub fn drive(machine: &mut Running<Swoop>) {
    let (slot, from, row) = (machine.slot, machine.position(), machine.row);
    let Some(target) = machine.other.get() else { return land(machine) };
    let goal = machine.board().position(target);
    let (Mt(left), speed, Mt(change)) = ((goal - from).length(), i32::from(machine.state.speed), row.acceleration);
    let must_brake = left < speed * (speed + change) / (2 * change);
    let speed = if must_brake { speed - change } else { (speed + change).min(row.speed.0) };
    if left > 0 {
        machine.units().gait[slot].facing = Heading::of(goal - from);
    }
    if left <= speed || speed <= 0 {
        machine.world.relocate(slot, goal);
        machine.turn_to(Some(target));
        land(machine);
    } else {
        machine.world.relocate(slot, from + (goal - from).scaled(Mt(speed)));
        machine.state.speed = speed as i16;
    }
}

fn land(machine: &mut Running<Swoop>) {
    machine.act();
    machine.state.stage = Stage::AtRest;
    machine.release();
}
