//! The fast path of attacks. Most units that have a target are on their way to it or in the middle of a swing, and
//! these are dealt with sixteen at a time.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, mask16x16, mask32x16};
use threecrown_cardgen::Ms;

use super::{LONG_ATTACK, swing, swinging};
use crate::roster::Roster;
use crate::space::{Block, Members, Pairs, Scanner, wide};
use crate::state::Units;
use crate::world::World;

/// Counts down the time until each weapon is loaded. A stun stops that.
#[inline(always)]
pub fn load_weapons<S: Simd>(simd: S, scanner: impl Scanner, world: &mut World) {
    let units = &mut world.battle.units;
    let stopped = scanner.narrow(units.sets.by_status.stunned - units.sets.shocked);
    for index in 0..scanner.blocks(&world.scratch.nearby) {
        let block = scanner.block(simd, index);
        let load = block.load(&units.load);
        block.store(&mut units.load, block.mask(&stopped).select(load, load - Ms::TICK.0).max(0));
    }
}

/// Gives every unit its attack step, oldest first.
#[inline(always)]
pub fn run<S: Simd>(simd: S, scanner: impl Scanner, world: &mut World) {
    let (swinging, blocks) = (scanner.narrow(swinging(&world.battle.units)), scanner.blocks(&world.scratch.nearby));
    for index in 0..blocks {
        let block = scanner.block(simd, index);
        let mut left = block.members(&swinging);
        // A blow can change any unit, so the clocks of the younger ones are read again after it.
        while left != 0 {
            left = run_to_blow(world, block, blocks, left);
        }
    }
}

/// Gives units their steps until one of them strikes. Returns those that are younger than that one.
#[inline(always)]
fn run_to_blow<S: Simd>(world: &mut World, block: Block<S>, blocks: usize, members: Members) -> Members {
    world.call_roster();
    let (units, roster) = (&world.battle.units, &world.scratch.roster);
    let pairs = Pairs::new(block, units, blocks);
    let Routine { approaching, mid_swing } = Routine::of(block, &pairs, units, roster);
    let (mut others, mut later, mut blow) = (members & !(approaching | mid_swing), 0, None);
    while others != 0 && blow.is_none() {
        blow = swing(world, block.first(others));
        later = if blow.is_some() { members & (others ^ others.wrapping_neg()) } else { 0 };
        others &= others - 1;
    }
    carry_on(&mut world.battle.units, block, &pairs, members & mid_swing & !later);
    if let Some(blow) = blow {
        blow.deal(world);
    }
    later
}

/// The units whose attack steps are of the two commonest cases.
struct Routine {
    /// They have not begun to attack, and are out of range.
    approaching: Members,
    /// Their swings go on at the plain speed, and do not end in this tick.
    mid_swing: Members,
}

impl Routine {
    #[inline(always)]
    fn of<S: Simd>(block: Block<S>, pairs: &Pairs<S>, units: &Units, roster: &Roster) -> Self {
        let (sets, progress, tick) = (&units.sets, block.load(&units.progress), i32::from(Ms::TICK.0));
        let is_plain = block.load(&roster.period).simd_gt(0) & progress.simd_le(LONG_ATTACK.0);
        let (plain, attacking) =
            (is_plain.to_bitmask() as Members & block.members(&sets.has_target), block.members(&sets.attacking));
        let at_zero = progress.simd_eq(0).to_bitmask() as Members;

        let (progress, period) = (wide(progress), wide(block.load(&roster.period)));
        // Half a millisecond is far more than the product's error, and never reaches the next period.
        let frequency = f32x16::load_array_ref(block.simd, block.of(&roster.frequency));
        let swings: i32x16<S> = ((progress.to_float::<f32x16<S>>() + 0.5) * frequency).to_int();
        let into_swing = progress - swings * period;
        let is_committed = into_swing.simd_gt(tick).to_bitmask() as Members;
        let goes_on = (into_swing + tick).simd_lt(period).to_bitmask() as Members;
        let in_range = pairs.within(block.load(&roster.reach) + pairs.radii(units));
        let is_under_way = attacking & !at_zero & (is_committed | in_range);
        Self {
            approaching: plain & at_zero & !attacking & !in_range,
            mid_swing: plain & is_under_way & goes_on & !block.members(&sets.by_status.any),
        }
    }
}

/// Moves these units' swings on, and turns the troops among them to their targets.
#[inline(always)]
fn carry_on<S: Simd>(units: &mut Units, block: Block<S>, pairs: &Pairs<S>, members: Members) {
    let (simd, progress) = (block.simd, block.load(&units.progress));
    let progress = mask16x16::from_bitmask(simd, members.into()).select(progress + Ms::TICK.0, progress);
    block.store(&mut units.progress, progress);

    let troops = members & block.members(&units.sets.troops);
    if troops != 0 {
        let facings = i32x16::load_array(simd, bytemuck::must_cast(*block.of(&units.facing)));
        let facings = mask32x16::from_bitmask(simd, troops.into()).select(pairs.headings(), facings);
        *block.of_mut(&mut units.facing) = bytemuck::must_cast(facings.to_array());
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::space::Portable;
    use crate::{Engine, testing};

    #[test]
    fn attack_steps_in_lanes_end_as_those_taken_one_by_one() {
        let (mut quick_engine, mut plain_engine, mut steps) = (Engine::new(), Engine::new(), 0);
        testing::sample_boards(|world, _| {
            let (mut quick, mut plain, mut unobserved) = (*world.battle, *world.battle, ());
            let world = &mut quick_engine.world(&mut quick, &mut unobserved);
            world.scratch.nearby.survey(&world.battle.units);
            dispatch!(Level::new(), simd => run(simd, Portable, world));
            let quick_hits = forget_blows(world);

            let world = &mut plain_engine.world(&mut plain, &mut unobserved);
            world.scratch.nearby.survey(&world.battle.units);
            for slot in swinging(&world.battle.units) {
                swing(world, slot).inspect(|blow| blow.deal(world));
                steps += 1;
            }
            assert_eq!((quick_hits, quick), (forget_blows(world), plain));
        });
        assert!(steps > 100_000);
    }

    /// Returns how many hits there were.
    fn forget_blows(world: &mut World) -> usize {
        world.scratch.births.clear();
        world.scratch.hits.drain(..).count()
    }
}
