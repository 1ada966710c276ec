//! A few shots at enemies in the unit's lane, far past its range. The machine picks, and the ordinary swing shoots.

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
    let sets = &machine.board().sets;
    let has_shots = machine.state.shots_fired < machine.row.shots;
    match machine.state.stage {
        _ if (sets.deploying | sets.by_status.stunned).has(machine.slot) => machine.state.stage = Stage::AtRest,
        Stage::Shooting => machine.state.stage = Stage::Spent,
        Stage::Spent => let_go(machine),
        Stage::AtRest | Stage::Aiming if has_shots => choose(machine),
        Stage::AtRest | Stage::Aiming => {}
    }
}

/// A target in the unit's own range comes before a new pick.
fn choose(machine: &mut Running<Snipe>) {
    let (units, slot, target) = (machine.board(), machine.slot, machine.board().target(machine.slot));
    let is_fighting = target.is_some_and(|target| units.within(slot, target, machine.world.row(slot).attack.range));
    let is_aiming = machine.state.stage == Stage::Aiming && target.is_none_or(|target| target == machine.other);
    match pick(machine) {
        Some(pick) if is_aiming && Some(pick) == target => {}
        Some(pick) if !is_fighting => {
            if !is_aiming {
                machine.units().break_off(slot);
            }
            machine.state.stage = Stage::Aiming;
            machine.aim_at(pick);
        }
        pick => {
            if is_aiming {
                let_go(machine);
            }
            (machine.state.stage, machine.other) = (Stage::AtRest, pick.into());
        }
    }
}

pub fn attacked(machine: &mut Running<Snipe>) {
    if machine.state.is_raised() && machine.targets_other() {
        machine.state = Snipe { stage: Stage::Shooting, shots_fired: machine.state.shots_fired + 1 };
    }
}

/// The swing goes on if the unit's next target is in range.
fn let_go(machine: &mut Running<Snipe>) {
    machine.state.stage = Stage::AtRest;
    machine.world.drop_target(machine.slot);
}

/// Its last pick if that still qualifies, or else the nearest enemy in its lane that is far enough.
fn pick(machine: &Running<Snipe>) -> Option<Slot> {
    let (units, slot) = (machine.board(), machine.slot);
    let enemies = targeting::valid_enemies(machine.world, slot) - (UnitSet::TOWERS | machine.world.scratch.doomed);
    let in_lane = (enemies - machine.world.scratch.dying).such_that(|enemy| is_in_lane(machine, enemy));
    let (distance, least) = (|enemy| units.distance_squared(slot, enemy), (machine.row.least + units.radius(slot)).0);
    let is_far = |&enemy: &Slot| distance(enemy) - units.radius(enemy).0.pow(2) >= least.pow(2);
    let kept = machine.other.get().filter(|&kept| in_lane.has(kept) && distance(kept) > least.pow(2));
    kept.or_else(|| in_lane.into_iter().filter(is_far).min_by_key(|&enemy| distance(enemy)))
}

/// The lane is wider for the enemy that it is aiming at.
fn is_in_lane(machine: &Running<Snipe>, enemy: Slot) -> bool {
    let is_held = machine.state.stage == Stage::Aiming && enemy == machine.other;
    let (units, lane) = (machine.board(), if is_held { machine.row.kept_lane } else { machine.row.lane });
    Mt((units.position(enemy) - machine.position()).x.abs()) < lane + units.radius(enemy)
}
