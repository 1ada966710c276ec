//! The strongest agent: search that the network guides, plays out and judges.

use std::num::NonZeroU32;

use super::lines::{Agenda, Line, WAIT, finishing_lines};
use super::lookahead::{Arm, Judge, Lookahead, Sequel};
use super::mind::Idea;
use super::{Learned, Mind, Model};
use crate::matches::Agent;
use crate::search::{Belief, Evaluator};
use crate::workers::WorkerPool;
use crate::{Catalog, Command, Dice, Ticks, View};

const TICKS_A_SECOND: u64 = 20;
/// The seconds of budget that it can save up.
const SAVINGS: u64 = 12;
/// The fewest rollouts that are worth a search, for each idea.
const LEAST_ROLLOUTS: u64 = 4;
/// The length of a rollout, in ticks.
const HORIZON: u64 = 140;
/// One search takes as much of the savings as the network has doubt that it should wait, from this share to this.
const STAKE: [f32; 2] = [0.15, 0.4];
/// An idea's head start in elixir, for each unit of the logarithm of its chance.
const PRIOR: f32 = 1.5;
const MOST_IDEAS: usize = 8;
/// It tries no idea with a smaller chance.
const LEAST_CHANCE: f32 = 0.004;

/// Tries the likeliest ideas of [`Learned`], waiting, and any spells that would fell a tower, on forks in which the enemy's
/// unseen cards come from the decks that people play. `Learned` plays each fork on for both sides, and the network judges
/// where that ends. The worse half of the ideas is dropped after each round.
///
/// Its budget is the number of ticks that it may simulate for each second of the battle. With too little saved for a
/// search, or no doubt that it should wait, it plays as `Learned` does. A clone goes on exactly as the original would.
#[derive(Clone, Debug)]
pub struct Expert {
    policy: Learned,
    evaluator: Evaluator,
    belief: Belief,
    agenda: Agenda,
    dice: Dice,
    budget: u64,
    /// In twentieths of a simulated tick, so that a tick of the battle adds the budget.
    savings: u64,
    paid_until: Option<Ticks>,
}

impl Expert {
    /// The budget of the agent named `expert`.
    pub const DEFAULT_BUDGET: NonZeroU32 = NonZeroU32::new(3000).unwrap();

    /// An agent for battles with these cards, whose choices follow from the seed.
    pub fn new(seed: u64, model: &Model, catalog: &Catalog, budget: NonZeroU32) -> Self {
        let budget = u64::from(budget.get());
        Self {
            policy: Learned::new(seed, model, catalog.tables()),
            evaluator: Evaluator::new(catalog.tables()),
            belief: Belief::new(catalog),
            agenda: Agenda::default(),
            dice: Dice::new(seed).split(),
            budget,
            savings: SAVINGS * TICKS_A_SECOND * budget / 2,
            paid_until: None,
        }
    }

    fn earn(&mut self, now: Ticks) {
        let ticks = self.paid_until.replace(now).map_or(0, |then| (now - then).0.max(0) as u64);
        self.savings = (self.savings + ticks * self.budget).min(SAVINGS * TICKS_A_SECOND * self.budget);
    }

    /// The best line, if a search is worth its cost. The first idea is to wait.
    fn search(&mut self, view: &View, instinct: Option<Command>, ideas: &[Idea]) -> Option<Line> {
        let finishes = finishing_lines(view, self.evaluator.almanac());
        let doubt = if instinct.is_some() || !finishes.is_empty() { 1.0 } else { 1.0 - ideas[0].chance };
        let rollouts = ((self.savings / TICKS_A_SECOND) as f32 * doubt.min(STAKE[1])) as u64 / HORIZON;

        let likely = ideas.iter().enumerate().filter(|&(place, idea)| place == 0 || idea.chance >= LEAST_CHANCE);
        let mut arms: Vec<_> = likely
            .map(|(_, idea)| Arm { prior: PRIOR * libm::logf(idea.chance.max(LEAST_CHANCE)), ..Arm::of(idea.command) })
            .take(MOST_IDEAS.min((rollouts / LEAST_ROLLOUTS) as usize))
            .collect();
        if arms.len() + finishes.len() < 2 || rollouts < 2 * LEAST_ROLLOUTS || doubt < STAKE[0] {
            return None;
        }
        arms.extend(finishes.into_iter().map(Arm::of));

        let Self { policy, evaluator, belief, dice, .. } = self;
        let (pool, sequel) = (&WorkerPool::this_thread(), Sequel::Played(Ticks::ZERO));
        Lookahead { policy, evaluator, belief, pool, horizon: HORIZON as u32, sequel, judge: Judge::FORESEEING }.race(
            view,
            &mut arms,
            1,
            rollouts as usize,
            dice,
        );
        self.savings -= rollouts * HORIZON * TICKS_A_SECOND;
        arms.pop().map(|best| best.line)
    }
}

impl Agent for Expert {
    fn decide(&mut self, view: &View) -> Option<Command> {
        if self.agenda.is_done() {
            let (instinct, ideas) = Mind::with(|mind| {
                let decision = self.policy.decide_in(mind, view, &mut |_| true)?;
                Some((decision.command, mind.ideas(self.policy.brain(), view, LEAST_CHANCE)))
            })?;
            self.earn(view.tick());
            let Some(line) = self.search(view, instinct, &ideas) else { return instinct };
            self.policy.rest(view.tick(), line.is_empty().then_some(WAIT));
            self.agenda = Agenda::new(line, view.tick());
        }
        self.agenda.next(view)
    }

    fn idle_until(&self) -> Ticks {
        if self.agenda.is_done() { self.policy.idle_until() } else { Ticks::ZERO }
    }
}
