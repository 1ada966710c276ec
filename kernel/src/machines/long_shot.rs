//! Attacks from beyond a unit's range: the snipe and the throw. The machine picks; the ordinary swing does the rest.

use threecrown_cardgen::Mt;
use threecrown_cardgen::rows::MachineKind;

use super::{AT_REST, Running};
use crate::state::{Slot, UnitSet, Units};
use crate::{Feat, targeting};

const AIMING: u8 = 1;
/// It has just shot at `other`.
const SPENT: u8 = 2;

/// Whether a unit whose machine stretches its range is aiming at its target.
pub fn is_aiming(units: &Units, slot: Slot) -> bool {
    units.machines.get(slot).is_some_and(|state| state.stage != AT_REST && Some(state.other) == units.target(slot))
}

pub fn look(machine: &mut Running) {
    if machine.state.stage == AIMING && !is_aiming(machine.board(), machine.slot) {
        machine.state.stage = AT_REST;
    }
    let sets = &machine.board().sets;
    if !(sets.deploying | sets.by_status.stunned | sets.waiting).has(machine.slot) {
        if machine.row.kind == MachineKind::Snipe { snipe(machine) } else { hurl(machine) }
    }
}

pub fn attacked(machine: &mut Running) {
    if is_aiming(machine.board(), machine.slot) {
        machine.state.blows += u16::from(machine.row.kind == MachineKind::Snipe);
        machine.enter(SPENT, machine.now + machine.row.rest);
    }
}

fn aim(machine: &mut Running, target: Slot) {
    (machine.state.stage, machine.state.other) = (AIMING, target);
    machine.turn_to(Some(target));
    machine.world.announce(machine.slot, Feat::Aim, Some(target));
}

fn let_go(machine: &mut Running) {
    let slot = machine.slot;
    machine.state.stage = AT_REST;
    machine.world.drop_target(slot);
    machine.units().break_off(slot);
}

fn hurl(machine: &mut Running) {
    let (units, slot, row) = (machine.board(), machine.slot, machine.row);
    let in_band = units
        .target(slot)
        .filter(|&target| units.within(slot, target, row.far) && !units.within(slot, target, row.near));
    match (machine.state.stage, in_band) {
        (SPENT, _) => let_go(machine),
        (AT_REST, Some(target)) if machine.now >= machine.state.until => aim(machine, target),
        (AIMING, None) if !units.sets.attacking.has(slot) => machine.state.stage = AT_REST,
        _ => {}
    }
}

fn snipe(machine: &mut Running) {
    let (units, slot, last) = (machine.board(), machine.slot, machine.state.other);
    let range = machine.world.row(slot).attack.range;
    let is_fighting = units.target(slot).is_some_and(|target| units.within(slot, target, range));
    match machine.state.stage {
        SPENT if machine.now > machine.state.until => let_go(machine),
        AIMING if !is_in_lane(machine, last) => let_go(machine),
        AIMING if !is_far_ahead(machine, last) => machine.state.stage = AT_REST,
        AT_REST if machine.state.blows < machine.row.blows && !is_fighting => {
            if let Some(target) = pick(machine) {
                aim(machine, target);
            }
        }
        _ => {}
    }
}

/// Its last target if that still qualifies, or else the enemy in its lane that is least far ahead.
fn pick(machine: &Running) -> Option<Slot> {
    let spared = UnitSet::TOWERS | targeting::marked_for_death(machine.world);
    let enemies = (targeting::valid_enemies(machine.world, machine.slot) - spared).into_iter();
    let in_line = enemies.filter(|&enemy| is_far_ahead(machine, enemy) && is_in_lane(machine, enemy));
    in_line.min_by_key(|&enemy| (enemy != machine.state.other, ahead(machine, enemy)))
}

fn ahead(machine: &Running, enemy: Slot) -> Mt {
    Mt((machine.board().position(enemy) - machine.position()).y * machine.board().side(machine.slot).forward())
}

fn is_far_ahead(machine: &Running, enemy: Slot) -> bool {
    ahead(machine, enemy) >= machine.row.near + machine.board().radius(enemy)
}

/// The lane is wider for the enemy that it last picked.
fn is_in_lane(machine: &Running, enemy: Slot) -> bool {
    let (units, lane) = (machine.board(), machine.row.lanes[usize::from(enemy == machine.state.other)]);
    Mt((units.position(enemy) - machine.position()).x.abs()) <= lane + units.radius(enemy)
}
