//! What carried statuses do: to speeds, to hits taken and dealt, and by their pulses.

use threecrown_cardgen::rows::{Rate, Scale, StatusFlags, StatusRow, Trigger};
use threecrown_cardgen::{Hp, Mt, Point, StatusKind, Tables, Ticks};

use crate::damage::{self, Bonus, Hit};
use crate::state::{Slot, Status, UnitSet};
use crate::world::World;
use crate::{Actor, Battle, Cause, Id, seldom};

/// The rows of a unit's statuses.
#[inline(always)]
fn rows<'a>(world: &'a World, slot: Slot) -> impl Iterator<Item = &'a StatusRow> {
    carried(world.battle, slot).iter().map(|status| &world.tables[status.kind])
}

#[inline(always)]
fn carried(battle: &Battle, slot: Slot) -> &[Status] {
    if battle.units.sets.by_status.any.has(slot) { &battle.statuses[battle.statuses.of(slot)] } else { &[] }
}

pub fn carries(battle: &Battle, slot: Slot, kind: StatusKind) -> bool {
    carried(battle, slot).iter().any(|status| status.kind == kind)
}

/// Whether a unit has a status from this giver.
pub fn carries_from(world: &World, slot: Slot, kind: StatusKind, giver: Actor) -> bool {
    let is_meant = |status: &Status| status.kind == kind && is_one_giver(&world.tables[kind], status.source, giver);
    carried(world.battle, slot).iter().any(is_meant)
}

#[inline]
pub(super) fn is_one_giver(row: &StatusRow, one: Actor, other: Actor) -> bool {
    if row.flags.contains(StatusFlags::BY_PLAY) { one.shares_play_with(other) } else { one.id == other.id }
}

/// Who gave a unit each of its statuses that passes a test.
pub fn sources<'a>(
    battle: &'a Battle,
    slot: Slot,
    is_meant: impl Fn(StatusKind) -> bool + 'a,
) -> impl Iterator<Item = Id> + 'a {
    carried(battle, slot).iter().filter(move |status| is_meant(status.kind)).map(|status| status.source.id)
}

#[inline(always)]
pub fn is_flagged(world: &World, slot: Slot, flag: StatusFlags) -> bool {
    world.battle.units.sets.by_status.any.has(slot) && flags(world, slot).intersects(flag)
}

#[cold]
fn flags(world: &World, slot: Slot) -> StatusFlags {
    rows(world, slot).map(|row| row.flags).collect()
}

pub fn is_being_healed(world: &World, slot: Slot) -> bool {
    rows(world, slot).any(|row| row.per_second < Hp::ZERO)
}

/// A speed after the strongest boost and the strongest slow.
#[inline(always)]
pub fn paced(world: &World, slot: Slot, rate: Rate, base: i32) -> i32 {
    if world.battle.units.sets.by_status.any.has(slot) { boosted_and_slowed(world, slot, rate, base) } else { base }
}

#[cold]
fn boosted_and_slowed(world: &World, slot: Slot, rate: Rate, base: i32) -> i32 {
    let (up, down) = strongest_rates(world.battle, world.tables, slot, rate);
    base * up / 100 * down / 100
}

/// The percentages of a unit's strongest boost and strongest slow. Each is 100 if it has none.
#[inline(always)]
pub fn strongest_rates(battle: &Battle, tables: &Tables, slot: Slot, rate: Rate) -> (i32, i32) {
    let percents = carried(battle, slot).iter().map(|status| i32::from(tables[status.kind].rates[rate as usize]));
    percents.fold((100, 100), |(up, down), percent| (percent.max(up), percent.min(down)))
}

/// A hit after the strongest damage reduction.
#[inline]
pub fn lessened(world: &World, slot: Slot, amount: Hp) -> Hp {
    let least = rows(world, slot).map(|row| row.damage_taken_percent).min();
    least.map_or(amount, |percent| amount.percent(percent).max(Hp((percent > 0).into())))
}

/// How near a shot must come for this unit to deflect it.
pub fn deflection_radius(world: &World, slot: Slot) -> Mt {
    rows(world, slot).map(|row| row.deflects).max().unwrap_or(Mt::ZERO)
}

/// Counts an attack, and returns the bonus that is due on it.
#[inline]
pub fn take_bonus(world: &mut World, slot: Slot) -> Bonus {
    let mut bonus = Bonus::NONE;
    if world.battle.units.sets.by_status.any.has(slot) {
        let carried = world.battle.statuses.of(slot);
        for status in
            world.battle.statuses[carried].iter_mut().filter(|status| world.tables[status.kind].bonus_every > 0)
        {
            let row = &world.tables[status.kind];
            status.clock = (status.clock + 1) % row.bonus_every as u8;
            if status.clock == 0 {
                bonus = Bonus { base: row.bonus, level: status.source.level };
            }
        }
    }
    bonus
}

/// Records the pulses that are due. Heals come first, and so land before all this tick's damage.
#[inline(always)]
pub fn pulse(world: &mut World) {
    if seldom!(!world.battle.statuses.is_empty()) {
        pulse_all(world);
    }
}

#[inline(never)]
fn pulse_all(world: &mut World) {
    if world.battle.statuses.iter().any(|status| world.tables[status.kind].pulse != Ticks::ZERO) {
        pulse_those(world, true);
        pulse_those(world, false);
    }
}

#[inline(never)]
fn pulse_those(world: &mut World, that_heal: bool) {
    for index in 0..world.battle.statuses.len() {
        let Some(status) = world.battle.statuses.get_mut(index) else { break };
        let row = &world.tables[status.kind];
        if row.pulse == Ticks::ZERO || (row.per_second < Hp::ZERO) != that_heal {
            continue;
        }
        status.clock -= 1;
        if status.clock == 0 {
            status.clock = row.pulse.0 as u8;
            let status = *status;
            if row.per_second != Hp::ZERO || row.tower_damage > Hp::ZERO {
                damage::record(world, &pulse_hit(world, &status, row));
            }
            if row.triggers.has(Trigger::Pulsed) {
                world.scratch.nearby.survey(&world.battle.units);
                super::fire(world, &status, Trigger::Pulsed);
            }
        }
    }
}

fn pulse_hit(world: &World, &Status { source, carrier, reach, .. }: &Status, row: &StatusRow) -> Hit {
    let (units, percent) = (&world.battle.units, world.tables.rules().percent(Scale::Card, source.level));
    let mut impact = row.pulse_impact(percent);
    if units.sets.buildings.has(carrier) && !carrier.is_tower() {
        impact.damage = impact.damage.percent(row.building_percent);
    }
    Hit {
        reach: reach.filter(),
        heal_cap_percent: row.heal_cap_percent,
        ..Hit::new(UnitSet::only(carrier), &impact, Point::ZERO, source, Cause::Afflicted(units.actor(carrier).id))
    }
}
