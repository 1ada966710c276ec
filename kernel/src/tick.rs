//! The tick.

use threecrown_cardgen::rows::Step;

use crate::world::{Moment, World};
use crate::{
    Phase, areas, attack, buttons, damage, death, machines, movement, outcome, plays, reactions, riders, shots, spawn,
    status, targeting, upkeep,
};

/// Advances the battle by 50 ms. The order of these calls is a rule of the game.
pub fn run(world: &mut World) {
    world.run(Phase::CardPlays, plays::run_due);
    world.run(Phase::CardPlays, buttons::start_pressed);
    world.run(Phase::Upkeep, upkeep::run);
    world.run(Phase::Statuses, status::pulse);
    world.run(Phase::Statuses, |world| scheduled(world, Step::Start));
    world.run(Phase::Timers, upkeep::run_timers);
    world.moment = Moment::Arrivals;
    world.run(Phase::Spawns, spawn::put_down_plays);
    world.run(Phase::Transformation, reactions::check_thresholds);
    world.moment = Moment::Fighting;
    world.run(Phase::Targeting, targeting::run);
    // Attacks come first, so a unit that walks into range swings on the next tick.
    world.run(Phase::Combat, attack::run);
    world.run(Phase::Abilities, machines::run);
    world.run(Phase::Abilities, |world| scheduled(world, Step::BeforeMove));
    world.run(Phase::Physics, movement::run);
    world.moment = Moment::Moved;
    world.run(Phase::Riders, riders::take_seats);
    world.run(Phase::Abilities, machines::after_move);
    world.run(Phase::Timers, spawn::finish_deploying);
    world.run(Phase::Spawners, |world| scheduled(world, Step::AfterMove));
    world.run(Phase::Spawners, reactions::run_timers);
    world.run(Phase::Collectors, reactions::run_incomes);
    world.run(Phase::Combat, shots::fly);
    world.run(Phase::Areas, |world| scheduled(world, Step::AfterShots));
    // Hits were only recorded until now, so neither side strikes first.
    world.run(Phase::Combat, damage::apply);
    world.moment = Moment::Settled;
    world.run(Phase::Statuses, status::run);
    world.run(Phase::Deaths, death::reap);
    world.run(Phase::Result, outcome::judge);
    world.run(Phase::FrameCounter, |world| world.battle.now.0 += 1);
}

/// Runs the delayed reactions, and then the areas, that are due in this step.
#[inline(always)]
fn scheduled(world: &mut World, step: Step) {
    if !world.battle.queue.is_empty() {
        reactions::run_due(world, step);
    }
    if !world.battle.areas.is_empty() {
        areas::run(world, step);
    }
}

impl World<'_> {
    #[inline(always)]
    fn run(&mut self, phase: Phase, work: impl FnOnce(&mut Self)) {
        self.log.phase = phase;
        work(self);
    }
}
