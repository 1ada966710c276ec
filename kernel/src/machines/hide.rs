//! A building that stays under ground while no enemy is in sight.

use threecrown_cardgen::Ticks;
use threecrown_cardgen::rows::{MachineKind, Trigger};

use super::{AT_REST, Running, operate};
use crate::state::{UnitSet, Units};
use crate::world::World;
use crate::{Feat, targeting};

const DEPLOYING: u8 = AT_REST;
const SUNK: u8 = 1;
const RISING: u8 = 2;
const UP: u8 = 3;

/// It decides on the last tick of its deploy, one before other buildings.
pub fn install(machine: &mut Running) {
    let slot = machine.slot;
    machine.units().active_from[slot] -= Ticks::ONE;
}

/// The hidden buildings that are not rising.
#[inline]
pub fn sunk(units: &Units) -> UnitSet {
    units.sets.hidden.such_that(|slot| units.machines.get(slot).is_some_and(|state| state.stage == SUNK))
}

#[inline]
pub fn rise_or_sink(world: &mut World) {
    let units = &world.battle.units;
    for slot in (units.machines.owners() & units.sets.buildings) - units.sets.deploying {
        operate(world, slot, |machine| {
            if machine.row.kind == MachineKind::Hide {
                update(machine);
            }
        });
    }
}

fn update(machine: &mut Running) {
    let (slot, now, row) = (machine.slot, machine.now, machine.row);
    let is_needed = |machine: &Running| targeting::sees_enemy(machine.world, slot);
    let has_target = machine.board().target(slot).is_some();
    match machine.state.stage {
        DEPLOYING if is_needed(machine) => machine.enter(UP, now + row.wind_up),
        DEPLOYING => sink(machine, now),
        SUNK if is_needed(machine) && !machine.board().sets.by_status.stunned.has(slot) => {
            machine.enter(RISING, now);
            machine.world.announce(slot, Feat::Rise, None);
            if machine.world.row(slot).triggers.has(Trigger::Ability) {
                machine.act();
            }
        }
        RISING => machine.enter(UP, now + row.wind_up),
        UP if has_target => machine.state.until = now + row.wind_up,
        UP if now >= machine.state.until && !is_needed(machine) => sink(machine, now + row.rest + Ticks::ONE),
        _ => {}
    }
    let (stage, is_safe) = (machine.state.stage, now >= machine.state.until);
    machine.units().sets.hidden.set(slot, stage != UP);
    machine.units().sets.buried.set(slot, stage == SUNK && is_safe);
}

fn sink(machine: &mut Running, safe_from: Ticks) {
    machine.enter(SUNK, safe_from);
    machine.world.announce(machine.slot, Feat::Sink, None);
}
