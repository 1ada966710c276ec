//! The attack cycle: clocks advance, strikers record their hits and shooters launch.

use threecrown_cardgen::rows::{AttackRow, Centre, Flight, Traits, UnitRow};
use threecrown_cardgen::{Ms, Mt, Point, ProjectileKind};

use crate::damage::{self, Hit};
use crate::reactions::{self, Occasion};
use crate::shots::{self, Launch};
use crate::state::{Heading, Slot, Units};
use crate::world::World;
use crate::{Cause, What};

/// A hit on a target further out of range than this is void.
const OVERREACH: Mt = Mt(1500);
/// Whole periods are taken off `progress` past this, so that it stays in range and above zero.
const LONG_ATTACK: Ms = Ms(20_000);

/// Runs every unit's attack clock.
#[inline]
pub fn run(world: &mut World) {
    let units = &mut world.battle.units;
    run_loads(units);
    let sets = &units.sets;
    let paused = sets.stunned | sets.jumping | sets.waiting | units.ladders.owners();
    for slot in (sets.has_target | sets.attacking) - paused {
        swing(world, slot);
    }
}

#[inline]
fn run_loads(units: &mut Units) {
    const BLOCK: usize = 16;
    for slot in units.sets.stunned {
        units.load[slot] += Ms::TICK;
    }
    let blocks = units.len().div_ceil(BLOCK);
    for block in &mut units.load.0.as_chunks_mut::<BLOCK>().0[..blocks] {
        *block = block.map(|load| (load - Ms::TICK).max(Ms::ZERO));
    }
}

#[inline]
fn swing(world: &mut World, slot: Slot) {
    let (row, units) = (world.row(slot), &mut world.battle.units);
    let (attack, before) = (&row.attack, units.weapon[slot].progress);
    let into_swing = if before == Ms::ZERO { before } else { Ms(before.0 % attack.period.0) };
    let target = units.target(slot);
    let aim = match target {
        Some(target) if into_swing > Ms::TICK || units.within(slot, target, attack.range) => {
            Some(units.position(target))
        }
        Some(_) => None,
        None => units.parting_shots.get(slot).map(|spot| spot.point()),
    };
    let Some(aim) = aim else { return units.break_off(slot) };

    units.sets.attacking.insert(slot);
    if !row.is(Traits::BUILDING) {
        units.gait[slot].facing = Heading::of(aim - units.position(slot));
    }
    let Some(credit) = (if before == Ms::ZERO { spend_load(units, slot, attack) } else { Some(Ms::ZERO) }) else {
        return;
    };
    let gained = credit + Ms::TICK;
    units.weapon[slot].progress = before + gained - if before > LONG_ATTACK { attack.period } else { Ms::ZERO };
    if into_swing + gained >= attack.period {
        units.load[slot] = attack.load;
        hit(world, slot, row, target, aim);
    }
}

/// Starts an attack, with the credit for what is loaded. A weapon that loads for longer than its period may not be ready.
fn spend_load(units: &mut Units, slot: Slot, attack: &AttackRow) -> Option<Ms> {
    let load = &mut units.load[slot];
    if attack.load <= attack.period {
        Some(attack.load - std::mem::replace(load, attack.load))
    } else {
        (*load <= attack.period).then(|| *load = Ms::ZERO).map(|()| Ms::ZERO)
    }
}

fn hit(world: &mut World, slot: Slot, row: &UnitRow, target: Option<Slot>, aim: Point) {
    let (units, attack) = (&mut world.battle.units, &row.attack);
    let actor = units.actor(slot);
    world.log.tell(What::Attacked, actor, target.map(|target| units.actor(target)), None);
    if units.parting_shots.take(slot).is_some() {
        units.sets.bereaved.insert(slot);
    }
    let around_itself = attack.victims.centre == Centre::Attacker;
    let got_away = target.is_some_and(|target| !units.within(slot, target, attack.range + OVERREACH));
    if got_away && !around_itself && !slot.is_tower() {
        return;
    }
    if let Some(projectile) = attack.projectile.get() {
        return shoot(world, slot, projectile, target, aim);
    }
    let origin = units.position(slot);
    let occasion = Occasion { actor, at: if around_itself { origin } else { aim }, other: target };
    let victims = reactions::select(world, &attack.victims, &occasion);
    let damage = attack.impact.damage.percent(world.tables.rules().percent(row.damage_scale, actor.level));
    damage::record(world, &Hit::new(victims, &attack.impact, damage, origin, actor, Cause::Attacked(actor.id)));
}

fn shoot(world: &mut World, slot: Slot, kind: ProjectileKind, target: Option<Slot>, aim: Point) {
    let (row, units) = (world.row(slot), &mut world.battle.units);
    let (attack, maker, position) = (&row.attack, units.actor(slot), units.position(slot));
    let out_of_range = target.is_some_and(|target| !units.within(slot, target, attack.range));
    units.sets.has_shot.set(slot, target.is_some());
    units.sets.loosened.set(slot, out_of_range || row.is(Traits::BUILDING));

    let muzzle = match world.tables[kind].flight {
        Flight::Homing => attack.muzzle,
        Flight::Lobbed => attack.muzzle.min((aim - position).length()),
    };
    let side = maker.side();
    let from = shots::toward(position, aim, muzzle, side) + side.oriented(Point::new(0, attack.muzzle_forward.0));
    shots::launch(
        world,
        &Launch { maker, cause: Cause::Attacked(maker.id), kind, from, aim, target, scale: row.damage_scale },
    );
}
