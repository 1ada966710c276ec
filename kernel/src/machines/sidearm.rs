//! A second weapon, with a cycle of its own beside the ordinary attack.

use threecrown_cardgen::{Mt, Ticks};

use super::{Running, state};
use crate::Feat;
use crate::state::Slot;

state! {
    pub struct Sidearm {
        pub stage: Stage,
        /// The tick on which the stage ends.
        pub until: Ticks,
    }
    pub enum Stage {
        AtRest,
        Loading,
        Aiming,
        Cooling,
    }
}

pub fn run(machine: &mut Running<Sidearm>) {
    let (now, row, sets) = (machine.now, machine.row, &machine.board().sets);
    if sets.deploying.has(machine.slot) || sets.by_status.stunned.has(machine.slot) {
        return;
    }
    let (is_due, is_lost) = (now >= machine.state.until, machine.other == Slot::NONE);
    match machine.state.stage {
        Stage::Loading | Stage::Aiming if is_lost => machine.state.stage = Stage::AtRest,
        Stage::Loading if is_due => enter(machine, Stage::Aiming, now + row.aim),
        Stage::Aiming if is_due => {
            machine.act();
            enter(machine, Stage::Cooling, now + row.rest);
        }
        Stage::Cooling if is_due => machine.state.stage = Stage::AtRest,
        _ => {}
    }
    if let Some(target) = (machine.state.stage == Stage::AtRest).then(|| pick(machine)).flatten() {
        machine.other = target;
        enter(machine, Stage::Loading, now + row.load);
        machine.world.announce(machine.slot, Feat::WindUp, Some(target));
    }
}

/// The nearest enemy, in the air or on the ground, between the two gaps.
fn pick(machine: &Running<Sidearm>) -> Option<Slot> {
    let (units, slot, row) = (machine.board(), machine.slot, machine.row);
    let enemies = (units.exposed() & units.sets.side[!units.side(slot)]).into_iter();
    let in_band = enemies
        .filter(|&enemy| units.within(slot, enemy, row.most_gap) && !units.within(slot, enemy, row.least_gap - Mt(1)));
    in_band.min_by_key(|&enemy| units.distance_squared(slot, enemy))
}

pub fn stun(machine: &mut Running<Sidearm>) {
    machine.state.stage = Stage::AtRest;
}

fn enter(machine: &mut Running<Sidearm>, stage: Stage, until: Ticks) {
    (machine.state.stage, machine.state.until) = (stage, until);
}
