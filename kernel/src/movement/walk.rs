//! The turn of a troop that is free to walk.

use threecrown_cardgen::rows::{Quirks, Rate, StatusFlags, Traits};
use threecrown_cardgen::{Cell, CellMap, Ms, Mt, Point};

use super::step::Line;
use super::{Mover, avoidance, charge, destination, jump, meet, step};
use crate::routing::{Approach, Traveller};
use crate::space::{Portable, Scanner};
use crate::state::{Heading, Route, Slot, Units};
use crate::world::World;
use crate::{attack, machines, seldom, status};

/// A waypoint is reached when it is at most this far ahead along the leg.
const REACHED: i32 = 1000;

/// Returns whether the troop walked. One that is rooted, or in range of its destination, does not.
#[inline(always)]
pub fn walk(scanner: impl Scanner, world: &mut World, mover: Mover) -> bool {
    let is_rooted = status::is_flagged(world, mover.slot, StatusFlags::HALTS);
    let (destination, units) = (destination::of(world, mover), &world.battle.units);
    let in_range = attack::range(world.battle, mover.slot, mover.row) + mover.row.radius + units.radius(destination);
    let seen_at = if mover.is_new { units.position(destination) } else { world.scratch.nearby.start(destination) };
    if seldom!(is_rooted || mover.position.within(seen_at, in_range)) {
        return false;
    }

    let (approach, goal) = navigate(scanner, world, mover, destination);
    let route = &world.battle.units.route[mover.slot];
    if seldom!(route.len() == 0) {
        edge_in(world, mover.slot, mover.host, goal.map(|_| (approach.destination, approach.reach)));
        return true;
    }
    // The line is slow to work out, so it is begun before the troop meets others. They seldom change its waypoint.
    let (mut waypoint, cells_left) = (route.next_cell(), route.len());
    let mut line = line_to(mover, approach, waypoint);
    let push = meet(scanner, world, mover, true);
    avoidance::decay(world, mover);
    let route = &world.battle.units.route[mover.slot];
    if seldom!(route.len() != cells_left) {
        waypoint = route.next_cell();
        line = line_to(mover, approach, waypoint);
    }
    let speed = if is_pausing(world, mover) { Mt::ZERO } else { speed(world, mover) };
    note_stride(world, mover, line.aim, speed);
    let reached = follow(world, mover, waypoint, line, speed, push);
    if seldom!(mover.row.jump_speed > Mt::ZERO || mover.is_new) {
        if reached {
            pass_waypoint(&mut world.battle.units, mover.slot);
            if mover.row.jump_speed > Mt::ZERO {
                jump::take_off_at_water(world, mover.slot);
            }
        }
    } else {
        world.scratch.at_waypoints |= scanner.only(mover.slot).when(reached);
    }
    true
}

#[inline(always)]
fn line_to(mover: Mover, approach: Approach, waypoint: Cell) -> Line {
    let aim = if seldom!(mover.row.is(Traits::FLIES_DIRECT)) { approach.destination } else { waypoint.centre() };
    Line::between(mover.position, aim)
}

/// The step of a troop that has no route: straight at the nearest point within reach of its destination, if any cell is.
#[cold]
fn edge_in(world: &mut World, slot: Slot, host: Slot, circle: Option<(Point, Mt)>) {
    let mover = Mover { host, ..Mover::new(world, slot) };
    let push = meet(Portable, world, mover, true);
    avoidance::decay(world, mover);
    let aim = circle.map_or(mover.position, |(centre, reach)| centre + (mover.position - centre).scaled(reach));
    let speed = speed(world, mover);
    note_stride(world, mover, aim, speed);
    step::take(world, mover, Line::between(mover.position, aim), speed, push);
}

/// Works out the goal cell, and plans a route to it if need be.
#[inline(always)]
pub fn navigate(scanner: impl Scanner, world: &mut World, mover: Mover, destination: Slot) -> (Approach, Option<Cell>) {
    let units = &world.battle.units;
    let throw = if seldom!(mover.row.is(Traits::STRETCHES)) { machines::throwing_gap(world, mover.slot) } else { None };
    let (kind, goals) = (units.identity[mover.slot].kind, &mut world.scratch.router.goals);
    let approach = Approach {
        mover: mover.position,
        destination: units.position(destination),
        reach: throw.map_or(Approach::reach_of(mover.row), |gap| gap + mover.row.radius),
    };
    let ground = (!mover.row.is(Traits::FLYING)).then_some((world.water, &world.battle.boxes));
    let mut goal = if throw.is_none() { goals.recall(approach, kind, destination, ground) } else { None };
    if goal.is_none() {
        let (water, boxes) = ground.unwrap_or((&CellMap::EMPTY, &CellMap::EMPTY));
        let boxes = if scanner.holds(units.sets.flying, destination) { &CellMap::EMPTY } else { boxes };
        goal = approach.goal(scanner, goals.vectors, water, boxes);
    }
    let route = &units.route[mover.slot];
    let is_stale = !goal.is_some_and(|goal| route.leads_to(goal));
    if seldom!(is_stale || units.sets.replan.has(mover.slot)) {
        plan(world, mover.slot, mover.position, goal, is_stale);
    }
    (approach, goal)
}

#[inline(always)]
fn speed(world: &World, mover: Mover) -> Mt {
    let (row, units) = (mover.row, &world.battle.units);
    let speed = Mt(status::paced(world, mover.slot, Rate::Walking, row.speed.0));
    if seldom!(row.is(Traits::CHARGES)) && charge::is_charged(units, mover.slot) {
        speed.percent(row.charge_percent)
    } else if seldom!(row.machine.get().is_some()) {
        speed.percent(machines::haste(world, mover.slot))
    } else {
        speed
    }
}

#[inline(always)]
fn note_stride(world: &mut World, mover: Mover, aim: Point, speed: Mt) {
    world.scratch.walked.insert(mover.slot);
    if seldom!(mover.row.is(Traits::CHARGES)) {
        world.scratch.strides[mover.slot] = speed.min((aim - mover.position).length()).min(step::LONGEST).0 as i16;
    }
}

/// The turn of a stunned troop, which still faces its waypoint and can be pushed past it.
pub fn pause(world: &mut World, mover: Mover) {
    let push = meet(Portable, world, mover, world.rules.quirks.contains(Quirks::STUNNED_TROOPS_STEER));
    avoidance::decay(world, mover);
    if let Some(waypoint) = world.battle.units.route[mover.slot].waypoint() {
        if follow(world, mover, waypoint, Line::between(mover.position, waypoint.centre()), Mt::ZERO, push) {
            pass_waypoint(&mut world.battle.units, mover.slot);
        }
    } else if push != Point::ZERO {
        step::shift(world, mover, push);
    }
}

#[inline(never)]
fn plan(world: &mut World, slot: Slot, from: Point, goal: Option<Cell>, is_stale: bool) {
    let (battle, mover, start) = (&*world.battle, Mover::new(world, slot), Cell::of(from));
    let old = battle.units.route[slot];
    let traveller = if mover.row.is(Traits::CROSSES_WATER) { Traveller::Crosser } else { Traveller::Walker };
    let route = match goal {
        None => Route::NONE,
        Some(goal) if mover.row.is(Traits::FLYING) => Route::direct(goal),
        Some(goal) => {
            let mut search = || world.scratch.router.plan(battle, world.agenda.has_obstacles, start, goal, traveller);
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
    units.route[slot] = route;
    units.gait[slot].leg = leg(&route, from);
    let is_detour = units.target(slot).is_some_and(|target| leads_away(route, from, units.position(target)));
    units.sets.detouring.set(slot, is_detour);
}

/// Whether a route of two cells or more has one that is further from a point than its start is.
#[inline]
fn leads_away(route: Route, start: Point, point: Point) -> bool {
    /// No two neighbouring cells are further apart.
    const DIAGONAL: i32 = 708;
    let Some(goal) = route.goal().filter(|_| route.len() >= 2) else { return false };
    let further = (point - start).length() + Mt(1);
    // The last cells are too near the goal to be that far, unless the route was cut short.
    let slack = further - (point - goal.centre()).length() - Mt(1);
    let near_the_goal = if route.may_be_cut_short() { 0 } else { (slack.0 + DIAGONAL - 1).max(0) / DIAGONAL };
    let doubtful = usize::from(route.len()).saturating_sub(near_the_goal as usize);
    route.cells().take(doubtful).any(|cell| !point.nearer_than(cell.centre(), further))
}

#[inline(always)]
fn leg(route: &Route, from: Point) -> Heading {
    route.waypoint().map_or(Heading::UNSET, |cell| Heading::of(cell.centre() - from))
}

/// Advances a stomper's clock, and returns whether it stands for this tick.
#[inline(always)]
fn is_pausing(world: &mut World, mover: Mover) -> bool {
    let row = mover.row;
    if !seldom!(row.stride_and_pause != Ms::ZERO) {
        return false;
    }
    let elapsed = Ms((status::paced(world, mover.slot, Rate::Walking, 100) / 2) as i16);
    let clock = &mut world.battle.units.gait[mover.slot].stomp;
    *clock += elapsed;
    let starts_again = *clock >= row.stride_and_pause;
    clock.0 %= row.stride_and_pause.0;
    !starts_again && *clock > row.stride
}

/// Steps toward the waypoint. Returns whether it was reached.
#[inline(always)]
fn follow(world: &mut World, mover: Mover, waypoint: Cell, line: Line, speed: Mt, push: Point) -> bool {
    let left = waypoint.centre() - step::take(world, mover, line, speed, push);
    let way = world.battle.units.gait[mover.slot].leg.vector();
    left.x * way.x / Heading::LENGTH + left.y * way.y / Heading::LENGTH <= REACHED
}

#[inline(always)]
fn pass_waypoint(units: &mut Units, slot: Slot) {
    units.route[slot].advance();
    units.gait[slot].leg = leg(&units.route[slot], units.position(slot));
}

/// Has the troops that have reached their waypoints take the next. No other troop's walk depends on that, and doing
/// them together spares a branch that the processor cannot predict.
#[inline(always)]
pub fn pass_waypoints(scanner: impl Scanner, world: &mut World) {
    for slot in scanner.narrow(std::mem::take(&mut world.scratch.at_waypoints)) {
        pass_waypoint(&mut world.battle.units, slot);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing;

    #[test]
    fn a_route_leads_away_just_if_one_of_all_its_cells_is_further_off() {
        let mut detours = 0;
        testing::sample_boards(|world, dice| {
            let units = &world.battle.units;
            for slot in units.sets.troops {
                let (route, start) = (units.route[slot], units.position(slot));
                let Some(goal) = route.goal().filter(|_| route.len() >= 2) else { continue };
                let point = goal.centre() + testing::offset(dice, 3000);
                let is_further = |cell: Cell| (cell.centre() - point).length() > (start - point).length();
                assert_eq!(leads_away(route, start, point), route.cells().any(is_further));
                detours += usize::from(route.cells().any(is_further));
            }
        });
        assert!(detours > 1000);
    }
}
