//! The move pass. Troops move one at a time, oldest first, and each sees the moves before its own.

mod avoidance;
mod charge;
mod contact;
mod destination;
mod jump;
mod knockback;
mod step;
mod travel;
mod tunnel;
mod walk;

pub use charge::{lose_charge, spend_charge};
pub use contact::{pull, push_on_point};
pub use knockback::{knock_back, recoil};
pub use step::stride;
use threecrown_cardgen::rows::{Traits, UnitRow};
use threecrown_cardgen::{Mt, Point};
pub use travel::set_off;
pub use tunnel::dig;

use crate::state::{Heading, Slot, UnitSet, Units};
use crate::world::World;
use crate::{machines, space};

/// A troop at the start of its turn.
#[derive(Clone, Copy)]
struct Mover<'a> {
    slot: Slot,
    row: &'a UnitRow,
    position: Point,
    /// In a first update, the dying unit that released it.
    parent: Slot,
}

impl<'a> Mover<'a> {
    #[inline]
    fn new(world: &World<'a>, slot: Slot) -> Self {
        Self { slot, row: world.row(slot), position: world.battle.units.position(slot), parent: Slot::NONE }
    }
}

#[inline]
pub fn run(world: &mut World) {
    space::update_boxes(world.battle);
    let units = &world.battle.units;
    world.scratch.bodiless = bodiless(units);
    world.scratch.walked = UnitSet::EMPTY;
    let hindered = units.hindered() | units.sets.staggered;
    for slot in units.sets.troops - ((units.sets.staggered - world.scratch.pulled) | units.riders.owners()) {
        let mover = Mover::new(world, slot);
        if hindered.has(slot) { update_hindered(world, mover) } else { update_free(world, mover) }
    }
    charge::run_up(world);
    world.scratch.pulled = UnitSet::EMPTY;
}

/// The move of a unit that was made in mid-tick. Those of its batch have no bodies to it.
pub fn update_first(world: &mut World, slot: Slot, batch: UnitSet, parent: Slot) {
    let units = &world.battle.units;
    if units.sets.troops.has(slot) && !units.hindered().has(slot) {
        world.scratch.bodiless = bodiless(units) | batch;
        let parent = if world.scratch.dying.has(parent) { parent } else { Slot::NONE };
        update_free(world, Mover { parent, ..Mover::new(world, slot) });
        charge::run_up_one(world, slot);
    }
}

/// Has a unit that slides out of a death plan its route from where the death was.
pub fn plan_from(world: &mut World, slot: Slot, position: Point) {
    if world.battle.units.sets.troops.has(slot) {
        let mover = Mover { position, ..Mover::new(world, slot) };
        walk::navigate(world, mover, destination::of(world, mover));
        let units = &mut world.battle.units;
        units.gait[slot].leg =
            units.route[slot].waypoint().map_or(Heading::UNSET, |cell| Heading::of(cell.centre() - position));
    }
}

#[inline]
fn bodiless(units: &Units) -> UnitSet {
    units.sets.jumping | units.sets.dashing | units.riders.owners() | travel::bodiless(units)
}

#[inline]
fn update_free(world: &mut World, mover: Mover) {
    let (units, slot) = (&mut world.battle.units, mover.slot);
    if units.sets.attacking.has(slot) || units.sets.waiting.has(slot) || mover.row.is(Traits::ROOTED) {
        units.drop_route(slot);
        stand(world, mover);
    } else if units.sets.deploying.has(slot) {
        deploy(world, mover);
    } else {
        walk::walk(world, mover);
    }
}

fn update_hindered(world: &mut World, mover: Mover) {
    let (units, slot) = (&mut world.battle.units, mover.slot);
    if units.ladders.has(slot) {
        knockback::slide(world, mover);
    } else if units.sets.staggered.has(slot) {
        step::shift(world, mover, world.scratch.pulls[slot]);
    } else if let Some(travel) = units.travels.get(slot) {
        travel::advance(world, mover, travel);
    } else if units.sets.driven.has(slot) {
        machines::drive(world, slot);
    } else if units.sets.jumping.has(slot) {
        jump::fly(world, mover);
    } else if is_engaged(units, slot) {
        // A unit that is only held still counts as on its way.
        if units.sets.by_status.held.has(slot) {
            units.route[slot].clear_cells()
        } else {
            units.drop_route(slot)
        }
        stand(world, mover);
    } else {
        walk::pause(world, mover);
    }
}

#[inline]
fn is_engaged(units: &Units, slot: Slot) -> bool {
    units.sets.attacking.has(slot) || units.sets.waiting.has(slot) || units.sets.by_status.held.has(slot)
}

/// The turn of a troop whose machine has it stand, where contact can move it.
pub fn stand_by(world: &mut World, slot: Slot) {
    stand(world, Mover::new(world, slot));
}

/// The turn of a troop that takes no step of its own.
#[inline]
fn stand(world: &mut World, mover: Mover) {
    avoidance::decay(world, mover);
    let bodies = bodies_near(world, mover);
    let push = contact::push(world, mover, bodies);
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
/// Returns the first square on each axis that a body shares with a search, if they share any.
fn shared_square((start, Mt(room)): (Point, Mt), centre: Point, Mt(reach): Mt) -> Option<(i32, i32)> {
    let shared = |start: i32, centre: i32| {
        let first = (start - room).max(centre - reach).max(0) >> 10;
        (first <= (start + room).min(centre + reach) >> 10).then_some(first)
    };
    shared(start.x, centre.x).zip(shared(start.y, centre.y))
}

/// The centre and the half-side of the square under which a body is filed.
fn filed(world: &World, body: Slot, is_fixed: bool) -> (Point, Mt) {
    (
        world.scratch.nearby.start(body),
        world.battle.units.radius(body) + if is_fixed { Mt::ZERO } else { step::LONGEST },
    )
}
