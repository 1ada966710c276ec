//! Moves that take the place of a troop's walk: slides, drifts, drags, hauls and tunnels.

use threecrown_cardgen::Mt;
use threecrown_cardgen::rows::Traits;

use super::step;
use super::{Mover, haul, tunnel};
use crate::space::{self, Portable};
use crate::state::{Slot, Travel, UnitSet, Units, Way};
use crate::world::World;

pub fn set_off(world: &mut World, slot: Slot, travel: Travel) {
    let units = &mut world.battle.units;
    if units.sets.troops.has(slot) && !units.sets.underground.has(slot) && !units.riders.has(slot) {
        units.sets.jumping.remove(slot);
        let started = units.travels.put(slot, travel);
        world.battle.fitted(started);
    }
}

pub fn bodiless(units: &Units) -> UnitSet {
    let has_no_body = |travel: Travel| matches!(travel.way, Way::TUNNEL | Way::DRAG | Way::EMERGE);
    units.travels.owners().such_that(|slot| units.travels.get(slot).is_some_and(has_no_body))
}

/// The units that are sliding out of a death.
#[cold]
pub fn sliding(units: &Units) -> UnitSet {
    units.travels.owners().such_that(|slot| units.travels.get(slot).is_some_and(|travel| travel.way == Way::SLIDE))
}

/// The turn of a troop that walks as usual, but meets nobody.
#[inline(never)]
pub fn walk_alone(world: &mut World, slot: Slot) {
    let bodies = std::mem::replace(&mut world.scratch.bodies, [UnitSet::EMPTY; 2]);
    super::update_free(Portable, world, Mover::new(world, slot));
    world.scratch.bodies = bodies;
}

pub fn advance(world: &mut World, mover: Mover, travel: Travel) {
    let (goal, speed) = (travel.goal.point(), Mt(travel.speed.into()));
    match travel.way {
        Way::TUNNEL => return tunnel::advance(world, mover.slot, goal, speed),
        Way::DRAG => return drag(world, mover, travel),
        Way::HAUL => return haul::wait(world, mover.slot),
        Way::DRIFT => step::shift_clear(world, mover, goal),
        Way::REST if travel.ticks_left <= 1 && !mover.row.is(Traits::FLYING | Traits::CROSSES_WATER) => {
            world.relocate(mover.slot, space::ashore(world.water, mover.position, |offset| offset.x));
        }
        Way::SLIDE => {
            let push = super::push(world, mover);
            step::shift(world, mover, step::stride(mover.position, goal, speed) + push);
        }
        _ => {}
    }
    let travels = &mut world.battle.units.travels;
    match travels.get_mut(mover.slot) {
        Some(travel) if travel.ticks_left > 1 => travel.ticks_left -= 1,
        _ => drop(travels.take(mover.slot)),
    }
}

/// A drag carries its rounding remainder to the next tick, which other moves do not.
fn drag(world: &mut World, mover: Mover, travel: Travel) {
    let (to, fraction) = step::finely(mover.position, travel.fraction, travel.goal.point(), Mt(travel.speed.into()));
    if let Some(travel) = world.battle.units.travels.get_mut(mover.slot) {
        travel.fraction = fraction;
    }
    world.relocate(mover.slot, space::confine(to));
}
