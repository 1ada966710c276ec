//! What a unit does when its target dies: most stand still for five ticks.

use threecrown_cardgen::rows::{StatusFlags, Traits, UnitRow};
use threecrown_cardgen::{Ms, Mt};

use super::choice::SLACK;
use crate::space::Scanner;
use crate::state::{Slot, UnitSet, Units};
use crate::world::World;
use crate::{Cause, What, attack, seldom, status};

const WAIT_TICKS: u8 = 5;

/// Marks the units whose targets are about to be removed as dead.
pub fn note_deaths(world: &mut World, dying: UnitSet) {
    for slot in world.battle.units.sets.has_target - dying {
        let target = world.battle.units.target[slot];
        if !dying.has(target) {
            continue;
        }
        let owes_shot = owes_first_shot(world, slot);
        let (row, units) = (world.row(slot), &mut world.battle.units);
        if row.is(Traits::LOADS_FIRST) {
            attack::break_off(units, slot, row);
        }
        units.sets.bereaved.insert(slot);
        units.sets.has_shot.remove(slot);
        world.log.tell(What::Targeted, units.actor(slot), None, Cause::Died(units.actor(target).id));
        if owes_shot {
            let noted = units.parting_shots.put(slot, units.position(target).into());
            world.battle.fitted(noted);
        }
    }
}

/// A shooter whose shot does not home finishes a first swing that it began loaded.
fn owes_first_shot(world: &World, slot: Slot) -> bool {
    let (row, units) = (world.row(slot), &world.battle.units);
    row.attack.projectile.get().is_some_and(|shot| !world.tables[shot].flight.follows())
        && !row.is(Traits::NO_WAIT_AFTER_KILL)
        && units.sets.began_loaded.has(slot)
        && units.progress[slot] > Ms::ZERO
}

/// Starts and counts down the waits. Returns the units that take no target in this tick because of a death.
#[inline(always)]
pub fn run(scanner: impl Scanner, world: &mut World) -> UnitSet {
    let sets = &world.battle.units.sets;
    if seldom!(!scanner.narrow(sets.bereaved | sets.waiting).is_empty()) {
        start_and_count(scanner, world);
    }
    world.battle.units.sets.waiting | world.battle.units.parting_shots.owners()
}

#[inline(always)]
fn start_and_count(scanner: impl Scanner, world: &mut World) {
    let sets = &world.battle.units.sets;
    // The first tick of a stun counts toward the wait, and the rest pause it, as a cast does.
    let (bereaved, counting) =
        (sets.bereaved, sets.waiting - (sets.by_status.stunned - sets.newly_stunned) - sets.by_status.held);
    for slot in scanner.narrow(counting) {
        count_down(world, slot);
    }
    for slot in scanner.narrow(bereaved) {
        if waits(world, slot) {
            start(&mut world.battle.units, slot);
        }
    }
}

fn start(units: &mut Units, slot: Slot) {
    units.weapon[slot].wait = WAIT_TICKS;
    units.sets.waiting.insert(slot);
}

/// A unit that closes in also waits when the target of its swing gets out of range. Returns whether it starts to.
pub fn starts_on_escape(units: &mut Units, slot: Slot, row: &UnitRow, chosen: Option<Slot>) -> bool {
    let Some(held) = units.target(slot).filter(|_| units.progress[slot] > Ms::ZERO) else { return false };
    let slack = if chosen.is_none_or(|chosen| chosen == held) { SLACK } else { Mt::ZERO };
    let escaped = !units.within(slot, held, row.attack.range + slack);
    if escaped {
        units.progress[slot] = Ms::ZERO;
        start(units, slot);
    }
    escaped
}

fn waits(world: &World, slot: Slot) -> bool {
    let (row, units) = (world.row(slot), &world.battle.units);
    units.progress[slot] > Ms::ZERO
        && !units.sets.target_was_doomed.has(slot)
        && !row.is(Traits::NO_WAIT_AFTER_KILL)
        && !units.parting_shots.has(slot)
        && !status::is_flagged(world, slot, StatusFlags::EAGER)
}

fn count_down(world: &mut World, slot: Slot) {
    let units = &mut world.battle.units;
    units.weapon[slot].wait -= 1;
    match units.weapon[slot].wait {
        1 => units.break_off(slot),
        0 => units.sets.waiting.remove(slot),
        _ => {}
    }
}
