//! A chain of dashes from one enemy to the next, as far as a crown tower.

use threecrown_cardgen::rows::ChainRow;
use threecrown_cardgen::{Mt, Ticks};

use super::{Running, state};
use crate::state::{Slot, Spot, UnitSet};
use crate::{ledger, movement};

state! {
    pub struct Chain {
        pub stage: Stage,
        /// The tick on which the stage ends.
        pub until: Ticks,
        pub goal: Spot,
        /// How many it has used up. One at a crown tower uses them all.
        pub dashes: u16,
    }
    pub enum Stage {
        AtRest,
        Starting,
        /// Running after its ordinary target, with nobody in reach of a dash yet.
        Sprinting,
        /// It has picked, and dashes from the next tick.
        Aimed,
        Dashing,
        Landed,
        Ending,
        /// As `Aimed`, after a sprint.
        CaughtUp,
    }
}

impl Chain {
    pub(super) fn haste(self, row: ChainRow) -> i16 {
        if matches!(self.stage, Stage::Sprinting | Stage::CaughtUp) { row.sprint_percent } else { 100 }
    }
}

pub fn start(machine: &mut Running<Chain>) {
    if machine.state.stage == Stage::AtRest {
        machine.state.stage = Stage::Starting;
        machine.state.dashes = 0;
    }
}

pub fn run(machine: &mut Running<Chain>) {
    let (slot, is_due) = (machine.slot, machine.now >= machine.state.until);
    match (machine.state.stage, machine.other.get()) {
        (Stage::Starting, _) => {
            machine.state.stage = Stage::Sprinting;
            if let Some(first) = nearest(machine) {
                aim(machine, first);
            }
        }
        (Stage::Sprinting, _) if machine.is_free() => {
            if let Some(target) = machine.board().target(slot).filter(|&target| is_in_reach(machine, target)) {
                aim(machine, target);
                machine.state.stage = Stage::CaughtUp;
            }
        }
        (Stage::Aimed | Stage::CaughtUp, Some(target)) => {
            let (own, units) = (machine.board().radius(slot), machine.board());
            machine.state.goal =
                machine.short_of(target, if machine.state.dashes == 0 { own + units.radius(target) } else { own });
            machine.take_flight();
            machine.state.stage = Stage::Dashing;
        }
        (Stage::Ending, _) if is_due => machine.units().sets.dashing.remove(slot),
        (Stage::Aimed | Stage::CaughtUp | Stage::Dashing, None) => land(machine),
        (Stage::Landed, _) if is_due => match nearest(machine).filter(|_| machine.state.dashes < machine.row.dashes) {
            Some(next) => aim(machine, next),
            None => end(machine),
        },
        _ => {}
    }
}

pub fn drive(machine: &mut Running<Chain>) {
    if machine.state.stage == Stage::Ending && machine.now >= machine.state.until {
        machine.state.stage = Stage::AtRest;
        machine.release();
        movement::stand_by(machine.world, machine.slot);
    }
    if machine.state.stage == Stage::Dashing
        && machine.dash(machine.state.goal, machine.row.speed, |machine| {
            machine.reaches_other(Mt::ZERO) || machine.is_at(machine.state.goal)
        })
    {
        if machine.reaches_other(Mt::ZERO) {
            machine.act();
        }
        let is_at_tower = machine.other.get().is_some_and(Slot::is_tower);
        machine.state.dashes = if is_at_tower { machine.row.dashes } else { machine.state.dashes + 1 };
        land(machine);
    }
}

fn aim(machine: &mut Running<Chain>, target: Slot) {
    let owner = machine.board().actor(machine.slot).id;
    ledger::enter(machine.world.battle, owner, UnitSet::only(target));
    machine.other = target;
    machine.state.stage = Stage::Aimed;
    machine.world.battle.units.break_off(machine.slot);
    machine.shelter_until(Ticks::NEVER);
}

fn land(machine: &mut Running<Chain>) {
    machine.take_over();
    machine.go_ashore();
    enter(machine, Stage::Landed, machine.now + Ticks(2));
}

fn end(machine: &mut Running<Chain>) {
    let (slot, owner) = (machine.slot, machine.board().actor(machine.slot).id);
    ledger::close(machine.world.battle, owner);
    machine.world.drop_target(slot);
    machine.unload();
    machine.shelter_until(machine.now + Ticks::ONE);
    enter(machine, Stage::Ending, machine.now + Ticks::ONE);
}

fn nearest(machine: &Running<Chain>) -> Option<Slot> {
    machine.nearest_enemy(machine.untaken(), machine.row.within)
}

fn is_in_reach(machine: &Running<Chain>, target: Slot) -> bool {
    (machine.quarries() & machine.untaken()).has(target) && machine.is_near_edge(target, machine.row.within)
}

fn enter(machine: &mut Running<Chain>, stage: Stage, until: Ticks) {
    (machine.state.stage, machine.state.until) = (stage, until);
}
