//! The knockback ladder: steps that shorten by a fixed amount, down to one step back.

use threecrown_cardgen::rows::{PushFlags, Traits};
use threecrown_cardgen::{Mt, Point};

use super::step::{self, Step};
use super::{Mover, charge, jump};
use crate::damage::Hit;
use crate::state::{Ladder, Slot, Units};
use crate::world::World;
use crate::{What, attack, machines, space};

const RUNG: i32 = 25;

/// Starts a knockback, unless the unit is a building, too heavy, or already on a ladder.
pub fn knock_back(world: &mut World, slot: Slot, hit: &Hit) {
    let (row, units, flags) = (world.row(slot), &world.battle.units, hit.impact.push_flags);
    let away = units.position(slot) - hit.origin;
    let clears_circle = flags.contains(PushFlags::CLEARS_CIRCLE);
    let rounded_up = away.length() + Mt((!away.within(Point::ZERO, away.length())).into());
    let distance = if clears_circle { hit.impact.push - rounded_up } else { hit.impact.push };
    let gives_way = |running: Ladder| clears_circle && running.speed <= first_speed(distance);
    if row.is(Traits::BUILDING)
        || (row.is(Traits::HEAVY) && !flags.contains(PushFlags::MOVES_ALL))
        || distance <= Mt::ZERO
        || units.riders.has(slot)
        || !units.ladders.get(slot).is_none_or(gives_way)
    {
        return;
    }
    let end = end_of(units, slot, away, distance);
    let Some(()) = start(world, slot, end, distance) else { return };
    attack::break_off(&mut world.battle.units, slot, row);
    charge::lose_charge(&mut world.battle.units, slot);
    machines::interrupt(world, slot, true);
    world.log.tell(What::Pushed { toward: end }, hit.source, world.battle.units.actor(slot), hit.cause);
    if flags.contains(PushFlags::AT_ONCE) {
        shove(world, Mover::new(world, slot));
    }
}

/// The first step of a ladder, taken outside the move pass.
fn shove(world: &mut World, mover: Mover) {
    let Some(ladder) = world.battle.units.ladders.get_mut(mover.slot) else { return };
    ladder.speed -= RUNG as i16;
    let step = step::stride(mover.position, ladder.end.point(), Mt(ladder.speed.into()));
    step::shift_clear(world, mover, step);
}

/// Knocks an attacker straight back from where it hit.
pub fn recoil(world: &mut World, slot: Slot, aim: Point, distance: Mt) {
    let units = &world.battle.units;
    let end = end_of(units, slot, units.position(slot) - aim, distance);
    if !units.riders.has(slot) && start(world, slot, end, distance).is_some() {
        world.battle.units.break_off(slot);
    }
}

fn first_speed(distance: Mt) -> i16 {
    let mut rungs = 0;
    while RUNG * rungs * (rungs + 1) / 2 < distance.0 {
        rungs += 1;
    }
    (RUNG * rungs) as i16
}

fn end_of(units: &Units, slot: Slot, away: Point, distance: Mt) -> Point {
    let sideways = Point::new(if units.sets.odd.has(slot) { -1 } else { 1 }, 0);
    units.position(slot) + if away == Point::ZERO { sideways } else { away }.scaled(distance)
}

/// Puts a troop on a ladder, if there is room.
fn start(world: &mut World, slot: Slot, end: Point, distance: Mt) -> Option<()> {
    let units = &mut world.battle.units;
    let started = units.ladders.put(slot, Ladder { end: end.into(), speed: first_speed(distance) });
    world.battle.fitted(started)?;
    let units = &mut world.battle.units;
    units.parting_shots.take(slot);
    if units.sets.jumping.has(slot) {
        jump::land(units, slot);
    }
    Some(())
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
        push = super::push(world, mover);
        if !mover.row.is(Traits::FLYING) {
            mover.position = space::ashore(&world.tables.arena().water, mover.position, |offset| offset.y);
        }
    }
    let step = Step::toward(end, mover.position, speed, world.battle.units.gait[mover.slot].swerve);
    step::shift(world, mover, step.offset + push);
}
