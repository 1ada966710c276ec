//! The hit at the end of a swing: a strike, or a launch.

use threecrown_cardgen::rows::{
    AttackRow, Blows, Centre, Condition, Filter, Impact, Stroke, Traits, Trigger, Triggers,
};
use threecrown_cardgen::{Ms, Mt, Point, ProjectileKind, Tables};

use crate::damage::{self, Bonus, Hit};
use crate::reactions::{self, Occasion};
use crate::shots::{self, Firing};
use crate::state::{Slot, UnitSet, Units};
use crate::world::World;
use crate::{Cause, What, ledger, machines, movement, status, targeting};

/// A hit misses if its target is further out of range than this.
const OVERREACH: Mt = Mt(1500);

/// Notes, as a swing begins, whether its target is near enough for a stroke that asks for that.
#[inline]
pub fn prepare(units: &mut Units, tables: &Tables, slot: Slot, attack: &AttackRow) {
    for stroke in tables[attack.strokes].iter().filter(|stroke| stroke.condition == Condition::TargetNear) {
        let is_near = |target| !units.aloft().has(target) && units.within(slot, target, Mt(stroke.threshold.into()));
        units.weapon[slot].stroke = units.target(slot).is_some_and(is_near).into();
    }
}

/// Notes whether the target is far enough for a stroke that asks for that.
pub fn gauge(units: &mut Units, tables: &Tables, slot: Slot, attack: &AttackRow) {
    for stroke in tables[attack.strokes].iter().filter(|stroke| stroke.condition == Condition::TargetFar) {
        let is_far = |target| !units.within(slot, target, Mt(stroke.threshold.into()));
        units.weapon[slot].stroke = units.target(slot).is_some_and(is_far).into();
    }
}

/// The stroke that takes the place of the ordinary hit, if any. Counts the hit toward the next.
fn take_stroke<'a>(world: &mut World<'a>, slot: Slot, attack: &AttackRow, is_charged: bool) -> Option<&'a Stroke> {
    let mut taken = None;
    for stroke in &world.tables[attack.strokes] {
        let units = &mut world.battle.units;
        let is_on_ground = units.target(slot).is_some_and(|target| !units.aloft().has(target));
        let weapon = &mut units.weapon[slot];
        let applies = match stroke.condition {
            Condition::Progress => units.progress[slot] >= Ms(stroke.threshold),
            Condition::Charged => is_charged,
            Condition::TargetNear => weapon.stroke != 0 && is_on_ground,
            Condition::TargetFar => weapon.stroke != 0,
            Condition::EveryNth => {
                weapon.stroke = (weapon.stroke + 1) % stroke.threshold as u8;
                weapon.stroke == 0
            }
            Condition::Count => reactions::count(world.battle, slot) >= stroke.threshold as u16,
            Condition::Carrying => status::carries(world.battle, slot, stroke.status),
            Condition::Aimed => machines::is_aiming(units, slot),
        };
        taken = if applies { Some(stroke) } else { taken };
    }
    prepare(&mut world.battle.units, world.tables, slot, attack);
    taken
}

#[inline(never)]
pub fn deliver(world: &mut World, slot: Slot, target: Option<Slot>, aim: Point, is_charged: bool) {
    let (row, bonus, units) = (world.row(slot), status::take_bonus(world, slot), &mut world.battle.units);
    let attack = &row.attack;
    world.log.tell(What::Attacked, units.actor(slot), target.map(|target| units.actor(target)), None);
    if units.parting_shots.take(slot).is_some() {
        units.sets.bereaved.insert(slot);
    }
    if world.agenda.watches(const { Triggers::of(&[Trigger::Hurt]) }) {
        invite_answers(world, slot);
    }
    let stroke = take_stroke(world, slot, attack, is_charged);
    let units = &world.battle.units;
    let got_away = target.is_some_and(|target| !units.within(slot, target, attack.range + OVERREACH));
    let is_aimed = stroke.is_some_and(|stroke| stroke.condition == Condition::Aimed);
    let is_void = got_away && !row.is(Traits::NEVER_MISSES) && !slot.is_tower() && !is_aimed;
    let (impact, projectile, muzzle) = match stroke {
        Some(stroke) => (&stroke.impact, stroke.projectile, stroke.muzzle),
        None => (&attack.impact, attack.projectile, attack.muzzle),
    };
    let is_parriable = !row.is(Traits::BUILDING | Traits::FLYING) && !stroke.is_some_and(|stroke| stroke.evades_parry);
    let blows = if is_parriable { Blows::STRIKE | Blows::GROUND_STRIKE } else { Blows::STRIKE };
    match projectile.get() {
        _ if is_void => {}
        Some(projectile) => shoot(world, slot, (projectile, muzzle), target, aim, bonus),
        None => strike(world, slot, impact, target, bonus, blows),
    }
    if attack.extra_strikes > 0 {
        let others = further_victims(world, slot, target, stroke.is_some_and(|stroke| stroke.keeps_victims));
        for other in others {
            strike(world, slot, impact, Some(other), bonus, blows);
        }
        // Those left over fall on the target, which can answer only the first strike of a hit.
        for _ in others.len()..attack.extra_strikes.into() {
            strike(world, slot, impact, target.filter(|_| !is_void), bonus, Blows::empty());
        }
    }
    if row.machine.get().is_some() {
        machines::attacked(world, slot);
    }
    if is_void {
        return;
    }
    if reactions::listens(world, slot, Trigger::Attacked) {
        let occasion = Occasion::of(world.battle, slot).with(target);
        reactions::fire_unit(world, Trigger::Attacked, &Occasion { direction: aim - occasion.at, ..occasion });
    }
    if attack.recoil > Mt::ZERO && !row.is(Traits::BUILDING) {
        movement::recoil(world, slot, aim, attack.recoil);
    }
}

/// Lets those that answer each attack only once answer this unit again.
#[cold]
fn invite_answers(world: &mut World, attacker: Slot) {
    for slot in world.battle.units.alive().such_that(|slot| world.row(slot).triggers.has(Trigger::Hurt)) {
        ledger::strike_off(world.battle, world.battle.units.actor(slot).id, attacker);
    }
}

/// The enemies in range that a unit's extra strikes go to: the nearest, after any that it keeps from its last hit.
fn further_victims(world: &mut World, slot: Slot, target: Option<Slot>, keeps: bool) -> UnitSet {
    let (id, first) = (world.battle.units.actor(slot).id, target.map_or(UnitSet::EMPTY, UnitSet::only));
    let not_kept = world.battle.units.alive() - if keeps { ledger::taken(world.battle, id) } else { UnitSet::EMPTY };
    let mut struck = first;
    for _ in 0..world.row(slot).attack.extra_strikes {
        let nearest = |except| targeting::nearest_in_range(world, slot, except);
        struck |= nearest(struck | not_kept).or_else(|| nearest(struck)).map_or(UnitSet::EMPTY, UnitSet::only);
    }
    if keeps {
        ledger::close(world.battle, id);
        ledger::enter(world.battle, id, struck);
    }
    struck - first
}

fn strike(world: &mut World, slot: Slot, impact: &Impact, target: Option<Slot>, bonus: Bonus, blows: Blows) {
    let (row, units, Some(target)) = (world.row(slot), &world.battle.units, target) else { return };
    let (query, own) = (&row.attack.victims, Occasion::of(world.battle, slot).with(Some(target)));
    let occasion = if query.centre == Centre::Attacker { own } else { Occasion { at: units.position(target), ..own } };
    // A unit in its grace is safe from other units' own blows, though not from shots and areas.
    let (victims, actor) = (reactions::select(world, query, &occasion) - world.battle.units.sets.graced, own.actor);
    let hit = Hit {
        bonus: bonus.on(world.tables, impact),
        reach: query.filter & Filter::HIDDEN,
        attacker: slot,
        blows,
        ..Hit::new(
            victims,
            &damage::scaled(world.tables, impact, row.damage_scale, actor.level),
            own.at,
            actor,
            Cause::Attacked(actor.id),
        )
    };
    damage::record(world, &hit);
}

fn shoot(
    world: &mut World,
    slot: Slot,
    (kind, muzzle): (ProjectileKind, Mt),
    target: Option<Slot>,
    toward: Point,
    bonus: Bonus,
) {
    let (row, units) = (world.row(slot), &mut world.battle.units);
    let (attack, maker) = (&row.attack, units.actor(slot));
    units.sets.has_shot.set(slot, target.is_some());
    let firing = Firing {
        maker,
        shooter: Some(slot),
        cause: Cause::Attacked(maker.id),
        kind,
        from: units.position(slot),
        toward,
        target,
        muzzle,
        scale: row.damage_scale,
        bonus,
    };
    shots::fire_shifted(world, &firing, maker.side().oriented(Point::new(0, attack.muzzle_forward.0)));
}
