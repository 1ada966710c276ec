//! Every pair of some decks.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::deck_report::DeckTotals;
use super::terms::{Terms, term_setters};
use super::{Batch, BatchError, Contender, Fixtures, Job, Tally, Totals};
use crate::formats::Replay;
use crate::{Catalog, Engine, SetupError};

/// A [`Batch`] for every pair of contenders, all with one seed. Its matches go round the pairs, so that a run that is
/// cut short has played them all about equally often.
#[derive(Clone)]
pub struct Tournament<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) entrants: Vec<(String, Contender)>,
    pub(super) pairs: Vec<[usize; 2]>,
    pub(super) terms: Terms,
}

impl<'a> Tournament<'a> {
    /// A tournament between these named contenders, at level 11 and with seed 0.
    ///
    /// # Errors
    /// If they are fewer than two.
    pub fn new(catalog: &'a Catalog, entrants: Vec<(String, Contender)>) -> Result<Self, BatchError> {
        let count = entrants.len();
        if count < 2 {
            return Err(BatchError::TooFewDecks(count));
        }
        let pairs = (0..count).flat_map(|first| (first + 1..count).map(move |second| [first, second])).collect();
        Ok(Self { catalog, entrants, pairs, terms: Terms::default() })
    }

    term_setters!();

    /// How many pairs it has. A run needs a multiple of this many matches to play them all equally often.
    pub fn pair_count(&self) -> u64 {
        self.pairs.len() as u64
    }

    /// Plays its match with this index, and returns it in a form that plays again without its agents.
    ///
    /// # Errors
    /// If the level or a card is out of range.
    pub fn replay(&self, engine: &mut Engine, index: u64) -> Result<Replay, SetupError> {
        let (round, pair) = self.locate(index);
        self.batch(pair).replay(engine, round)
    }

    /// A match's number in its pair's batch, and that pair.
    pub(super) fn locate(&self, index: u64) -> (u64, usize) {
        (index / self.pair_count(), (index % self.pair_count()) as usize)
    }

    pub(super) fn batch(&self, pair: usize) -> Batch<'a> {
        let contenders = self.pairs[pair].map(|entrant| self.entrants[entrant].1.clone());
        Batch { catalog: self.catalog, contenders, terms: self.terms }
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

    fn catalog(&self) -> &Catalog {
        self.catalog
    }

    fn settings(&self) -> Value {
        let entrant =
            |(number, (_, contender)): (usize, &(_, Contender))| (number.to_string(), contender.settings(self.catalog));
        let (count, decks): (_, Map<_, _>) = (self.entrants.len(), (1..).zip(&self.entrants).map(entrant).collect());
        let settings = json!({"command": "tournament", "deck_count": count, "decks": decks});
        self.terms.added_to(settings, self.catalog)
    }

    fn play_into(&self, engine: &mut Engine, index: u64, totals: &mut PairTallies) -> Result<(), SetupError> {
        let (round, pair) = self.locate(index);
        let (battle, scores) = self.batch(pair).score(engine, round)?;
        self.add_match(totals, index, &battle, scores);
        Ok(())
    }

    fn replay_of_fault(&self, index: u64) -> Option<Value> {
        let (round, pair) = self.locate(index);
        self.batch(pair).replay_of_fault(round)
    }
}
