//! The tick.

use fearless_simd::{Simd, dispatch};
use threecrown_cardgen::rows::Timing;

use crate::space::{Scanner, with_scanner};
use crate::world::{Moment, World};
use crate::{
    Phase, areas, attack, buttons, damage, death, instant, machines, movement, outcome, plays, reactions, riders,
    seldom, shots, spawn, status, targeting, upkeep,
};

/// Runs this many ticks, or until the match is over or a command has been refused.
#[inline(never)]
pub fn run(world: &mut World, ticks: u32) {
    dispatch!(world.scratch.vectors, simd => world.locally(
        #[inline(always)]
        |world| run_with(simd, world, ticks)
    ));
}

#[inline(always)]
fn run_with(simd: impl Simd, world: &mut World, ticks: u32) {
    for _ in 0..ticks {
        if seldom!(world.battle.outcome().is_some() || !world.scratch.refused.is_empty()) {
            break;
        }
        (world.log.tick, world.moment) = (world.battle.now, Moment::Opening);
        tick(simd, world);
    }
}

/// Advances the battle by 50 ms. The order of these calls is a rule of the game.
#[inline(always)]
fn tick(simd: impl Simd, world: &mut World) {
    plays::run_due(world.enter(Phase::CardPlays));
    buttons::start_pressed(world.enter(Phase::CardPlays));
    upkeep::run(world.enter(Phase::Upkeep));
    status::pulse(world.enter(Phase::Statuses));
    let pulses = world.scratch.hits.len();
    scheduled(world.enter(Phase::Statuses), Timing::Start);
    instant::before_fight(world, pulses);
    upkeep::run_timers(world.enter(Phase::Timers));
    world.moment = Moment::Arrivals;
    spawn::put_down_plays(world.enter(Phase::Spawns));
    world.moment = Moment::Fighting;
    // Attacks come first, so a unit that walks into range swings on the next tick.
    world.scratch.nearby.survey_inline(&world.battle.units);
    with_scanner!(simd, fight, world);
    machines::run(world.enter(Phase::Abilities));
    scheduled(world.enter(Phase::Abilities), Timing::BeforeMove);
    spawn::release(world.enter(Phase::Spawns));
    movement::run(simd, world.enter(Phase::Physics));
    instant::after_move(world.enter(Phase::Combat));
    world.moment = Moment::Moved;
    riders::take_seats(world.enter(Phase::Riders));
    machines::after_move(world.enter(Phase::Abilities));
    spawn::finish_deploying(world.enter(Phase::Timers));
    scheduled(world.enter(Phase::Spawners), Timing::AfterMove);
    reactions::check_thresholds(world.enter(Phase::Transformation));
    reactions::run_timers(world.enter(Phase::Spawners));
    spawn::release(world);
    if instant::is_the_rule(world) {
        areas_then_shots(world);
    } else {
        shots::fly(world.enter(Phase::Combat));
        scheduled(world.enter(Phase::Areas), Timing::AfterShots);
    }
    // Hits were only recorded until now, so neither side strikes first.
    damage::apply(world.enter(Phase::Combat));
    world.moment = Moment::Settled;
    machines::after_hits(world.enter(Phase::Abilities));
    status::run(world.enter(Phase::Statuses));
    instant::settle(world.enter(Phase::Deaths));
    reactions::run_incomes(world.enter(Phase::Collectors));
    reactions::run_spawners(world.enter(Phase::Spawners));
    death::reap(world.enter(Phase::Deaths));
    outcome::judge(world.enter(Phase::Result));
    world.enter(Phase::FrameCounter).battle.now.0 += 1;
}

#[inline(always)]
fn fight(simd: impl Simd, scanner: impl Scanner, world: &mut World) {
    attack::load_weapons(simd, scanner, world.enter(Phase::Targeting));
    if instant::is_the_rule(world) {
        instant::fight(world);
    } else {
        targeting::run(simd, scanner, world);
        attack::run(simd, scanner, world.enter(Phase::Combat));
    }
}

/// Where hits land at once, those of areas come first, and then each shot's in turn.
#[inline(never)]
fn areas_then_shots(world: &mut World) {
    let first = world.scratch.hits.len();
    scheduled(world.enter(Phase::Areas), Timing::AfterShots);
    instant::land_any(world, first);
    shots::fly_in_turn(world.enter(Phase::Combat), |world| instant::land_any(world, first));
}

/// Runs the delayed reactions, and then the areas, that are due in this step.
#[inline(always)]
fn scheduled(world: &mut World, step: Timing) {
    if seldom!(!world.battle.queue.is_empty()) {
        reactions::run_due(world, step);
    }
    if seldom!(!world.battle.areas.is_empty()) && world.agenda.has_areas_in(step) {
        areas::run(world, step);
    }
}

impl World<'_> {
    #[inline(always)]
    pub fn enter(&mut self, phase: Phase) -> &mut Self {
        self.log.phase = phase;
        self
    }
}
