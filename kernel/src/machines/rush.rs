//! One charge straight forward, as soon as the unit has deployed.

use threecrown_cardgen::{Cell, Point, Ticks};

use super::{Running, state};
use crate::space;
use crate::state::{Spot, UnitSet};
use crate::world::World;

state! {
    pub struct Rush {
        pub stage: Stage,
        /// The tick on which the stage ends.
        pub until: Ticks,
        pub goal: Spot,
    }
    pub enum Stage {
        AtRest,
        Poised,
        Rushing,
        /// It has stopped, and still acts.
        Lingering,
        /// It is an ordinary troop again, and acts once more.
        Parting,
    }
}

pub fn install(machine: &mut Running<Rush>) {
    let (slot, side) = (machine.slot, machine.board().side(machine.slot));
    if !machine.board().actor(slot).is_copy() {
        let end = machine.position() + side.oriented(Point::new(0, machine.row.distance.0));
        machine.state.goal = Cell::of(space::confine(end)).centre().into();
        machine.state.stage = Stage::Poised;
    }
}

/// The units that are waiting to rush.
pub fn poised(world: &World) -> UnitSet {
    let machines = &world.battle.units.machines;
    let rush = |slot| machines.get(slot)?.state::<Rush>();
    machines.owners().such_that(|slot| rush(slot).is_some_and(|rush| rush.stage == Stage::Poised))
}

pub fn run(machine: &mut Running<Rush>) {
    match machine.state.stage {
        Stage::Poised if !machine.board().sets.deploying.has(machine.slot) => {
            machine.world.drop_target(machine.slot);
            machine.take_flight();
            machine.shelter_until(Ticks::NEVER);
            machine.state.stage = Stage::Rushing;
        }
        Stage::Parting => {
            machine.act();
            machine.state.stage = Stage::AtRest;
        }
        _ => {}
    }
}

pub fn drive(machine: &mut Running<Rush>) {
    let is_near_goal =
        |machine: &Running<Rush>| machine.position().within(machine.state.goal.point(), machine.row.speed);
    let (slot, facing) = (machine.slot, machine.board().facing[machine.slot]);
    if machine.state.stage == Stage::Rushing && machine.dash(machine.state.goal, machine.row.speed, is_near_goal) {
        machine.go_ashore();
        enter(machine, Stage::Lingering, machine.now + machine.row.linger - Ticks::ONE);
        machine.shelter_until(machine.state.until);
    }
    // A rush does not turn the unit.
    machine.units().facing[slot] = facing;
    machine.act();
    if machine.state.stage == Stage::Lingering && machine.now >= machine.state.until {
        machine.release();
        machine.unload();
        machine.state.stage = Stage::Parting;
    }
}

fn enter(machine: &mut Running<Rush>, stage: Stage, until: Ticks) {
    (machine.state.stage, machine.state.until) = (stage, until);
}
