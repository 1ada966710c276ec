//! The attack cycle: clocks advance, and a swing that reaches its period hits.

mod clocks;
mod hit;

pub use clocks::{load_weapons, run};
use threecrown_cardgen::rows::{AttackRow, Rate, Traits, Trigger, UnitRow};
use threecrown_cardgen::{Ms, Mt, Point, Tables};

use crate::reactions::{self, Occasion};
use crate::space::WHOLE_ARENA;
use crate::state::{Heading, Slot, Spot, UnitSet, Units};
use crate::world::{Moment, World};
use crate::{Battle, machines, movement, status};

/// Once `progress` passes this, whole periods are taken off it, so that it neither overflows nor returns to zero.
const LONG_ATTACK: Ms = Ms(20_000);

/// The units that have an attack to begin, go on with or end.
#[inline(always)]
fn swinging(units: &Units) -> UnitSet {
    (units.sets.has_target | units.sets.attacking) - (units.hindered() | units.sets.waiting)
}

/// One unit's attack step.
#[inline(never)]
pub fn take_turn(world: &mut World, slot: Slot) {
    if swinging(&world.battle.units).has(slot)
        && let Some(blow) = swing(world, slot)
    {
        blow.deal(world);
    }
}

#[inline(always)]
fn face(units: &mut Units, slot: Slot, row: &UnitRow, aim: Point) {
    if !row.is(Traits::BUILDING) {
        units.facing[slot] = Heading::of(aim - units.position(slot));
    }
}

/// The widest gap at which a unit's target is in range. One that closes in leaves its own radius out while it walks.
#[inline]
pub fn range(battle: &Battle, slot: Slot, row: &UnitRow) -> Mt {
    if row.is(Traits::CLOSES_IN | Traits::STRETCHES) { changing_range(battle, slot, row) } else { row.attack.range }
}

#[cold]
fn changing_range(battle: &Battle, slot: Slot, row: &UnitRow) -> Mt {
    let units = &battle.units;
    // A troop comes out of its deploy walking, though it has no route yet.
    let sets_out = units.active_from[slot] == battle.now && units.sets.troops.has(slot);
    if row.is(Traits::STRETCHES) && machines::is_aiming(units, slot) {
        WHOLE_ARENA
    } else if row.is(Traits::CLOSES_IN) && (sets_out || units.route[slot].goal().is_some()) {
        row.attack.range - row.radius
    } else {
        row.attack.range
    }
}

/// Has a unit hit in its next attack step, if its target is in range.
pub fn prime(world: &mut World, slot: Slot) {
    let (attack, units) = (&world.row(slot).attack, &mut world.battle.units);
    if units.target(slot).is_some_and(|target| units.within(slot, target, attack.range)) {
        units.progress[slot] = attack.period - Ms(1);
        units.sets.attacking.insert(slot);
    }
}

/// Ends a swing before its hit. A weapon that loads first gets back what the swing used.
#[inline]
pub fn break_off(units: &mut Units, slot: Slot, row: &UnitRow) {
    let progress = units.progress[slot];
    if row.is(Traits::LOADS_FIRST) && progress > Ms::ZERO {
        units.load[slot] = (row.attack.load - progress).max(Ms::ZERO);
    }
    units.break_off(slot);
}

/// A swing in progress carries on against a new target that is in range, unless the unit closes in.
pub fn turn(units: &mut Units, tables: &Tables, slot: Slot, row: &UnitRow) {
    let is_in_range = units.target(slot).is_some_and(|target| units.within(slot, target, row.attack.range));
    if is_in_range && !row.is(Traits::CLOSES_IN) {
        hit::prepare(units, tables, slot, &row.attack);
    } else {
        break_off(units, slot, row);
    }
}

/// A knockback ends a swing, but only pauses that of a weapon that loads first.
pub fn knock(units: &mut Units, slot: Slot, row: &UnitRow) {
    if row.is(Traits::LOADS_FIRST) && units.progress[slot].0 % row.attack.period.0 > Ms::TICK.0 {
        units.sets.attacking.remove(slot);
    } else {
        break_off(units, slot, row);
    }
}

/// What a stun does to the swing, besides pausing it.
pub fn stun(world: &mut World, slot: Slot) {
    let (row, units) = (world.row(slot), &mut world.battle.units);
    if row.is(Traits::STUN_RESETS) {
        units.progress[slot] = Ms::ZERO;
        if row.is(Traits::LOADS_FIRST) {
            units.load[slot] = row.attack.load;
        }
    }
}

/// What a swing does beyond its own unit.
#[derive(Clone, Copy)]
struct Blow {
    slot: Slot,
    aim: Point,
    /// Whether it is the start of an attack that its unit reacts to.
    opens: bool,
    hits: bool,
    is_charged: bool,
}

impl Blow {
    #[inline(always)]
    fn deal(self, world: &mut World) {
        let target = world.battle.units.target(self.slot);
        if self.opens {
            reactions::fire_unit(world, Trigger::Swung, &Occasion::of(world.battle, self.slot).with(target));
        }
        if self.hits {
            hit::deliver(world, self.slot, target, self.aim, self.is_charged);
        }
    }
}

/// Begins, goes on with or ends a unit's swing. It changes no other unit.
#[inline(always)]
fn swing(world: &mut World, slot: Slot) -> Option<Blow> {
    let (row, mut rate) = (world.row(slot), Ms(status::paced(world, slot, Rate::Attacking, Ms::TICK.0.into()) as i16));
    if rate == Ms::ZERO {
        world.battle.units.break_off(slot);
        return None;
    }
    if row.is(Traits::METERED) {
        let Some(percent) = meter(world, slot) else {
            world.battle.units.break_off(slot);
            return None;
        };
        rate = rate.percent(percent);
    }
    let (attack, range, units) = (&row.attack, range(world.battle, slot, row), &mut world.battle.units);
    let before = units.progress[slot];
    let into_swing = if before == Ms::ZERO { before } else { Ms(before.0 % attack.period.0) };
    let target = units.target(slot);
    let aim = match target {
        Some(target) if into_swing > Ms::TICK || units.within(slot, target, range) => Some(units.position(target)),
        Some(_) => None,
        None => units.parting_shots.get(slot).map(Spot::point),
    };
    let Some(aim) = aim else {
        break_off(units, slot, row);
        return None;
    };

    units.sets.attacking.insert(slot);
    face(units, slot, row, aim);
    let is_charged = row.is(Traits::CHARGES) && movement::spend_charge(units, slot, row);
    let gained = if is_charged {
        attack.period - into_swing
    } else if before == Ms::ZERO {
        hit::prepare(units, world.tables, slot, attack);
        let credit = spend_load(units, slot, attack)?;
        units.sets.began_loaded.set(slot, credit >= attack.load || attack.load > attack.period);
        credit + rate
    } else {
        rate
    };
    let hits = into_swing + gained >= attack.period;
    // A unit released by a death acts after this tick's hits have been dealt.
    if hits && world.moment == Moment::Settled {
        return None;
    }
    units.progress[slot] = before + gained - if before > LONG_ATTACK { attack.period } else { Ms::ZERO };
    if hits {
        units.load[slot] = attack.load;
        units.sets.began_loaded.remove(slot);
    }
    let opens = before == Ms::ZERO && row.triggers.has(Trigger::Swung);
    (opens || hits).then_some(Blow { slot, aim, opens, hits, is_charged })
}

/// The share of its hit speed at which a unit swings in this tick, unless its machine forbids that.
#[cold]
fn meter(world: &mut World, slot: Slot) -> Option<i16> {
    let (attack, units) = (&world.row(slot).attack, &mut world.battle.units);
    if units.progress[slot].0 % attack.period.0 < (attack.period - attack.load).0 {
        hit::gauge(units, world.tables, slot, attack);
    }
    machines::swing_percent(world, slot)
}

/// Starts an attack. Time spent loading counts toward it. A weapon that loads for longer than its period may not be ready.
fn spend_load(units: &mut Units, slot: Slot, attack: &AttackRow) -> Option<Ms> {
    let load = &mut units.load[slot];
    if attack.load <= attack.period {
        Some((attack.load - std::mem::replace(load, attack.load)).max(Ms::ZERO))
    } else {
        (*load <= attack.period).then(|| *load = Ms::ZERO).map(|()| Ms::ZERO)
    }
}
