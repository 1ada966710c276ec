//! Travel under ground.

use threecrown_cardgen::{Cell, Mt, Point, Ticks};

use super::step;
use crate::routing::Traveller;
use crate::spawn::{self, Birth, Lineage};
use crate::state::{Heading, Slot, Travel, Way};
use crate::world::World;
use crate::{Cause, Feat, space};

/// Sends a troop under ground. It deploys when it comes up.
pub fn dig(world: &mut World, slot: Slot, destination: Point, speed: Mt) {
    let units = &mut world.battle.units;
    let started = units.travels.put(slot, Travel::new(Way::TUNNEL, destination, speed, 0));
    let Some(()) = world.battle.fitted(started) else { return };
    world.drop_target(slot);
    let start = Cell::of(world.battle.units.position(slot));
    let route = world.scratch.router.plan(world.battle, false, start, Cell::of(destination), Traveller::Digger);

    let units = &mut world.battle.units;
    units.route[slot] = route;
    units.break_off(slot);
    units.knockbacks.take(slot);
    units.weapon[slot].wait = 0;
    units.active_from[slot] = Ticks::NEVER;
    for set in [&mut units.sets.waiting, &mut units.sets.jumping, &mut units.sets.staggered] {
        set.remove(slot);
    }
    units.sets.underground.insert(slot);
    units.sets.deploying.insert(slot);
    world.announce(slot, Feat::Tunnel, None);
}

pub fn advance(world: &mut World, slot: Slot, destination: Point, speed: Mt) {
    let is_first_tick = world.battle.units.identity[slot].born == world.battle.now;
    let (mut position, route) = (world.battle.units.position(slot), &mut world.battle.units.route[slot]);
    let mut bearing = destination - position;
    for _ in 0..=u8::from(is_first_tick) {
        let mut left = speed;
        while let Some(node) = route.waypoint().filter(|_| left > Mt::ZERO) {
            bearing = node.centre() - position;
            position += step::stride(position, node.centre(), left);
            left -= step::LONGEST;
            if (node.centre() - position).length() <= speed + Mt(1) {
                route.advance();
            }
        }
    }
    if route.len() > 0 {
        world.relocate(slot, space::confine(position));
    } else {
        world.relocate(slot, destination);
        surface(world, slot, destination, bearing);
    }
}

/// What a digger surfaces as faces the way of its last step.
fn surface(world: &mut World, slot: Slot, at: Point, bearing: Point) {
    world.announce(slot, Feat::Surface, None);
    let (row, units) = (world.row(slot), &mut world.battle.units);
    let actor = units.actor(slot);
    if let Some(kind) = row.surfaces_as.get() {
        world.scratch.vanishing.insert(slot);
        let plain = Birth::active(actor, kind, at);
        let birth = Birth {
            cause: Some(Cause::Began(actor.id)),
            deploy: world.tables[kind].deploy,
            lineage: Lineage::Digger,
            facing: if bearing == Point::ZERO { plain.facing } else { Heading::of(bearing) },
            ..plain
        };
        return spawn::enqueue(world, &birth);
    }
    units.drop_route(slot);
    units.sets.underground.remove(slot);
    units.sets.right_lane.set(slot, spawn::is_right_lane(actor.side(), at));
    units.active_from[slot] = world.battle.now + row.deploy;
    super::set_off(world, slot, Travel::pause(Way::EMERGE, 1));
}
