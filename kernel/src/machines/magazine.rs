//! A store of charges, of which each attack spends one.

use threecrown_cardgen::{Ms, Ticks};

use super::{AT_REST, Running};

/// It has spent its last charge, and has not since begun an attack with two.
const DEPLETED: u8 = 1;

fn left(machine: &Running) -> u16 {
    machine.row.blows.saturating_sub(machine.state.blows)
}

/// `until` counts the idle ticks toward the next charge.
pub fn run(machine: &mut Running) {
    if machine.state.blows > 0 && !machine.board().sets.attacking.has(machine.slot) {
        machine.state.until += Ticks::ONE;
        if machine.state.until > machine.row.rest {
            machine.state.blows -= 1;
            machine.state.until = Ticks::ONE;
        }
    }
}

pub fn swing_percent(machine: &mut Running) -> Option<i16> {
    if left(machine) >= 2 && machine.board().weapon[machine.slot].progress == Ms::ZERO {
        machine.state.stage = AT_REST;
    }
    let [last, depleted] = machine.row.rates;
    match (left(machine), machine.state.stage) {
        (0, _) => None,
        (_, DEPLETED) => Some(depleted),
        (1, _) => Some(last),
        _ => Some(100),
    }
}

pub fn spend(machine: &mut Running) {
    let slot = machine.slot;
    machine.state.blows += 1;
    machine.state.until = Ticks::ZERO;
    if left(machine) == 0 || machine.state.stage == DEPLETED {
        machine.units().break_off(slot);
        // The rest of this tick does not count as idle.
        machine.enter(DEPLETED, -Ticks::ONE);
    }
}
