//! A store of charges, of which each attack spends one.

use threecrown_cardgen::{Ms, Ticks};

use super::{Running, state};

state! {
    pub struct Magazine {
        pub stage: Stage,
        /// The charges that are missing.
        pub spent: u16,
        /// Idle time toward the next.
        pub idle: Ticks,
    }
    pub enum Stage {
        AtRest,
        /// It has spent its last charge, and has not since begun an attack with two.
        Depleted,
    }
}

fn left(machine: &Running<Magazine>) -> u16 {
    machine.row.charges.saturating_sub(machine.state.spent)
}

pub fn run(machine: &mut Running<Magazine>) {
    if machine.state.spent > 0 && !machine.board().sets.attacking.has(machine.slot) {
        machine.state.idle += Ticks::ONE;
        if machine.state.idle > machine.row.recharge {
            machine.state.spent -= 1;
            machine.state.idle = Ticks::ONE;
        }
    }
}

pub fn swing_percent(machine: &mut Running<Magazine>) -> Option<i16> {
    if left(machine) >= 2 && machine.board().weapon[machine.slot].progress == Ms::ZERO {
        machine.state.stage = Stage::AtRest;
    }
    match (left(machine), machine.state.stage) {
        (0, _) => None,
        (_, Stage::Depleted) => Some(machine.row.depleted_percent),
        (1, _) => Some(machine.row.last_percent),
        _ => Some(100),
    }
}

pub fn spend(machine: &mut Running<Magazine>) {
    let slot = machine.slot;
    machine.state.spent += 1;
    machine.state.idle = Ticks::ZERO;
    if left(machine) == 0 || machine.state.stage == Stage::Depleted {
        machine.units().break_off(slot);
        // The rest of this tick does not count as idle.
        (machine.state.stage, machine.state.idle) = (Stage::Depleted, -Ticks::ONE);
    }
}
