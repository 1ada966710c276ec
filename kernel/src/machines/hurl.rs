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
        /// Its target is a little too far for a throw.
        Nearing,
    }
}

impl Hurl {
    pub(super) fn is_raised(self) -> bool {
        matches!(self.stage, Stage::Aiming | Stage::Spent)
    }

    pub(super) fn is_nearing(self) -> bool {
        self.stage == Stage::Nearing
    }
}

pub fn look(machine: &mut Running<Hurl>) {
    if machine.state.stage == Stage::Aiming && !machine.targets_other() {
        machine.state.stage = Stage::AtRest;
    }
    let (units, slot, row) = (machine.board(), machine.slot, machine.row);
    let target_between = |least, most| {
        units.target(slot).filter(|&target| units.within(slot, target, most) && !units.within(slot, target, least))
    };
    let (is_armed, is_near) =
        (machine.state.rest == Ms::ZERO, target_between(row.most_gap, row.nears_within).is_some());
    match (machine.state.stage, target_between(row.least_gap, row.most_gap)) {
        _ if !machine.can_look() => {}
        (Stage::Spent, _) => {
            machine.state.stage = Stage::AtRest;
            machine.let_go();
        }
        (Stage::AtRest | Stage::Nearing, Some(target)) if is_armed => {
            machine.state.stage = Stage::Aiming;
            machine.aim_at(target);
        }
        (Stage::AtRest | Stage::Nearing, _) => {
            machine.state.stage = if is_armed && is_near { Stage::Nearing } else { Stage::AtRest };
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
