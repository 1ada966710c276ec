//! How each kind of shot moves, and whom it hits.

use threecrown_cardgen::rows::{Blows, Filter, Flight, Impact, ProjectileRow, Query, Scale, Trigger};
use threecrown_cardgen::{Angle, Mt, Point, Ticks};

use super::{chain, deflection};
use crate::damage::{self, Bonus, Hit};
use crate::reactions::{self, Occasion};
use crate::state::{Shot, Slot, UnitSet};
use crate::world::World;
use crate::{Cause, What, ledger, targeting};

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
        fly_all(world);
    }
}
#[inline(always)]
fn fly_all(world: &mut World) {
    let mut index = 0;
    while let Some(shot) = world.battle.shots.get(index) {
        let row = &world.tables[shot.kind];
        let is_waiting = shot.moves_from > world.battle.now;
        if is_waiting {
            reckon_flight(world, index, row);
        }
        if row.triggers.has(Trigger::Age) {
            grow_older(world, index, row);
        }
        let flies_on = is_waiting
            || match row.flight {
                Flight::Homing | Flight::Following | Flight::Lobbed => advance(world, index, row),
                Flight::Returning => swing_out_and_back(world, index, row),
                Flight::Piercing | Flight::Pellet | Flight::Rolling => sweep_onward(world, index, row),
            };
        let is_watched = !is_waiting && !world.battle.units.sets.by_status.deflecting.is_empty();
        if is_watched && deflection::catch(world, index, row, !flies_on) {
            continue;
        }
        if flies_on {
            index += 1;
        } else {
            let shot = world.battle.shots.remove(index);
            arrive(world, &shot, row);
        }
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
    let on_its_way = advance(world, index, row);
    let shot = &mut world.battle.shots[index];
    if !on_its_way && row.flight != Flight::Rolling {
        return false;
    }
    shot.position = if on_its_way { shot.position } else { shot.aim };
    let shot = *shot;
    sweep(world, &shot, row, Mt::ZERO) && on_its_way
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

#[inline(never)]
fn swing_out_and_back(world: &mut World, index: usize, row: &ProjectileRow) -> bool {
    let shot = world.battle.shots[index];
    let (Ticks(whole), tick) = (row.round_trip, (world.battle.now - shot.moves_from).0 + 1);
    if tick > whole {
        return false;
    }
    if tick == whole / 2 + 1 {
        ledger::close(world.battle, shot.actor.id);
    }
    sweep(world, &shot, row, Mt::ZERO);

    // It hangs for a tick at the far end.
    let phase = i32::from(if tick == whole / 2 { tick - 1 } else { tick });
    let (origin, way) = (shot.origin.point(), shot.aim.point() - shot.origin.point());
    let start = row.nearest;
    let swing = i64::from((way.length() - start).0) * i64::from(Angle(180 * phase / i32::from(whole)).fine().y);
    let distance = start + Mt((swing / i64::from(Angle::FINE)) as i32);
    world.battle.shots[index].position = (origin + way.scaled(distance)).into();
    true
}

pub(super) fn occasion(shot: &Shot, at: Point) -> Occasion {
    // A shot that follows comes from where it last was.
    let from = if shot.target == Slot::NONE { shot.origin } else { shot.position };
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
    if is_pellet {
        victims -= damage::already_slain(world, victims);
    }
    let hit = hit(world, shot, row, &occasion, victims, Cause::Launched(shot.actor.id));
    let close = if row.close_gap > Mt::ZERO { strike_close(world, shot, row, &hit) } else { UnitSet::EMPTY };
    damage::record(world, &Hit { victims: victims - close, ..hit });
    victims.is_empty() || !is_pellet
}

/// Gives those of a hit's victims that are near the shooter the other impact, and returns them.
fn strike_close(world: &mut World, shot: &Shot, row: &ProjectileRow, hit: &Hit) -> UnitSet {
    let (units, Some(shooter)) = (&world.battle.units, shot.shooter.get()) else { return UnitSet::EMPTY };
    let victims = hit.victims.such_that(|victim| units.within(shooter, victim, row.close_gap));
    let mut impact = damage::scaled(world.tables, &row.close_impact, Scale::Card, shot.actor.level);
    if row.flight == Flight::Returning && (world.battle.now - shot.moves_from).0 >= row.round_trip.0 / 2 {
        impact.push = Mt::ZERO;
    }
    damage::record(world, &Hit { victims, impact, origin: units.position(shooter), ..*hit });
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
            hit.aimed_at = target;
            hit.blows = Blows::HOMING_SHOT;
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
