//! The triggers that no event sets off, and that are checked each tick: thresholds, idleness and timers.

use threecrown_cardgen::rows::Triggers;
use threecrown_cardgen::rows::{Query, Rate, Reaction, StatusFlags, Trigger};
use threecrown_cardgen::{Ms, ReactionId, StatusKind};

use super::{Occasion, conditions, look, memo, query, set_off};
use crate::state::{Memo, Slot, UnitSet};
use crate::world::World;
use crate::{damage, targeting};

/// A timer that waits for a calm moment falls no further behind than this.
const MOST_OVERDUE: i16 = -30_000;

/// Calls `visit` with each reaction that these units have for a trigger.
#[inline(always)]
fn each(world: &mut World, units: UnitSet, trigger: Trigger, visit: impl Fn(&mut World, Slot, ReactionId)) {
    if !world.agenda.watches(Triggers::of(&[trigger])) {
        return;
    }
    let tables = world.tables;
    for slot in units - world.scratch.newborn {
        let row = world.row(slot);
        if row.triggers.has(trigger) {
            for (id, _) in row.reactions.ids().zip(&tables[row.reactions]).filter(|(_, own)| own.trigger == trigger) {
                visit(world, slot, id);
            }
        }
    }
}

/// Sets off the reactions to hit points that have fallen to a threshold, each once.
#[inline(always)]
pub fn check_thresholds(world: &mut World) {
    if world.agenda.watches(const { Triggers::of(&[Trigger::Weakened, Trigger::Below, Trigger::Threatened]) }) {
        check_every_threshold(world);
    }
}

#[inline(never)]
fn check_every_threshold(world: &mut World) {
    let watchful = world.battle.units.sets.watchful - world.scratch.dying;
    each(world, watchful, Trigger::Weakened, check_threshold);
    each(world, watchful, Trigger::Below, check_threshold);
    each(world, watchful, Trigger::Threatened, check_threat);
}

fn check_threat(world: &mut World, slot: Slot, id: ReactionId) {
    let life = world.battle.units.life[slot];
    let margin = i32::from(life.hp.0) * 100 - i32::from(life.max_hp.0) * i32::from(world.tables[id].threshold);
    if (0..i32::from(targeting::damage_on_its_way(world, slot).0) * 100).contains(&margin) {
        set_off(world, id, &Occasion::of(world.battle, slot));
    }
}

fn check_threshold(world: &mut World, slot: Slot, id: ReactionId) {
    damage::decay_early(world, slot);
    let (life, reaction) = (world.battle.units.life[slot], &world.tables[id]);
    let margin = i32::from(life.max_hp.0) * i32::from(reaction.threshold) - i32::from(life.hp.0) * 100;
    if margin >= (reaction.trigger == Trigger::Below).into()
        && memo::open(world.battle, slot, id, 0).is_some_and(|memo| std::mem::replace(&mut memo.value, 1) == 0)
    {
        set_off(world, id, &Occasion::of(world.battle, slot));
    }
}

/// Moves a unit's timers on. None goes further than to its next time.
pub fn hasten(world: &mut World, slot: Slot, by: Ms) {
    let is_timer = |id: ReactionId| id.get().is_some_and(|id| world.tables[id].trigger == Trigger::Timer);
    for memo in world.battle.memos.iter_mut().filter(|memo| memo.holder == slot && is_timer(memo.reaction)) {
        memo.value = memo.value.saturating_sub(by.0).max(0);
    }
}

/// Runs the timers that come before the tick's shots.
#[inline(always)]
pub fn run_timers(world: &mut World) {
    if world.agenda.watches(const { Triggers::of(&[Trigger::Idle, Trigger::Strolled]) }) {
        count_rests(world);
    }
    if world.agenda.has_timers(false) {
        run_all(world, Trigger::Timer, false);
    }
}

/// Runs the timers that come after its hits.
#[inline(always)]
pub fn run_spawners(world: &mut World) {
    if world.agenda.has_timers(true) {
        run_all(world, Trigger::Timer, true);
    }
}

#[inline(never)]
fn count_rests(world: &mut World) {
    let watchful = world.battle.units.sets.watchful;
    each(world, watchful, Trigger::Idle, count_idle);
    each(world, watchful, Trigger::Strolled, |world, slot, id| {
        count_rest(world, slot, id, world.battle.units.sets.attacking.has(slot), world.scratch.walked.has(slot));
    });
}

/// The wait after a kill is part of a fight, and a stun does not end one. A target in range holds the clock.
fn count_idle(world: &mut World, slot: Slot, id: ReactionId) {
    let (units, range) = (&world.battle.units, world.row(slot).attack.range);
    let has_one_in_range = units.target(slot).is_some_and(|target| units.within(slot, target, range));
    let (is_fighting, is_stunned) =
        ((units.sets.attacking | units.sets.waiting).has(slot), units.sets.by_status.stunned.has(slot));
    let is_held = is_stunned && memo::open(world.battle, slot, id, 0).is_some_and(|memo| memo.value == 0);
    count_rest(world, slot, id, is_fighting, !(has_one_in_range || is_held));
}

#[inline(always)]
pub fn run_incomes(world: &mut World) {
    if world.agenda.watches(const { Triggers::of(&[Trigger::Income]) }) {
        run_all(world, Trigger::Income, true);
    }
}

#[inline(never)]
fn run_all(world: &mut World, trigger: Trigger, is_late: bool) {
    each(world, world.battle.units.sets.watchful, trigger, |world, slot, id| {
        let (timer, sets) = (world.tables[id].timer, &world.battle.units.sets);
        let is_paced = timer.from_creation && !timer.steady;
        let is_stopped =
            (sets.deploying.has(slot) && !timer.from_creation) || (sets.by_status.stunned.has(slot) && !is_paced);
        if timer.is_late == is_late && !is_stopped {
            run_timer(world, slot, id);
        }
    });
}

/// Counts the ticks that `count` since the unit last attacked, and goes off on reaching the threshold.
fn count_rest(world: &mut World, slot: Slot, id: ReactionId, attacking: bool, counts: bool) {
    let Some(memo) = memo::open(world.battle, slot, id, 0) else { return };
    memo.value = if attacking { 0 } else { memo.value + i16::from(counts) };
    if counts && memo.value == world.tables[id].threshold {
        set_off(world, id, &Occasion::of(world.battle, slot));
    }
}

#[inline(always)]
fn run_timer(world: &mut World, slot: Slot, id: ReactionId) {
    let (reaction, timer) = (&world.tables[id], world.tables[id].timer);
    let elapsed = (if timer.steady { 100 } else { spawn_speed(world, slot) } * i32::from(Ms::TICK.0) / 100) as i16;
    let is_gated = !reaction.gate.is_plain;
    let is_on = conditions::has_statuses(world.battle, slot, reaction);
    let is_starting = world.battle.now < world.battle.units.active_from[slot];
    let Some(memo) = memo::open(world.battle, slot, id, timer.start.0) else { return };
    if !is_on {
        memo.value = if reaction.only_while == StatusKind::NONE { memo.value } else { timer.start.0 };
        return;
    }
    // A timer that is waiting stands still.
    let was_waiting = memo.value <= 0 && !is_starting && is_gated;
    if !was_waiting {
        memo.value = (memo.value - elapsed).max(MOST_OVERDUE);
    }
    let is_due = memo.value <= 0 && elapsed > 0 && !(is_gated && is_starting);
    let watches_one = is_gated && !timer.steady && reaction.gate.count <= 1;
    let has_lost_aim = watches_one && !is_starting && !was_waiting && !keep_aim(world, slot, id, elapsed);
    if is_due && !has_lost_aim && is_calm(world, slot, timer.calm) {
        ring(world, slot, id);
    }
}

/// The percentage at which a unit's timers run. A status that ends in this tick has gone by the time that they do.
fn spawn_speed(world: &World, slot: Slot) -> i32 {
    let (battle, mut rates) = (&*world.battle, (100, 100));
    if battle.units.sets.by_status.any.has(slot) {
        for status in battle.statuses[battle.statuses.of(slot)].iter().filter(|status| status.until > battle.now) {
            let row = &world.tables[status.kind];
            let percent = if row.flags.contains(StatusFlags::STUNS) { 0 } else { row.rates[Rate::Spawning as usize] };
            rates = (rates.0.max(percent.into()), rates.1.min(percent.into()));
        }
    }
    rates.0 * rates.1 / 100
}

/// Has a timer that is running watch its pick, or take another. Losing one takes the tick, and returns false.
fn keep_aim(world: &mut World, slot: Slot, id: ReactionId, elapsed: i16) -> bool {
    let Some(&mut Memo { aim, .. }) = memo::open(world.battle, slot, id, 0) else { return true };
    let (reaction, units) = (&world.tables[id], &world.battle.units);
    let picked = pick(world, slot, reaction, aim);
    let is_near = |aim| units.position(aim).within(units.position(slot), reaction.gate.radius + units.radius(aim));
    let is_lost = aim.get().is_some_and(|aim| !picked.has(aim) || !is_near(aim));
    if let Some(memo) = memo::open(world.battle, slot, id, 0) {
        memo.aim = picked.youngest().filter(|_| !is_lost).into();
        // It will stand still in the next tick, and yet must count that.
        memo.value -= if is_lost && memo.value <= 0 { elapsed } else { 0 };
    }
    !is_lost
}

/// Sets off a timer that has run out, as often as it is due.
#[inline(never)]
fn ring(world: &mut World, slot: Slot, id: ReactionId) {
    let (reaction, timer) = (&world.tables[id], world.tables[id].timer);
    let is_gated = !reaction.gate.is_plain;
    // Its own reaction may hasten it. That waits for the next tick, or this one would never end.
    let mut until_due = memo::open(world.battle, slot, id, 0).map_or(1, |memo| memo.value);
    while until_due <= 0
        && let Some(&mut due) = memo::open(world.battle, slot, id, 0).filter(|memo| memo.value <= 0)
    {
        let units = &world.battle.units;
        let is_full = world.battle.players[units.side(slot)].elixir == world.rules.elixir_cap;
        let picked = if is_gated { pick(world, slot, reaction, due.aim) } else { UnitSet::only(slot) };
        let Some(memo) = memo::open(world.battle, slot, id, 0) else { return };
        memo.aim = picked.youngest().filter(|_| is_gated).into();
        if picked.is_empty() || (reaction.trigger == Trigger::Income && is_full) {
            memo.value = 0;
            return;
        }
        memo.tally = (due.tally + 1) % (2 * u16::from(timer.wave));
        let interval = if memo.tally.is_multiple_of(timer.wave.into()) { timer.pause.0 } else { timer.gap.0 };
        memo.value += interval;
        until_due += interval;
        for other in picked {
            let occasion = Occasion { repeat: due.tally, ..Occasion::of(world.battle, slot) };
            // The first look aims at where units stood as the tick began.
            let is_first = world.battle.now == world.battle.units.active_from[slot];
            let aim = if is_first { world.scratch.nearby.start(other) } else { world.battle.units.position(other) };
            set_off(world, id, &Occasion { direction: aim - occasion.at, ..occasion.with(is_gated.then_some(other)) });
        }
    }
}

/// Whether a unit is more than this time from the start of an attack, and from its last and its next hit.
fn is_calm(world: &World, slot: Slot, margin: Ms) -> bool {
    let (attack, units) = (&world.row(slot).attack, &world.battle.units);
    let until_hit = || Ms(attack.period.0 - units.progress[slot].0 % attack.period.0);
    margin == Ms::ZERO || !units.sets.attacking.has(slot) || (attack.load - units.load[slot]).min(until_hit()) > margin
}

/// The units that a gated timer goes off for. A single pick is kept for as long as it qualifies.
fn pick(world: &World, slot: Slot, reaction: &Reaction, last: Slot) -> UnitSet {
    let (gate, battle, occasion) = (&reaction.gate, &*world.battle, Occasion::of(world.battle, slot));
    let candidates = look(world, gate, &occasion);
    if gate.count == 1 && candidates.has(last) {
        return UnitSet::only(last);
    }
    let is_sustained = |kind: StatusKind| world.tables[kind].flags.contains(StatusFlags::SUSTAINED);
    let carried =
        battle.statuses.iter().filter(|status| status.source.id == occasion.actor.id && is_sustained(status.kind));
    let on_the_way = battle
        .shots
        .iter()
        .filter(|shot| shot.shooter == slot && world.tables[shot.kind].impact.status.get().is_some_and(is_sustained));
    let count = gate.count.saturating_sub((carried.count() + on_the_way.count()) as u16);
    query::pick(world, &Query { count, ..*gate }, occasion.at, candidates)
}
