//! Who each unit aims at. Every unit decides from the same picture of the board, so their order does not matter.

mod choice;
mod doom;
mod far_band;
mod wait;

use threecrown_cardgen::Ms;

use crate::state::{Slot, UnitSet, Units};
use crate::world::World;
use crate::{What, space};
use choice::{Choice, Looker};
pub use wait::note_deaths;

/// The board as the phase found it.
struct Outlook {
    /// Valid targets, for a unit that attacks their layer and kind.
    exposed: UnitSet,
    /// Troops that are free to walk.
    walking: UnitSet,
    doomed: UnitSet,
    /// Doomed, if shields and the tower percentage are left out.
    plainly_doomed: UnitSet,
}

#[inline]
fn walking(units: &Units) -> UnitSet {
    let sets = &units.sets;
    sets.troops - (sets.attacking | sets.deploying | sets.stunned | units.ladders.owners())
}

/// Has every unit keep or pick a target.
#[inline]
pub fn run(world: &mut World) {
    let units = &world.battle.units;
    world.scratch.nearby.survey(units);
    let (doomed, plainly_doomed) = doom::foresee(world.battle, world.tables);
    let outlook =
        Outlook { exposed: units.alive() - units.sets.staggered, walking: walking(units), doomed, plainly_doomed };
    world.scratch.doomed = doomed;

    let sets = &units.sets;
    let idle = world.scratch.tower_sight.blind(units) - (sets.has_target | sets.bereaved);
    let off = sets.deploying | sets.stunned | sets.asleep;
    let deciders = sets.armed - (off | idle);
    for slot in deciders - wait::run(world) {
        decide(world, &outlook, slot);
    }

    let units = &mut world.battle.units;
    units.sets.roaming = walking(units) - (units.sets.has_target | units.sets.waiting);
    units.sets.bereaved = UnitSet::EMPTY;
    units.sets.loosened = UnitSet::EMPTY;
    let len = units.len();
    space::copy_blocks(&mut units.last_y, &units.y, len);
}

#[inline]
fn decide(world: &mut World, outlook: &Outlook, slot: Slot) {
    let Choice { target, dropped } = Looker::new(world, outlook, slot).choose();
    let (range, units) = (world.row(slot).attack.range, &mut world.battle.units);
    units.weapon[slot].dropped = dropped;
    if let Some(target) = target {
        units.sets.target_was_doomed.set(slot, outlook.plainly_doomed.has(target));
    }
    let changed = target != units.target(slot);
    if changed {
        units.set_target(slot, target);
        world.log.tell(What::Targeted, units.actor(slot), target.map(|target| units.actor(target)), None);
    }
    // A swing in hand carries on against a new target that is in range.
    let swinging = units.weapon[slot].progress > Ms::ZERO;
    if swinging && target.is_none_or(|target| changed && !units.within(slot, target, range)) {
        units.break_off(slot);
    }
}
