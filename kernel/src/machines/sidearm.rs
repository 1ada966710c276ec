//! A second weapon, with a cycle of its own beside the ordinary attack.

use threecrown_cardgen::Mt;

use super::{AT_REST, Running};
use crate::Feat;
use crate::state::Slot;

const LOADING: u8 = 1;
const AIMING: u8 = 2;
const COOLING: u8 = 3;

pub fn run(machine: &mut Running) {
    let (now, row, sets) = (machine.now, machine.row, &machine.board().sets);
    if sets.deploying.has(machine.slot) || sets.by_status.stunned.has(machine.slot) {
        return;
    }
    let (is_due, is_lost) = (now >= machine.state.until, machine.state.other == Slot::NONE);
    match machine.state.stage {
        LOADING | AIMING if is_lost => machine.state.stage = AT_REST,
        LOADING if is_due => machine.enter(AIMING, now + row.flight),
        AIMING if is_due => {
            machine.act();
            machine.enter(COOLING, now + row.rest);
        }
        COOLING if is_due => machine.state.stage = AT_REST,
        _ => {}
    }
    if let Some(target) = (machine.state.stage == AT_REST).then(|| pick(machine)).flatten() {
        machine.state.other = target;
        machine.enter(LOADING, now + row.wind_up);
        machine.world.announce(machine.slot, Feat::WindUp, Some(target));
    }
}

/// The nearest enemy, in the air or on the ground, between the two gaps.
fn pick(machine: &Running) -> Option<Slot> {
    let (units, slot, row) = (machine.board(), machine.slot, machine.row);
    let enemies = (units.exposed() & units.sets.side[!units.side(slot)]).into_iter();
    let in_band =
        enemies.filter(|&enemy| units.within(slot, enemy, row.far) && !units.within(slot, enemy, row.near - Mt(1)));
    in_band.min_by_key(|&enemy| units.distance_squared(slot, enemy))
}
