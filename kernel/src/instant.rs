//! Hits that land at once, as they do in older versions of the game. There the older unit strikes first.

use threecrown_cardgen::rows::Quirks;

use crate::space::Portable;
use crate::state::UnitSet;
use crate::targeting::Round;
use crate::world::{Moment, World};
use crate::{Phase, attack, damage, death, seldom, spawn, status};

#[inline(always)]
pub fn is_the_rule(world: &World) -> bool {
    seldom!(world.rules.quirks.contains(Quirks::INSTANT_HITS))
}

/// Lands the hits that open the tick, from the `first` on. Those before it are pulses, which follow the move.
#[inline(always)]
pub fn before_fight(world: &mut World, first: usize) {
    if is_the_rule(world) && world.scratch.hits.len() > first {
        world.scratch.nearby.survey(&world.battle.units);
        // What their deaths leave waits for the next tick, as it does after a strike.
        let moment = std::mem::replace(&mut world.moment, Moment::Fighting);
        land(world, first);
        world.moment = moment;
    }
}

/// Has each unit in turn pick its target and attack.
#[inline(never)]
pub fn fight(world: &mut World) {
    let mut round = Round::open(Portable, world);
    round.spare_idle_towers(world);
    if !world.scratch.dying.is_empty() {
        round.refresh(world);
    }
    for slot in world.battle.units.sets.armed - world.scratch.newborn {
        round.take_turn(world.enter(Phase::Targeting), slot);
        let first = world.scratch.hits.len();
        attack::take_turn(world.enter(Phase::Combat), slot);
        if world.scratch.hits.len() > first {
            land(world, first);
            round.refresh(world);
        }
    }
    Round::close(world);
}

/// Lands the pulses, the decay, and the hits of the move.
#[inline(always)]
pub fn after_move(world: &mut World) {
    if is_the_rule(world) {
        damage::apply(world);
        status::land_from(world, 0);
        land(world, 0);
    }
}

/// Ends the tick's hits. A stun that has landed by now takes hold before the next tick, with none of the usual lag.
#[inline(always)]
pub fn settle(world: &mut World) {
    if is_the_rule(world) {
        land(world, 0);
        let sets = &mut world.battle.units.sets;
        (sets.newly_stunned, sets.shocked) = (UnitSet::EMPTY, UnitSet::EMPTY);
    }
}

/// Lands the hits from the `first` on, if there are any.
#[inline]
pub fn land_any(world: &mut World, first: usize) {
    if world.scratch.hits.len() > first {
        land(world, first);
    }
}

/// Lands the hits from the `first` on, whole, and then the effects of the deaths that they cause.
#[inline(never)]
pub fn land(world: &mut World, first: usize) {
    let births = world.scratch.births.len();
    loop {
        damage::apply_from(world, first);
        status::land_from(world, first);
        death::set_off_effects(world);
        if world.scratch.hits.len() == first {
            spawn::release_from(world, births);
        }
        // A first update may have struck too.
        if world.scratch.hits.len() == first {
            break;
        }
    }
}
