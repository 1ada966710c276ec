//! Most units decide as they did in the last tick. This finds those that certainly will, so that only the others go
//! through the whole rule.

use threecrown_cardgen::Mt;
use threecrown_cardgen::rows::{Traits, UnitRow};

use super::choice::TOWER_PROMINENCE;
use super::{Outlook, far_band};
use crate::state::{Slot, UnitSet, Units};
use crate::world::World;

/// Those of the deciders whose decision might change anything.
#[inline(always)]
pub fn unsettled<const SPARSE: bool>(world: &World, outlook: &Outlook, deciders: UnitSet) -> UnitSet {
    let (units, sets) = (&world.battle.units, &world.battle.units.sets);
    let unusual = units.ladders.owners() | sets.bereaved | (sets.target_was_doomed & sets.has_target);
    let untroubled = (outlook.exposed - (outlook.doomed | outlook.plainly_doomed)).narrowed::<SPARSE>();
    let (exposed, aloft) = (outlook.exposed.narrowed::<SPARSE>(), units.aloft().narrowed::<SPARSE>());
    let mut unsettled = (deciders & unusual).narrowed::<SPARSE>();
    for slot in (deciders - unusual).narrowed::<SPARSE>() {
        let row = world.row(slot);
        let enemies = super::within_remit(units, row, sets.side[!units.side(slot)] & exposed, aloft);
        let is_settled = match units.target(slot) {
            _ if row.is(Traits::CHOOSY | Traits::CLOSES_IN | Traits::STRETCHES) => false,
            Some(held) => {
                (enemies & untroubled).holds::<SPARSE>(held) && stays_on::<SPARSE>(world, slot, row, held, enemies)
            }
            None => !sees_any(
                units,
                slot,
                row,
                near::<SPARSE>(world, slot, enemies, row.sight + row.radius + TOWER_PROMINENCE),
            ),
        };
        unsettled.insert_if(slot, !is_settled);
    }
    unsettled
}

/// A target is kept if it is in range, or else in plain sight and the nearest.
#[inline(always)]
fn stays_on<const SPARSE: bool>(world: &World, slot: Slot, row: &UnitRow, held: Slot, enemies: UnitSet) -> bool {
    let units = &world.battle.units;
    let (distance, radii) = (units.distance_squared(slot, held), row.radius + units.radius(held));
    let is_within = |gap: Mt| distance <= (gap + radii).0.pow(2);
    if is_within(row.attack.range) {
        return true;
    }
    let plain_sight = if held.is_tower() && !slot.is_tower() {
        row.sight + TOWER_PROMINENCE
    } else {
        (row.sight - far_band::DEPTH).min(row.side_sight).max(-radii)
    };
    if !is_within(plain_sight) || units.weapon[slot].dropped == held {
        return false;
    }
    for rival in near::<SPARSE>(world, slot, enemies, plain_sight + radii) {
        if units.distance_squared(slot, rival) <= distance && rival != held {
            return false;
        }
    }
    true
}

/// Among few units, testing each costs less than a scan.
#[inline(always)]
fn near<const SPARSE: bool>(world: &World, slot: Slot, enemies: UnitSet, reach: Mt) -> UnitSet {
    let units = &world.battle.units;
    if SPARSE && units.len() <= 16 {
        return enemies;
    }
    world.scratch.nearby.find_from::<SPARSE>(units, enemies, units.position(slot), reach)
}

#[inline(always)]
fn sees_any(units: &Units, slot: Slot, row: &UnitRow, enemies: UnitSet) -> bool {
    for enemy in enemies {
        let prominence = if enemy.is_tower() { TOWER_PROMINENCE } else { Mt::ZERO };
        if units.position(slot).within(units.position(enemy), row.sight + row.radius + units.radius(enemy) + prominence)
        {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::super::choice::Looker;
    use super::super::doom;
    use super::*;
    use crate::testing;

    #[test]
    fn the_whole_rule_changes_nothing_for_a_settled_unit() {
        let mut settled_units = 0;
        testing::sample_boards(|world, _| {
            let units = &world.battle.units;
            let (doomed, plainly_doomed) = doom::foresee(world.battle, world.tables, doom::STEPS);
            let outlook = Outlook { doomed, plainly_doomed, ..Outlook::of(units) };
            for slot in units.sets.armed - unsettled::<false>(world, &outlook, units.sets.armed) {
                let choice = Looker::new(world, &outlook, slot).choose();
                assert_eq!((choice.target, choice.dropped), (units.target(slot), units.weapon[slot].dropped));
                settled_units += 1;
            }
        });
        assert!(settled_units > 1000);
    }
}
