//! The turn of a troop that is free to walk.

use threecrown_cardgen::rows::Traits;
use threecrown_cardgen::{Cell, CellMap, Ms, Mt, Point};

use super::{Mover, avoidance, bodies_near, contact, destination, jump, stand, step};
use crate::routing::Quest;
use crate::state::{Heading, Route};
use crate::world::World;

/// A waypoint is reached when it is at most this far ahead along the leg.
const REACHED: i32 = 1000;

#[inline]
pub fn walk(world: &mut World, mover: Mover) {
    let (destination, units) = (destination::of(world, mover), &mut world.battle.units);
    let reach = mover.row.attack.range + mover.row.radius;
    if mover.position.within(world.scratch.nearby.start(destination), reach + units.radius(destination)) {
        units.drop_route(mover.slot);
        return stand(world, mover);
    }

    let quest = Quest { mover: mover.position, destination: units.position(destination), reach };
    let flies = mover.row.is(Traits::FLYING);
    let water = if flies { &CellMap::EMPTY } else { &world.tables.arena().water };
    let boxes = if flies || units.sets.flying.has(destination) { &CellMap::EMPTY } else { &world.battle.boxes };
    let goal = quest.goal(water, boxes);
    let route = &units.route[mover.slot];
    let is_stale = route.len() == 0 || route.goal() != goal;
    if is_stale || units.sets.replan.has(mover.slot) {
        plan(world, mover, goal, is_stale);
    }

    let bodies = bodies_near(world, mover);
    avoidance::steer(world, mover, bodies);
    let push = contact::push(world, mover, bodies);
    if let Some(waypoint) = world.battle.units.route[mover.slot].waypoint() {
        let speed = stomp(world, mover);
        if follow(world, mover, waypoint, speed, push) {
            jump::take_off_at_water(world, mover);
        }
    } else {
        let in_reach = || quest.destination + (mover.position - quest.destination).scaled(reach);
        step::take(world, mover, goal.map_or(mover.position, |_| in_reach()), mover.row.speed, push);
    }
}

/// The turn of a stunned troop, which still faces its waypoint and can be pushed past it.
pub fn pause(world: &mut World, mover: Mover) {
    let Some(waypoint) = world.battle.units.route[mover.slot].waypoint() else { return stand(world, mover) };
    avoidance::decay(world, mover);
    let push = contact::push(world, mover, bodies_near(world, mover));
    follow(world, mover, waypoint, Mt::ZERO, push);
}

fn plan(world: &mut World, mover: Mover, goal: Option<Cell>, is_stale: bool) {
    let battle = &*world.battle;
    let (old, start) = (battle.units.route[mover.slot], Cell::of(mover.position));
    let route = match goal {
        None => Route::NONE,
        Some(goal) if mover.row.is(Traits::FLYING) => Route::direct(goal),
        Some(goal) => {
            let mut search = || world.scratch.router.plan(battle, start, goal, mover.row.jump_speed > Mt::ZERO);
            let (now, before) = (&battle.boxes, &battle.earlier_boxes);
            // After a change of buildings alone, the old route stands unless the change lies on it or on the new one.
            if is_stale || old.cells().any(|cell| now.has(cell) && !before.has(cell)) {
                search()
            } else {
                let any_freed = before.0.iter().zip(now.0).any(|(before, now)| before & !now != 0);
                let is_freed = |cell| before.has(cell) && !now.has(cell);
                any_freed.then(search).filter(|new| new.cells().any(is_freed)).unwrap_or(old)
            }
        }
    };
    let units = &mut world.battle.units;
    units.route[mover.slot] = route;
    units.gait[mover.slot].leg = Heading::UNSET;
    units.sets.replan.remove(mover.slot);
}

/// Advances a stomper's clock, and returns this tick's speed.
#[inline]
fn stomp(world: &mut World, mover: Mover) -> Mt {
    let (row, clock) = (mover.row, &mut world.battle.units.gait[mover.slot].stomp);
    if row.stride_and_pause > Ms::ZERO {
        *clock += Ms::TICK;
        if *clock >= row.stride_and_pause {
            *clock -= row.stride_and_pause;
        } else if *clock > row.stride {
            return Mt::ZERO;
        }
    }
    row.speed
}

/// Steps toward the waypoint. Returns whether it was reached, and so removed.
#[inline]
fn follow(world: &mut World, mover: Mover, waypoint: Cell, speed: Mt, push: Point) -> bool {
    let (slot, aim) = (mover.slot, waypoint.centre());
    let position = step::take(world, mover, aim, speed, push);
    let units = &mut world.battle.units;
    let (gait, route) = (&mut units.gait[slot], &mut units.route[slot]);
    if gait.leg == Heading::UNSET {
        gait.leg = Heading::of(aim - mover.position);
    }
    let (left, leg) = (aim - position, gait.leg.vector());
    let reached = left.x * leg.x / Heading::LENGTH + left.y * leg.y / Heading::LENGTH <= REACHED;
    if reached {
        route.advance();
        gait.leg = route.waypoint().map_or(Heading::UNSET, |next| Heading::of(next.centre() - position));
    }
    reached
}
