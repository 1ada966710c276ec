//! What changes a unit's hit points other than hits: healing, shields and levels.

use threecrown_cardgen::Hp;
use threecrown_cardgen::rows::SCALE_LEVELS;

use crate::state::Slot;
use crate::world::World;
use crate::{Actor, Cause, What, damage, spawn};

/// Who did it, and why.
pub type Credit = (Actor, Option<Cause>);

/// Heals a living unit, up to a share of its full hit points.
pub fn heal(world: &mut World, slot: Slot, amount: Hp, cap_percent: i16, (source, cause): Credit) {
    let units = &mut world.battle.units;
    let (patient, life) = (units.actor(slot), &mut units.life[slot]);
    let amount = amount.min(life.max_hp.percent(cap_percent) - life.hp);
    if amount > Hp::ZERO && life.hp > Hp::ZERO {
        life.hp += amount;
        world.log.tell(What::Healed { amount, left: life.hp }, source, patient, cause);
    }
}

pub fn heal_missing(world: &mut World, slot: Slot, percent: i16, credit: Credit) {
    let life = world.battle.units.life[slot];
    heal(world, slot, (life.max_hp - life.hp).percent(percent), 100, credit);
}

/// Gives a unit the full hit points of its present kind, if that has more.
pub fn renew(world: &mut World, slot: Slot, credit: Credit) {
    let full = raise_maximum(world, slot);
    heal(world, slot, full, 100, credit);
}

/// A unit's hit points keep their proportion.
pub fn level_up(world: &mut World, slot: Slot, levels: u8, credit: Credit) {
    let units = &mut world.battle.units;
    let (before, actor) = (units.life[slot], &mut units.identity[slot].actor);
    actor.level = actor.level.saturating_add(levels).min(SCALE_LEVELS as u8);
    world.log.tell(What::Promoted { level: actor.level }, credit.0, *actor, credit.1);
    let full = raise_maximum(world, slot);
    heal(world, slot, in_proportion(before.hp, full.0, before.max_hp.0) - before.hp, i16::MAX, credit);
}

/// A unit's hit points and shield keep their proportion. It neither dies of this nor loses its shield.
pub fn level_down(world: &mut World, slot: Slot, levels: u8, (source, cause): Credit) {
    let (scale, units) = (world.row(slot).hitpoints_scale, &mut world.battle.units);
    let (before, identity) = (units.life[slot], &mut units.identity[slot]);
    let (old, level) = (identity.actor.level, identity.actor.level.saturating_sub(levels).max(1));
    if level == old || before.hp == Hp::ZERO {
        return;
    }
    identity.actor.level = level;
    let (victim, full) = (identity.actor, spawn::hitpoints(world.tables, identity.kind, identity.actor));
    let full = full.min(before.max_hp);
    world.log.tell(What::Demoted { level }, source, victim, cause);
    units.life[slot].max_hp = full;
    if let Some(shield) = units.shields.get_mut(slot) {
        let percent = |level| world.tables.rules().percent(scale, level);
        let left = in_proportion(*shield, percent(level), percent(old));
        let amount = std::mem::replace(shield, left) - left;
        if amount > Hp::ZERO {
            world.log.tell(What::ShieldHit { amount, left }, source, victim, cause);
        }
    }
    damage::wound(world, slot, before.hp - in_proportion(before.hp, full.0, before.max_hp.0), Some(source), cause);
}

/// Rounded down, but never to nothing.
fn in_proportion(amount: Hp, new: i16, old: i16) -> Hp {
    Hp::saturating(i64::from(amount.0) * i64::from(new) / i64::from(old.max(1))).max(amount.min(Hp(1)))
}

fn raise_maximum(world: &mut World, slot: Slot) -> Hp {
    let units = &mut world.battle.units;
    let (identity, life) = (units.identity[slot], &mut units.life[slot]);
    life.max_hp = life.max_hp.max(spawn::hitpoints(world.tables, identity.kind, identity.actor));
    life.max_hp
}

/// Gives a unit a shield of this level 1 strength, in place of any that it has.
pub fn shield(world: &mut World, slot: Slot, base: Hp, (source, cause): Credit) {
    let identity = world.battle.units.identity[slot];
    let shield = spawn::scaled_hitpoints(world.tables, identity.kind, identity.actor, base);
    let raised = world.battle.units.shields.put(slot, shield);
    if world.battle.fitted(raised).is_some() {
        world.log.tell(What::Shielded { shield }, source, identity.actor, cause);
    }
}
