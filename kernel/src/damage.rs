//! Hits: recorded all through a tick, and applied together near its end.

use threecrown_cardgen::rows::Impact;
use threecrown_cardgen::{Hp, Point, Ticks};

use crate::state::{Slot, UnitSet};
use crate::world::World;
use crate::{Actor, Cause, Side, What, limits};

/// One impact on any number of victims.
#[derive(Clone, Copy)]
pub struct Hit {
    pub victims: UnitSet,
    /// Its damage is scaled to the source's level.
    pub impact: Impact,
    /// The point that it pushes away from.
    pub origin: Point,
    pub source: Actor,
    pub cause: Option<Cause>,
}

impl Hit {
    #[inline]
    pub fn new(victims: UnitSet, impact: &Impact, damage: Hp, origin: Point, source: Actor, cause: Cause) -> Self {
        Self { victims, impact: Impact { damage, ..*impact }, origin, source, cause: Some(cause) }
    }

    /// A unit's loss to its own lifetime.
    #[inline]
    pub fn decay(slot: Slot, source: Actor, damage: Hp) -> Self {
        let impact = Impact { damage, ..Impact::HARMLESS };
        Self { victims: UnitSet::only(slot), impact, origin: Point::ZERO, source, cause: None }
    }
}

#[inline]
pub fn record(world: &mut World, hit: &Hit) {
    let hits = &mut world.scratch.hits;
    if world.battle.fitted(if hits.len() < limits::HITS { Ok(()) } else { Err(()) }).is_some() {
        hits.push(*hit);
    }
}

/// Deals the damage of this tick's hits, in the order recorded. Immune victims are struck off.
#[inline]
pub fn apply(world: &mut World) {
    for index in 0..world.scratch.hits.len() {
        world.scratch.hits[index].victims -= world.battle.units.sets.staggered;
        let Hit { victims, impact, source, cause, .. } = world.scratch.hits[index];
        for slot in victims {
            let amount = if slot.is_tower() { impact.damage.percent_up(impact.tower_percent) } else { impact.damage };
            wound(world, slot, amount, Some(source), cause);
        }
    }
}

/// Takes hit points off a unit at once.
#[inline]
pub fn wound(world: &mut World, slot: Slot, amount: Hp, source: Option<Actor>, cause: Option<Cause>) {
    let units = &mut world.battle.units;
    let (victim, hp) = (units.actor(slot), &mut units.life[slot].hp);
    let amount = amount.min(*hp);
    if amount == Hp::ZERO {
        return;
    }
    *hp -= amount;
    world.log.tell(What::Damaged { amount, left: *hp }, source, victim, cause);
    if *hp == Hp::ZERO {
        world.scratch.dying.insert(slot);
    }
    if slot == Slot::king(victim.side()) {
        rouse_king(world, victim.side());
    }
}

/// Starts a King's waking, unless it has begun.
pub fn rouse_king(world: &mut World, side: Side) {
    let wakes = world.battle.now + world.tables.rules().king_waking.max(Ticks::ONE);
    let player = &mut world.battle.players[side];
    player.king_wakes = player.king_wakes.min(wakes);
}
