//! Units that reactions make. Each takes a first update as it is made, and no other part in that tick.

use threecrown_cardgen::rows::SpawnFlags;
use threecrown_cardgen::{Hp, Ticks};

use super::{Birth, Lineage, copy, create};
use crate::state::{Slot, UnitSet};
use crate::world::World;
use crate::{attack, damage, limits, movement, seldom, space, targeting, upkeep};

/// Asks for a unit.
pub fn enqueue(world: &mut World, birth: &Birth) {
    let births = &mut world.scratch.births;
    if world.battle.fitted(if births.len() < limits::BIRTHS { Ok(()) } else { Err(()) }).is_some() {
        births.push(*birth);
    }
}

/// Creates the units that have been asked for, in that order, and those that they ask for in turn.
#[inline(always)]
pub fn release(world: &mut World) {
    release_from(world, 0);
}

/// The same, from the `first` on.
#[inline(always)]
pub fn release_from(world: &mut World, first: usize) {
    while seldom!(world.scratch.births.len() > first) {
        release_one(world, first);
    }
}

#[inline(never)]
fn release_one(world: &mut World, index: usize) {
    let (birth, older) = (world.scratch.births.remove(index), world.battle.units.alive());
    if matches!(birth.lineage, Lineage::Original(original, _) if world.scratch.dying.has(original)) {
        return;
    }
    let Some(slot) = create(world, &birth) else { return };
    // It may have brought riders.
    for new in world.battle.units.alive() - older {
        world.scratch.newborn.insert(new);
        world.scratch.nearby.admit(&world.battle.units, new);
    }
    space::update_boxes(world);
    settle(world, slot, &birth);
    if birth.flags.contains(SpawnFlags::FIRST_UPDATE) {
        first_update(world, slot, &birth);
    }
    if birth.flags.contains(SpawnFlags::ASHORE) {
        world.relocate(slot, space::ashore(world.water, world.battle.units.position(slot), |offset| offset.y));
    }
}

fn settle(world: &mut World, slot: Slot, birth: &Birth) {
    if let Some(travel) = birth.travel {
        movement::set_off(world, slot, travel);
    }
    let acts_at_once = birth.flags.contains(SpawnFlags::FIRST_UPDATE) && birth.deploy == Ticks::ZERO;
    match birth.lineage {
        Lineage::Dependant(maker) => world.scratch.dependants.push((slot, maker)),
        Lineage::Original(original, status) => copy::part(world, original, slot, status),
        // The tick in which it comes up, or first acts, counts against its lifetime.
        _ if world.battle.units.lifetimes.has(slot) && (birth.lineage == Lineage::Digger || acts_at_once) => {
            if let Some(from) = world.battle.units.lifetimes.get_mut(slot) {
                *from -= Ticks::ONE;
            }
            let loss = upkeep::decay(world, slot, Ticks::ZERO).min(world.battle.units.life[slot].hp - Hp(1));
            damage::wound(world, slot, loss, Some(world.battle.units.actor(slot)), None);
        }
        _ => {}
    }
}

/// Target, attack and move, for one unit.
fn first_update(world: &mut World, slot: Slot, birth: &Birth) {
    let deploying = world.battle.units.sets.deploying;
    if birth.flags.contains(SpawnFlags::STEPS_FIRST) {
        world.battle.units.sets.deploying.remove(slot);
    } else if !deploying.has(slot) {
        targeting::decide_first(world, slot, world.scratch.dead);
        attack::take_turn(world, slot);
    }
    movement::update_first(world, slot, if let Lineage::Host(host) = birth.lineage { host } else { Slot::NONE });
    world.battle.units.sets.deploying = deploying;
}

/// Ends the tick for its new units. Those that depend on a maker who has died go with it.
#[inline(never)]
pub fn admit(world: &mut World) {
    let scratch = &mut *world.scratch;
    for (dependant, maker) in scratch.dependants.drain(..) {
        if scratch.dying.has(maker) {
            scratch.vanishing.insert(dependant);
        }
    }
    scratch.newborn = UnitSet::EMPTY;
}
