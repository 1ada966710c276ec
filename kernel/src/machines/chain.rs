//! A chain of dashes from one enemy to the next.

use threecrown_cardgen::rows::MachineRow;
use threecrown_cardgen::{Point, Ticks};

use super::{AT_REST, Running};
use crate::state::{Slot, UnitSet};
use crate::{ledger, movement};

const STARTING: u8 = 1;
/// Running after its ordinary target, with nobody in reach of a dash yet.
const SPRINTING: u8 = 2;
/// It has picked, and dashes from the next tick.
const AIMED: u8 = 3;
const DASHING: u8 = 4;
const LANDED: u8 = 5;
const ENDING: u8 = 6;
/// As `AIMED`, after a sprint.
const CAUGHT_UP: u8 = 7;

pub fn haste(stage: u8, row: &MachineRow) -> i16 {
    if matches!(stage, SPRINTING | CAUGHT_UP) { row.rates[0] } else { 100 }
}

pub fn start(machine: &mut Running) {
    if machine.state.stage == AT_REST {
        machine.state.stage = STARTING;
        machine.state.blows = 0;
    }
}

pub fn run(machine: &mut Running) {
    let (slot, is_due) = (machine.slot, machine.now >= machine.state.until);
    match (machine.state.stage, machine.state.other.get()) {
        (STARTING, _) => {
            machine.state.stage = SPRINTING;
            if let Some(first) = nearest(machine) {
                aim(machine, first);
            }
        }
        (SPRINTING, _) if machine.is_free() => {
            if let Some(target) = machine.board().target(slot).filter(|&target| is_in_reach(machine, target)) {
                aim(machine, target);
                machine.state.stage = CAUGHT_UP;
            }
        }
        (AIMED | CAUGHT_UP, Some(target)) => {
            let (own, units) = (machine.board().radius(slot), machine.board());
            machine.aim_short_of(target, if machine.state.blows == 0 { own + units.radius(target) } else { own });
            machine.take_flight();
            machine.state.stage = DASHING;
        }
        (ENDING, _) if is_due => machine.units().sets.dashing.remove(slot),
        (AIMED | CAUGHT_UP | DASHING, None) => land(machine),
        (LANDED, _) if is_due => match nearest(machine).filter(|_| machine.state.blows < machine.row.blows) {
            Some(next) => aim(machine, next),
            None => end(machine),
        },
        _ => {}
    }
}

pub fn drive(machine: &mut Running) {
    if machine.state.stage == ENDING && machine.now >= machine.state.until {
        machine.release();
        movement::stand_by(machine.world, machine.slot);
    }
    if machine.state.stage == DASHING
        && machine.dash_until(|machine| machine.has_reached_other() || machine.is_at_goal())
    {
        if machine.has_reached_other() {
            machine.act();
        }
        machine.state.blows += 1;
        land(machine);
    }
}

fn aim(machine: &mut Running, target: Slot) {
    let owner = machine.board().actor(machine.slot).id;
    ledger::enter(machine.world.battle, owner, UnitSet::only(target));
    machine.state.other = target;
    machine.state.stage = AIMED;
    machine.world.battle.units.break_off(machine.slot);
    machine.shelter_until(Ticks::NEVER);
}

fn land(machine: &mut Running) {
    machine.take_over();
    machine.go_ashore();
    machine.enter(LANDED, machine.now + Ticks(2));
}

fn end(machine: &mut Running) {
    let (slot, owner) = (machine.slot, machine.board().actor(machine.slot).id);
    ledger::close(machine.world.battle, owner);
    machine.world.drop_target(slot);
    machine.unload();
    machine.shelter_until(machine.now + Ticks::ONE);
    machine.enter(ENDING, machine.now + Ticks::ONE);
}

fn nearest(machine: &Running) -> Option<Slot> {
    machine.nearest_enemy(machine.untaken())
}

/// A sprint ends within reach of a troop's circle, or of a building's square.
fn is_in_reach(machine: &Running, target: Slot) -> bool {
    let (units, position) = (machine.board(), machine.position());
    let (centre, radius) = (units.position(target), units.radius(target));
    let half = Point::new(radius.0, radius.0);
    (machine.quarries() & machine.untaken()).has(target)
        && if units.sets.buildings.has(target) {
            position.within(position.confined(centre - half, centre + half), machine.row.far)
        } else {
            position.within(centre, machine.row.far + radius)
        }
}
