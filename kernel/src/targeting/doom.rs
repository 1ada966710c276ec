//! Shooters waste no shots on a unit that the homing shots in the air are about to kill.

use threecrown_cardgen::Mt;
use threecrown_cardgen::rows::Flight;
use threecrown_cardgen::{Point, Tables};

use crate::state::{Shot, UnitSet};
use crate::{Battle, shots};

/// The most steps that the slowest of the shots may have left.
pub const STEPS: usize = 12;

/// The doomed units, and those that would be if shields and the tower percentage were left out.
#[inline(always)]
pub fn foresee(battle: &Battle, tables: &Tables, steps: usize) -> (UnitSet, UnitSet) {
    // Most of the time, all the shots together could kill none of their targets.
    let (all_damage, least_hp) = battle.shots.iter().fold((0, i16::MAX), |(damage, least), shot| {
        let hp = shot.target.get().map_or(i16::MAX, |target| battle.units.life[target].hp.0);
        let percent = i32::from(tables[shot.kind].impact.tower_percent.max(100));
        (damage + i32::from(shot.damage.0) * percent / 100 + 1, least.min(hp))
    });
    if all_damage < least_hp.into() { (UnitSet::EMPTY, UnitSet::EMPTY) } else { weigh_shots(battle, tables, steps) }
}

#[inline(never)]
fn weigh_shots(battle: &Battle, tables: &Tables, steps: usize) -> (UnitSet, UnitSet) {
    let (mut doomed, mut plainly_doomed) = (UnitSet::EMPTY, UnitSet::EMPTY);
    let homing = || battle.shots.iter().filter(|shot| tables[shot.kind].flight == Flight::Homing);
    for target in homing().filter_map(|shot| shot.target.get()).collect::<UnitSet>() {
        let incoming = || homing().filter(|shot| shot.target == target);
        let hp = i32::from(battle.units.life[target].hp.0);
        let plain_total: i32 = incoming().map(|shot| i32::from(shot.damage.0)).sum();
        let plainly_lethal = plain_total >= hp;
        let on_tower = |shot: &Shot| i32::from(shot.damage.percent_up(tables[shot.kind].impact.tower_percent).0);
        let total = if target.is_tower() { incoming().map(on_tower).sum() } else { plain_total };
        let lethal = total >= hp + i32::from(battle.units.shield(target).0);
        if (lethal || plainly_lethal)
            && incoming().all(|shot| lands_soon(shot, tables, battle.units.position(target), steps))
        {
            doomed.set(target, lethal);
            plainly_doomed.set(target, plainly_lethal);
        }
    }
    (doomed, plainly_doomed)
}

fn lands_soon(shot: &Shot, tables: &Tables, aim: Point, steps: usize) -> bool {
    let speed = tables[shot.kind].speed;
    // Rounding shortens a step by less than 2, and lengthens it by less than 1.
    let (Mt(left), count) = ((aim - shot.position.point()).length(), steps as i32);
    left < count * (speed.0 - 2)
        || (left <= count * (speed.0 + 1)
            && (0..steps).try_fold(shot.position.point(), |position, _| shots::step(position, aim, speed)).is_none())
}
