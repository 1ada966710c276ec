//! The move pass. Troops move one at a time, oldest first, and each sees the moves before its own.

mod avoidance;
mod contact;
mod destination;
mod jump;
mod knockback;
mod step;
mod walk;

pub use knockback::knock_back;
use threecrown_cardgen::rows::UnitRow;
use threecrown_cardgen::{Mt, Point};

use crate::state::{Heading, Slot, UnitSet};
use crate::world::World;
use crate::{Topics, What, space};

/// A troop at the start of its turn.
#[derive(Clone, Copy)]
struct Mover<'a> {
    slot: Slot,
    row: &'a UnitRow,
    position: Point,
}

#[inline]
pub fn run(world: &mut World) {
    space::update_boxes(world.battle);
    let sets = &world.battle.units.sets;
    world.scratch.bodiless = sets.jumping;
    let movers = sets.troops - sets.staggered;
    for slot in movers {
        update(world, slot);
    }
    if world.log.wants(Topics::MOVES) {
        let units = &world.battle.units;
        for slot in movers.such_that(|slot| units.position(slot) != world.scratch.nearby.start(slot)) {
            world.log.tell(What::Moved { to: units.position(slot) }, units.actor(slot), None, None);
        }
    }
}

#[inline]
fn update(world: &mut World, slot: Slot) {
    let units = &mut world.battle.units;
    let mover = Mover { slot, row: &world.tables[units.identity[slot].kind], position: units.position(slot) };
    if units.ladders.has(slot) {
        knockback::slide(world, mover);
    } else if units.sets.jumping.has(slot) {
        jump::fly(world, mover);
    } else if units.sets.attacking.has(slot) || units.sets.waiting.has(slot) {
        units.drop_route(slot);
        stand(world, mover);
    } else if units.sets.stunned.has(slot) {
        walk::pause(world, mover);
    } else if units.sets.deploying.has(slot) {
        deploy(world, mover);
    } else {
        walk::walk(world, mover);
    }
}

/// The turn of a troop that takes no step of its own.
#[inline]
fn stand(world: &mut World, mover: Mover) {
    avoidance::decay(world, mover);
    let push = contact::push(world, mover, bodies_near(world, mover));
    if push != Point::ZERO {
        step::shift(world, mover, push);
    }
}

fn deploy(world: &mut World, mover: Mover) {
    let bodies = bodies_near(world, mover);
    avoidance::steer(world, mover, bodies);
    let push = contact::push(world, mover, bodies);
    if push != Point::ZERO {
        step::shift(world, mover, push);
    }
}

/// At least all the bodies on the mover's layer that it could touch or steer round.
#[inline]
fn bodies_near(world: &World, mover: Mover) -> UnitSet {
    let (units, scratch) = (&world.battle.units, &*world.scratch);
    let flying = units.sets.flying;
    let layer = if flying.has(mover.slot) { flying } else { units.alive() - flying };
    let reach = mover.row.radius.max(avoidance::probe(mover) + Mt(Heading::LENGTH));
    scratch.nearby.find(units, layer - scratch.bodiless - UnitSet::only(mover.slot), mover.position, reach)
}

/// The game files each body under squares of 1024 by where it began the tick, with room for a troop's step.
/// Returns the first square on each axis that the body shares with a search, if they share any.
fn shared_square(world: &World, body: Slot, centre: Point, Mt(reach): Mt) -> Option<(i32, i32)> {
    let units = &world.battle.units;
    let room = units.radius(body).0 + if avoidance::is_fixed(units, body) { 0 } else { step::LONGEST.0 };
    let start = world.scratch.nearby.start(body);
    let shared = |start: i32, centre: i32| {
        let first = (start - room).max(centre - reach).max(0) >> 10;
        (first <= (start + room).min(centre + reach) >> 10).then_some(first)
    };
    shared(start.x, centre.x).zip(shared(start.y, centre.y))
}
