//! A flight across the arena at the frailest enemy troop, and back.

use std::cmp::Reverse;

use threecrown_cardgen::rows::SwoopRow;
use threecrown_cardgen::{Mt, Point, Ticks};

use super::{Running, state};
use crate::reactions::Occasion;
use crate::state::{Slot, Spot, UnitSet, Units};
use crate::{Battle, Cause, Refusal, movement, status, targeting};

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

fn prey(units: &Units, slot: Slot) -> UnitSet {
    (units.exposed() & units.sets.troops & units.sets.side[!units.side(slot)]) - units.sets.jumping
}

/// Of equally frail troops, the furthest.
fn pick(units: &Units, slot: Slot) -> Option<Slot> {
    prey(units, slot)
        .into_iter()
        .min_by_key(|&enemy| (units.life[enemy].max_hp, Reverse(units.distance_squared(slot, enemy))))
}

pub fn start(machine: &mut Running<Swoop>) {
    if machine.state.stage == Stage::AtRest {
        keep_mark(machine);
        machine.state.stage = Stage::Starting;
    }
}

/// A mark is kept for as long as it can be flown at, even if a frailer troop comes.
fn keep_mark(machine: &mut Running<Swoop>) {
    let (units, slot) = (machine.board(), machine.slot);
    if !machine.other.get().is_some_and(|mark| prey(units, slot).has(mark)) {
        machine.other = pick(units, slot).into();
    }
}

pub fn run(machine: &mut Running<Swoop>) {
    let next = match machine.state.stage {
        Stage::AtRest => return keep_mark(machine),
        Stage::Starting => Stage::Flying,
        Stage::Staying if machine.other == Slot::NONE || machine.now >= machine.state.until => Stage::Returning,
        Stage::Staying => return,
        Stage::Flying | Stage::Returning => return stay_aloft(machine),
    };
    if machine.is_free() {
        machine.take_flight();
        if next == Stage::Flying {
            machine.state.home = machine.position().into();
        } else if let Some(status) = machine.row.back_under.get() {
            let own = Occasion::of(machine.world.battle, machine.slot);
            let itself = UnitSet::only(machine.slot);
            status::afflict(machine.world, itself, status, Ticks::NEVER, &own, Cause::Began(own.actor.id));
        }
        (machine.state.stage, machine.state.speed) = (next, 0);
    }
}

/// After its first step nothing harms it. It still picks targets to walk to.
fn stay_aloft(machine: &mut Running<Swoop>) {
    machine.shelter_until(machine.now);
    if machine.can_look() {
        targeting::decide_first(machine.world, machine.slot, machine.world.scratch.dead);
    }
}

/// It walks as it flies, and the two steps add up.
pub fn drive(machine: &mut Running<Swoop>) {
    if !machine.board().sets.by_status.stunned.has(machine.slot) {
        movement::walk_alone(machine.world, machine.slot);
    }
}

pub fn after_move(machine: &mut Running<Swoop>) {
    if !matches!(machine.state.stage, Stage::Flying | Stage::Returning) || machine.world.scratch.dead.has(machine.slot)
    {
        return;
    }
    if machine.state.stage == Stage::Returning {
        if fly(machine, machine.state.home.point()) {
            machine.let_go();
            status::lift(machine.world, machine.slot, machine.row.back_under);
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
    let (speed, Mt(change)) = (i32::from(machine.state.speed), row.acceleration);
    let steps_to_stop = (speed + change - 1) / change;
    let braking_distance = steps_to_stop * speed - steps_to_stop * (steps_to_stop - 1) * change / 2;
    let must_brake = (goal - from).length_squared() <= braking_distance.saturating_mul(braking_distance);
    let speed = if must_brake { speed - change } else { (speed + change).min(row.speed.0) };
    movement::face(machine.world, slot, goal);
    let arrives = speed <= 0 || from.nearer_than(goal, Mt(speed));
    if arrives {
        machine.units().drop_route(slot);
    }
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
