//! The leap over the river.

use threecrown_cardgen::Point;

use super::{Mover, avoidance, step};
use crate::state::{Route, Slot, Units};
use crate::world::World;
use crate::{Feat, buttons};

/// Starts a jumper's jump if its new waypoint is water.
#[cold]
pub fn take_off_at_water(world: &mut World, slot: Slot) {
    let (units, water) = (&mut world.battle.units, world.water);
    let route = &mut units.route[slot];
    if route.len() >= 2
        && route.waypoint().is_some_and(|cell| water.has(cell))
        && let Some(landing) = route.cells().find(|&cell| !water.has(cell)).or_else(|| route.cells().last())
    {
        *route = Route::direct(landing);
        units.sets.jumping.insert(slot);
        super::set_body(world, slot, false);
        world.announce(slot, Feat::Jump, None);
    }
}

/// Nothing slows a jump, not even a stun.
pub fn fly(world: &mut World, mover: Mover) {
    let (units, speed) = (&mut world.battle.units, mover.row.jump_speed);
    let Some(landing) = units.route[mover.slot].waypoint() else { return land(units, mover.slot) };
    avoidance::decay(world, mover);
    let line = step::Line::between(mover.position, landing.centre());
    if step::take(world, mover, line, speed, Point::ZERO).nearer_than(line.aim, speed + speed) {
        land(&mut world.battle.units, mover.slot);
        if !world.battle.units.sets.by_status.stunned.has(mover.slot) {
            buttons::start_if_pressed(world, mover.slot, false);
        }
    }
}

/// Ends a jump where the troop is, even over water.
fn land(units: &mut Units, slot: Slot) {
    units.sets.jumping.remove(slot);
    units.drop_route(slot);
}
