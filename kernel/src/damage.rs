//! Hits: recorded all through a tick, and applied together near its end.

use threecrown_cardgen::rows::{Basis, Blows, Filter, Impact, Scale, StatusFlags, Traits, Trigger};
use threecrown_cardgen::{Hp, Ms, Point, ProjectileKind, Tables, Ticks};

use crate::reactions::{self, Occasion};
use crate::state::{Slot, UnitSet, Units};
use crate::world::{Moment, World};
use crate::{Actor, Cause, Side, What, health, limits, seldom, status};

/// One impact on any number of victims.
#[derive(Clone, Copy)]
pub struct Hit {
    pub victims: UnitSet,
    /// Its damage is scaled to the source's level. Below zero, it heals.
    pub impact: Impact,
    /// Added to the damage, on towers too.
    pub bonus: Hp,
    /// The point that it pushes away from.
    pub origin: Point,
    pub source: Actor,
    pub cause: Option<Cause>,
    /// The sheltered units that it reaches.
    pub reach: Filter,
    /// The unit that struck or shot.
    pub attacker: Slot,
    /// The kinds of hit that it is.
    pub blows: Blows,
    pub shot: ProjectileKind,
    /// The share of a victim's full hit points up to which it heals.
    pub heal_cap_percent: i16,
}

impl Hit {
    #[inline]
    pub fn new(victims: UnitSet, impact: &Impact, origin: Point, source: Actor, cause: Cause) -> Self {
        Self {
            victims,
            impact: *impact,
            bonus: Hp::ZERO,
            origin,
            source,
            cause: Some(cause),
            reach: Filter::empty(),
            attacker: Slot::NONE,
            blows: Blows::empty(),
            shot: ProjectileKind::NONE,
            heal_cap_percent: 100,
        }
    }
}

/// Damage that a status adds to an attack: its level 1 figure, and the level of whoever gave the status.
#[derive(Clone, Copy)]
pub struct Bonus {
    pub base: Hp,
    pub level: u8,
}

impl Bonus {
    pub const NONE: Self = Self { base: Hp::ZERO, level: 1 };

    /// The share of it that an impact carries.
    #[inline]
    pub fn on(self, tables: &Tables, impact: &Impact) -> Hp {
        if self.base == Hp::ZERO {
            return Hp::ZERO;
        }
        self.base.percent(impact.bonus_percent).percent(tables.rules().percent(Scale::Card, self.level))
    }
}

/// An impact with its damage at a level.
#[inline]
pub fn scaled(tables: &Tables, impact: &Impact, scale: Scale, level: u8) -> Impact {
    impact.scaled(tables.rules().percent(scale, level))
}

/// The units that an effect with this reach cannot touch.
#[inline]
pub fn sheltered(units: &Units, reach: Filter) -> UnitSet {
    let mut sheltered = units.out_of_reach();
    if !reach.intersects(Filter::REACH) {
        return sheltered;
    }
    if reach.contains(Filter::KIN) {
        return UnitSet::EMPTY;
    }
    if reach.contains(Filter::ABSENT) {
        sheltered -= units.sets.by_status.absent;
    }
    if reach.contains(Filter::HIDDEN) {
        sheltered -= units.sets.hidden;
    }
    if reach.contains(Filter::WAITING) {
        sheltered -= units.sets.staggered;
    }
    if reach.contains(Filter::RIDERS) {
        sheltered -= units.riders.owners();
    }
    sheltered
}

#[inline]
pub fn record(world: &mut World, hit: &Hit) {
    let hits = &mut world.scratch.hits;
    if !hit.victims.is_empty()
        && world.battle.fitted(if hits.len() < limits::HITS { Ok(()) } else { Err(()) }).is_some()
    {
        hits.push(*hit);
    }
}

/// Deals the damage of this tick's hits and decay in the order recorded, and of the answers to them. Sheltered victims
/// are struck off.
#[inline(always)]
pub fn apply(world: &mut World) {
    let dealt = if world.scratch.decays.is_empty() { 0 } else { apply_decay(world) };
    if seldom!(world.scratch.hits.len() > dealt) {
        apply_hits(world, dealt, usize::MAX);
    }
}

/// Deals the damage of the hits from the `first` on, and of the answers to them.
pub fn apply_from(world: &mut World, first: usize) {
    apply_hits(world, first, usize::MAX);
}

/// Returns how many hits came before it, which it deals first.
#[inline(always)]
fn apply_decay(world: &mut World) -> usize {
    let earlier = world.scratch.hits_before_decay;
    if seldom!(earlier > 0) {
        apply_hits(world, 0, earlier);
    }
    for index in 0..world.scratch.decays.len() {
        let (slot, loss) = world.scratch.decays[index];
        decay(world, slot, loss);
    }
    world.scratch.decays.clear();
    earlier
}

/// Deals one unit's decay ahead of the tick's hits, for a threshold to see, unless that would end it.
pub fn decay_early(world: &mut World, slot: Slot) {
    let hp = world.battle.units.life[slot].hp;
    if let Some(index) = world.scratch.decays.iter().position(|&(decaying, loss)| decaying == slot && loss < hp) {
        let (_, loss) = world.scratch.decays.remove(index);
        decay(world, slot, loss);
    }
}

#[inline(always)]
fn decay(world: &mut World, slot: Slot, loss: Hp) {
    let actor = world.battle.units.actor(slot);
    if !status::is_flagged(world, slot, StatusFlags::PRESERVES) {
        wound(world, slot, loss, Some(actor), Some(Cause::Spawned(actor.id)));
    } else if let Some(decays_from) = world.battle.units.lifetimes.get_mut(slot) {
        *decays_from += Ticks::ONE;
    }
}

#[inline(never)]
fn apply_hits(world: &mut World, mut index: usize, end: usize) {
    while let Some(hit) = world.scratch.hits.get_mut(index).filter(|_| index < end) {
        if hit.impact.basis != Basis::FullHitpoints {
            hit.victims -= sheltered(&world.battle.units, hit.reach);
        }
        let hit = *hit;
        for slot in hit.victims {
            if !strike(world, slot, &hit) {
                world.scratch.hits[index].victims.remove(slot);
            }
        }
        index += 1;
    }
}

/// Deals one hit to one victim. Returns whether the rest of the hit may land.
#[inline]
fn strike(world: &mut World, slot: Slot, hit: &Hit) -> bool {
    let (impact, units) = (&hit.impact, &world.battle.units);
    // No shield, immunity or status lessens a share of the full hit points.
    if impact.basis == Basis::FullHitpoints {
        let amount = units.life[slot].max_hp.percent(impact.damage.0).max(Hp(1));
        let is_own = hit.source.id == units.actor(slot).id;
        if wound(world, slot, amount, Some(hit.source), hit.cause) && is_own {
            status::lift_curses(world, slot);
        }
        return true;
    }
    if impact.damage < Hp::ZERO {
        health::heal(world, slot, -impact.damage, hit.heal_cap_percent, (hit.source, hit.cause));
        return true;
    }
    let amount = Hp((if slot.is_tower() { impact.on_tower() } else { impact.damage }).0.saturating_add(hit.bonus.0));
    if amount == Hp::ZERO || units.sets.unharmed.has(slot) {
        return amount == Hp::ZERO;
    }
    if reactions::listens(world, slot, Trigger::Hurt) && is_cancelled(world, slot, amount, hit) {
        return false;
    }
    let amount = status::lessened(world, slot, amount);
    if amount == Hp::ZERO {
        return true;
    }
    if world.battle.units.shields.has(slot) {
        batter_shield(world, slot, amount, hit);
    } else if wound(world, slot, amount, Some(hit.source), hit.cause)
        && let Some(killer) = hit.attacker.get().filter(|&killer| world.row(killer).triggers.has(Trigger::Killed))
    {
        reactions::fire_unit(world, Trigger::Killed, &Occasion::of(world.battle, killer).with(Some(slot)));
    }
    true
}

/// Lets the victim answer a hit. A stunned one cannot tell what kind it is, and a mount takes the answer for its rider.
fn is_cancelled(world: &mut World, slot: Slot, amount: Hp, hit: &Hit) -> bool {
    let units = &world.battle.units;
    let blows = if units.sets.by_status.stunned.has(slot) { Blows::ANY } else { hit.blows | Blows::ANY };
    let attacker = hit.attacker.get().map(|attacker| units.riders.get(attacker).map_or(attacker, |rider| rider.mount));
    let occasion = Occasion { blows, amount, shot: hit.shot, hit_cause: hit.cause, ..Occasion::of(world.battle, slot) };
    reactions::fire_unit(world, Trigger::Hurt, &occasion.with(attacker));
    let cancelled = std::mem::take(&mut world.scratch.hit_cancelled);
    if cancelled {
        world.log.tell(What::Parried, hit.source, world.battle.units.actor(slot), hit.cause);
    }
    cancelled
}

/// A hit on a shield comes off the shield alone. When it breaks, those that have closed in on it start their attacks again.
fn batter_shield(world: &mut World, slot: Slot, amount: Hp, hit: &Hit) {
    let units = &mut world.battle.units;
    let victim = units.actor(slot);
    let Some(shield) = units.shields.get_mut(slot) else { return };
    let amount = amount.min(*shield);
    *shield -= amount;
    world.log.tell(What::ShieldHit { amount, left: *shield }, hit.source, victim, hit.cause);
    if *shield > Hp::ZERO {
        return;
    }
    units.shields.take(slot);
    for attacker in units.sets.attacking {
        if world.row(attacker).is(Traits::CLOSES_IN) && world.battle.units.target(attacker) == Some(slot) {
            world.battle.units.progress[attacker] = Ms::ZERO;
        }
    }
    reactions::fire_unit(world, Trigger::ShieldBroken, &Occasion::of(world.battle, slot));
}

/// Takes hit points off a unit at once. Returns whether that killed it.
#[inline(always)]
pub fn wound(world: &mut World, slot: Slot, amount: Hp, source: Option<Actor>, cause: Option<Cause>) -> bool {
    let kept = Hp(status::is_flagged(world, slot, StatusFlags::UNDYING).into());
    let units = &mut world.battle.units;
    let (victim, hp) = (units.actor(slot), &mut units.life[slot].hp);
    let amount = amount.min(*hp - kept);
    if amount <= Hp::ZERO {
        return false;
    }
    *hp -= amount;
    world.log.tell(What::Damaged { amount, left: *hp }, source, victim, cause);
    let is_fatal = *hp == Hp::ZERO;
    if seldom!(is_fatal) {
        world.scratch.dying.insert(slot);
    }
    if seldom!(slot == Slot::king(victim.side())) {
        rouse_king(world, victim.side(), world.moment < Moment::Moved);
    }
    is_fatal
}

/// Starts a King's waking, unless it has begun. He notices harm just after the move, and so a tick sooner if it has
/// landed by then.
pub fn rouse_king(world: &mut World, side: Side, is_noticed_now: bool) {
    let wakes = world.battle.now + (world.rules.king_waking - Ticks(is_noticed_now.into())).max(Ticks::ONE);
    let player = &mut world.battle.players[side];
    player.king_wakes = player.king_wakes.min(wakes);
}

/// The units that the hits recorded so far will kill, shields left out of account.
pub fn already_slain(world: &World, among: UnitSet) -> UnitSet {
    let units = &world.battle.units;
    (among - units.shields.owners()).such_that(|slot| {
        let hits = world.scratch.hits.iter().filter(|hit| hit.victims.has(slot));
        let decay = world.scratch.decays.iter().filter(|(decaying, _)| *decaying == slot).map(|&(_, loss)| loss);
        hits.map(|hit| hit.impact.damage).chain(decay).map(|loss| i32::from(loss.0)).sum::<i32>()
            >= units.life[slot].hp.0.into()
    })
}
