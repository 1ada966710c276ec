//! Every pair of some decks.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use xxhash_rust::xxh64::xxh64;

use super::deck_report::DeckTotals;
use super::job::alternating_side;
use super::plan::plan_setters;
use super::{BatchError, Contender, Job, Margins, MatchResult, Pairing, Plan, Tally, Totals};
use crate::Catalog;

/// A [`Batch`](super::Batch) for every pair of contenders, who swap seats after each match. Its matches go round the
/// pairs, so that a run that is cut short has played them all about equally often.
#[derive(Clone)]
pub struct Tournament<'a> {
    pub(super) plan: Plan<'a>,
    pub(super) entrants: Vec<(String, Contender)>,
    pub(super) pairs: Vec<[usize; 2]>,
    shares_seeds: bool,
}

impl<'a> Tournament<'a> {
    /// A tournament between these named contenders, with the default settings and seed 0.
    ///
    /// # Errors
    /// If they are fewer than two.
    pub fn new(catalog: &'a Catalog, entrants: Vec<(String, Contender)>) -> Result<Self, BatchError> {
        let count = entrants.len();
        if count < 2 {
            return Err(BatchError::TooFewDecks(count));
        }
        let pairs = (0..count).flat_map(|first| (first + 1..count).map(move |second| [first, second])).collect();
        Ok(Self { plan: Plan::new(catalog), entrants, pairs, shares_seeds: false })
    }

    plan_setters!();

    /// Gives every pair the same seed, to take up a saved run that did: see [`SavedRun`](super::SavedRun).
    pub fn sharing_seeds(self, shares_seeds: bool) -> Self {
        Self { shares_seeds, ..self }
    }

    /// How many pairs it has. A run needs a multiple of this many matches to play them all equally often.
    pub fn pair_count(&self) -> u64 {
        self.pairs.len() as u64
    }

    /// The seed of a pair's batch. Similar decks on one seed would share their luck, and a deck's interval over all
    /// its pairs would then be too narrow. The first pair has the tournament's own.
    pub(super) fn seed_of(&self, pair: usize) -> u64 {
        if self.shares_seeds || pair == 0 {
            return self.plan.seed;
        }
        // JavaScript and spreadsheets keep whole numbers of up to 15 digits.
        xxh64(&(pair as u64).to_le_bytes(), self.plan.seed) >> 16
    }

    /// A match's number in its pair's batch, and that pair.
    pub(super) fn locate(&self, index: u64) -> (u64, usize) {
        (index / self.pair_count(), (index % self.pair_count()) as usize)
    }
}

/// The tally of each pair that has played, and the totals of each deck.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Map<String, Value>")]
pub struct PairTallies {
    /// By the pair's number.
    #[serde(flatten)]
    pub(super) pairs: BTreeMap<usize, Tally>,
    /// By the order of entry. A saved run may lack them.
    pub(super) decks: BTreeMap<usize, DeckTotals>,
}

// Serde cannot read the numeric keys of a flattened map.
impl TryFrom<Map<String, Value>> for PairTallies {
    type Error = serde_json::Error;

    fn try_from(mut fields: Map<String, Value>) -> Result<Self, Self::Error> {
        let decks = fields.remove("decks").map(serde_json::from_value).transpose()?.unwrap_or_default();
        Ok(Self { pairs: serde_json::from_value(fields.into())?, decks })
    }
}

impl AddAssign for PairTallies {
    fn add_assign(&mut self, other: Self) {
        for (pair, tally) in other.pairs {
            *self.pairs.entry(pair).or_default() += tally;
        }
        for (deck, totals) in other.decks {
            *self.decks.entry(deck).or_default() += totals;
        }
    }
}

impl Totals for PairTallies {
    fn matches(&self) -> u64 {
        self.pairs.values().fold(0, |all, tally| all.saturating_add(tally.matches))
    }
}

impl Job for Tournament<'_> {
    type Totals = PairTallies;

    fn plan(&self) -> &Plan<'_> {
        &self.plan
    }

    fn contenders(&self) -> Vec<&Contender> {
        self.entrants.iter().map(|(_, contender)| contender).collect()
    }

    fn describe(&self) -> Value {
        let entrant =
            |(number, contender): (usize, &Contender)| (number.to_string(), contender.describe(self.plan.catalog));
        let decks: Map<_, _> = (1..).zip(self.contenders()).map(entrant).collect();
        let mut stored = json!({"command": "tournament", "deck_count": decks.len(), "decks": decks});
        if !self.shares_seeds {
            stored["seeds"] = "by pair".into();
        }
        self.plan.describe(stored, &self.contenders())
    }

    fn pairing(&self, index: u64, _: u64) -> Pairing<'_> {
        let (number, pair) = self.locate(index);
        let contenders = self.pairs[pair].map(|entrant| &self.entrants[entrant].1);
        Pairing { contenders, first_side: alternating_side(number), seed: self.seed_of(pair), number }
    }

    fn period(&self) -> u64 {
        2 * self.pair_count()
    }

    fn add(&self, totals: &mut PairTallies, index: u64, legs: Vec<MatchResult>) {
        let (_, pair) = self.locate(index);
        for MatchResult { tally, margins, cards, rules } in legs {
            *totals.pairs.entry(pair).or_default() += tally;
            for (((deck, margin), cards), rules) in self.pairs[pair].into_iter().zip(margins).zip(cards).zip(rules) {
                let margins = Margins::of(index, margin);
                *totals.decks.entry(deck).or_default() += DeckTotals { matches: 1, cards, margins, rules };
            }
        }
    }
}
