//! A few shots at enemies straight ahead, far past the unit's range. The machine picks, and the ordinary swing shoots.

use threecrown_cardgen::Mt;

use super::{Running, state};
use crate::state::{Slot, UnitSet};
use crate::targeting;

state! {
    pub struct Snipe {
        pub stage: Stage,
        pub shots_fired: u16,
    }
    pub enum Stage {
        AtRest,
        Aiming,
        /// It has shot in this tick.
        Shooting,
        /// It shot in the last.
        Spent,
    }
}

impl Snipe {
    pub(super) fn is_raised(self) -> bool {
        self.stage != Stage::AtRest
    }
}

pub fn look(machine: &mut Running<Snipe>) {
    let (units, slot, last) = (machine.board(), machine.slot, machine.other);
    let range = machine.world.row(slot).attack.range;
    let is_fighting = units.target(slot).is_some_and(|target| units.within(slot, target, range));
    if machine.state.stage == Stage::Aiming && !machine.targets_other() {
        machine.state.stage = Stage::AtRest;
    }
    match machine.state.stage {
        Stage::Shooting => machine.state.stage = Stage::Spent,
        _ if !machine.can_look() => {}
        Stage::Spent => let_go(machine),
        Stage::Aiming if !is_in_lane(machine, last) => let_go(machine),
        Stage::Aiming if !is_far_ahead(machine, last) => machine.state.stage = Stage::AtRest,
        Stage::AtRest if machine.state.shots_fired < machine.row.shots && !is_fighting => {
            if let Some(target) = pick(machine) {
                machine.state.stage = Stage::Aiming;
                machine.aim_at(target);
            }
        }
        _ => {}
    }
}

pub fn attacked(machine: &mut Running<Snipe>) {
    if machine.state.is_raised() && machine.targets_other() {
        machine.state = Snipe { stage: Stage::Shooting, shots_fired: machine.state.shots_fired + 1 };
    }
}

fn let_go(machine: &mut Running<Snipe>) {
    machine.state.stage = Stage::AtRest;
    machine.let_go();
}

/// Its last target if that still qualifies, or else the enemy in its lane that is least far ahead.
fn pick(machine: &Running<Snipe>) -> Option<Slot> {
    let spared = UnitSet::TOWERS | targeting::marked_for_death(machine.world);
    let enemies = (targeting::valid_enemies(machine.world, machine.slot) - spared).into_iter();
    let in_line = enemies.filter(|&enemy| is_far_ahead(machine, enemy) && is_in_lane(machine, enemy));
    in_line.min_by_key(|&enemy| (enemy != machine.other, ahead(machine, enemy)))
}

fn ahead(machine: &Running<Snipe>, enemy: Slot) -> Mt {
    Mt((machine.board().position(enemy) - machine.position()).y * machine.board().side(machine.slot).forward())
}

fn is_far_ahead(machine: &Running<Snipe>, enemy: Slot) -> bool {
    ahead(machine, enemy) >= machine.row.least + machine.board().radius(enemy)
}

/// The lane is wider for the enemy that it last picked.
fn is_in_lane(machine: &Running<Snipe>, enemy: Slot) -> bool {
    let (units, lane) =
        (machine.board(), if enemy == machine.other { machine.row.kept_lane } else { machine.row.lane });
    Mt((units.position(enemy) - machine.position()).x.abs()) <= lane + units.radius(enemy)
}
