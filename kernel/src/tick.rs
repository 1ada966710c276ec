//! The tick.

use crate::world::World;
use crate::{
    Phase, areas, attack, damage, death, movement, outcome, plays, reactions, shots, spawn, status, targeting, upkeep,
};

/// Advances the battle by 50 ms. The order of these calls is a rule of the game.
pub fn run(world: &mut World) {
    world.run(Phase::CardPlays, plays::run_due);
    world.run(Phase::Upkeep, upkeep::run);
    world.run(Phase::Statuses, reactions::run_due);
    world.run(Phase::Timers, upkeep::run_timers);
    world.run(Phase::Spawns, spawn::put_down_plays);
    world.run(Phase::Targeting, targeting::run);
    // Attacks come first, so a unit that walks into range swings on the next tick.
    world.run(Phase::Combat, attack::run);
    world.run(Phase::Physics, movement::run);
    world.run(Phase::Timers, spawn::finish_deploying);
    world.run(Phase::Combat, shots::fly);
    world.run(Phase::Areas, areas::run);
    // Hits were only recorded until now, so neither side strikes first.
    world.run(Phase::Combat, damage::apply);
    world.run(Phase::Statuses, status::run);
    world.run(Phase::Deaths, death::reap);
    world.run(Phase::Result, outcome::judge);
    world.run(Phase::FrameCounter, |world| world.battle.now.0 += 1);
}

impl World<'_> {
    #[inline]
    fn run(&mut self, phase: Phase, work: impl FnOnce(&mut Self)) {
        self.log.phase = phase;
        work(self);
    }
}
