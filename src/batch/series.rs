//! A numbered series of matches between two contenders.

use std::ops::{AddAssign, Range};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::plan::plan_setters;
use super::{
    BatchError, CardTallies, Contender, Job, Margins, MatchResult, Pairing, Plan, RuleTallies, Run, Tally, Totals,
};
use crate::workers::WorkerPool;
use crate::{Battle, Catalog, Engine, Observer};

/// A numbered series of matches. Each follows from the seed and its number alone, so any split over threads or
/// machines gives the same results.
#[derive(Clone)]
pub struct Batch<'a> {
    pub(super) plan: Plan<'a>,
    pub(super) contenders: [Contender; 2],
}

impl<'a> Batch<'a> {
    /// Matches with the default [`MatchSettings`](crate::matches::MatchSettings), and seed 0.
    pub fn new(catalog: &'a Catalog, first: Contender, second: Contender) -> Self {
        Self { plan: Plan::new(catalog), contenders: [first, second] }
    }

    plan_setters!();

    /// Plays one match, and returns its final state.
    ///
    /// # Errors
    /// If it cannot be set up, or a policy fails.
    pub fn play(&self, engine: &mut Engine, number: u64, observer: &mut impl Observer) -> Result<Battle, BatchError> {
        let mut game = self.pairing(number, 0).begin(&self.plan, engine)?;
        game.advance(engine, u32::MAX, observer)?;
        Ok(*game.battle())
    }

    /// Plays these matches, calling `progress` after each. Zero `threads` means one for each core. Memory does not
    /// grow with the number of matches. A [`Run`] gives fuller figures, and can be stopped and resumed.
    ///
    /// # Errors
    /// If a match cannot be set up, a policy fails, or the system refuses the threads. If matches panic, the error
    /// holds them and the tally of all the others.
    pub fn run(&self, matches: Range<u64>, threads: usize, progress: impl Fn() + Sync) -> Result<Tally, BatchError> {
        let mut run = Run::over(self, matches);
        run.play(&WorkerPool::new(threads)?.watched_by(&progress), |_| Ok::<_, BatchError>(()))?;
        let (tally, faults) = (run.totals().tally, run.faults().clone());
        if faults.is_empty() { Ok(tally) } else { Err(BatchError::Faults { faults, tally }) }
    }
}

/// All that is kept of a batch's matches. Its size does not grow with their number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Statistics {
    /// The results.
    pub tally: Tally,
    /// For each contender, the totals of its cards.
    pub cards: [CardTallies; 2],
    /// How far the first contender won or lost each match by.
    pub margins: Margins,
    /// For each contender, the totals of its rules.
    #[serde(default)]
    pub rules: [RuleTallies; 2],
}

impl AddAssign for Statistics {
    fn add_assign(&mut self, other: Self) {
        self.tally += other.tally;
        self.margins += other.margins;
        self.rules.iter_mut().zip(other.rules).for_each(|(own, theirs)| *own += theirs);
        self.cards.iter_mut().zip(other.cards).for_each(|(own, theirs)| *own += theirs);
    }
}

impl Totals for Statistics {
    fn matches(&self) -> u64 {
        self.tally.matches
    }
}

impl Job for Batch<'_> {
    type Totals = Statistics;

    fn plan(&self) -> &Plan<'_> {
        &self.plan
    }

    fn contenders(&self) -> Vec<&Contender> {
        self.contenders.iter().collect()
    }

    fn describe(&self) -> Value {
        let [blue, red] = self.contenders.each_ref().map(|contender| contender.describe(self.plan.catalog));
        self.plan.describe(json!({"command": "simulate", "blue": blue, "red": red}), &self.contenders())
    }

    fn pairing(&self, number: u64, _: u64) -> Pairing<'_> {
        Pairing {
            contenders: self.contenders.each_ref(),
            first_side: self.plan.first_side(number),
            seed: self.plan.seed,
            number,
        }
    }

    fn period(&self) -> u64 {
        2
    }

    fn add(&self, totals: &mut Statistics, number: u64, legs: Vec<MatchResult>) {
        for MatchResult { tally, margins: [margin, _], cards, rules } in legs {
            *totals += Statistics { tally, cards, margins: Margins::of(number, margin), rules };
        }
    }
}
