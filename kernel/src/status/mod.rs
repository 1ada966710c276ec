//! Statuses: ending the old ones, and landing this tick's on the survivors along with its knockbacks.

mod effects;

use arrayvec::ArrayVec;
pub use effects::{
    carries, carries_from, deflection_radius, is_being_healed, is_flagged, lessened, paced, pulse, sources,
    strongest_rates, take_bonus,
};
use threecrown_cardgen::rows::{Filter, Impact, StatusFlags, Traits, Trigger};
use threecrown_cardgen::{Mt, Point, StatusKind, Ticks};

use crate::damage::{self, Hit};
use crate::reactions::{self, Occasion};
use crate::state::{Afflicted, Reach, Slot, Status, UnitSet};
use crate::world::{Moment, World};
use crate::{Actor, Cause, What, attack, limits, movement, seldom, shots};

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

#[inline(always)]
pub fn run(world: &mut World) {
    let sets = &mut world.battle.units.sets;
    (sets.newly_stunned, sets.shocked) = (UnitSet::EMPTY, UnitSet::EMPTY);
    let stunned_before = sets.by_status.stunned;
    if seldom!(!world.battle.statuses.is_empty()) {
        expire(world);
    }
    if seldom!(!world.scratch.hits.is_empty()) {
        land_each(world, 0, stunned_before);
    }
}

/// Lands the statuses and knockbacks of the hits from the `first` on, which ends those hits.
pub fn land_from(world: &mut World, first: usize) {
    land_each(world, first, world.battle.units.sets.by_status.stunned);
}

#[inline(never)]
fn land_each(world: &mut World, first: usize, stunned_before: UnitSet) {
    for index in first..world.scratch.hits.len() {
        let impact = &world.scratch.hits[index].impact;
        if impact.status != StatusKind::NONE || impact.push > Mt::ZERO {
            let hit = world.scratch.hits[index];
            land(world, &hit, stunned_before);
        }
    }
    world.scratch.hits.truncate(first);
}

/// The tick after which a status that lands now starts to count. Before the move, this tick is the first of its time.
fn counts_after(world: &World) -> Ticks {
    world.battle.now - Ticks((world.moment < Moment::Moved).into())
}

#[inline(never)]
fn expire(world: &mut World) {
    let (battle, mut any_ended) = (&mut *world.battle, false);
    let mut reacting = ArrayVec::<Status, { limits::STATUSES }>::new();
    battle.statuses.retain(|status| {
        let flags = world.tables[status.kind].flags;
        if flags.intersects(StatusFlags::SUSTAINED | StatusFlags::BOUND) {
            let giver = battle.units.slot_of(status.source);
            if flags.contains(StatusFlags::BOUND) && giver.is_none_or(|giver| world.scratch.dying.has(giver)) {
                status.until = battle.now;
            } else if flags.contains(StatusFlags::SUSTAINED) && status.until != Ticks::NEVER && giver.is_some() {
                status.until += Ticks::ONE;
            }
        }
        let lasts = status.until > battle.now;
        if !lasts {
            world.log.tell(What::Recovered { status: status.kind }, None, battle.units.actor(status.carrier), None);
            reacting.extend(world.tables[status.kind].triggers.has(Trigger::Ended).then_some(*status));
        }
        any_ended |= !lasts;
        lasts
    });
    if any_ended {
        refresh(world);
        reacting.iter().for_each(|status| fire(world, status, Trigger::Ended));
    }
}

/// Sets off one status's reactions to something that befalls the status itself.
fn fire(world: &mut World, status: &Status, trigger: Trigger) {
    let count = Some(u16::from(status.renewals) + 1);
    let occasion = Occasion { actor: status.source, count, ..Occasion::of(world.battle, status.carrier) };
    reactions::fire(world, world.tables[status.kind].reactions, trigger, &occasion);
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
        (&mut sets.absent, StatusFlags::ABSENT),
        (&mut sets.bodiless, StatusFlags::BODILESS),
        (&mut sets.lifted, StatusFlags::LIFTS),
        (&mut sets.deflecting, StatusFlags::DEFLECTS),
        (&mut sets.any, StatusFlags::empty()),
    ];
    marks.into_iter().filter(|(_, flag)| flags.contains(*flag)).for_each(|(set, _)| set.insert(carrier));
}

#[inline(never)]
fn land(world: &mut World, hit: &Hit, stunned_before: UnitSet) {
    let (impact, dying) = (&hit.impact, world.scratch.dying);
    if let Some(kind) = impact.status.get().filter(|_| impact.status_time > Ticks::ZERO) {
        let (flags, now) = (world.tables[kind].flags, counts_after(world));
        let affliction = Affliction {
            kind,
            until: now,
            source: source_of(world, kind, hit.source, hit.attacker.get()),
            cause: hit.cause.unwrap_or(Cause::Spawned(hit.source.id)),
            first_pulse: (impact.status_pulse_age > Ticks::ZERO).then_some(impact.status_pulse_age),
            reach: hit.reach,
        };
        let mut spared = if flags.contains(StatusFlags::BEFORE_DAMAGE) { UnitSet::EMPTY } else { dying };
        // A dash's immunity keeps off all but what a unit gives itself.
        spared |= world.battle.units.sets.unharmed - hit.attacker.get().map_or(UnitSet::EMPTY, UnitSet::only);
        for slot in hit.victims - spared {
            let time = if slot.is_tower() { impact.tower_status_time } else { impact.status_time };
            give(world, slot, &Affliction { until: Ticks(now.0.saturating_add(time.0)), ..affliction });
        }
        let sets = &mut world.battle.units.sets;
        let newly_stunned = sets.by_status.stunned - stunned_before - sets.newly_stunned;
        sets.newly_stunned |= newly_stunned;
        if !hit.blows.is_empty() {
            sets.shocked |= newly_stunned;
        }
    }
    if impact.push > Mt::ZERO {
        for slot in hit.victims - dying - world.battle.units.sets.unharmed {
            movement::knock_back(world, slot, hit);
        }
    }
}

/// For a status that depends on its giver, the source is the giving unit, and not that unit's shot or area.
fn source_of(world: &World, kind: StatusKind, actor: Actor, unit: Option<Slot>) -> Actor {
    let is_personal =
        world.tables[kind].flags.intersects(StatusFlags::SUSTAINED | StatusFlags::BOUND | StatusFlags::TAUNTS);
    unit.filter(|_| is_personal).map_or(actor, |unit| world.battle.units.actor(unit))
}

/// Lands a status ahead of the tick's hits.
pub fn afflict(world: &mut World, victims: UnitSet, kind: StatusKind, time: Ticks, occasion: &Occasion, cause: Cause) {
    let until = if time == Ticks::NEVER { time } else { counts_after(world) + time };
    let source = source_of(world, kind, occasion.actor, occasion.holder);
    let stunned_before = world.battle.units.sets.by_status.stunned;
    for slot in victims {
        give(world, slot, &Affliction { reach: Filter::ABSENT, ..Affliction::new(kind, until, source, cause) });
    }
    let sets = &mut world.battle.units.sets;
    sets.newly_stunned |= sets.by_status.stunned - stunned_before;
}

/// Has a status land with this tick's hits.
pub fn give_later(world: &mut World, carrier: Slot, &Affliction { kind, until, source, cause, .. }: &Affliction) {
    let time = until - world.battle.now;
    let impact = Impact { status: kind, status_time: time, tower_status_time: time, ..Impact::HARMLESS };
    damage::record(world, &Hit::new(UnitSet::only(carrier), &impact, Point::ZERO, source, cause));
}

/// Lands a status now. Times never add up: one that is carried already lasts for the longer of the two, at the
/// higher level. A mount hands what changes its speeds on to its riders.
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
    let (own, reach) = (battle.statuses.of(carrier), Reach::of(reach));
    let is_same = |status: &&mut Status| {
        status.kind == kind
            && (!row.flags.contains(StatusFlags::STACKS) || effects::is_one_giver(row, status.source, source))
    };
    if let Some(status) = battle.statuses[own].iter_mut().find(is_same) {
        until = until.max(status.until);
        let source = if source.level < status.source.level { status.source } else { source };
        *status = Status { source, until, reach, renewals: status.renewals.saturating_add(1), ..*status };
    } else {
        let clock = first_pulse.unwrap_or(row.first_pulse).0.min(u8::MAX.into()) as u8;
        inherit(world, Status { source, kind, until, carrier, clock, reach, renewals: 0 });
    }
    world.log.tell(What::Afflicted { status: kind, until }, source, world.battle.units.actor(carrier), cause);
    if row.flags.contains(StatusFlags::STUNS) {
        stun(world, carrier, row.flags.contains(StatusFlags::GENTLE));
    }
    if unit.button.uses > 0 && unit.button.cast == kind {
        world.battle.units.route[carrier].clear_cells();
    }
    if row.flags.contains(StatusFlags::ABSENT) {
        shots::shake_off(world.battle, carrier);
    }
    for shunner in world.battle.units.sets.has_target & world.battle.units.sets.side[source.side()] {
        if world.row(shunner).attack.shuns == kind && world.battle.units.target(shunner) == Some(carrier) {
            world.drop_target(shunner);
        }
    }
    if row.flags.intersects(StatusFlags::PACES | StatusFlags::STUNS) && !world.tables[unit.seats].is_empty() {
        for rider in world.battle.units.riders.owners() {
            if world.battle.units.riders.get(rider).is_some_and(|rider| rider.mount == carrier) {
                give(world, rider, &Affliction::new(kind, until, source, cause));
            }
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

/// Takes every status off every unit.
pub fn lift_all(world: &mut World) {
    while let Some(&Status { carrier, kind, .. }) = world.battle.statuses.first() {
        lift(world, carrier, kind);
    }
}

/// Lifts what the enemy has put on a unit to be set off by its death. A unit that spends itself leaves no hog.
pub fn lift_curses(world: &mut World, carrier: Slot) {
    let side = world.battle.units.actor(carrier).side();
    while let Some(&Status { kind, .. }) = world.battle.statuses[world.battle.statuses.of(carrier)]
        .iter()
        .find(|status| status.source.side() != side && world.tables[status.kind].triggers.has(Trigger::Died))
    {
        lift(world, carrier, kind);
    }
}

fn stun(world: &mut World, slot: Slot, is_gentle: bool) {
    if !is_gentle {
        world.drop_target(slot);
        movement::lose_charge(&mut world.battle.units, slot);
        attack::stun(world, slot);
        if !std::mem::replace(&mut world.scratch.is_answering_stun, true) {
            reactions::fire_unit(world, Trigger::Interrupted, &Occasion::of(world.battle, slot));
            world.scratch.is_answering_stun = false;
        }
    }
}
