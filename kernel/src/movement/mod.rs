//! The move pass. Troops move one at a time, oldest first, and each sees the moves before its own.

mod avoidance;
mod charge;
mod circuit;
mod contact;
mod destination;
mod haul;
mod jump;
mod knockback;
mod step;
mod travel;
mod tunnel;
mod walk;

pub use charge::{charge_percent, is_charged, lose_charge, spend_charge};
pub use circuit::go_round_tower;
pub use contact::pull;
use fearless_simd::Simd;
pub use haul::{face, haul};
pub use knockback::{knock_back, plan_in_knockback, recoil, throw};
pub use step::stride;
use threecrown_cardgen::rows::{Traits, UnitRow};
use threecrown_cardgen::{Mt, Point};
pub use travel::{set_off, sliding, walk_alone};
pub use tunnel::dig;

use crate::space::{Circle, Portable, Scanner, with_scanner};
use crate::state::{Slot, UnitSet, Units};
use crate::world::World;
use crate::{machines, seldom, space};

/// A troop at the start of its turn.
#[derive(Clone, Copy)]
struct Mover<'a> {
    slot: Slot,
    row: &'a UnitRow,
    position: Point,
    /// Whether this is the first update of a unit made in mid-tick.
    is_new: bool,
    /// The victim of the curse that made it, which it sees as that was before it fell.
    host: Slot,
}

impl<'a> Mover<'a> {
    #[inline]
    fn new(world: &World<'a>, slot: Slot) -> Self {
        Self {
            slot,
            row: world.row(slot),
            position: world.battle.units.position(slot),
            is_new: false,
            host: Slot::NONE,
        }
    }
}

#[inline(always)]
pub fn run(simd: impl Simd, world: &mut World) {
    space::update_boxes(world);
    with_scanner!(simd, move_troops, world);
    if seldom!(!world.battle.units.run_ups.is_empty()) {
        charge::run_up(world);
    }
    (world.scratch.pulled, world.scratch.recoiled) = (UnitSet::EMPTY, UnitSet::EMPTY);
    world.battle.units.sets.replan = UnitSet::EMPTY;
}

#[inline(always)]
fn move_troops(_: impl Simd, scanner: impl Scanner, world: &mut World) {
    let units = &world.battle.units;
    world.scratch.bodies = bodies(units, world.scratch.newborn).map(|bodies| scanner.narrow(bodies));
    world.scratch.walked = UnitSet::EMPTY;
    let hindered = scanner.narrow(units.hindered() | units.sets.staggered);
    let still = (units.sets.staggered - world.scratch.pulled) | units.riders.owners() | world.scratch.dead;
    let movers = units.sets.troops - (still | world.scratch.newborn);
    for slot in scanner.narrow(movers) {
        if seldom!(scanner.holds(hindered, slot)) {
            update_hindered(world, slot);
        } else {
            update_free(scanner, world, Mover::new(world, slot));
        }
    }
    walk::pass_waypoints(scanner, world);
}

/// The move of a unit that was made in mid-tick. It meets none of the tick's new units.
pub fn update_first(world: &mut World, slot: Slot, host: Slot) {
    let (mover, units) = (Mover { is_new: true, host, ..Mover::new(world, slot) }, &world.battle.units);
    world.scratch.bodies = bodies(units, world.scratch.newborn);
    if let Some(travel) = units.travels.get(slot) {
        plan_in_slide(world, slot);
        travel::advance(world, mover, travel);
    } else if units.sets.troops.has(slot) && !units.hindered().has(slot) {
        update_free(Portable, world, mover);
        charge::run_up_one(world, slot);
    }
    world.scratch.recoiled.remove(slot);
}

/// Has a unit that slides out of a death plan its route from where it is, unless it is deploying.
pub fn plan_in_slide(world: &mut World, slot: Slot) {
    if !world.battle.units.sets.deploying.has(slot) {
        space::update_boxes(world);
        let mover = Mover::new(world, slot);
        walk::navigate(Portable, world, mover, destination::of(world, mover));
    }
}

/// The units with bodies, on the ground and in the air.
#[inline(always)]
fn bodies(units: &Units, except: UnitSet) -> [UnitSet; 2] {
    let sets = &units.sets;
    let mut bodies =
        units.alive() - (except | sets.jumping | sets.dashing | sets.by_status.bodiless | units.riders.owners());
    if seldom!(!units.travels.is_empty()) {
        bodies -= travel::bodiless(units);
    }
    [bodies - units.in_the_air(), bodies & units.in_the_air()]
}

/// Gives a troop its body back, or takes it away, for the rest of this move pass.
pub fn set_body(world: &mut World, slot: Slot, has_body: bool) {
    world.scratch.bodies[usize::from(world.battle.units.in_the_air().has(slot))].set(slot, has_body);
}

#[inline(always)]
fn update_free(scanner: impl Scanner, world: &mut World, mover: Mover) {
    let (units, slot) = (&mut world.battle.units, mover.slot);
    let is_engaged = units.sets.attacking.has(slot) || units.sets.waiting.has(slot) || mover.row.is(Traits::ROOTED);
    let is_deploying = !is_engaged && units.sets.deploying.has(slot);
    if is_engaged || is_deploying || !walk::walk(scanner, world, mover) {
        if !is_deploying {
            world.battle.units.drop_route(slot);
        }
        stand(scanner, world, mover, is_deploying);
    }
}

#[inline(never)]
fn update_hindered(world: &mut World, slot: Slot) {
    // What it does may change the routes of others.
    walk::pass_waypoints(Portable, world);
    let (mover, units) = (Mover::new(world, slot), &mut world.battle.units);
    if units.knockbacks.has(slot) {
        knockback::slide(world, mover);
    } else if units.sets.staggered.has(slot) {
        step::shift(world, mover, world.scratch.pulls[slot]);
    } else if let Some(travel) = units.travels.get(slot) {
        travel::advance(world, mover, travel);
    } else if units.sets.driven.has(slot) {
        machines::drive(world, slot);
    } else if units.sets.jumping.has(slot) {
        jump::fly(world, mover);
    } else if engaged(units).has(slot) {
        // A unit that is only held still counts as on its way.
        if !units.sets.by_status.held.has(slot) {
            units.drop_route(slot);
        }
        stand_by(world, slot);
    } else {
        walk::pause(world, mover);
    }
}

#[inline(always)]
fn engaged(units: &Units) -> UnitSet {
    units.sets.attacking | units.sets.waiting | units.sets.by_status.held
}

/// The turn of a troop that is made to stand still. Contact can still move it.
#[inline(never)]
pub fn stand_by(world: &mut World, slot: Slot) {
    stand(Portable, world, Mover::new(world, slot), false);
}

/// The turn of a troop that takes no step of its own.
#[inline(always)]
fn stand(scanner: impl Scanner, world: &mut World, mover: Mover, steers: bool) {
    let push = meet(scanner, world, mover, steers);
    avoidance::decay(world, mover);
    if push != Point::ZERO {
        step::shift(world, mover, push);
    }
}

/// The push on a troop that does not steer.
#[inline(never)]
fn push(world: &mut World, mover: Mover) -> Point {
    meet(Portable, world, mover, false)
}

/// Meets the bodies nearby: sets the swerve round them if the troop `steers`, and returns their push.
#[inline(always)]
fn meet(scanner: impl Scanner, world: &mut World, mover: Mover, steers: bool) -> Point {
    let (units, scratch) = (&world.battle.units, &*world.scratch);
    let is_in_the_air = scanner.holds(units.in_the_air(), mover.slot);
    let others = scratch.bodies[usize::from(is_in_the_air)] - scanner.only(mover.slot);
    let touched = scanner.scan(&scratch.nearby, others, Circle::touching(mover.position, units.radius(mover.slot)));
    if steers {
        let seen = scanner.scan(&scratch.nearby, others, avoidance::probe(units, mover));
        if !seen.is_empty() || seldom!(world.agenda.has_obstacles) {
            avoidance::look_ahead(scanner, world, mover, seen);
        }
    }
    if touched.is_empty() && !seldom!(world.scratch.pulled.has(mover.slot)) {
        Point::ZERO
    } else {
        contact::push(scanner, world, mover.slot, scanner.narrow(touched))
    }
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

/// The lowest of the squares under which a body is filed.
pub fn first_square(units: &Units, body: Slot) -> (i32, i32) {
    let Mt(room) = units.radius(body) + if units.sets.troops.has(body) { step::LONGEST } else { Mt::ZERO };
    let Point { x, y } = units.position(body);
    ((x - room).max(0) >> 10, (y - room).max(0) >> 10)
}

/// The centre and the half-side of the square under which a body is filed.
fn filed(world: &World, body: Slot, is_fixed: bool) -> (Point, Mt) {
    (
        world.scratch.nearby.start(body),
        world.battle.units.radius(body) + if is_fixed { Mt::ZERO } else { step::LONGEST },
    )
}
