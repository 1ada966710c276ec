//! Every pair of some decks.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::series::with_mode;
use super::{Batch, BatchError, Contender, Job, Tally, Totals};
use crate::{Catalog, Engine, ModeId, Setup, SetupError};

/// A [`Batch`] for every pair of contenders, all with one seed. Its matches go round the pairs, so that a run that is
/// cut short has played them all about equally often.
#[derive(Clone)]
pub struct Tournament<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) entrants: Vec<(String, Contender)>,
    pub(super) pairs: Vec<[usize; 2]>,
    pub(super) seed: u64,
    pub(super) level: u32,
    pub(super) mode: ModeId,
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
        Ok(Self { catalog, entrants, pairs, seed: 0, level: Setup::STANDARD_LEVEL, mode: ModeId::default() })
    }

    /// Seeds every deal and every agent.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays in another mode than the standard one.
    pub fn mode(self, mode: ModeId) -> Self {
        Self { mode, ..self }
    }

    /// Sets the level of every card and tower that has none of its own.
    pub fn level(self, level: u32) -> Self {
        Self { level, ..self }
    }

    /// How many pairs it has. A run needs a multiple of this many matches to play them all equally often.
    pub fn pair_count(&self) -> u64 {
        self.pairs.len() as u64
    }

    fn batch(&self, pair: usize) -> Batch<'a> {
        let [first, second] = self.pairs[pair].map(|entrant| self.entrants[entrant].1.clone());
        Batch::new(self.catalog, first, second).seed(self.seed).level(self.level).mode(self.mode)
    }
}

/// The tally of each pair that has played, by the pair's number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PairTallies(pub(super) BTreeMap<usize, Tally>);

impl AddAssign for PairTallies {
    fn add_assign(&mut self, other: Self) {
        for (pair, tally) in other.0 {
            *self.0.entry(pair).or_default() += tally;
        }
    }
}

impl Totals for PairTallies {
    fn matches(&self) -> u64 {
        self.0.values().fold(0, |all, tally| all.saturating_add(tally.matches))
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
        let settings = json!({"command": "tournament", "deck_count": count, "decks": decks, "seed": self.seed, "level": self.level});
        with_mode(settings, self.mode, self.catalog)
    }

    fn play_into(&self, engine: &mut Engine, index: u64, totals: &mut PairTallies) -> Result<(), SetupError> {
        let (round, pair) = (index / self.pair_count(), (index % self.pair_count()) as usize);
        *totals.0.entry(pair).or_default() += Tally::of(round, &self.batch(pair).play(engine, round, &mut ())?);
        Ok(())
    }
}
