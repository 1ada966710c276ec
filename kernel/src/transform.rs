//! A unit that becomes another kind.

use threecrown_cardgen::rows::Traits;
use threecrown_cardgen::{Hp, ReactionId, Ticks, UnitKind};

use crate::state::Slot;
use crate::world::{Moment, World};
use crate::{Cause, What, machines, spawn};

/// The unit keeps its id, position, hit points, statuses, count, route and swing. Every other figure is the new kind's.
/// It keeps its shield too, unless that came with the old kind and the new one has none.
pub fn change(world: &mut World, slot: Slot, kind: UnitKind, cause: Cause) {
    if slot.is_tower() {
        return;
    }
    machines::dismantle(world, slot);
    let (was_shooter, old_radius) = (world.row(slot).is(Traits::SHOOTER), world.row(slot).radius);
    if world.row(slot).shield > Hp::ZERO
        && world.tables[kind].shield == Hp::ZERO
        && let Some(amount) = world.battle.units.shields.take(slot)
    {
        let actor = world.battle.units.actor(slot);
        world.log.tell(What::ShieldHit { amount, left: Hp::ZERO }, actor, actor, cause);
    }
    let (battle, is_building) = (&mut *world.battle, world.tables[kind].is(Traits::BUILDING));
    let units = &mut battle.units;
    battle.players[units.side(slot)].buildings_changed |= u8::from(units.sets.buildings.has(slot));
    battle.memos.retain(|memo| memo.holder != slot || memo.reaction == ReactionId::NONE);
    units.identity[slot].kind = kind;
    units.lifetimes.take(slot);
    units.run_ups.take(slot);
    if world.tables[kind].button.uses == 0 {
        units.buttons.take(slot);
    }
    if world.tables[kind].is(Traits::SHOOTER) != was_shooter {
        units.parting_shots.take(slot);
    }
    if is_building || units.sets.jumping.has(slot) {
        units.sets.jumping.remove(slot);
        units.drop_route(slot);
    }
    if is_building {
        units.knockbacks.take(slot);
        units.travels.take(slot);
        units.sets.underground.remove(slot);
    }
    // Lifetimes drain early in a tick, so after that the new one starts with the next.
    let decays_from = battle.now + Ticks((world.moment > Moment::Opening).into());
    spawn::equip(world, slot, decays_from);
    if !world.row(slot).is(Traits::ARMED) {
        world.drop_target(slot);
        world.battle.units.break_off(slot);
    }
    if world.moment < Moment::Moved || world.row(slot).radius != old_radius {
        world.scratch.nearby.survey(&world.battle.units);
    }
    world.log.tell(What::Transformed { kind }, None, world.battle.units.actor(slot), cause);
}
