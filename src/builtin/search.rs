//! Monte Carlo search over redrawn forks, on top of the heuristic.

use std::num::NonZeroU32;
use std::sync::Arc;

use super::{Agent, Heuristic, Mission};
use crate::search::{Evaluator, Rollouts};
use crate::tactics::has_just_acted;
use crate::{Command, Dice, Tables, Ticks, View};

const TICKS_A_SECOND: u64 = 20;
/// The length of a rollout.
const HORIZON: u32 = 240;
/// How long waiting lasts, in a rollout and in the battle.
const WAIT: Ticks = Ticks(20);
/// The seconds of budget that it can save up.
const SAVINGS: u64 = 8;
/// With this many saved, it searches even though the heuristic sees nothing to do.
const IDLE_SAVINGS: u64 = 6;
/// The share of its savings that one search may spend.
const STAKE: f64 = 0.6;
/// The head start of the heuristic's choice, in elixir, over all its rollouts together.
const PRIOR: f64 = 1.5;
/// The share of rollouts in which an attack must do at least as well as waiting.
const ATTACK_ODDS: f64 = 0.5;

/// Tries the [`Heuristic`]'s choice, its other suggestions and waiting on redrawn forks, which the heuristic plays on
/// for both sides. The worse half of the candidates is dropped after each round of rollouts.
///
/// Its budget is the number of ticks that it may simulate for each second of the battle. With too little saved for a
/// search, it plays as the heuristic does. A clone goes on exactly as the original would.
#[derive(Clone, Debug, PartialEq)]
pub struct Search {
    evaluator: Evaluator,
    prior: Heuristic,
    dice: Dice,
    budget: u64,
    /// In twentieths of a simulated tick, so that a tick of the battle adds the budget.
    savings: u64,
    simulated: u64,
    resting_until: Ticks,
}

/// A candidate, and the score of each of its rollouts.
struct Arm {
    command: Option<Command>,
    head_start: f64,
    scores: Vec<f64>,
}

impl Search {
    /// The budget of the agent named `search`.
    pub const DEFAULT_BUDGET: NonZeroU32 = NonZeroU32::new(4000).unwrap();
    /// The highest budget that can be named, at which a match takes many minutes.
    pub const MOST_BUDGET: NonZeroU32 = NonZeroU32::new(10_000_000).unwrap();

    /// An agent for battles with these tables, whose choices follow from the seed.
    pub fn new(seed: u64, tables: &Tables, budget: NonZeroU32) -> Self {
        Self::with_evaluator(seed, Evaluator::new(tables), budget)
    }

    /// An agent for battles with the tables of this evaluator.
    pub fn with_evaluator(seed: u64, evaluator: Evaluator, budget: NonZeroU32) -> Self {
        let prior = Heuristic::with_almanac(seed, Arc::clone(evaluator.almanac()));
        let (dice, budget) = (Dice::new(seed).split(), budget.get().into());
        Self { evaluator, prior, dice, budget, savings: 0, simulated: 0, resting_until: Ticks::ZERO }
    }

    /// How many ticks its rollouts have been charged for so far.
    pub fn simulated_ticks(&self) -> u64 {
        self.simulated
    }

    fn search(&mut self, view: &View, favourite: Option<Command>) -> Option<Command> {
        let allowance = ((self.savings / TICKS_A_SECOND) as f64 * STAKE) as usize / HORIZON as usize;
        let mut others = self.prior.suggestions(view);
        others.retain(|&other| Some(other) != favourite);
        self.dice.shuffle(&mut others);
        let candidates = favourite.into_iter().map(Some).chain([None]).chain(others.into_iter().map(Some));
        let arm = |command| Arm { command, head_start: if command == favourite { PRIOR } else { 0.0 }, scores: vec![] };
        let mut arms: Vec<_> = candidates.take(allowance / 4).map(arm).collect();
        if arms.len() < 2 {
            return favourite;
        }

        let rounds = arms.len().next_power_of_two().ilog2() as usize;
        let mut waiting = Vec::new();
        while arms.len() > 1 {
            let samples = (allowance / rounds / arms.len()).max(1);
            self.pull(view, &mut arms, samples as u32);
            if let Some(arm) = arms.iter().find(|arm| arm.command.is_none()) {
                waiting.clone_from(&arm.scores);
            }
            arms.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
            arms.truncate(arms.len().div_ceil(2));
        }
        let is_defence = matches!(self.prior.choose(view), Some((Mission::Defend(_), _)));
        arms[0].command.filter(|_| is_defence || arms[0].odds_against(&waiting) >= ATTACK_ODDS)
    }

    /// Rolls each arm out on the same new forks.
    fn pull(&mut self, view: &View, arms: &mut [Arm], samples: u32) {
        let seed = self.dice.below(u32::MAX).into();
        let rollouts = Rollouts::new(&self.evaluator).ticks(HORIZON).samples(samples).seed(seed).on_this_thread();
        for arm in &mut *arms {
            let own = self.prior_after(view, arm.command);
            let policy = |side, seed| {
                if side == view.side() {
                    own.clone()
                } else {
                    Heuristic::with_almanac(seed, Arc::clone(self.evaluator.almanac()))
                }
            };
            let estimates = rollouts.run(view, &[arm.command], policy).into_iter().flatten();
            arm.scores.extend(estimates.flat_map(|estimate| estimate.scores));
        }
        let spent = arms.len() as u64 * u64::from(samples * HORIZON);
        self.simulated += spent;
        self.savings = self.savings.saturating_sub(spent * TICKS_A_SECOND);
    }

    /// The heuristic as it goes on after a command, or after waiting.
    fn prior_after(&self, view: &View, command: Option<Command>) -> Heuristic {
        let mut prior = self.prior.clone().resting_until(view.tick() + WAIT);
        if let Some(command) = command {
            prior.note_command(view, command);
        }
        prior
    }
}

impl Arm {
    fn merit(&self) -> f64 {
        (self.head_start + self.scores.iter().sum::<f64>()) / self.scores.len().max(1) as f64
    }

    /// The share of the forks that both met in which it did at least as well as another arm.
    fn odds_against(&self, other: &[f64]) -> f64 {
        let wins = self.scores.iter().zip(other).filter(|(own, other)| own >= other).count();
        wins as f64 / other.len().max(1) as f64
    }
}

impl Agent for Search {
    fn decide(&mut self, view: &View) -> Option<Command> {
        let a_second = self.budget * TICKS_A_SECOND;
        self.savings = (self.savings + self.budget).min(SAVINGS * a_second);
        if view.tick() < self.resting_until {
            return None;
        }
        let favourite = self.prior.propose(view);
        let has_spare_budget = self.savings >= IDLE_SAVINGS * a_second && !has_just_acted(view);
        if favourite.is_none() && !(has_spare_budget && view.playable_cards().nth(1).is_some()) {
            return None;
        }
        let command = self.search(view, favourite);
        if command.is_some() || favourite.is_some() {
            self.prior = self.prior_after(view, command);
            self.resting_until = self.prior.idle_until();
        }
        command
    }
}
