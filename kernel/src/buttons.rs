//! Champions' and heroes' buttons.

use threecrown_cardgen::rows::{StatusFlags, Trigger};
use threecrown_cardgen::{CardId, Tables, Ticks};

use crate::reactions::{self, Occasion};
use crate::state::{Button, Slot};
use crate::status::{self, Affliction};
use crate::world::World;
use crate::{Battle, Cause, Feat, Refusal, Side, What, machines, seldom};

/// Gives a new unit its button, which an older copy of its card loses.
pub fn fit(world: &mut World, slot: Slot) {
    let (uses_left, units) = (world.row(slot).button.uses, &mut world.battle.units);
    let actor = units.actor(slot);
    for older in units.buttons.owners() & units.sets.side[actor.side()] {
        if units.actor(older).card == actor.card {
            units.buttons.take(older);
        }
    }
    let fitted = units.buttons.put(slot, Button { pressed: Ticks::NEVER, started: Ticks::NEVER, uses_left });
    world.battle.fitted(fitted);
}

/// The unit whose button a press of this card would use.
pub fn holder(battle: &Battle, tables: &Tables, side: Side, card: CardId) -> Result<Slot, Refusal> {
    let units = &battle.units;
    let mut own = (units.buttons.owners() & units.sets.side[side]).into_iter();
    let slot = own.find(|&slot| units.actor(slot).card == card).ok_or(Refusal::NoButton)?;
    let button = units.buttons.get(slot).filter(|button| button.uses_left > 0).ok_or(Refusal::NoButton)?;
    let cooldown = tables[units.identity[slot].kind].button.cooldown;
    let is_cooling = button.started != Ticks::NEVER && battle.now - button.started <= cooldown;
    if is_cooling || button.pressed != Ticks::NEVER {
        return Err(Refusal::ButtonCoolingDown);
    }
    machines::check_press(battle, tables, slot).map(|()| slot)
}

pub fn press(world: &mut World, slot: Slot, elixir: u16) {
    if let Some(button) = world.battle.units.buttons.get_mut(slot) {
        button.uses_left -= 1;
        button.pressed = world.battle.now;
    }
    world.log.tell(What::Pressed { elixir }, world.battle.units.actor(slot), None, None);
}

/// Starts the presses whose units are free.
#[inline(always)]
pub fn start_pressed(world: &mut World) {
    if seldom!(world.battle.units.buttons.rows().iter().any(|button| button.pressed <= world.battle.now)) {
        start_those_free(world);
    }
}

#[inline(never)]
fn start_those_free(world: &mut World) {
    let (units, sets) = (&world.battle.units, &world.battle.units.sets);
    let on_the_way = sets.dashing | sets.jumping | units.travels.owners();
    for slot in units.buttons.owners() - (sets.deploying | sets.by_status.stunned | on_the_way) {
        if let Some(pressed) = world.battle.units.buttons.get(slot).map(|button| button.pressed) {
            if pressed <= world.battle.now {
                world.scratch.nearby.survey(&world.battle.units);
            }
            start_if_pressed(world, slot, pressed < world.battle.now);
        }
    }
}

/// Starts a unit's press, if it has one. After a wait it takes one step before the cast holds it.
#[inline(never)]
pub fn start_if_pressed(world: &mut World, slot: Slot, waited: bool) {
    let now = world.battle.now;
    let Some(button) = world.battle.units.buttons.get_mut(slot).filter(|button| button.pressed <= now) else { return };
    (button.pressed, button.started) = (Ticks::NEVER, now);
    let (button, actor) = (world.row(slot).button, world.battle.units.actor(slot));
    world.battle.units.route[slot].clear_cells();
    if let Some(kind) = button.cast.get() {
        world.announce(slot, Feat::Cast, None);
        let cause = Cause::Pressed(actor.id);
        let cast = Affliction::new(kind, world.battle.now + button.cast_time - Ticks::ONE, actor, cause);
        if waited {
            status::give_later(world, slot, &cast);
        } else {
            status::give(world, slot, &cast);
        }
        if !button.keeps_swing {
            world.battle.units.break_off(slot);
        }
    }
    reactions::fire_unit(world, Trigger::Pressed, &Occasion::of(world.battle, slot));
}

/// Gives the elixir back, in the next tick, for a unit that dies between a press and its effect.
pub fn refund(world: &mut World, slot: Slot) {
    let (row, battle) = (world.row(slot).button, &*world.battle);
    let is_under_way = |button: Button| {
        button.pressed != Ticks::NEVER || (button.started != Ticks::NEVER && battle.now - button.started < row.effect)
    };
    if battle.units.buttons.get(slot).is_some_and(is_under_way) || status::is_flagged(world, slot, StatusFlags::REFUNDS)
    {
        world.battle.players[world.battle.units.side(slot)].refund += row.elixir;
    }
}
