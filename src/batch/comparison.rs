//! Two contenders on the same seeds against the same opponents.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use xxhash_rust::xxh64::xxh64;

use super::plan::plan_setters;
use super::{
    BatchError, CardTallies, Conditions, Contender, Extras, Job, MatchResult, Pairing, Plan, Record, RuleFigures,
    RuleTallies, Tally, Totals,
};
use crate::Catalog;
use crate::search::Z;

/// Each numbered match is played twice, once by each of two contenders, with the same opponent, seat and seeds. What
/// the deal and the opponent decide then cancels out, and a small difference shows in few matches.
///
/// The opponents take turns, two matches each. A match is the one of that number in a [`Batch`](super::Batch) of the contender and
/// the opponent.
#[derive(Clone)]
pub struct Comparison<'a> {
    plan: Plan<'a>,
    contenders: [Contender; 2],
    opponents: Vec<(String, Contender)>,
}

/// All that is kept of a comparison's matches.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ComparisonTotals {
    /// By the opponent's number.
    opponents: BTreeMap<usize, Paired>,
    rules: [RuleTallies; 2],
    /// Runs that release 0.1.0 saved have none.
    #[serde(default)]
    cards: [Option<CardTallies>; 2],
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
    #[serde(flatten)]
    pub conditions: Conditions,
    pub ticks: u64,
    pub overflows: u64,
    pub refused_actions: u64,
    pub hash: String,
}

/// How one of the two contenders did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Compared {
    /// Its agent's name or, where both have one agent, the cards that the other's deck lacks.
    pub name: String,
    pub agent: String,
    pub deck: Vec<String>,
    #[serde(flatten)]
    pub extras: Extras,
    #[serde(flatten)]
    pub record: Record,
    pub hardly_played: Vec<String>,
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
    /// A comparison against these named opponents, with the default settings and seed 0.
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
        Ok(Self { plan: Plan::new(catalog), contenders, opponents })
    }

    plan_setters!();

    fn opponent(&self, index: u64) -> usize {
        (index / 2 % self.opponents.len() as u64) as usize
    }
}

impl Job for Comparison<'_> {
    type Totals = ComparisonTotals;

    const LEGS: u64 = 2;

    fn plan(&self) -> &Plan<'_> {
        &self.plan
    }

    fn contenders(&self) -> Vec<&Contender> {
        self.contenders.iter().chain(self.opponents.iter().map(|(_, opponent)| opponent)).collect()
    }

    fn describe(&self) -> Value {
        let [a, b] = self.contenders.each_ref().map(|contender| contender.describe(self.plan.catalog));
        let numbered = (1_usize..).zip(&self.opponents);
        let opponents: Map<_, _> =
            numbered.map(|(number, (_, one))| (number.to_string(), one.describe(self.plan.catalog))).collect();
        let stored =
            json!({"command": "compare", "a": a, "b": b, "opponent_count": opponents.len(), "opponents": opponents});
        self.plan.describe(stored, &self.contenders())
    }

    fn pairing(&self, number: u64, leg: u64) -> Pairing<'_> {
        let contenders = [&self.contenders[leg as usize], &self.opponents[self.opponent(number)].1];
        Pairing { contenders, first_side: self.plan.first_side(number), seed: self.plan.seed, number }
    }

    fn period(&self) -> u64 {
        2 * self.opponents.len() as u64
    }

    fn add(&self, totals: &mut ComparisonTotals, number: u64, legs: Vec<MatchResult>) {
        let mut tallies = [Tally::default(); 2];
        for (place, MatchResult { tally, rules: [own_rules, _], cards: [own_cards, _], .. }) in
            legs.into_iter().enumerate()
        {
            tallies[place] = tally;
            totals.rules[place] += own_rules;
            *totals.cards[place].get_or_insert_default() += own_cards;
        }
        let [a, b] = tallies.map(|tally| tally.wins[0]);
        let sole_wins = [(a > b).into(), (b > a).into()];
        *totals.opponents.entry(self.opponent(number)).or_default() += Paired { tallies, sole_wins };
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
        for (own, theirs) in self.cards.iter_mut().zip(other.cards).filter_map(|(own, theirs)| Some((own, theirs?))) {
            *own.get_or_insert_default() += theirs;
        }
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
        let (mut all, mut opponents, catalog) = (Paired::default(), Vec::new(), comparison.plan.catalog);
        let difference = |paired: &Paired| Difference::of(paired.tallies[0].matches, paired.sole_wins);
        for (number, (name, opponent)) in comparison.opponents.iter().enumerate() {
            let paired = totals.opponents.get(&number).copied().unwrap_or_default();
            opponents.push(Matchup {
                name: name.clone(),
                agent: opponent.agent_name.to_string(),
                deck: opponent.decks.items(catalog),
                extras: Extras::of(&opponent.decks, catalog),
                a: Record::of(&paired.tallies[0]),
                b: Record::of(&paired.tallies[1]),
                difference: difference(&paired),
            });
            all += paired;
        }
        let compared = |place: usize| {
            let contender = &comparison.contenders[place];
            let (deck, other) = (contender.decks.items(catalog), &comparison.contenders[1 - place]);
            let own: Vec<_> = deck.iter().filter(|item| !other.decks.items(catalog).contains(item)).cloned().collect();
            let is_by_deck = contender.agent_name == other.agent_name && !own.is_empty();
            Compared {
                name: if is_by_deck {
                    format!("the deck with {}", own.join(", "))
                } else {
                    contender.agent_name.to_string()
                },
                agent: contender.agent_name.to_string(),
                deck,
                extras: Extras::of(&contender.decks, catalog),
                record: Record::of(&all.tallies[place]),
                hardly_played: totals.cards[place].as_ref().map_or_else(Vec::new, |cards| {
                    cards.hardly_played(&contender.decks, all.tallies[place].matches, catalog)
                }),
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
            conditions: Conditions::of(&comparison.plan),
            ticks: first.ticks + second.ticks,
            overflows: first.overflows + second.overflows,
            refused_actions: first.refused_actions + second.refused_actions,
            hash: format!("{:016x}", xxh64(&first.hash.to_le_bytes(), second.hash)),
        }
    }
}
