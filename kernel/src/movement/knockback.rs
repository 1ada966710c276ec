//! The knockback ladder: steps that shorten by a fixed amount, down to one step back.

use threecrown_cardgen::rows::Traits;
use threecrown_cardgen::{Cell, Mt, Point};

use super::step::{self, Step};
use super::{Mover, bodies_near, contact, jump};
use crate::damage::Hit;
use crate::state::{Ladder, Slot};
use crate::world::World;
use crate::{What, space};

const RUNG: i32 = 25;

/// Starts a knockback, unless the unit is a building, too heavy, or already on a ladder.
pub fn knock_back(world: &mut World, slot: Slot, hit: &Hit) {
    if world.row(slot).is(Traits::BUILDING | Traits::HEAVY) || world.battle.units.ladders.has(slot) {
        return;
    }
    let (units, distance) = (&mut world.battle.units, hit.impact.push);
    let position = units.position(slot);
    let sideways = Point::new(if units.sets.odd.has(slot) { -1 } else { 1 }, 0);
    let end = position + if position == hit.origin { sideways } else { position - hit.origin }.scaled(distance);
    let mut rungs = 0;
    while RUNG * rungs * (rungs + 1) / 2 < distance.0 {
        rungs += 1;
    }
    let started = units.ladders.put(slot, Ladder { end: end.into(), speed: (RUNG * rungs) as i16 });
    let Some(()) = world.battle.fitted(started) else { return };

    let units = &mut world.battle.units;
    units.break_off(slot);
    units.parting_shots.take(slot);
    if units.sets.jumping.has(slot) {
        jump::land(units, slot);
    }
    world.log.tell(What::Pushed { toward: end }, hit.source, units.actor(slot), hit.cause);
}

/// The turn of a troop on a ladder.
pub(super) fn slide(world: &mut World, mut mover: Mover) {
    let Some(ladder) = world.battle.units.ladders.get_mut(mover.slot) else { return };
    ladder.speed -= RUNG as i16;
    let (end, speed) = (ladder.end.point(), Mt(ladder.speed.into()));
    let mut push = Point::ZERO;
    if speed < Mt::ZERO {
        world.battle.units.ladders.take(mover.slot);
        world.battle.units.drop_route(mover.slot);
    } else {
        push = contact::push(world, mover, bodies_near(world, mover));
        let water = &world.tables.arena().water;
        if !mover.row.is(Traits::FLYING) && water.has(Cell::of(mover.position)) {
            mover.position = space::nearest_land(water, mover.position);
        }
    }
    let step = Step::toward(end, mover.position, speed, world.battle.units.gait[mover.slot].swerve);
    step::shift(world, mover, step.offset + push);
}
