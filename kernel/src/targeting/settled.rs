//! The fast path of targeting. Most units decide as they did in the last tick. This finds those that certainly will,
//! sixteen at a time, so that only the others go through the rule.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, mask32x16, u16x16};
use threecrown_cardgen::Mt;
use threecrown_cardgen::rows::TOWERS;

use super::outlook::Outlook;
use crate::roster::{DOOMED_SHIFT, Roster};
use crate::space::{Block, Circle, Members, Pairs, Scanner, TOWER_PROMINENCE, wide};
use crate::state::{Slot, UnitSet};
use crate::world::World;

/// The units whose decisions would change nothing.
#[inline(always)]
pub fn find(simd: impl Simd, scanner: impl Scanner, world: &mut World, outlook: &Outlook) -> UnitSet {
    world.call_roster();
    if is_calm(scanner, world) {
        return world.battle.units.alive() - world.battle.units.sets.bereaved;
    }
    let blocks = scanner.blocks(&world.scratch.nearby);
    for index in 0..blocks {
        let block = scanner.block(simd, index);
        *block.of_mut(&mut world.scratch.classes) = classes(world, block, outlook).to_array();
    }
    let mut settled = UnitSet::EMPTY;
    for index in 0..blocks {
        let block = scanner.block(simd, index);
        settled |= block.set_of(find_in(world, block, blocks));
    }
    settled - world.battle.units.sets.bereaved
}

/// Whether nobody has a target or can see an enemy, as between two pushes.
#[inline(always)]
fn is_calm(scanner: impl Scanner, world: &World) -> bool {
    let (units, scratch) = (&world.battle.units, &*world.scratch);
    if !scanner.narrow(units.sets.has_target | units.sets.target_was_doomed).is_empty() {
        return false;
    }
    for slot in scanner.narrow(units.alive() - UnitSet::TOWERS) {
        let sight = Circle::of_sight(units.position(slot), Mt(scratch.roster.sight[slot].into()));
        let enemies = scanner.narrow(units.sets.side[!units.side(slot)]);
        if scratch.tower_sight.may_see(units, slot) || !scanner.scan(&scratch.nearby, enemies, sight).is_empty() {
            return false;
        }
    }
    !scratch.tower_sight.is_vigilant()
}

/// A unit keeps a target that is in range, or that is in sight and the nearest. It stays without one if it sees
/// none. A shooter sees a doomed target out once it has shot at it.
#[inline(always)]
fn find_in<S: Simd>(world: &World, block: Block<S>, blocks: usize) -> Members {
    let (units, roster) = (&world.battle.units, &world.scratch.roster);
    let (pairs, has_target) = (Pairs::new(block, units, blocks), block.members(&units.sets.has_target));

    let held = pairs.gather(
        #[inline(always)]
        |from| from.load(&world.scratch.classes),
    );
    let (held, keeps) = (held & block.mask(&units.sets.has_target).to_vector(), block.load(&roster.keeps));
    let can_keep = !(held & keeps).simd_eq(0).to_bitmask() as Members;
    let can_see_out = !(held & !keeps & (keeps << DOOMED_SHIFT)).simd_eq(0).to_bitmask() as Members;
    let radii = pairs.radii(units);
    let in_range = pairs.within(block.load(&roster.reach) + radii);
    let in_sight = see_their_targets(roster, block, &pairs, radii);
    // Towers see no further for other towers, and a lure counts as nearer than it is.
    let judges_plainly = if units.lures.is_empty() { !block.members(&UnitSet::TOWERS) } else { 0 };
    let unrivalled = sum_of_prey(world, block, &pairs, has_target).simd_eq(held).to_bitmask() as Members;

    let stays = can_keep & (in_range | in_sight & judges_plainly & unrivalled);
    let sees_out = can_see_out & in_range & block.members(&units.sets.has_shot);
    let was_doomed = block.members(&units.sets.target_was_doomed);
    !was_doomed & (stays | !has_target & unrivalled) | was_doomed & sees_out
}

/// Sight is a circle, cut off behind a troop and at the sides.
#[inline(always)]
fn see_their_targets<S: Simd>(roster: &Roster, block: Block<S>, pairs: &Pairs<S>, radii: i16x16<S>) -> Members {
    let prominence = pairs.targets.simd_lt(TOWERS as i16).to_vector() & TOWER_PROMINENCE.0 as i16;
    let ([across, along], margin) = (pairs.way, radii + prominence);
    let is_cut_off = across.abs().simd_gt(block.load(&roster.side_sight) + margin)
        | (along * block.load(&roster.rear)).simd_gt(block.load(&roster.rear_sight) + margin);
    pairs.within(block.load(&roster.sight) + margin) & !is_cut_off.to_bitmask() as Members
}

/// For each unit, the sum of the classes of its prey that is as near as its target, or may be in sight if it has none.
/// So with no rival it is the target's own class, or zero.
#[inline(always)]
fn sum_of_prey<S: Simd>(world: &World, block: Block<S>, pairs: &Pairs<S>, has_target: Members) -> i16x16<S> {
    let [tower, other] = world.scratch.roster.largest;
    let towers = sum_among(world, block, pairs, has_target, 0..TOWERS, tower + TOWER_PROMINENCE.0 as i16);
    towers.saturating_add(sum_among(world, block, pairs, has_target, TOWERS..world.battle.units.len(), other)).bitcast()
}

/// The same for some slots, none of which is seen from more than `bulk` further off than a point is.
#[inline(always)]
fn sum_among<S: Simd>(
    world: &World,
    block: Block<S>,
    pairs: &Pairs<S>,
    has_target: Members,
    slots: Range<usize>,
    bulk: i16,
) -> u16x16<S> {
    let (scratch, simd) = (&*world.scratch, block.simd);
    let (prey, sight): (u16x16<S>, _) =
        (block.load(&scratch.roster.prey).bitcast(), wide(block.load(&scratch.roster.sight) + bulk));
    let most = mask32x16::from_bitmask(simd, has_target.into()).select(pairs.distances_squared, sight * sight);
    let mut sum = u16x16::splat(simd, 0);
    for index in slots {
        let other = Slot(index as u8);
        let (low, high) = scratch.nearby.distances_squared(block, other).simd_gt(most).to_vector().split();
        let is_far: u16x16<S> = low.saturating_narrow(high).bitcast();
        sum = sum.saturating_add(prey & scratch.classes[other] & !is_far);
    }
    sum
}

/// The class of each unit that is exposed, and none for the others.
#[inline(always)]
fn classes<S: Simd>(world: &World, block: Block<S>, outlook: &Outlook) -> u16x16<S> {
    let classes = block.load(&world.scratch.roster.class);
    let classes = block.mask(&world.battle.units.aloft()).select(classes << 1, classes);
    let classes = block.mask(&outlook.doomed).select(classes << DOOMED_SHIFT, classes);
    (classes & block.mask(&outlook.exposed).to_vector()).bitcast()
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::super::choice::{Choice, Targeter};
    use super::*;
    use crate::space::Portable;
    use crate::testing;

    #[test]
    fn the_whole_rule_changes_nothing_for_a_settled_unit() {
        let mut settled_units = 0;
        testing::sample_boards(|world, _| {
            let outlook = Outlook::foreseeing(Portable, world);
            let settled = dispatch!(Level::new(), simd => find(simd, Portable, world, &outlook));
            for slot in world.battle.units.sets.armed & settled {
                let choice = Targeter::new(Portable, world, &outlook, slot).choose();
                let units = &world.battle.units;
                assert_eq!(
                    choice,
                    Choice { target: units.target(slot), is_doomed: units.sets.target_was_doomed.has(slot) }
                );
                settled_units += 1;
            }
        });
        assert!(settled_units > 100_000);
    }
}
