//! Knockbacks. Each step is shorter than the last by a fixed amount, and the final one goes a little way back.

use threecrown_cardgen::rows::{PushFlags, Quirks, StatusFlags, Toward, Traits};
use threecrown_cardgen::{ARENA, Cell, Mt, Point};

use super::step::{self, Line};
use super::{Mover, charge, destination, walk};
use crate::damage::Hit;
use crate::reactions::Occasion;
use crate::space::Portable;
use crate::state::{Knockback, Slot, UnitSet, Units};
use crate::world::World;
use crate::{Actor, Cause, What, attack, space, status};

/// How much shorter each step is than the one before.
const DECELERATION: i32 = 25;
/// How far past the arena a knockback may end, so that the arithmetic of its steps does not overflow.
const FURTHEST: Point = Point::new(15_000, 8000);

/// A knockback that is about to start.
#[derive(Clone, Copy)]
struct Push {
    end: Point,
    distance: Mt,
    flags: PushFlags,
    source: Actor,
    cause: Option<Cause>,
}

/// Starts the knockback of a hit.
pub fn knock_back(world: &mut World, slot: Slot, hit: &Hit) {
    let (units, flags) = (&world.battle.units, hit.impact.push_flags);
    let away = units.position(slot) - hit.origin;
    let rounded_up = away.length() + Mt((!away.within(Point::ZERO, away.length())).into());
    let distance =
        if flags.contains(PushFlags::CLEARS_CIRCLE) { hit.impact.push - rounded_up } else { hit.impact.push };
    let end = end_of(units, slot, away, distance);
    begin(world, slot, Push { end, distance, flags, source: hit.source, cause: hit.cause });
}

/// Starts knockbacks ahead of the tick's hits.
pub fn throw(world: &mut World, victims: UnitSet, distance: Mt, toward: Toward, occasion: &Occasion, cause: Cause) {
    for slot in victims - world.battle.units.sets.unharmed {
        let (units, position) = (&world.battle.units, world.battle.units.position(slot));
        let away = position - occasion.at;
        let end = match toward {
            Toward::Away => end_of(units, slot, away, distance),
            Toward::Aside => end_of(units, slot, off_line(away, occasion.direction), distance),
            Toward::Home => {
                let towers = (units.towers() & units.sets.side[units.side(slot)]).into_iter();
                towers
                    .min_by_key(|&tower| units.distance_squared(slot, tower))
                    .map_or(position, |tower| units.position(tower))
            }
            Toward::Inward => position + Point::new(if position.x < ARENA.x / 2 { distance.0 } else { -distance.0 }, 0),
        };
        let moves_all = matches!(toward, Toward::Home | Toward::Inward);
        let flags = if moves_all { PushFlags::MOVES_ALL } else { PushFlags::empty() };
        begin(world, slot, Push { end, distance, flags, source: occasion.actor, cause: Some(cause) });
    }
}

/// The way to a point from its foot on a line through the origin, rounded as the game does. One on the line goes left.
fn off_line(point: Point, line: Point) -> Point {
    const PARTS: i32 = 10_000;
    let along = i64::from(point.dot(line)) * i64::from(PARTS) / i64::from(line.length_squared().max(1));
    let foot = |coordinate: i32| (i64::from(coordinate) * along / i64::from(PARTS)) as i32;
    let way = point - Point::new(foot(line.x), foot(line.y));
    if way == Point::ZERO { Point::new(-1, 0) } else { way }
}

/// Starts a knockback, unless the unit is a building, too heavy, or already being knocked back.
fn begin(world: &mut World, slot: Slot, Push { end, distance, flags, source, cause }: Push) {
    let (row, units) = (world.row(slot), &world.battle.units);
    let gives_way =
        |running: Knockback| flags.contains(PushFlags::CLEARS_CIRCLE) && running.speed <= first_speed(distance);
    let is_heavy = row.is(Traits::HEAVY)
        || (row.is(Traits::HEAVY_IN_JUMP) && units.sets.jumping.has(slot))
        || status::is_flagged(world, slot, StatusFlags::ANCHORS);
    if row.is(Traits::BUILDING)
        || (is_heavy && !flags.contains(PushFlags::MOVES_ALL))
        || distance <= Mt::ZERO
        || units.riders.has(slot)
        || units.sets.underground.has(slot)
        || !units.knockbacks.get(slot).is_none_or(gives_way)
    {
        return;
    }
    let Some(()) = start(world, slot, end, distance) else { return };
    attack::knock(&mut world.battle.units, slot, row);
    charge::lose_charge(&mut world.battle.units, slot);
    world.log.tell(What::Pushed { toward: end }, source, world.battle.units.actor(slot), cause);
    if flags.contains(PushFlags::AT_ONCE) {
        shove(world, Mover::new(world, slot));
    }
}

/// The first step of a knockback, taken outside the move pass.
fn shove(world: &mut World, mover: Mover) {
    let Some(knockback) = world.battle.units.knockbacks.get_mut(mover.slot) else { return };
    knockback.speed -= DECELERATION as i16;
    let step = step::stride(mover.position, knockback.end.point(), Mt(knockback.speed.into()));
    step::shift_clear(world, mover, step);
}

/// Knocks an attacker straight back from where it hit.
pub fn recoil(world: &mut World, slot: Slot, aim: Point, distance: Mt) {
    let units = &world.battle.units;
    let end = end_of(units, slot, units.position(slot) - aim, distance);
    if !units.riders.has(slot) && start(world, slot, end, distance).is_some() {
        world.battle.units.break_off(slot);
        world.battle.units.drop_route(slot);
        world.scratch.recoiled.insert(slot);
    }
}

fn first_speed(distance: Mt) -> i16 {
    let mut steps = 0;
    while DECELERATION * steps * (steps + 1) / 2 < distance.0 {
        steps += 1;
    }
    (DECELERATION * steps) as i16
}

fn end_of(units: &Units, slot: Slot, away: Point, distance: Mt) -> Point {
    let sideways = Point::new(if units.sets.odd.has(slot) { -1 } else { 1 }, 0);
    units.position(slot) + if away == Point::ZERO { sideways } else { away }.scaled(distance)
}

/// Records a troop's knockback, if the table has room.
fn start(world: &mut World, slot: Slot, end: Point, distance: Mt) -> Option<()> {
    let units = &mut world.battle.units;
    let started = units
        .knockbacks
        .put(slot, Knockback { end: end.confined(-FURTHEST, ARENA + FURTHEST).into(), speed: first_speed(distance) });
    world.battle.fitted(started)?;
    world.battle.units.parting_shots.take(slot);
    Some(())
}

/// Where a knockback keeps the route, has a troop that is in one plan from where it is, as a walking one would.
pub fn plan_in_knockback(world: &mut World, slot: Slot) {
    let (mover, sets) = (Mover::new(world, slot), &world.battle.units.sets);
    let busy = sets.deploying | sets.by_status.stunned | sets.by_status.held | sets.waiting | sets.jumping;
    if world.rules.quirks.contains(Quirks::KNOCKBACK_KEEPS_ROUTE) && !busy.has(slot) {
        space::update_boxes(world);
        walk::navigate(Portable, world, mover, destination::of(world, mover));
    }
}

/// The turn of a troop that is being knocked back.
pub(super) fn slide(world: &mut World, mut mover: Mover) {
    let slot = mover.slot;
    if world.battle.units.route[slot].waypoint().is_none() && !world.scratch.recoiled.has(slot) {
        plan_in_knockback(world, slot);
    }
    let units = &mut world.battle.units;
    let Some(knockback) = units.knockbacks.get_mut(slot) else { return };
    knockback.speed -= DECELERATION as i16;
    let (end, speed) = (knockback.end.point(), Mt(knockback.speed.into()));
    let push = if speed < Mt::ZERO {
        units.knockbacks.take(slot);
        if !world.rules.quirks.contains(Quirks::KNOCKBACK_KEEPS_ROUTE) && !units.sets.jumping.has(slot) {
            units.drop_route(slot);
        }
        if world.scratch.pulled.has(slot) { world.scratch.pulls[slot] } else { Point::ZERO }
    } else if units.sets.by_status.lifted.has(slot) {
        let flight = (end - mover.position).scaled(speed.min(step::LONGEST)) + super::push(world, mover);
        step::shift(world, mover, flight);
        return;
    } else {
        let push = if units.sets.jumping.has(slot) { Point::ZERO } else { super::push(world, mover) };
        mover.position = on_open_ground(world, mover);
        push
    };
    let step = Line::between(mover.position, end).step(speed, world.battle.units.gait[slot].swerve);
    step::shift(world, mover, step + push);
}

/// Where a troop that has been knocked into the river, or into a corner of the arena, is set down.
fn on_open_ground(world: &World, mover: Mover) -> Point {
    if mover.row.is(Traits::FLYING) || mover.row.hovers() {
        mover.position
    } else if world.tables.arena().no_deploy.has(Cell::of(mover.position)) {
        space::inset(mover.position)
    } else {
        space::ashore(world.water, mover.position, |offset| offset.y)
    }
}
