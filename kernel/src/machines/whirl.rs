//! A run from one enemy on the ground to the next, with no attack of its own.

use threecrown_cardgen::rows::WhirlRow;
use threecrown_cardgen::{Mt, Ticks};

use super::{Running, operate, state};
use crate::ledger;
use crate::state::{Slot, UnitSet};
use crate::world::World;

state! {
    pub struct Whirl {
        pub stage: Stage,
        /// The tick on which the stage ends.
        pub until: Ticks,
    }
    pub enum Stage {
        AtRest,
        Starting,
        /// Walking and attacking as usual, but faster, until an enemy is near.
        Seeking,
        Whirling,
        Resting,
        /// The tick of the press is over before it begins to seek.
        Ready,
        /// Whirling, with every enemy near it reached, or none near.
        Straying,
    }
}

pub fn start(machine: &mut Running<Whirl>) {
    if machine.state.stage == Stage::AtRest {
        machine.state.stage = Stage::Starting;
    }
}

impl Whirl {
    /// Whether the machine has taken over the unit's choice of target, and stopped its attack.
    pub(super) fn governs(self) -> bool {
        matches!(self.stage, Stage::Whirling | Stage::Straying | Stage::Resting)
    }

    pub(super) fn haste(self, row: WhirlRow) -> i16 {
        match self.stage {
            Stage::Seeking | Stage::Straying => row.sprint_percent,
            Stage::Whirling => row.whirl_percent,
            _ => 100,
        }
    }
}

/// Returns the units whose targets it has settled.
pub fn choose_targets(world: &mut World) -> UnitSet {
    let mut governed = UnitSet::EMPTY;
    for slot in world.battle.units.machines.owners() {
        operate(world, slot, |machine| {
            update(machine);
            governed.set(slot, machine.state.governs());
        });
    }
    governed
}

fn update(machine: &mut Running<Whirl>) {
    let (slot, now, row) = (machine.slot, machine.now, machine.row);
    let owner = machine.board().actor(slot).id;
    match machine.state.stage {
        Stage::Starting => machine.state.stage = Stage::Ready,
        Stage::Ready | Stage::Seeking if nearest(machine).is_some() => {
            enter(machine, Stage::Whirling, now + row.whirl);
            machine.units().break_off(slot);
            chase(machine);
        }
        Stage::Ready => machine.state.stage = Stage::Seeking,
        Stage::Whirling | Stage::Straying if now < machine.state.until => chase(machine),
        Stage::Whirling | Stage::Straying => {
            ledger::close(machine.world.battle, owner);
            machine.release();
            machine.turn_to(None);
            enter(machine, Stage::Resting, now + row.rest);
        }
        Stage::Resting if now >= machine.state.until => machine.state.stage = Stage::AtRest,
        _ => {}
    }
}

/// It acts after the move of the tick in which it begins to whirl.
pub fn after_move(machine: &mut Running<Whirl>) {
    if matches!(machine.state.stage, Stage::Whirling | Stage::Straying)
        && machine.state.until == machine.now + machine.row.whirl
    {
        machine.act();
    }
}

/// With nobody left to run at, it stands among those that it has reached, or else walks on.
fn chase(machine: &mut Running<Whirl>) {
    let (slot, owner) = (machine.slot, machine.board().actor(machine.slot).id);
    if let Some(reached) = machine.other.get().filter(|_| machine.reaches_other(Mt::ZERO)) {
        ledger::enter(machine.world.battle, owner, UnitSet::only(reached));
        machine.other = Slot::NONE;
    }
    let quarry = machine.other.get().or_else(|| nearest(machine));
    machine.other = quarry.into();
    machine.turn_to(quarry);
    let is_alone = quarry.is_none()
        && machine.nearest_enemy(machine.board().alive() - machine.board().sets.asleep, machine.row.within).is_none();
    machine.state.stage = if is_alone { Stage::Straying } else { Stage::Whirling };
    machine.units().sets.driven.set(slot, quarry.is_none() && !is_alone);
}

fn nearest(machine: &Running<Whirl>) -> Option<Slot> {
    machine.nearest_enemy(machine.untaken() - machine.board().sets.asleep, machine.row.within)
}

fn enter(machine: &mut Running<Whirl>, stage: Stage, until: Ticks) {
    (machine.state.stage, machine.state.until) = (stage, until);
}
