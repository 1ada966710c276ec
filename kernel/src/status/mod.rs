//! Statuses: ending the old ones, and landing this tick's on the survivors along with its knockbacks.

mod effects;

pub use effects::{carries, intercept_radius, is_flagged, lessened, paced, pulse, take_bonus};
use threecrown_cardgen::rows::{CardKind, Filter, Impact, StatusFlags, Traits, Trigger};
use threecrown_cardgen::{Mt, Point, StatusKind, Ticks};

use crate::damage::{self, Hit};
use crate::reactions::{self, Occasion};
use crate::state::{Afflicted, Slot, Status, UnitSet};
use crate::world::World;
use crate::{Actor, Cause, What, attack, machines, movement};

/// A status that is about to land.
#[derive(Clone, Copy)]
pub struct Affliction {
    pub kind: StatusKind,
    /// The last tick on which it is in force.
    pub until: Ticks,
    pub source: Actor,
    pub cause: Cause,
    /// From now until its first pulse, if not a whole period.
    pub first_pulse: Option<Ticks>,
    pub reach: Filter,
}

impl Affliction {
    pub fn new(kind: StatusKind, until: Ticks, source: Actor, cause: Cause) -> Self {
        Self { kind, until, source, cause, first_pulse: None, reach: Filter::empty() }
    }
}

#[inline]
pub fn run(world: &mut World) {
    let sets = &mut world.battle.units.sets;
    (sets.newly_stunned, sets.shocked) = (UnitSet::EMPTY, UnitSet::EMPTY);
    let stunned_before = sets.by_status.stunned;
    if !world.battle.statuses.is_empty() {
        expire(world);
    }
    for index in 0..world.scratch.hits.len() {
        let impact = &world.scratch.hits[index].impact;
        if impact.status != StatusKind::NONE || impact.push > Mt::ZERO {
            let hit = world.scratch.hits[index];
            land(world, &hit, stunned_before);
        }
    }
    world.scratch.hits.clear();
}

fn expire(world: &mut World) {
    let (battle, mut any_ended) = (&mut *world.battle, false);
    battle.statuses.retain(|status| {
        let is_sustained = world.tables[status.kind].flags.contains(StatusFlags::SUSTAINED);
        if is_sustained && status.until != Ticks::NEVER && battle.units.slot_of(status.source).is_some() {
            status.until += Ticks::ONE;
        }
        let lasts = status.until > battle.now;
        if !lasts {
            world.log.tell(What::Recovered { status: status.kind }, None, battle.units.actor(status.carrier), None);
        }
        any_ended |= !lasts;
        lasts
    });
    if any_ended {
        refresh(world);
    }
}

/// Works out the sets that follow from the statuses.
fn refresh(world: &mut World) {
    let mut sets = Afflicted::default();
    for status in world.battle.statuses.iter() {
        mark(&mut sets, status.carrier, world.tables[status.kind].flags);
    }
    world.battle.units.sets.by_status = sets;
}

fn mark(sets: &mut Afflicted, carrier: Slot, flags: StatusFlags) {
    let marks = [
        (&mut sets.stunned, StatusFlags::STUNS),
        (&mut sets.held, StatusFlags::HOLDS),
        (&mut sets.fixated, StatusFlags::FIXATES),
        (&mut sets.invisible, StatusFlags::INVISIBLE),
        (&mut sets.grounded, StatusFlags::GROUNDS),
        (&mut sets.any, StatusFlags::empty()),
    ];
    marks.into_iter().filter(|(_, flag)| flags.contains(*flag)).for_each(|(set, _)| set.insert(carrier));
}

fn land(world: &mut World, hit: &Hit, stunned_before: UnitSet) {
    let (impact, dying) = (&hit.impact, world.scratch.dying);
    if let Some(kind) = impact.status.get().filter(|_| impact.status_time > Ticks::ZERO) {
        let (flags, units) = (world.tables[kind].flags, &world.battle.units);
        let giver = hit.attacker.get().filter(|_| flags.contains(StatusFlags::SUSTAINED));
        let affliction = Affliction {
            kind,
            until: Ticks(world.battle.now.0.saturating_add(impact.status_time.0)),
            source: giver.map_or(hit.source, |giver| units.actor(giver)),
            cause: hit.cause.unwrap_or(Cause::Spawned(hit.source.id)),
            first_pulse: (impact.status_pulse_age > Ticks::ZERO).then_some(impact.status_pulse_age),
            reach: hit.reach,
        };
        let spared = if flags.contains(StatusFlags::BEFORE_DAMAGE) { UnitSet::EMPTY } else { dying };
        for slot in hit.victims - spared {
            give(world, slot, &affliction);
        }
        let sets = &mut world.battle.units.sets;
        let newly_stunned = sets.by_status.stunned - stunned_before - sets.newly_stunned;
        sets.newly_stunned |= newly_stunned;
        let is_spell = hit.source.card().is_some_and(|card| world.tables[card].kind == CardKind::Spell);
        if !hit.blows.is_empty() && !is_spell {
            sets.shocked |= newly_stunned;
        }
    }
    if impact.push > Mt::ZERO {
        for slot in hit.victims - dying - world.battle.units.sets.unharmed {
            movement::knock_back(world, slot, hit);
        }
    }
}

/// Has a status land with this tick's hits.
pub fn give_later(world: &mut World, carrier: Slot, &Affliction { kind, until, source, cause, .. }: &Affliction) {
    let impact = Impact { status: kind, status_time: until - world.battle.now, ..Impact::HARMLESS };
    damage::record(world, &Hit::new(UnitSet::only(carrier), &impact, Point::ZERO, source, cause));
}

/// Lands a status now. Times never add up: one that is carried already lasts for the longer of the two.
pub fn give(
    world: &mut World,
    carrier: Slot,
    &Affliction { kind, mut until, source, cause, first_pulse, reach }: &Affliction,
) {
    let (row, unit, battle) = (&world.tables[kind], world.row(carrier), &mut *world.battle);
    if (row.flags.contains(StatusFlags::TROOPS_ONLY) && unit.is(Traits::BUILDING))
        || world.tables[unit.immunities].contains(&kind)
    {
        return;
    }
    let own = battle.statuses.of(carrier);
    let is_same = |status: &&mut Status| {
        status.kind == kind && (!row.flags.contains(StatusFlags::STACKS) || status.source.id == source.id)
    };
    if let Some(status) = battle.statuses[own].iter_mut().find(is_same) {
        until = until.max(status.until);
        *status = Status { source, until, reach, ..*status };
    } else {
        let clock = first_pulse.unwrap_or(row.pulse).0.min(u8::MAX.into()) as u8;
        inherit(world, Status { source, kind, until, carrier, clock, reach });
    }
    world.log.tell(What::Afflicted { status: kind, until }, source, world.battle.units.actor(carrier), cause);
    if row.flags.contains(StatusFlags::STUNS) {
        stun(world, carrier, row.flags.contains(StatusFlags::GENTLE));
    }
    for shunner in world.battle.units.sets.has_target & world.battle.units.sets.side[source.side()] {
        if world.row(shunner).attack.shuns == kind && world.battle.units.target(shunner) == Some(carrier) {
            world.drop_target(shunner);
        }
    }
}

/// Adds a status as it is.
pub fn inherit(world: &mut World, status: Status) {
    let battle = &mut *world.battle;
    let added = battle.statuses.insert(battle.statuses.of(status.carrier).end, status);
    if battle.fitted(added).is_some() {
        mark(&mut battle.units.sets.by_status, status.carrier, world.tables[status.kind].flags);
    }
}

/// Takes a status off a unit.
pub fn lift(world: &mut World, carrier: Slot, kind: StatusKind) {
    if carries(world.battle, carrier, kind) {
        world.battle.statuses.retain(|status| status.carrier != carrier || status.kind != kind);
        world.log.tell(What::Recovered { status: kind }, None, world.battle.units.actor(carrier), None);
        refresh(world);
    }
}

fn stun(world: &mut World, slot: Slot, is_gentle: bool) {
    machines::interrupt(world, slot, false);
    if !is_gentle {
        world.drop_target(slot);
        movement::lose_charge(&mut world.battle.units, slot);
        attack::stun(world, slot);
        reactions::fire_unit(world, Trigger::Interrupted, &Occasion::of(world.battle, slot));
    }
}
