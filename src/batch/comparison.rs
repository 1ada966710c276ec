//! Two contenders on the same seeds against the same opponents.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use xxhash_rust::xxh64::xxh64;

use super::tally::Z;
use super::terms::{Terms, term_setters};
use super::{Batch, BatchError, Contender, Extras, Job, Record, RuleFigures, RuleTallies, Tally, Totals};
use crate::decks::deck_items;
use crate::{Catalog, Engine, SetupError};

/// Each numbered match is played twice, once by each of two contenders, with the same opponent, seat and seeds. What
/// the deal and the opponent decide then cancels out, and a small difference shows in few matches.
///
/// The opponents take turns, two matches each. A match is the one of that number in a [`Batch`] of the contender and
/// the opponent.
#[derive(Clone)]
pub struct Comparison<'a> {
    catalog: &'a Catalog,
    contenders: [Contender; 2],
    opponents: Vec<(String, Contender)>,
    terms: Terms,
}

/// All that is kept of a comparison's matches.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ComparisonTotals {
    /// By the opponent's number.
    opponents: BTreeMap<usize, Paired>,
    rules: [RuleTallies; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Paired {
    tallies: [Tally; 2],
    /// For each contender, the matches that it won and the other did not.
    sole_wins: [u64; 2],
}

/// The result of a comparison, as plain data.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/scripts.md has each key")]
pub struct Contrast {
    /// How many each contender played.
    pub matches: u64,
    pub a: Compared,
    pub b: Compared,
    #[serde(flatten)]
    pub difference: Difference,
    pub opponents: Vec<Matchup>,
    pub seed: u64,
    pub level: u32,
    pub mode: String,
    pub ticks: u64,
    pub overflows: u64,
    pub hash: String,
}

/// How one of the two contenders did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Compared {
    pub agent: String,
    pub deck: Vec<String>,
    #[serde(flatten)]
    pub extras: Extras,
    #[serde(flatten)]
    pub record: Record,
    pub rules: Vec<RuleFigures>,
}

/// How both did against one opponent.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Matchup {
    pub name: String,
    pub agent: String,
    pub deck: Vec<String>,
    #[serde(flatten)]
    pub extras: Extras,
    pub a: Record,
    pub b: Record,
    #[serde(flatten)]
    pub difference: Difference,
}

/// The first contender's win rate less the second's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Difference {
    /// From -1 to 1.
    pub difference: f64,
    /// Its 95% interval, by Bonett and Price's method for paired proportions.
    pub difference_interval: [f64; 2],
    /// The matches that the first won and the second did not.
    pub only_a_wins: u64,
    /// The reverse.
    pub only_b_wins: u64,
}

impl<'a> Comparison<'a> {
    /// A comparison against these named opponents, at level 11 and with seed 0.
    ///
    /// # Errors
    /// If there is no opponent.
    pub fn new(
        catalog: &'a Catalog,
        contenders: [Contender; 2],
        opponents: Vec<(String, Contender)>,
    ) -> Result<Self, BatchError> {
        if opponents.is_empty() {
            return Err(BatchError::NoOpponent);
        }
        Ok(Self { catalog, contenders, opponents, terms: Terms::default() })
    }

    term_setters!();

    fn opponent(&self, index: u64) -> usize {
        (index / 2 % self.opponents.len() as u64) as usize
    }

    /// For each contender, the batch that this match is of.
    fn batches(&self, index: u64) -> [Batch<'a>; 2] {
        let (_, opponent) = &self.opponents[self.opponent(index)];
        let Self { catalog, terms, .. } = *self;
        self.contenders.clone().map(|own| Batch { catalog, contenders: [own, opponent.clone()], terms })
    }
}

impl Job for Comparison<'_> {
    type Totals = ComparisonTotals;

    fn catalog(&self) -> &Catalog {
        self.catalog
    }

    fn settings(&self) -> Value {
        let [a, b] = self.contenders.each_ref().map(|contender| contender.settings(self.catalog));
        let numbered = (1_usize..).zip(&self.opponents);
        let opponents: Map<_, _> =
            numbered.map(|(number, (_, one))| (number.to_string(), one.settings(self.catalog))).collect();
        let settings = json!({
            "command": "compare", "a": a, "b": b, "opponent_count": opponents.len(), "opponents": opponents,
        });
        self.terms.added_to(settings, self.catalog)
    }

    fn play_into(&self, engine: &mut Engine, index: u64, totals: &mut ComparisonTotals) -> Result<(), SetupError> {
        let [first, second] = self.batches(index).map(|batch| {
            batch.play_counting(engine, index, &mut ()).map(|(battle, [rules, _])| (Tally::of(index, &battle), rules))
        });
        let mut tallies = [Tally::default(); 2];
        for (place, (tally, own_rules)) in [first?, second?].into_iter().enumerate() {
            tallies[place] = tally;
            totals.rules[place] += own_rules;
        }
        let [a, b] = tallies.map(|tally| tally.wins[0]);
        let sole_wins = [(a > b).into(), (b > a).into()];
        *totals.opponents.entry(self.opponent(index)).or_default() += Paired { tallies, sole_wins };
        Ok(())
    }

    fn replay_of_fault(&self, index: u64) -> Option<Value> {
        self.batches(index).iter().find_map(|batch| batch.replay_of_fault(index))
    }
}

impl AddAssign for Paired {
    fn add_assign(&mut self, other: Self) {
        for place in 0..2 {
            self.tallies[place] += other.tallies[place];
            self.sole_wins[place] += other.sole_wins[place];
        }
    }
}

impl AddAssign for ComparisonTotals {
    fn add_assign(&mut self, other: Self) {
        for (opponent, paired) in other.opponents {
            *self.opponents.entry(opponent).or_default() += paired;
        }
        self.rules.iter_mut().zip(other.rules).for_each(|(own, theirs)| *own += theirs);
    }
}

impl Totals for ComparisonTotals {
    fn matches(&self) -> u64 {
        self.opponents.values().fold(0, |all, paired| all.saturating_add(paired.tallies[0].matches))
    }
}

impl Difference {
    /// The difference over so many pairs of matches, of which each contender alone won so many.
    pub fn of(pairs: u64, lone_wins: [u64; 2]) -> Self {
        let padded = pairs as f64 + 2.0;
        let [a, b] = lone_wins.map(|wins| (wins as f64 + 1.0) / padded);
        let spread = Z * ((a + b - (a - b) * (a - b)) / padded).sqrt();
        Self {
            difference: (lone_wins[0] as f64 - lone_wins[1] as f64) / pairs.max(1) as f64,
            difference_interval: [-spread, spread].map(|offset| (a - b + offset).clamp(-1.0, 1.0)),
            only_a_wins: lone_wins[0],
            only_b_wins: lone_wins[1],
        }
    }
}

impl Contrast {
    /// The result after these matches of the comparison.
    pub fn of(comparison: &Comparison, totals: &ComparisonTotals) -> Self {
        let (mut all, mut opponents) = (Paired::default(), Vec::new());
        let difference = |paired: &Paired| Difference::of(paired.tallies[0].matches, paired.sole_wins);
        for (number, (name, opponent)) in comparison.opponents.iter().enumerate() {
            let paired = totals.opponents.get(&number).copied().unwrap_or_default();
            opponents.push(Matchup {
                name: name.clone(),
                agent: opponent.agent_name.to_string(),
                deck: deck_items(&opponent.deck, comparison.catalog),
                extras: opponent.extras(comparison.catalog),
                a: Record::of(&paired.tallies[0]),
                b: Record::of(&paired.tallies[1]),
                difference: difference(&paired),
            });
            all += paired;
        }
        let compared = |place: usize| {
            let contender = &comparison.contenders[place];
            Compared {
                agent: contender.agent_name.to_string(),
                deck: deck_items(&contender.deck, comparison.catalog),
                extras: contender.extras(comparison.catalog),
                record: Record::of(&all.tallies[place]),
                rules: totals.rules[place].figures(contender),
            }
        };
        let [first, second] = all.tallies;
        Self {
            matches: first.matches,
            a: compared(0),
            b: compared(1),
            difference: difference(&all),
            opponents,
            seed: comparison.terms.seed,
            level: comparison.terms.level,
            mode: comparison.catalog.mode_name(comparison.terms.mode).to_owned(),
            ticks: first.ticks + second.ticks,
            overflows: first.overflows + second.overflows,
            hash: format!("{:016x}", xxh64(&first.hash.to_le_bytes(), second.hash)),
        }
    }
}
