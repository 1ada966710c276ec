//! A store of charges, of which each attack spends one.

use threecrown_cardgen::Ms;

use super::{Running, state};

state! {
    pub struct Magazine {
        pub stage: Stage,
        /// The charges that are missing.
        pub spent: u16,
        /// Idle time toward the next, at the unit's hit speed.
        pub idle: Ms,
    }
    pub enum Stage {
        Stocked,
        /// It has spent its last charge, and has not had two since.
        Depleted,
    }
}

fn left(machine: &Running<Magazine>) -> u16 {
    machine.row.charges.saturating_sub(machine.state.spent)
}

pub fn run(machine: &mut Running<Magazine>) {
    let (sets, slot) = (&machine.board().sets, machine.slot);
    if sets.by_status.stunned.has(slot) {
        return;
    }
    if machine.state.spent == 0 || sets.attacking.has(slot) {
        machine.state.idle = Ms::ZERO;
        return;
    }
    machine.state.idle += machine.pace();
    if machine.state.idle > machine.row.recharge {
        machine.state.idle -= machine.row.recharge;
        machine.state.spent -= 1;
        if left(machine) >= 2 {
            machine.state.stage = Stage::Stocked;
        }
    }
}

pub fn swing_percent(machine: &Running<Magazine>) -> Option<i16> {
    match (left(machine), machine.state.stage) {
        (0, _) => None,
        (_, Stage::Depleted) => Some(machine.row.depleted_percent),
        (1, _) => Some(machine.row.last_percent),
        _ => Some(100),
    }
}

pub fn spend(machine: &mut Running<Magazine>) {
    machine.state.spent += 1;
    machine.state.stage = if left(machine) == 0 { Stage::Depleted } else { Stage::Stocked };
}
