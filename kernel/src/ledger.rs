//! The units that a shot, area or unit has already hit, for effects that hit each unit only once.

use crate::state::{Ledger, Slot, UnitSet};
use crate::{Battle, Id};

pub fn taken(battle: &Battle, owner: Id) -> UnitSet {
    battle.ledgers.iter().find(|ledger| ledger.owner == owner).map_or(UnitSet::EMPTY, |ledger| ledger.taken)
}

/// Records units as hit, and returns them. With no room for a new ledger, it returns none.
pub fn enter(battle: &mut Battle, owner: Id, units: UnitSet) -> UnitSet {
    if let Some(ledger) = battle.ledgers.iter_mut().find(|ledger| ledger.owner == owner) {
        ledger.taken |= units;
    } else if !units.is_empty() {
        let opened = battle.ledgers.push(Ledger { taken: units, owner, spare: 0 });
        return battle.fitted(opened).map_or(UnitSet::EMPTY, |()| units);
    }
    units
}

pub fn strike_off(battle: &mut Battle, owner: Id, slot: Slot) {
    battle.ledgers.iter_mut().filter(|ledger| ledger.owner == owner).for_each(|ledger| ledger.taken.remove(slot));
}

#[inline]
pub fn close(battle: &mut Battle, owner: Id) {
    if !battle.ledgers.is_empty() {
        battle.ledgers.retain(|ledger| ledger.owner != owner);
    }
}

/// Closes the ledgers of owners that are gone, which includes any that a late reaction of theirs has opened.
#[inline(never)]
pub fn close_orphans(battle: &mut Battle) {
    let mut index = battle.ledgers.len();
    while index > 0 {
        index -= 1;
        if !is_in_play(battle, battle.ledgers[index].owner) {
            battle.ledgers.remove(index);
        }
    }
}

#[inline(never)]
pub fn is_in_play(battle: &Battle, id: Id) -> bool {
    battle.shots.iter().any(|shot| shot.actor.id == id)
        || battle.areas.iter().any(|area| area.actor.id == id)
        || battle.units.alive().into_iter().any(|slot| battle.units.actor(slot).id == id)
}
