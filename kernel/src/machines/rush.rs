//! One charge straight forward, as soon as the unit has deployed.

use threecrown_cardgen::rows::MachineKind;
use threecrown_cardgen::{Cell, Point, Ticks};

use super::{AT_REST, Running};
use crate::space;
use crate::state::UnitSet;
use crate::world::World;

const POISED: u8 = 1;
const RUSHING: u8 = 2;
/// It has stopped, and still acts.
const LINGERING: u8 = 3;
/// It is an ordinary troop again, and acts once more.
const PARTING: u8 = 4;

pub fn install(machine: &mut Running) {
    let (slot, side) = (machine.slot, machine.board().side(machine.slot));
    if !machine.board().actor(slot).is_copy() {
        let end = machine.position() + side.oriented(Point::new(0, machine.row.far.0));
        machine.state.goal = Cell::of(space::confine(end)).centre().into();
        machine.state.stage = POISED;
    }
}

/// The units that are waiting to rush.
pub fn poised(world: &World) -> UnitSet {
    let machines = &world.battle.units.machines;
    let is_rush = |slot| world.tables[world.row(slot).machine].kind == MachineKind::Rush;
    machines.owners().such_that(|slot| is_rush(slot) && machines.get(slot).is_some_and(|state| state.stage == POISED))
}

pub fn run(machine: &mut Running) {
    match machine.state.stage {
        POISED if !machine.board().sets.deploying.has(machine.slot) => {
            machine.world.drop_target(machine.slot);
            machine.take_flight();
            machine.shelter_until(Ticks::NEVER);
            machine.state.stage = RUSHING;
        }
        PARTING => {
            machine.act();
            machine.state.stage = AT_REST;
        }
        _ => {}
    }
}

pub fn drive(machine: &mut Running) {
    let is_near_goal = |machine: &Running| machine.position().within(machine.state.goal.point(), machine.row.speed);
    let (slot, facing) = (machine.slot, machine.board().gait[machine.slot].facing);
    if machine.state.stage == RUSHING && machine.dash_until(is_near_goal) {
        machine.go_ashore();
        machine.enter(LINGERING, machine.now + machine.row.rest - Ticks::ONE);
        machine.shelter_until(machine.state.until);
    }
    // A rush does not turn the unit.
    machine.units().gait[slot].facing = facing;
    machine.act();
    if machine.state.stage == LINGERING && machine.now >= machine.state.until {
        machine.release();
        machine.unload();
        machine.state.stage = PARTING;
    }
}
