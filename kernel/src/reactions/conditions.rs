//! What must hold, as its trigger comes, for a reaction to go off.

use threecrown_cardgen::ReactionId;
use threecrown_cardgen::rows::{Deed, Filter, Reaction, Trigger};

use super::{Occasion, memo, select};
use crate::state::{Delayed, Slot};
use crate::world::World;
use crate::{Battle, status};

/// The occasion on which the reaction goes off, if it does. That starts its cooldown.
pub fn admit(world: &mut World, id: ReactionId, occasion: &Occasion) -> Option<Occasion> {
    let (reaction, mut occasion) = (&world.tables[id], *occasion);
    let is_in = |[least, most]: [u16; 2], count| (least..=most).contains(&count);
    if (reaction.own_count != [0, u16::MAX] && !is_in(reaction.own_count, count(world, id, &occasion)))
        || occasion.holder.is_some_and(|holder| !has_statuses(world.battle, holder, reaction))
    {
        return None;
    }
    if !reaction.gate.is_plain && reaction.trigger != Trigger::Timer {
        let found = select(world, &reaction.gate, &occasion);
        let coming = if reaction.gate.filter.contains(Filter::KIN) { queued_by_kin(world, id, &occasion) } else { 0 };
        is_in(reaction.gate_count, (found.len() + coming) as u16).then_some(())?;
        occasion.other = found.into_iter().next();
    }
    let is_ready = occasion.holder.is_none_or(|holder| memo::use_cooldown(world.battle, holder, id, reaction.cooldown));
    is_ready.then_some(occasion)
}

/// Whether a unit carries what the reaction asks for, and not what it rules out.
#[inline]
pub fn has_statuses(battle: &Battle, holder: Slot, reaction: &Reaction) -> bool {
    let carries = |kind| status::carries(battle, holder, kind);
    reaction.only_while.get().is_none_or(carries) && !reaction.unless.get().is_some_and(carries)
}

/// The count, with what this reaction is still to add to it.
fn count(world: &World, id: ReactionId, occasion: &Occasion) -> u16 {
    let counts =
        world.tables[world.tables[id].actions].iter().any(|action| matches!(action.deed(), Deed::Count { .. }));
    let is_own = |delayed: &&Delayed| counts && delayed.reaction == id && delayed.holder.get() == occasion.holder;
    occasion.count(world.battle) + world.battle.queue.iter().filter(is_own).count() as u16
}

/// How many living members of the group have this reaction waiting.
fn queued_by_kin(world: &World, id: ReactionId, occasion: &Occasion) -> usize {
    let (battle, group) = (&*world.battle, occasion.group(world.battle));
    let holders =
        battle.queue.iter().filter(|delayed| delayed.reaction == id).filter_map(|delayed| delayed.holder.get());
    holders.filter(|&holder| battle.units.group(holder) == group).count()
}
