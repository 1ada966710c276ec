//! The hook: a wind-up, a throw, and the reeling in of what it catches.

use threecrown_cardgen::rows::Trigger;
use threecrown_cardgen::{Ms, Mt};

use super::{Running, operate, state};
use crate::reactions::{self, Occasion};
use crate::state::{Slot, Travel, Units, Way};
use crate::world::World;
use crate::{Feat, movement, space};

state! {
    pub struct Hook {
        pub stage: Stage,
        /// What is left of the wind-up.
        pub wind_up: Ms,
    }
    pub enum Stage {
        AtRest,
        WindingUp,
        Thrown,
        Dragging,
        /// Reeling itself to a building.
        Climbing,
    }
}

/// The gap at which reeling stops.
const MARGIN: Mt = Mt(200);
/// A troop that walks faster than this is dragged faster, in proportion.
const MEDIUM_SPEED: Mt = Mt(60);

fn is_hooked(units: &Units, slot: Slot) -> bool {
    units.travels.get(slot).is_some_and(|travel| travel.way == Way::DRAG)
}

pub fn run(machine: &mut Running<Hook>) {
    let (slot, is_stunned) = (machine.slot, machine.board().sets.by_status.stunned.has(machine.slot));
    let has_turned = machine.state.stage == Stage::WindingUp && !machine.targets_other();
    if machine.state.stage != Stage::AtRest && (is_stunned || has_turned || machine.other == Slot::NONE) {
        stop(machine);
    }
    if machine.state.stage == Stage::AtRest {
        watch(machine);
    }
    match (machine.state.stage, machine.other.get()) {
        (Stage::WindingUp, _) if machine.state.wind_up > Ms::ZERO => {
            machine.state.wind_up = (machine.state.wind_up - machine.pace()).max(Ms::ZERO);
        }
        (Stage::WindingUp, _) => {
            machine.act();
            machine.state.stage = Stage::Thrown;
        }
        (Stage::Thrown, _) if !machine.world.battle.shots.iter().any(|shot| shot.shooter == slot) => stop(machine),
        (Stage::Dragging, Some(victim)) => drag(machine, victim),
        // Another move has taken the place of the climb.
        (Stage::Climbing, _) if !is_hooked(machine.board(), slot) => stop(machine),
        (Stage::Climbing, Some(building)) => climb(machine, building),
        _ => {}
    }
}

fn watch(machine: &mut Running<Hook>) {
    let (units, slot, row) = (machine.board(), machine.slot, machine.row);
    let Some(target) = machine.quarry() else { return };
    let is_within = |distance| machine.position().within(units.position(target), distance + units.radius(target));
    if is_within(row.within) && !is_within(row.beyond) && !units.aloft().has(target) && !is_hooked(units, target) {
        machine.other = target;
        machine.take_over();
        machine.state = Hook { stage: Stage::WindingUp, wind_up: row.wind_up };
        machine.world.announce(slot, Feat::WindUp, Some(target));
    }
}

/// Takes hold of what the unit's shot has reached.
pub fn reel(world: &mut World, slot: Slot, arrival: &Occasion) {
    operate(world, slot, |machine: &mut Running<Hook>| {
        let is_awaited = machine.state.stage == Stage::Thrown;
        let Some(victim) = arrival.other.filter(|&victim| is_awaited && victim == machine.other) else { return };
        let units = machine.board();
        if units.out_of_reach().has(victim) || units.sets.dashing.has(victim) || is_hooked(units, victim) {
            return stop(machine);
        }
        machine.world.announce(slot, Feat::Reel, Some(victim));
        if machine.board().sets.buildings.has(victim) {
            machine.state.stage = Stage::Climbing;
            let climb = Travel::new(Way::DRAG, machine.board().position(victim), machine.row.own_speed, 0);
            return movement::set_off(machine.world, slot, climb);
        }
        machine.state.stage = Stage::Dragging;
        let (drag, world) =
            (Travel::new(Way::DRAG, machine.position(), drag_speed(machine, victim), 0), &mut *machine.world);
        world.relocate(victim, space::confine(arrival.at - arrival.direction));
        movement::set_off(world, victim, drag);
        movement::lose_charge(&mut world.battle.units, victim);
        reactions::fire_unit(world, Trigger::Interrupted, &Occasion::of(world.battle, victim));
    });
}

fn drag_speed(machine: &Running<Hook>, victim: Slot) -> Mt {
    let own = machine.world.row(victim).speed.clamp(MEDIUM_SPEED, Mt(4 * MEDIUM_SPEED.0));
    Mt(machine.row.drag_speed.0 * own.0 / MEDIUM_SPEED.0)
}

fn drag(machine: &mut Running<Hook>, victim: Slot) {
    let (units, position) = (machine.board(), machine.position());
    if !is_hooked(units, victim) {
        return stop(machine);
    }
    let nearest = MARGIN + units.radius(machine.slot) + units.radius(victim);
    let is_done = (units.position(victim) - position).length() - drag_speed(machine, victim) < nearest
        && !units.knockbacks.has(victim);
    if let Some(travel) = machine.units().travels.get_mut(victim) {
        *travel = if is_done { Travel::pause(Way::REST, 2) } else { Travel { goal: position.into(), ..*travel } };
    }
    if is_done {
        machine.units().drop_route(victim);
        strike(machine);
    }
}

fn climb(machine: &mut Running<Hook>, building: Slot) {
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

/// Ends the hook, with a hit on the next tick.
fn strike(machine: &mut Running<Hook>) {
    let (slot, period) = (machine.slot, machine.world.row(machine.slot).attack.period);
    stop(machine);
    machine.units().progress[slot] = period - Ms(1);
    machine.units().sets.attacking.insert(slot);
}

/// Frees the troops whose hooks are gone. They stand for this tick.
#[inline]
pub fn let_go_of_strays(world: &mut World) {
    for slot in world.battle.units.travels.owners() {
        let units = &mut world.battle.units;
        let holds = |holder| {
            units.machines.get(holder).is_some_and(|machine| match machine.state().map(|hook: Hook| hook.stage) {
                Some(Stage::Climbing) => holder == slot && machine.other != Slot::NONE,
                Some(Stage::Dragging) => machine.other == slot,
                _ => false,
            })
        };
        if is_hooked(units, slot) && !units.machines.owners().into_iter().any(holds) {
            units.drop_route(slot);
            movement::set_off(world, slot, Travel::pause(Way::REST, 1));
        }
    }
}

fn stop(machine: &mut Running<Hook>) {
    machine.state.stage = Stage::AtRest;
    machine.release();
}
