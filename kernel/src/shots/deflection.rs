//! Shots that a deflecting unit catches. It takes the hit, and the shot goes on for its side.

use threecrown_cardgen::rows::{Deflection, Flight, Impact, ProjectileRow};
use threecrown_cardgen::{Mt, Point, Ticks};

use super::flight::{self, SENT_BACK};
use crate::damage::{self, Hit};
use crate::state::{Shot, Slot, UnitSet};
use crate::world::World;
use crate::{Cause, What, ledger, reactions, space, status};

/// The share of its damage that a crown tower takes from a shot that has been sent back to it.
const TOWER_PERCENT: i16 = 25;

/// What a deflected shot does.
pub fn weakened(impact: Impact, row: &ProjectileRow) -> Impact {
    let is_weaker = row.deflection == Deflection::Back && !row.flight.sweeps();
    Impact { tower_damage: impact.on_tower().percent(if is_weaker { TOWER_PERCENT } else { 100 }), ..impact }
}

/// Lets the enemy's deflecting units catch a shot that has moved. If one does, the shot leaves its place in the list.
#[cold]
pub fn catch(world: &mut World, index: usize, row: &ProjectileRow, is_arriving: bool) -> bool {
    let (shot, units) = (world.battle.shots[index], &world.battle.units);
    let at = if is_arriving { shot.aim } else { shot.position }.point();
    let is_low = match row.flight {
        Flight::Homing => shot.target.get().is_none_or(|target| !units.in_the_air().has(target)),
        Flight::Lobbed => is_arriving,
        Flight::Piercing | Flight::Pellet | Flight::Rolling => !is_arriving,
        Flight::Following | Flight::Returning => false,
    };
    if !is_low || shot.relays == SENT_BACK || row.deflection == Deflection::Never {
        return false;
    }
    let occasion = flight::occasion(&shot, at);
    let blasted =
        if row.flight == Flight::Lobbed { reactions::select(world, &row.victims, &occasion) } else { UnitSet::EMPTY };
    let units = &world.battle.units;
    let mut deflectors = (units.sets.by_status.deflecting & units.sets.side[!shot.actor.side()]).into_iter();
    let Some(catcher) = deflectors.find(|&slot| blasted.has(slot) || is_in_reach(world, slot, at, row)) else {
        return false;
    };

    let victims = UnitSet::only(catcher) - ledger::taken(world.battle, shot.actor.id);
    let hit = flight::hit(world, &shot, row, &occasion, victims, Cause::Arrived(shot.actor.id));
    world.log.tell(What::Arrived { kind: shot.kind, at }, shot.actor, None, Cause::Launched(shot.actor.id));
    damage::record(world, &Hit { impact: Impact { push: Mt::ZERO, ..hit.impact }, ..hit });
    world.battle.shots.remove(index);
    send_on(world, &shot, row, catcher, at);
    true
}

/// A shot that sweeps is caught by its edge.
fn is_in_reach(world: &World, slot: Slot, at: Point, row: &ProjectileRow) -> bool {
    let (position, reach) = (world.battle.units.position(slot), status::deflection_radius(world, slot));
    let half = Point::new(row.victims.radius.0, row.victims.depth.0);
    match row.flight {
        Flight::Rolling => position.nearer_than(position.confined(at - half, at + half), reach),
        Flight::Piercing | Flight::Pellet => position.nearer_than(at, reach + row.victims.radius),
        _ => position.nearer_than(at, reach),
    }
}

/// A shot whose shooter is gone has nowhere to go back to, and ends.
fn send_on(world: &mut World, shot: &Shot, row: &ProjectileRow, catcher: Slot, at: Point) {
    let units = &world.battle.units;
    let shooter = shot.shooter.get().map(|shooter| units.riders.get(shooter).map_or(shooter, |rider| rider.mount));
    let towers = (units.towers() & units.sets.side[shot.actor.side()]).into_iter();
    let aim = match (row.flight, row.deflection) {
        (Flight::Rolling, _) => Some(at + shot.origin.point() - shot.aim.point()),
        (_, Deflection::AtTower) => {
            towers.min_by_key(|&tower| units.distance_squared(catcher, tower)).map(|tower| units.position(tower))
        }
        (Flight::Piercing, _) => shooter.map(|shooter| at + (units.position(shooter) - at).scaled(row.travel)),
        _ => shooter.map(|shooter| units.position(shooter)),
    };
    let (Some(aim), maker, from) = (aim, units.actor(catcher), space::near_arena(at)) else { return };
    let turned = Shot {
        actor: world.battle.offspring(maker.at_level(shot.actor.level)),
        position: from.into(),
        aim: space::within_flight(aim).into(),
        origin: from.into(),
        moves_from: world.first_update(),
        target: shooter.filter(|_| row.flight.follows() && row.deflection == Deflection::Back).into(),
        shooter: catcher,
        relays: SENT_BACK,
        expected: Ticks::ZERO,
        ..*shot
    };
    super::add(world, &turned, maker, Cause::Arrived(shot.actor.id));
}
