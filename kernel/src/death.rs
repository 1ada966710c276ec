//! The end of a unit.

use crate::state::{Slot, UnitSet};
use crate::world::World;
use crate::{Cause, What, damage, outcome, spawn, targeting};

/// Removes the units that have run out of hit points.
#[inline]
pub fn reap(world: &mut World) {
    if !world.scratch.dying.is_empty() {
        bury(world);
    }
    spawn::end_staggers(world);
}

fn bury(world: &mut World) {
    let mut dying = std::mem::replace(&mut world.scratch.dying, UnitSet::EMPTY);
    for slot in dying {
        let actor = world.battle.units.actor(slot);
        world.log.tell(What::Died, None, actor, Cause::Damaged(actor.id));
        if slot.is_tower() {
            outcome::award_crown(world, slot);
            damage::rouse_king(world, actor.side());
        }
    }
    targeting::note_deaths(world, dying);
    // Youngest first, so that the slots still to go stay where they are.
    while let Some(slot) = dying.youngest() {
        dying.remove(slot);
        world.battle.remove_unit(slot);
    }
}

/// Takes a unit off the board with no death effects.
pub fn remove(world: &mut World, slot: Slot) {
    world.log.tell(What::Removed, None, world.battle.units.actor(slot), None);
    world.battle.remove_unit(slot);
}
