//! The attack cycle: clocks advance, and a swing that reaches its period hits.

mod hit;

use multiversion::multiversion;
use threecrown_cardgen::rows::{AttackRow, Rate, Traits, Trigger, UnitRow};
use threecrown_cardgen::{Ms, Mt};

use crate::reactions::{self, Occasion};
use crate::state::{Heading, Slot, Spot, Units};
use crate::world::{Moment, World};
use crate::{machines, movement, status};

/// Whole periods are taken off `progress` past this, so that it stays in range and above zero.
const LONG_ATTACK: Ms = Ms(20_000);
/// A range that reaches everything.
const WHOLE_ARENA: Mt = Mt(37_000);

/// Runs every unit's attack clock.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn run(world: &mut World) {
    run_loads(&mut world.battle.units);
    if world.scratch.nearby.is_sparse() { swing_all::<true>(world) } else { swing_all::<false>(world) }
}

#[inline(always)]
fn swing_all<const SPARSE: bool>(world: &mut World) {
    let (units, sets) = (&world.battle.units, &world.battle.units.sets);
    for slot in ((sets.has_target | sets.attacking) - (units.hindered() | sets.waiting)).narrowed::<SPARSE>() {
        swing(world, slot);
    }
}

/// The attack step of a unit that was made in mid-tick.
pub fn begin_first(world: &mut World, slot: Slot) {
    if world.battle.units.target(slot).is_some() && !world.battle.units.hindered().has(slot) {
        swing(world, slot);
    }
}

#[inline(always)]
fn run_loads(units: &mut Units) {
    const BLOCK: usize = 16;
    if !units.sets.by_status.stunned.is_empty() {
        for slot in units.sets.by_status.stunned - units.sets.shocked {
            units.load[slot] += Ms::TICK;
        }
    }
    let blocks = units.len().div_ceil(BLOCK);
    for block in &mut units.load.0.as_chunks_mut::<BLOCK>().0[..blocks] {
        *block = block.map(|load| (load - Ms::TICK).max(Ms::ZERO));
    }
}

/// The widest gap at which a unit's target is in range. One that closes in leaves its own radius out while it walks.
#[inline]
pub fn range(units: &Units, slot: Slot, row: &UnitRow) -> Mt {
    if row.is(Traits::CLOSES_IN | Traits::STRETCHES) { changing_range(units, slot, row) } else { row.attack.range }
}

#[cold]
fn changing_range(units: &Units, slot: Slot, row: &UnitRow) -> Mt {
    if row.is(Traits::STRETCHES) && machines::is_aiming(units, slot) {
        WHOLE_ARENA
    } else if row.is(Traits::CLOSES_IN) && units.route[slot].goal().is_some() {
        row.attack.range - row.radius
    } else {
        row.attack.range
    }
}

/// Has a unit hit in its next attack step, if its target is in range.
pub fn prime(world: &mut World, slot: Slot) {
    let (attack, units) = (&world.row(slot).attack, &mut world.battle.units);
    if units.target(slot).is_some_and(|target| units.within(slot, target, attack.range)) {
        units.weapon[slot].progress = attack.period - Ms(1);
        units.sets.attacking.insert(slot);
    }
}

/// Ends a swing before its hit. A weapon that loads first gets back what the swing used.
#[inline]
pub fn break_off(units: &mut Units, slot: Slot, row: &UnitRow) {
    let progress = units.weapon[slot].progress;
    if row.is(Traits::LOADS_FIRST) && progress > Ms::ZERO {
        units.load[slot] = (row.attack.load - progress).max(Ms::ZERO);
    }
    units.break_off(slot);
}

/// What a stun does to the swing, besides pausing it.
pub fn stun(world: &mut World, slot: Slot) {
    let (row, units) = (world.row(slot), &mut world.battle.units);
    if row.is(Traits::STUN_RESETS) {
        units.weapon[slot].progress = Ms::ZERO;
        if row.is(Traits::LOADS_FIRST) {
            units.load[slot] = row.attack.load;
        }
    }
}

#[inline(always)]
fn swing(world: &mut World, slot: Slot) {
    let (row, mut rate) = (world.row(slot), Ms(status::paced(world, slot, Rate::Attacking, Ms::TICK.0.into()) as i16));
    if row.is(Traits::METERED) {
        let Some(percent) = meter(world, slot) else { return world.battle.units.break_off(slot) };
        rate = rate.percent(percent);
    }
    let (attack, units) = (&row.attack, &mut world.battle.units);
    let before = units.weapon[slot].progress;
    let into_swing = if before == Ms::ZERO { before } else { Ms(before.0 % attack.period.0) };
    let target = units.target(slot);
    let aim = match target {
        Some(target) if into_swing > Ms::TICK || units.within(slot, target, range(units, slot, row)) => {
            Some(units.position(target))
        }
        Some(_) => None,
        None => units.parting_shots.get(slot).map(Spot::point),
    };
    let Some(aim) = aim else { return break_off(units, slot, row) };

    units.sets.attacking.insert(slot);
    if !row.is(Traits::BUILDING) {
        units.gait[slot].facing = Heading::of(aim - units.position(slot));
    }
    let is_charged = row.is(Traits::CHARGES) && movement::spend_charge(units, slot, row);
    let gained = if is_charged {
        attack.period - into_swing
    } else if before == Ms::ZERO {
        hit::prepare(units, world.tables, slot, attack);
        let Some(credit) = spend_load(units, slot, attack) else { return };
        credit + rate
    } else {
        rate
    };
    let hits = into_swing + gained >= attack.period;
    // The tick's hits have been settled by the time that the dead release their units.
    if hits && world.moment == Moment::Settled {
        return;
    }
    units.weapon[slot].progress = before + gained - if before > LONG_ATTACK { attack.period } else { Ms::ZERO };
    if hits {
        units.load[slot] = attack.load;
    }
    if before == Ms::ZERO && row.triggers.has(Trigger::Swung) {
        reactions::fire_unit(world, Trigger::Swung, &Occasion::of(world.battle, slot).with(target));
    }
    if hits {
        hit::deliver(world, slot, target, aim, is_charged);
    }
}

/// The share of its hit speed at which a unit swings in this tick, unless its machine forbids that.
#[cold]
fn meter(world: &mut World, slot: Slot) -> Option<i16> {
    let (attack, units) = (&world.row(slot).attack, &mut world.battle.units);
    if units.weapon[slot].progress.0 % attack.period.0 < (attack.period - attack.load).0 {
        hit::gauge(units, world.tables, slot, attack);
    }
    machines::swing_percent(world, slot)
}

/// Starts an attack, with the credit for what is loaded. A weapon that loads for longer than its period may not be ready.
fn spend_load(units: &mut Units, slot: Slot, attack: &AttackRow) -> Option<Ms> {
    let load = &mut units.load[slot];
    if attack.load <= attack.period {
        Some((attack.load - std::mem::replace(load, attack.load)).max(Ms::ZERO))
    } else {
        (*load <= attack.period).then(|| *load = Ms::ZERO).map(|()| Ms::ZERO)
    }
}
