//! A throw at a target that is still some way off. The machine aims, and the ordinary swing throws.

use threecrown_cardgen::Ms;

use super::{Running, state};

state! {
    pub struct Hurl {
        pub stage: Stage,
        /// What is left of its rest.
        pub rest: Ms,
    }
    pub enum Stage {
        AtRest,
        Aiming,
        /// It has just thrown.
        Spent,
    }
}

impl Hurl {
    pub(super) fn is_raised(self) -> bool {
        self.stage != Stage::AtRest
    }
}

pub fn look(machine: &mut Running<Hurl>) {
    if machine.state.stage == Stage::Aiming && !machine.targets_other() {
        machine.state.stage = Stage::AtRest;
    }
    let (units, slot, row) = (machine.board(), machine.slot, machine.row);
    let is_in_band =
        |&target: &_| units.within(slot, target, row.most_gap) && !units.within(slot, target, row.least_gap);
    match (machine.state.stage, units.target(slot).filter(is_in_band)) {
        _ if !machine.can_look() => {}
        (Stage::Spent, _) => {
            machine.state.stage = Stage::AtRest;
            machine.let_go();
        }
        (Stage::AtRest, Some(target)) if machine.state.rest == Ms::ZERO => {
            machine.state.stage = Stage::Aiming;
            machine.aim_at(target);
        }
        (Stage::Aiming, None) if !units.sets.attacking.has(slot) => machine.state.stage = Stage::AtRest,
        _ => {}
    }
    machine.state.rest = (machine.state.rest - machine.pace()).max(Ms::ZERO);
}

pub fn attacked(machine: &mut Running<Hurl>) {
    if machine.state.is_raised() && machine.targets_other() {
        machine.state = Hurl { stage: Stage::Spent, rest: machine.row.rest };
    }
}
