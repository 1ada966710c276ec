//! The matches of a job, for those who run them by other means or in other places.

use serde_json::Value;

use super::deck_report::DeckTotals;
use super::{Batch, CardTally, Job, Margin, Margins, PairTallies, RuleTallies, Statistics, Tally, Tournament};
use crate::{Battle, BySide, Catalog, Deck, Engine, Setup, SetupError};

/// What a contender's cards and rules did in a match.
pub type Score = ([CardTally; Deck::SIZE], RuleTallies);

/// How one match of a job begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// Its decks, rules and seed.
    pub setup: Setup,
    /// Each side's contender, by its place in the order of entry.
    pub contenders: BySide<usize>,
    /// The seed of each side's agent.
    pub agent_seeds: BySide<u64>,
}

/// A job whose matches can be played from outside, with the same totals.
pub trait Fixtures: Job {
    /// How a match begins.
    fn fixture(&self, index: u64) -> Fixture;

    /// Adds a finished match to the totals. The scores are in the contenders' order of entry.
    fn add_match(&self, totals: &mut Self::Totals, index: u64, end: &Battle, scores: [Score; 2]);
}

impl Fixtures for Batch<'_> {
    fn fixture(&self, index: u64) -> Fixture {
        Fixture {
            setup: self.setup(index),
            contenders: BySide::from_fn(|side| usize::from(side != Self::first_side(index))),
            agent_seeds: BySide::from_fn(|side| self.agent_seed(index, side)),
        }
    }

    fn add_match(&self, totals: &mut Statistics, index: u64, end: &Battle, [own, other]: [Score; 2]) {
        *totals += Statistics {
            tally: Tally::of(index, end),
            cards: [own.0, other.0],
            rules: [own.1, other.1],
            margins: Margins::of(index, Margin::of(end, Self::first_side(index))),
        };
    }
}

impl Fixtures for Tournament<'_> {
    fn fixture(&self, index: u64) -> Fixture {
        let (round, pair) = self.locate(index);
        let fixture = self.batch(pair).fixture(round);
        Fixture { contenders: BySide(fixture.contenders.0.map(|place| self.pairs[pair][place])), ..fixture }
    }

    fn add_match(&self, totals: &mut PairTallies, index: u64, end: &Battle, scores: [Score; 2]) {
        let (round, pair) = self.locate(index);
        *totals.pairs.entry(pair).or_default() += Tally::of(round, end);
        let first = Batch::first_side(round);
        for ((deck, side), (cards, rules)) in self.pairs[pair].into_iter().zip([first, !first]).zip(scores) {
            let margins = Margins::of(index, Margin::of(end, side));
            *totals.decks.entry(deck).or_default() += DeckTotals { matches: 1, cards, margins, rules };
        }
    }
}

/// A job without its first matches. The totals of [`Run`](super::Run)s over the stretches of a job add up to those of
/// one run over all of it, so each stretch may be played on another machine. Its faults are numbered from its own
/// first match.
pub struct Stretch<'a, J> {
    /// The whole job.
    pub job: &'a J,
    /// The number of the match that the stretch begins with.
    pub first: u64,
}

impl<J: Job> Job for Stretch<'_, J> {
    type Totals = J::Totals;

    fn catalog(&self) -> &Catalog {
        self.job.catalog()
    }

    fn settings(&self) -> Value {
        let mut settings = self.job.settings();
        settings["first_match"] = self.first.into();
        settings
    }

    fn play_into(&self, engine: &mut Engine, index: u64, totals: &mut J::Totals) -> Result<(), SetupError> {
        self.job.play_into(engine, self.first + index, totals)
    }

    fn replay_of_fault(&self, index: u64) -> Option<Value> {
        self.job.replay_of_fault(self.first + index)
    }
}
