//! Shooters waste no shots on a unit that the homing shots in the air are about to kill.

use threecrown_cardgen::rows::{Flight, StatusFlags};
use threecrown_cardgen::{Hp, Ms, Mt, Point, Ticks};

use crate::space::Scanner;
use crate::state::{Shot, Slot, UnitSet};
use crate::world::World;
use crate::{seldom, shots, status};

/// The most time that the slowest of the shots may have left.
const NOTICE: Ticks = Ticks(12);
/// No flight is reckoned to take longer.
const LONGEST_FLIGHT: i32 = 20;

/// How long a shot is reckoned to fly. It is fixed at the launch, wherever the target then goes.
pub fn flight_time(from: Point, to: Point, Mt(speed): Mt) -> Ticks {
    let tick = i32::from(Ms::TICK.0);
    let time = (to - from).length().0 * tick / speed.max(1);
    Ticks(((time + tick - 1) / tick).min(LONGEST_FLIGHT) as i16)
}

#[inline(always)]
pub fn foresee(scanner: impl Scanner, world: &World) -> UnitSet {
    if world.battle.shots.is_empty() {
        return UnitSet::EMPTY;
    }
    // Most shots could not kill their targets even together. Targets that share a sum only come under suspicion.
    let (mut sums, mut suspects) = ([0; 8], UnitSet::EMPTY);
    for shot in world.battle.shots.iter().filter(|shot| shot.target != Slot::NONE) {
        let percent = if shot.target.is_tower() { world.tables[shot.kind].impact.tower_percent } else { 100 };
        let sum = &mut sums[shot.target.index() % 8];
        *sum += i32::from(if percent > 100 { shot.damage.percent_up(percent) } else { shot.damage }.0.max(0));
        suspects |= scanner.only(shot.target).when(*sum >= world.battle.units.life[shot.target].hp.0.into());
    }
    if seldom!(!suspects.is_empty()) { slain(world, suspects) } else { UnitSet::EMPTY }
}

/// The damage of the homing shots that are flying at a unit.
pub fn damage_on_its_way(world: &World, target: Slot) -> Hp {
    let percent = |shot: &Shot| if target.is_tower() { world.tables[shot.kind].impact.tower_percent } else { 100 };
    let incoming = world.battle.shots.iter().filter(|shot| shot.target == target && is_homing(world, shot));
    Hp::saturating(incoming.map(|shot| i64::from(shot.damage.percent_up(percent(shot)).0)).sum())
}

fn is_homing(world: &World, shot: &Shot) -> bool {
    let row = &world.tables[shot.kind];
    row.flight == Flight::Homing && (shot.moves_from <= world.battle.now || shots::is_jumping(shot, row))
}

/// Those for which the shots in flight are enough, if all of them are in time.
#[inline(never)]
fn slain(world: &World, suspects: UnitSet) -> UnitSet {
    suspects.such_that(|target| {
        let is_late = |shot: &Shot| shot.expected - world.battle.now > NOTICE;
        !world.battle.shots.iter().any(|shot| shot.target == target && is_late(shot) && is_homing(world, shot))
            && is_lethal(world, target, damage_on_its_way(world, target))
    })
}

fn is_lethal(world: &World, target: Slot, damage: Hp) -> bool {
    let (units, life) = (&world.battle.units, world.battle.units.life[target]);
    let is_spared = || {
        (units.shields.owners() | units.sets.unharmed | (units.lifetimes.owners() & units.sets.troops)).has(target)
            || status::is_flagged(world, target, StatusFlags::UNDYING)
            || (damage < life.max_hp && status::is_being_healed(world, target))
    };
    damage > Hp::ZERO && status::lessened(world, target, damage) >= life.hp && !is_spared()
}
