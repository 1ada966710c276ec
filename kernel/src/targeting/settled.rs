//! Most units decide as they did in the last tick. This finds those that certainly will, so that only the others go
//! through the whole rule.

use threecrown_cardgen::Mt;
use threecrown_cardgen::rows::{Traits, UnitRow};

use super::outlook::{Outlook, within_remit};
use crate::space::{Circle, Scanner, TOWER_PROMINENCE};
use crate::state::{Slot, UnitSet};
use crate::world::World;

/// Units of these kinds go through the whole rule while they have a target.
const PARTICULAR: Traits = Traits::CHOOSY
    .union(Traits::CLOSES_IN)
    .union(Traits::STRETCHES)
    .union(Traits::IGNORES_BUILDINGS)
    .union(Traits::RAMPS);

/// Those of the deciders whose decision might change anything.
#[inline(always)]
pub fn unsettled(scanner: impl Scanner, world: &World, outlook: &Outlook, deciders: UnitSet) -> UnitSet {
    let (units, sets) = (&world.battle.units, &world.battle.units.sets);
    let unusual = sets.bereaved | (sets.target_was_doomed & sets.has_target);
    let untroubled = scanner.narrow(outlook.exposed - outlook.doomed);
    let (exposed, aloft) = (scanner.narrow(outlook.exposed), scanner.narrow(units.aloft()));
    let enemies = |slot, row| within_remit(units, row, sets.side[!units.side(slot)] & exposed, aloft);
    let (usual, mut unsettled) = (deciders - unusual, scanner.narrow(deciders & unusual));

    for slot in scanner.narrow(usual & sets.has_target) {
        let (row, held) = (world.row(slot), units.weapon[slot].target);
        let takes = |layer: Traits, targets| row.traits & (PARTICULAR | layer) == layer && scanner.holds(targets, held);
        let is_kept = (takes(Traits::TARGETS_GROUND, untroubled - aloft)
            || takes(Traits::TARGETS_AIR, untroubled & aloft))
            && (units.position(slot).within(units.position(held), row.attack.range + row.radius + units.radius(held))
                || chases_on(scanner, world, slot, row, held, enemies(slot, row)));
        if !is_kept {
            unsettled |= scanner.only(slot);
        }
    }
    for slot in scanner.narrow(usual - sets.has_target) {
        let row = world.row(slot);
        let sight = Circle::of_sight(units.position(slot), row.sight + row.radius);
        if !scanner.scan(&world.scratch.nearby, enemies(slot, row), sight).is_empty() {
            unsettled |= scanner.only(slot);
        }
    }
    unsettled
}

/// A target that is out of range is kept if it is in plain sight and the nearest.
#[inline(always)]
fn chases_on(scanner: impl Scanner, world: &World, slot: Slot, row: &UnitRow, held: Slot, enemies: UnitSet) -> bool {
    let units = &world.battle.units;
    let (from, to, radii) = (units.position(slot), units.position(held), row.radius + units.radius(held));
    let prominence = if held.is_tower() && !slot.is_tower() { TOWER_PROMINENCE } else { Mt::ZERO };
    from.within(to, (row.rear_sight.min(row.side_sight) + prominence + radii).max(Mt::ZERO))
        && scanner.holds(enemies, held)
        && scanner.narrow(enemies & units.lures.owners()).is_empty()
        && scanner.scan(&world.scratch.nearby, enemies - scanner.only(held), Circle::through(from, to)).is_empty()
}

#[cfg(test)]
mod tests {
    use super::super::choice::{Choice, Targeter};
    use super::*;
    use crate::space::Portable;
    use crate::testing;

    #[test]
    fn the_whole_rule_changes_nothing_for_a_settled_unit() {
        let mut settled_units = 0;
        testing::sample_boards(|world, _| {
            let units = &world.battle.units;
            let outlook = Outlook::foreseeing(Portable, world);
            for slot in units.sets.armed - unsettled(Portable, world, &outlook, units.sets.armed) {
                let choice = Targeter::new(Portable, world, &outlook, slot).choose();
                assert_eq!(choice, Choice { target: units.target(slot), is_doomed: false });
                settled_units += 1;
            }
        });
        assert!(settled_units > 1000);
    }
}
