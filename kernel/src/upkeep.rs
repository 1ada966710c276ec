//! What the passing of time does: hands, elixir, lifetimes and the King's waking.

use threecrown_cardgen::{Hp, Ms, Ticks};

use crate::state::Slot;
use crate::world::World;
use crate::{Actor, Cause, Elixir, Side, What, outcome, seldom};

/// Refills hands, runs the tiebreak and pays elixir.
#[inline(always)]
pub fn run(world: &mut World) {
    let (rules, now) = (world.rules, world.battle.now);
    while let [_, later @ ..] = world.paces
        && seldom!(later.first().is_some_and(|next| next.from <= now))
    {
        world.paces = later;
    }
    let Some(pace) = world.paces.first().filter(|pace| pace.from <= now) else { return };
    for side in Side::BOTH {
        let player = &mut world.battle.players[side];
        player.refill = (player.refill - Ms::TICK).max(Ms::ZERO);
        if seldom!(player.can_draw() && player.refill == Ms::ZERO) {
            player.draw();
            player.refill = pace.refill;
        }
        player.elixir = (player.elixir + pace.income).min(rules.elixir_cap);
        if seldom!(player.refund > 0) {
            let amount = Elixir::whole(std::mem::take(&mut player.refund));
            pay(world, side, amount, None, None);
        }
    }
    if now >= rules.tiebreak_clearing {
        outcome::break_tie(world);
    }
}

/// Gives a side elixir, up to the cap.
#[inline(never)]
pub fn pay(world: &mut World, side: Side, Elixir(amount): Elixir, source: Option<Actor>, cause: Option<Cause>) {
    let (cap, elixir) = (world.rules.elixir_cap, &mut world.battle.players[side].elixir);
    let amount = amount.min(cap - *elixir);
    *elixir += amount;
    world.log.tell(What::Paid { side, amount }, source, None, cause);
}

/// Drains lifetimes and wakes Kings.
#[inline(always)]
pub fn run_timers(world: &mut World) {
    if !world.battle.units.lifetimes.is_empty() {
        drain_lifetimes(world);
    }
    for side in Side::BOTH {
        let (king, battle) = (Slot::king(side), &mut *world.battle);
        if seldom!(battle.players[side].king_wakes == battle.now) {
            battle.units.sets.asleep.remove(king);
            world.log.tell(What::Woke, None, battle.units.actor(king), None);
        }
    }
}

/// The losses are dealt with the hits, after those that have been recorded so far.
#[inline(always)]
fn drain_lifetimes(world: &mut World) {
    world.scratch.hits_before_decay = world.scratch.hits.len();
    for (slot, from) in world.battle.units.lifetimes.iter() {
        if from <= world.battle.now && !world.battle.units.sets.deploying.has(slot) {
            let loss = decay(world, slot, world.battle.now - from);
            world.scratch.decays.push((slot, loss));
        }
    }
}

/// The hit points that a unit loses to its lifetime at an age. The carry of hundredths follows from the age.
#[inline]
pub fn decay(world: &World, slot: Slot, age: Ticks) -> Hp {
    let hundredths_a_tick = world.battle.units.life[slot].max_hp.0 as u32 * 100 / world.row(slot).lifetime.0 as u32;
    let carry = hundredths_a_tick % 100 * age.0 as u32 % 100;
    Hp(((hundredths_a_tick + carry) / 100) as i16)
}
