//! Moves that take the place of a troop's walk: slides, drifts, drags and tunnels.

use threecrown_cardgen::{Mt, Point};

use super::step::{self, Step};
use super::{Mover, bodies_near, contact, tunnel};
use crate::space;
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

#[inline]
pub fn bodiless(units: &Units) -> UnitSet {
    let has_no_body = |travel: Travel| matches!(travel.way, Way::DRIFT | Way::TUNNEL | Way::DRAG);
    units.travels.owners().such_that(|slot| units.travels.get(slot).is_some_and(has_no_body))
}

pub fn advance(world: &mut World, mover: Mover, travel: Travel) {
    let (goal, speed) = (travel.goal.point(), Mt(travel.speed.into()));
    let mut has_arrived = false;
    match travel.way {
        Way::TUNNEL => return tunnel::advance(world, mover.slot, goal, speed),
        Way::DRAG => {
            return world.relocate(mover.slot, space::confine(mover.position + (goal - mover.position).scaled(speed)));
        }
        Way::DRIFT => drift(world, mover, goal),
        Way::SLIDE => {
            let push = contact::push(world, mover, bodies_near(world, mover));
            has_arrived = (goal - mover.position).length() <= speed;
            step::shift(world, mover, Step::toward(goal, mover.position, speed, 0).offset + push);
        }
        _ => {}
    }
    let travels = &mut world.battle.units.travels;
    match travels.get_mut(mover.slot) {
        Some(travel) if travel.ticks_left > 1 && !has_arrived => travel.ticks_left -= 1,
        _ => drop(travels.take(mover.slot)),
    }
}

fn drift(world: &mut World, mover: Mover, step: Point) {
    let units = &world.battle.units;
    let mut to = space::confine(mover.position + step);
    if !units.sets.flying.has(mover.slot) {
        to = space::stop_at_water(&world.tables.arena().water, mover.position, to);
        for building in units.sets.buildings {
            let (centre, touching) = (units.position(building), units.radius(building) + mover.row.radius);
            if to.nearer_than(centre, touching) {
                to = space::confine(centre + (to - centre).scaled(touching));
            }
        }
    }
    world.relocate(mover.slot, to);
}
