//! What the passing of time does: hands, elixir, lifetimes and the King's waking.

use threecrown_cardgen::{Hp, Ms};

use crate::damage::{self, Hit};
use crate::state::Slot;
use crate::world::World;
use crate::{Side, What, outcome};

/// Refills hands, runs the tiebreak and pays elixir.
#[inline]
pub fn run(world: &mut World) {
    let (rules, now) = (world.tables.rules(), world.battle.now);
    if let Some(pace) = world.tables[rules.paces].iter().rfind(|pace| pace.from <= now) {
        for player in &mut world.battle.players.0 {
            player.refill = (player.refill - Ms::TICK).max(Ms::ZERO);
            if player.can_draw() && player.refill == Ms::ZERO {
                player.draw();
                player.refill = pace.refill;
            }
            player.elixir = (player.elixir + pace.income).min(rules.elixir_cap);
        }
    }
    if now >= rules.tiebreak_clearing {
        outcome::break_tie(world);
    }
}

/// Drains lifetimes and wakes Kings.
#[inline]
pub fn run_timers(world: &mut World) {
    let sets = &world.battle.units.sets;
    for slot in sets.decaying - sets.deploying {
        decay(world, slot);
    }
    for side in Side::BOTH {
        let (king, battle) = (Slot::king(side), &mut *world.battle);
        if battle.players[side].king_wakes == battle.now {
            battle.units.sets.asleep.remove(king);
            world.log.tell(What::Woke, None, battle.units.actor(king), None);
        }
    }
}

fn decay(world: &mut World, slot: Slot) {
    let units = &world.battle.units;
    let hundredths_a_tick = i64::from(units.life[slot].max_hp.0) * 100 / i64::from(world.row(slot).lifetime.0);
    let age = i64::from((world.battle.now - units.active_from[slot]).0);
    // The carry of hundredths follows from the age, so it needs no state.
    let loss = hundredths_a_tick * (age + 1) / 100 - hundredths_a_tick * age / 100;
    damage::record(world, &Hit::decay(slot, units.actor(slot), Hp::saturating(loss)));
}
