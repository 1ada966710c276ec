//! Shooters waste no shots on a unit that the homing shots in the air are about to kill.

use threecrown_cardgen::Mt;
use threecrown_cardgen::rows::Flight;
use threecrown_cardgen::{Point, Tables};

use crate::space::Scanner;
use crate::state::{Shot, Slot, UnitSet};
use crate::{Battle, shots};

/// The most steps that the slowest of the shots may have left.
pub const STEPS: usize = 12;

/// The doomed units, and those that would be if shields and the tower percentage were left out.
#[inline(always)]
pub fn foresee(scanner: impl Scanner, battle: &Battle, tables: &Tables, steps: usize) -> (UnitSet, UnitSet) {
    // Most of the time, all the shots together could kill none of their targets.
    let (mut all_damage, mut least_hp) = (0, i16::MAX);
    for shot in battle.shots.iter().filter(|shot| shot.target != Slot::NONE) {
        let percent = if shot.target.is_tower() { tables[shot.kind].impact.tower_percent } else { 100 };
        all_damage += i32::from(if percent > 100 { shot.damage.percent_up(percent) } else { shot.damage }.0.max(0));
        least_hp = least_hp.min(battle.units.life[shot.target].hp.0);
    }
    if all_damage < least_hp.into() {
        return (UnitSet::EMPTY, UnitSet::EMPTY);
    }
    let (doomed, plainly_doomed) = weigh_shots(battle, tables, steps);
    (scanner.narrow(doomed), scanner.narrow(plainly_doomed))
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
