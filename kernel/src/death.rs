//! The end of a unit.

use threecrown_cardgen::rows::{Traits, Trigger};

use crate::reactions::{self, Occasion};
use crate::state::{Slot, UnitSet};
use crate::world::World;
use crate::{Cause, What, buttons, damage, ledger, outcome, riders, seldom, spawn, targeting};

/// Sets off the death effects of the units that have run out of hit points, creates what this tick has released,
/// and removes the dead.
#[inline(always)]
pub fn reap(world: &mut World) {
    let scratch = &world.scratch;
    if seldom!(!(scratch.dying | scratch.vanishing | scratch.newborn).is_empty() || !scratch.births.is_empty()) {
        bury(world);
    }
    spawn::end_staggers(world);
    if seldom!(!world.battle.ledgers.is_empty()) {
        ledger::close_orphans(world.battle);
    }
}

#[inline(never)]
fn bury(world: &mut World) {
    // The dead are removed last, so that the units just created still steer round them.
    spawn::release(world);
    riders::fall_with_mounts(world);
    set_off_effects(world);
    reactions::run_overdue_deaths(world);
    spawn::release(world);
    spawn::admit(world);
    let dying = world.scratch.dying;
    targeting::note_deaths(world, dying);

    // Youngest first, so that the slots still to go stay where they are.
    let mut leaving = dying | std::mem::take(&mut world.scratch.vanishing);
    (world.scratch.dying, world.scratch.dead) = (UnitSet::EMPTY, UnitSet::EMPTY);
    while let Some(slot) = leaving.youngest() {
        leaving.remove(slot);
        if dying.has(slot) { world.remove_unit(slot) } else { remove(world, slot) }
    }
    world.agenda = world.scratch.standing.with(world.battle, world.tables);
}

/// Sets off the effects of the deaths that have had none yet. What each releases meets the later ones alive, unless
/// it waits for a death's damage to land.
pub fn set_off_effects(world: &mut World) {
    let (births, hits) = (world.scratch.births.len(), world.scratch.hits.len());
    for slot in world.scratch.dying - world.scratch.dead {
        world.scratch.dead.insert(slot);
        die(world, slot);
        if world.scratch.hits.len() == hits {
            spawn::release_from(world, births);
        }
    }
}

fn die(world: &mut World, slot: Slot) {
    let (actor, occasion) = (world.battle.units.actor(slot), Occasion::of(world.battle, slot));
    let mount = world.battle.units.riders.get(slot).map(|rider| world.battle.units.actor(rider.mount).id);
    world.log.tell(What::Died, None, actor, mount.map_or(Cause::Hurt(actor.id), Cause::Died));
    if slot.is_tower() {
        outcome::award_crown(world, slot);
        damage::rouse_king(world, actor.side(), false);
    }
    reactions::fire_unit(world, Trigger::Died, &occasion);
    // A death's own reactions may still deliver what a press was waiting to do.
    buttons::refund(world, slot);
    if !world.row(slot).is(Traits::BUILDING | Traits::SOULLESS) {
        for witness in world.battle.units.sets.watchful - world.scratch.dying {
            reactions::fire_unit(world, Trigger::TroopDied, &Occasion::of(world.battle, witness).with(Some(slot)));
        }
    }
}

/// Takes a unit off the board with no death effects.
pub fn remove(world: &mut World, slot: Slot) {
    world.log.tell(What::Removed, None, world.battle.units.actor(slot), None);
    world.remove_unit(slot);
}
