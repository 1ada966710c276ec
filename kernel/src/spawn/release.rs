//! Units that reactions make, which are created in batches and take a first update of their own.

use threecrown_cardgen::rows::SpawnFlags;
use threecrown_cardgen::{Hp, Ticks};

use super::{Birth, Lineage, copy, create};
use crate::state::{Slot, UnitSet};
use crate::world::{Moment, World};
use crate::{Cause, attack, damage, limits, movement, space, targeting, upkeep};

/// Asks for a unit. A batch is created by side, then by the age of the maker, then in the order asked.
pub fn enqueue(world: &mut World, birth: &Birth) {
    let (births, key) = (&mut world.scratch.births, |birth: &Birth| (birth.maker.side(), birth.maker.id));
    if world.battle.fitted(if births.len() < limits::BIRTHS { Ok(()) } else { Err(()) }).is_some() {
        births.insert(births.partition_point(|other| key(other) <= key(birth)), *birth);
    }
}

/// Creates the units that have been asked for, and those that they ask for in turn. Returns them all.
pub fn release(world: &mut World) -> UnitSet {
    let before = world.battle.units.alive();
    let mut firsts = [None; limits::BIRTHS];
    // What a death releases waits for the end of the tick, even if the hit landed at once.
    let is_settled = world.moment == Moment::Settled;
    let is_due = |birth: &Birth| is_settled || !matches!(birth.cause, Some(Cause::Died(_)));
    while let Some(index) = world.scratch.births.iter().position(is_due) {
        let birth = world.scratch.births.remove(index);
        let needed = match birth.lineage {
            Lineage::Original(original, _) => original,
            Lineage::Parent(parent) if birth.flags.contains(SpawnFlags::LOST_WITH_MAKER) => parent,
            _ => Slot::NONE,
        };
        if world.scratch.dying.has(needed) {
            continue;
        }
        if let Some(slot) = create(world, &birth) {
            settle(world, slot, &birth);
            let parent = if let Lineage::Parent(parent) = birth.lineage { parent } else { Slot::NONE };
            firsts[slot.index()] = birth.flags.contains(SpawnFlags::FIRST_UPDATE).then_some((parent, birth.flags));
        }
    }
    let batch = world.battle.units.alive() - before;
    if !batch.is_empty() {
        world.scratch.nearby.survey(&world.battle.units);
        space::update_boxes(world.battle);
    }
    for slot in batch {
        if let Some((parent, flags)) = firsts[slot.index()] {
            first_update(world, slot, batch, parent, flags);
        }
    }
    batch
}

fn settle(world: &mut World, slot: Slot, birth: &Birth) {
    if let Some(travel) = birth.travel {
        movement::set_off(world, slot, travel);
    }
    let acts_at_once = birth.flags.contains(SpawnFlags::FIRST_UPDATE) && birth.deploy == Ticks::ZERO;
    match birth.lineage {
        Lineage::Parent(parent) if birth.travel.is_some() && birth.deploy == Ticks::ZERO => {
            movement::plan_from(world, slot, world.battle.units.position(parent));
        }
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

/// Target, attack and move, for one unit. Those of its batch do not see each other.
fn first_update(world: &mut World, slot: Slot, batch: UnitSet, parent: Slot, flags: SpawnFlags) {
    let deploying = world.battle.units.sets.deploying;
    let steps_first = flags.contains(SpawnFlags::STEPS_FIRST);
    if steps_first {
        world.battle.units.sets.deploying.remove(slot);
    } else if !deploying.has(slot) {
        targeting::decide_first(world, slot, batch);
        attack::take_turn(world, slot);
    }
    movement::update_first(world, slot, batch, parent);
    world.battle.units.sets.deploying = deploying;
}
