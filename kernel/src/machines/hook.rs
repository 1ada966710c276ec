//! The hook: a wind-up, a throw, and the reeling in of what it catches.

use threecrown_cardgen::rows::{MachineKind, Trigger};
use threecrown_cardgen::{Ms, Mt, Ticks};

use super::{AT_REST, Running, operate};
use crate::reactions::{self, Occasion};
use crate::state::{Slot, Travel, Units, Way};
use crate::world::World;
use crate::{Feat, movement, space};

const WINDING_UP: u8 = 1;
const THROWN: u8 = 2;
const DRAGGING: u8 = 3;
/// Reeling itself to a building.
const CLIMBING: u8 = 4;

/// The gap at which reeling stops.
const MARGIN: Mt = Mt(200);

fn is_hooked(units: &Units, slot: Slot) -> bool {
    units.travels.get(slot).is_some_and(|travel| travel.way == Way::DRAG)
}

pub fn run(machine: &mut Running) {
    let (slot, is_stunned) = (machine.slot, machine.board().sets.by_status.stunned.has(machine.slot));
    match (machine.state.stage, machine.state.other.get()) {
        (AT_REST, _) => watch(machine),
        (_, None) => machine.release(),
        (WINDING_UP, _) if is_stunned => machine.state.until += Ticks::ONE,
        (WINDING_UP, _) if machine.now >= machine.state.until => {
            machine.act();
            machine.state.stage = THROWN;
        }
        (THROWN, _) if !machine.world.battle.shots.iter().any(|shot| shot.shooter == slot) => machine.release(),
        (DRAGGING, Some(victim)) => drag(machine, victim),
        // Another move has taken the place of the climb.
        (CLIMBING, _) if !is_hooked(machine.board(), slot) => machine.release(),
        (CLIMBING, Some(building)) => climb(machine, building),
        _ => {}
    }
}

fn watch(machine: &mut Running) {
    let (units, slot, row) = (machine.board(), machine.slot, machine.row);
    let Some(target) = units.target(slot).filter(|_| machine.is_free() && !units.sets.attacking.has(slot)) else {
        return;
    };
    let is_within = |distance| machine.position().within(units.position(target), distance + units.radius(target));
    if is_within(row.far) && !is_within(row.near) && !units.aloft().has(target) && !is_hooked(units, target) {
        machine.state.other = target;
        machine.take_over();
        machine.enter(WINDING_UP, machine.now + row.wind_up);
        machine.world.announce(slot, Feat::WindUp, Some(target));
    }
}

/// Takes hold of what the unit's shot has reached.
pub fn reel(world: &mut World, slot: Slot, arrival: &Occasion) {
    operate(world, slot, |machine| {
        let is_awaited = machine.row.kind == MachineKind::Hook && machine.state.stage == THROWN;
        let Some(victim) = arrival.other.filter(|&victim| is_awaited && victim == machine.state.other) else { return };
        let units = machine.board();
        if units.out_of_reach().has(victim) || units.sets.dashing.has(victim) || is_hooked(units, victim) {
            return machine.release();
        }
        machine.world.announce(slot, Feat::Reel, Some(victim));
        if machine.board().sets.buildings.has(victim) {
            machine.state.stage = CLIMBING;
            let climb = Travel::new(Way::DRAG, machine.board().position(victim), machine.row.own_speed, 0);
            return movement::set_off(machine.world, slot, climb);
        }
        machine.state.stage = DRAGGING;
        let (drag, world) = (Travel::new(Way::DRAG, machine.position(), machine.row.speed, 0), &mut *machine.world);
        world.relocate(victim, space::confine(arrival.at - arrival.direction));
        movement::set_off(world, victim, drag);
        movement::lose_charge(&mut world.battle.units, victim);
        super::interrupt(world, victim, true);
        reactions::fire_unit(world, Trigger::Interrupted, &Occasion::of(world.battle, victim));
    });
}

fn drag(machine: &mut Running, victim: Slot) {
    let (units, position) = (machine.board(), machine.position());
    if !is_hooked(units, victim) {
        return machine.release();
    }
    let nearest = MARGIN + units.radius(machine.slot) + units.radius(victim);
    let is_done =
        (units.position(victim) - position).length() - machine.row.speed < nearest && !units.knockbacks.has(victim);
    if let Some(travel) = machine.units().travels.get_mut(victim) {
        *travel = if is_done { Travel::pause(Way::REST, 2) } else { Travel { goal: position.into(), ..*travel } };
    }
    if is_done {
        machine.units().drop_route(victim);
        strike(machine);
    }
}

fn climb(machine: &mut Running, building: Slot) {
    let (units, slot) = (machine.board(), machine.slot);
    let left = (units.position(building) - machine.position()).length()
        - (MARGIN + units.radius(slot) + units.radius(building));
    let speed = left.min(machine.row.own_speed);
    if left <= Mt(1) && !units.knockbacks.has(slot) {
        machine.units().travels.take(slot);
        strike(machine);
    } else if let Some(travel) = machine.units().travels.get_mut(slot) {
        travel.speed = speed.0 as i16;
    }
}

pub fn drive(machine: &mut Running) {
    movement::stand_by(machine.world, machine.slot);
}

/// Ends the hook, with a hit on the next tick.
fn strike(machine: &mut Running) {
    let (slot, period) = (machine.slot, machine.world.row(machine.slot).attack.period);
    machine.release();
    machine.units().weapon[slot].progress = period - Ms(1);
    machine.units().sets.attacking.insert(slot);
}

/// Frees the troops whose hooks are gone.
#[inline]
pub fn let_go_of_strays(world: &mut World) {
    let units = &mut world.battle.units;
    for slot in units.travels.owners() {
        let holds = |holder| {
            units.machines.get(holder).is_some_and(|hook| {
                if hook.stage == CLIMBING {
                    holder == slot && hook.other != Slot::NONE
                } else {
                    hook.stage == DRAGGING && hook.other == slot
                }
            })
        };
        if is_hooked(units, slot) && !units.machines.owners().into_iter().any(holds) {
            units.travels.take(slot);
            units.drop_route(slot);
        }
    }
}
