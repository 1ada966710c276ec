//! How each kind of shot moves, and whom it hits.

use threecrown_cardgen::rows::{Blows, ChainStart, Filter, Flight, Impact, ProjectileRow, Query, Scale, Trigger};
use threecrown_cardgen::{Angle, Ms, Mt, Point, Ticks};

use super::{chain, deflection, way};
use crate::damage::{self, Bonus, Hit};
use crate::reactions::{self, Occasion};
use crate::state::{Shot, Slot, UnitSet};
use crate::world::World;
use crate::{Cause, What, ledger, movement, seldom, space, targeting};

/// The `relays` of a shot that has been sent back, which neither chains nor is deflected again.
pub const SENT_BACK: u8 = u8::MAX;

/// Where a shot is after one more step, unless it arrives.
#[inline]
pub fn step(position: Point, aim: Point, speed: Mt) -> Option<Point> {
    (!position.nearer_than(aim, speed + Mt(1))).then(|| position + (aim - position).scaled(speed))
}

/// Moves every shot, oldest first, and lands those that arrive.
#[inline(always)]
pub fn fly(world: &mut World) {
    if !world.battle.shots.is_empty() {
        fly_in_turn(world, |_| {});
    }
}

/// The same, with something to be done after each shot's turn.
#[inline(always)]
pub fn fly_in_turn(world: &mut World, after_each: impl Fn(&mut World)) {
    let mut index = 0;
    while let Some(shot) = world.battle.shots.get(index) {
        let row = &world.tables[shot.kind];
        let is_waiting = shot.moves_from > world.battle.now;
        if seldom!(is_waiting) {
            reckon_flight(world, index, row);
        }
        if seldom!(row.triggers.has(Trigger::Age)) {
            grow_older(world, index, row);
        }
        let flies_on = is_waiting
            || match row.flight {
                Flight::Homing | Flight::Following | Flight::Lobbed => advance(world, index, row),
                Flight::Returning => swing_out_and_back(world, index, row),
                Flight::Piercing | Flight::Pellet | Flight::Rolling => sweep_onward(world, index, row),
            };
        let is_watched = !is_waiting && !world.battle.units.sets.by_status.deflecting.is_empty();
        if seldom!(is_watched) && deflection::catch(world, index, row, !flies_on) {
            after_each(world);
            continue;
        }
        if flies_on {
            index += 1;
        } else {
            let shot = world.battle.shots.remove(index);
            arrive(world, &shot, row);
        }
        after_each(world);
    }
}

/// Notes when a shot that has yet to move should land.
#[inline(never)]
fn reckon_flight(world: &mut World, index: usize, row: &ProjectileRow) {
    let (shot, units) = (&mut world.battle.shots[index], &world.battle.units);
    if let Some(target) = shot.target.get() {
        let time = targeting::flight_time(shot.position.point(), units.position(target), row.speed);
        shot.expected = shot.moves_from + time;
    }
    if row.chain_start == ChainStart::Launch {
        chain::run_ahead(world, index, row);
    }
}

#[inline(never)]
fn grow_older(world: &mut World, index: usize, row: &ProjectileRow) {
    let shot = world.battle.shots[index];
    let age = world.battle.now - shot.moves_from;
    let occasion = Occasion { age, shot: shot.kind, ..occasion(&shot, shot.position.point()) };
    reactions::fire_at_age(world, row.reactions, &occasion, |_| true);
}

/// Takes a step. Returns whether the shot is still on its way.
#[inline(always)]
fn advance(world: &mut World, index: usize, row: &ProjectileRow) -> bool {
    let shot = &world.battle.shots[index];
    let aim = shot.target.get().map_or(shot.aim.point(), |target| world.battle.units.position(target));
    advance_toward(world, index, row, aim)
}

#[inline(always)]
fn advance_toward(world: &mut World, index: usize, row: &ProjectileRow, aim: Point) -> bool {
    let shot = &world.battle.shots[index];
    let speed = if row.speeds.is_empty() { row.speed } else { present_speed(world, shot, row) };
    let next = step(shot.position.point(), aim, speed);
    let shot = &mut world.battle.shots[index];
    (shot.position, shot.aim) = (next.map_or(shot.position, Into::into), aim.into());
    next.is_some()
}

fn present_speed(world: &World, shot: &Shot, row: &ProjectileRow) -> Mt {
    let (speeds, stage) = (&world.tables[row.speeds], (world.battle.now - shot.moves_from).0 / row.speed_time.0);
    Mt(speeds[(stage.max(0) as usize).min(speeds.len() - 1)].into())
}

#[inline(never)]
fn sweep_onward(world: &mut World, index: usize, row: &ProjectileRow) -> bool {
    let aim = steer(world, index, row);
    let on_its_way = advance_toward(world, index, row, aim);
    let shot = &mut world.battle.shots[index];
    if !on_its_way && row.flight == Flight::Pellet {
        return false;
    }
    shot.position = if on_its_way { shot.position } else { shot.aim };
    let shot = *shot;
    sweep(world, &shot, row, Mt::ZERO) && on_its_way
}

/// Where a straight shot is headed. One that still has a target turns to keep that on its line.
fn steer(world: &mut World, index: usize, row: &ProjectileRow) -> Point {
    let (shot, units) = (&mut world.battle.shots[index], &world.battle.units);
    let Some(target) = shot.target.get() else { return shot.aim.point() };
    if world.battle.now + Ticks::ONE >= shot.moves_from + row.steer_time {
        shot.target = Slot::NONE;
    }
    let from = shot.origin.point();
    space::within_flight(from + way(from, units.position(target), shot.actor.side()).scaled(row.travel))
}

/// The sweep that the newest shot makes where it starts.
pub fn first_sweep(world: &mut World) {
    let index = world.battle.shots.len() - 1;
    let shot = world.battle.shots[index];
    let row = &world.tables[shot.kind];
    if !sweep(world, &shot, row, row.first_sweep_extra) {
        world.battle.shots.remove(index);
        arrive(world, &shot, row);
    }
}

/// How many milliseconds of its round trip a returning shot has covered before this tick's step, and with it.
fn trip_times(world: &World, shot: &Shot) -> (i32, i32) {
    let (steps, pace) = (i32::from((world.battle.now - shot.moves_from).0), i32::from((Ms::TICK + shot.haste).0));
    (steps * pace, (steps + 1) * pace)
}

fn whole_trip(row: &ProjectileRow) -> i32 {
    i32::from(row.round_trip.0) * i32::from(Ms::TICK.0)
}

/// It hits where it is, and then moves.
#[inline(never)]
fn swing_out_and_back(world: &mut World, index: usize, row: &ProjectileRow) -> bool {
    let shot = world.battle.shots[index];
    let ((before, after), whole) = (trip_times(world, &shot), whole_trip(row));
    if before >= whole {
        world.battle.shots[index].position = shot.origin;
        sweep(world, &Shot { position: shot.origin, ..shot }, row, Mt::ZERO);
        return false;
    }
    // It hangs for a tick at the far end, and may then hit everyone again.
    if before < whole / 2 && after >= whole / 2 {
        ledger::close(world.battle, shot.actor.id);
        return true;
    }
    sweep(world, &shot, row, Mt::ZERO);
    let (origin, sine) = (shot.origin.point(), Angle(180 * after / whole).coarse().y);
    let position = origin + (shot.aim.point() - origin).ratio(sine, Angle::COARSE);
    world.battle.shots[index].position = space::within_flight(position).into();
    true
}

pub(super) fn occasion(shot: &Shot, at: Point) -> Occasion {
    // A shot that follows comes from where it last was.
    let from = if shot.target == Slot::NONE || shot.position.point() == at { shot.origin } else { shot.position };
    Occasion {
        holder: shot.shooter.get(),
        other: shot.target.get(),
        direction: at - from.point(),
        bonus: Bonus { base: shot.bonus, level: shot.bonus_level },
        ..Occasion::at(shot.actor, at)
    }
}

pub(super) fn hit(
    world: &World,
    shot: &Shot,
    row: &ProjectileRow,
    occasion: &Occasion,
    victims: UnitSet,
    cause: Cause,
) -> Hit {
    let impact =
        Impact { damage: shot.damage, ..damage::scaled(world.tables, &row.impact, Scale::Card, shot.actor.level) };
    let impact = if shot.relays == SENT_BACK { deflection::weakened(impact, row) } else { impact };
    Hit {
        bonus: occasion.bonus.on(world.tables, &impact),
        reach: row.victims.filter,
        attacker: shot.shooter,
        blows: Blows::SHOT,
        shot: shot.kind,
        ..Hit::new(victims, &impact, occasion.at, shot.actor, cause)
    }
}

/// Hits whom the shot touches where it is. Returns whether it flies on.
fn sweep(world: &mut World, shot: &Shot, row: &ProjectileRow, extra: Mt) -> bool {
    let (occasion, is_pellet) = (occasion(shot, shot.position.point()), row.flight == Flight::Pellet);
    // A hidden building counts as met, though the hit does not reach it.
    let filter = if is_pellet { row.victims.filter } else { row.victims.filter | Filter::HIDDEN };
    let query = Query { radius: row.victims.radius + extra, filter, ..row.victims };
    let mut victims = reactions::select(world, &query, &occasion);
    if victims.is_empty() {
        return true;
    }
    if is_pellet {
        let (units, standing) = (&world.battle.units, victims - damage::already_slain(world, victims));
        let first = standing.into_iter().min_by_key(|&victim| movement::first_square(units, victim));
        victims = first.map_or(UnitSet::EMPTY, UnitSet::only);
    }
    let hit = hit(world, shot, row, &occasion, victims, Cause::Launched(shot.actor.id));
    let close = if row.close_gap > Mt::ZERO { strike_close(world, shot, row, &hit) } else { UnitSet::EMPTY };
    damage::record(world, &Hit { victims: victims - close, ..hit });
    victims.is_empty() || !is_pellet
}

/// Gives those of a hit's victims that are near the shot's start the other impact, and returns them.
fn strike_close(world: &mut World, shot: &Shot, row: &ProjectileRow, hit: &Hit) -> UnitSet {
    let (units, origin) = (&world.battle.units, shot.origin.point());
    let is_close = |victim| units.position(victim).nearer_than(origin, row.close_gap + units.radius(victim));
    let victims = hit.victims.such_that(is_close);
    let mut impact = damage::scaled(world.tables, &row.close_impact, Scale::Card, shot.actor.level);
    if row.flight == Flight::Returning && trip_times(world, shot).1 >= whole_trip(row) / 2 {
        impact.push = Mt::ZERO;
    }
    damage::record(world, &Hit { victims, impact, origin, ..*hit });
    victims
}

#[inline(never)]
fn arrive(world: &mut World, shot: &Shot, row: &ProjectileRow) {
    let at = if row.flight.sweeps() { shot.position } else { shot.aim }.point();
    let (occasion, id) = (occasion(shot, at), shot.actor.id);
    world.log.tell(What::Arrived { kind: shot.kind, at }, shot.actor, None, Cause::Launched(id));
    if !row.flight.sweeps() {
        let victims = reactions::select(world, &row.victims, &occasion);
        let mut hit = hit(world, shot, row, &occasion, victims, Cause::Arrived(id));
        if let Some(target) = shot.target.get() {
            // A shot that was fired at a building lands even if that has hidden since.
            hit.reach.set(Filter::HIDDEN, true);
            hit.victims |= UnitSet::only(target) & world.battle.units.sets.hidden;
        }
        damage::record(world, &hit);
    }
    reactions::fire(world, row.reactions, Trigger::Arrived, &occasion);
    if row.chain_jumps > 0 || shot.relays > 0 {
        chain::go_on(world, shot, row, &occasion);
    }
}
