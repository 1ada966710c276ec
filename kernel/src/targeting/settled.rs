//! The fast path of targeting. Most units decide as they did in the last tick. This finds those that certainly will,
//! sixteen at a time, so that only the others go through the rule.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x16};
use threecrown_cardgen::rows::TOWERS;

use super::outlook::Outlook;
use crate::space::{Block, Members, Pairs, Scanner, TOWER_PROMINENCE, wide};
use crate::state::{Slot, UnitSet};
use crate::world::World;

/// The units whose decisions would change nothing.
#[inline(always)]
pub fn find(simd: impl Simd, scanner: impl Scanner, world: &mut World, outlook: &Outlook) -> UnitSet {
    world.call_roster();
    let blocks = scanner.blocks(&world.scratch.nearby);
    for index in 0..blocks {
        let block = scanner.block(simd, index);
        *block.of_mut(&mut world.scratch.classes) = wide(classes(world, block, &outlook.exposed)).to_array();
    }
    let (sets, mut settled) = (&world.battle.units.sets, UnitSet::EMPTY);
    for index in 0..blocks {
        let block = scanner.block(simd, index);
        settled |= block.set_of(find_in(world, block, blocks, outlook));
    }
    settled - (sets.bereaved | (sets.target_was_doomed & sets.has_target))
}

/// A unit keeps a target that is in range, or that is in plain sight and the nearest. It stays without one if it sees
/// none.
#[inline(always)]
fn find_in<S: Simd>(world: &World, block: Block<S>, blocks: usize, outlook: &Outlook) -> Members {
    let (units, roster) = (&world.battle.units, &world.scratch.roster);
    let (pairs, has_target) = (Pairs::new(block, units, blocks), block.members(&units.sets.has_target));

    let untroubled = outlook.exposed - outlook.doomed;
    let held = pairs.gather(
        #[inline(always)]
        |from| classes(world, from, &untroubled),
    );
    let can_keep = (held & block.load(&roster.keeps)).simd_gt(0).to_bitmask() as Members;
    let in_range = pairs.within(units, block.load(&roster.reach));
    let prominence = pairs.targets.simd_lt(TOWERS as i16).to_vector() & TOWER_PROMINENCE.0 as i16;
    let in_plain_sight = pairs.within(units, block.load(&roster.plain_sight) + prominence);
    // Towers see no further for other towers, and a lure counts as nearer than it is.
    let judges_plainly = if units.lures.is_empty() { !block.members(&UnitSet::TOWERS) } else { 0 };

    let rivals = count_rivals(world, block, &pairs, has_target);
    let (none, one) = (rivals.simd_eq(0).to_bitmask() as Members, rivals.simd_eq(1).to_bitmask() as Members);
    has_target & can_keep & (in_range | in_plain_sight & judges_plainly & one) | !has_target & none
}

/// How many of each unit's prey are as near as its target, that one included, or in its sight if it has none.
#[inline(always)]
fn count_rivals<S: Simd>(world: &World, block: Block<S>, pairs: &Pairs<S>, has_target: Members) -> i32x16<S> {
    let (scratch, simd) = (&*world.scratch, block.simd);
    let (prey, sight) = (wide(block.load(&scratch.roster.prey)), wide(block.load(&scratch.roster.sight)));
    let has_target = fearless_simd::mask32x16::from_bitmask(simd, has_target.into());
    let mut count = i32x16::splat(simd, 0);
    for other in (0..world.battle.units.len() as u8).map(Slot) {
        let seen_within = sight + scratch.roster.bulk[other];
        let most = has_target.select(pairs.distances_squared, seen_within * seen_within);
        let is_near = scratch.nearby.distances_squared(block, other).simd_le(most);
        count = (is_near & (prey & scratch.classes[other]).simd_gt(0)).select(count + 1, count);
    }
    count
}

/// The class of each unit that is `among` these, and none for the others.
#[inline(always)]
fn classes<S: Simd>(world: &World, block: Block<S>, among: &UnitSet) -> i16x16<S> {
    let on_the_ground = block.load(&world.scratch.roster.class);
    let classes = block.mask(&world.battle.units.aloft()).select(on_the_ground << 1, on_the_ground);
    classes & block.mask(among).to_vector()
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
                assert_eq!(choice, Choice { target: world.battle.units.target(slot), is_doomed: false });
                settled_units += 1;
            }
        });
        assert!(settled_units > 100_000);
    }
}
