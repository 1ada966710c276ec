//! Many decks, each for some matches against the field.

use std::collections::BTreeMap;
use std::iter::Sum;
use std::ops::AddAssign;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::ImproveError;
use crate::agents::Player;
use crate::batch::{BatchError, CardTallies, Contender, Job, MatchResult, Pairing, Plan, Run, Tally, Totals};
use crate::workers::WorkerPool;
use crate::{Deck, Dice};

/// A field, and who plays against it.
pub struct Arena<'a> {
    pub plan: Plan<'a>,
    pub player: Player,
    pub field: Vec<(String, Contender)>,
    played: AtomicU64,
    overflows: AtomicU64,
}

/// How one deck did.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Showing {
    pub tally: Tally,
    /// By the opponent's place in the field.
    pub opponents: BTreeMap<usize, Tally>,
    pub cards: CardTallies,
}

/// The decks take turns. Each meets the field in turn, in both seats, from an opponent of its own.
struct Trials<'a> {
    plan: Plan<'a>,
    decks: Vec<Contender>,
    field: &'a [(String, Contender)],
    /// For each deck, the place of its first opponent.
    first_opponents: Vec<u64>,
}

#[derive(Default, Serialize, Deserialize)]
struct Showings(BTreeMap<usize, Showing>);

impl<'a> Arena<'a> {
    pub fn new(plan: Plan<'a>, player: Player, field: Vec<(String, Contender)>) -> Result<Self, BatchError> {
        if field.is_empty() {
            return Err(BatchError::NoOpponent);
        }
        Ok(Self { plan, player, field, played: 0.into(), overflows: 0.into() })
    }

    /// Plays each deck for so many matches, on seeds that no other call or deck has.
    pub fn play(
        &self,
        decks: &[Deck],
        each: u64,
        seeds: &mut Dice,
        pool: &WorkerPool,
    ) -> Result<Vec<Showing>, ImproveError> {
        let job = Trials {
            plan: Plan {
                seed: u64::from(seeds.below(u32::MAX)) << 32 | u64::from(seeds.below(u32::MAX)),
                ..self.plan.clone()
            },
            decks: decks.iter().map(|&deck| Contender::of(deck, self.player.clone())).collect(),
            field: &self.field,
            first_opponents: decks.iter().map(|_| seeds.below(self.field.len() as u32).into()).collect(),
        };
        let mut run = Run::new(&job, each * decks.len() as u64);
        run.play(pool, |_| Ok::<_, BatchError>(()))?;
        let tally: Tally = run.totals().0.values().map(|showing| showing.tally).sum();
        if !run.faults().is_empty() {
            return Err(BatchError::Faults { faults: run.faults().clone(), tally }.into());
        }
        if !run.is_complete() {
            return Err(ImproveError::Cancelled);
        }
        self.played.fetch_add(tally.matches, Ordering::Relaxed);
        self.overflows.fetch_add(tally.overflows, Ordering::Relaxed);
        Ok(run.totals().0.values().cloned().collect())
    }

    pub fn played(&self) -> u64 {
        self.played.load(Ordering::Relaxed)
    }

    pub fn overflows(&self) -> u64 {
        self.overflows.load(Ordering::Relaxed)
    }
}

impl Trials<'_> {
    /// The deck of a match, how many it has played before, and its opponent.
    fn places(&self, number: u64) -> (usize, u64, usize) {
        let (deck, turn) = ((number % self.decks.len() as u64) as usize, number / self.decks.len() as u64);
        (deck, turn, ((self.first_opponents[deck] + turn / 2) % self.field.len() as u64) as usize)
    }
}

impl Job for Trials<'_> {
    type Totals = Showings;

    fn plan(&self) -> &Plan<'_> {
        &self.plan
    }

    fn contenders(&self) -> Vec<&Contender> {
        self.decks.iter().chain(self.field.iter().map(|(_, opponent)| opponent)).collect()
    }

    /// It is never saved.
    fn describe(&self) -> Value {
        Value::Null
    }

    fn pairing(&self, number: u64, _: u64) -> Pairing<'_> {
        let (deck, turn, opponent) = self.places(number);
        let contenders = [&self.decks[deck], &self.field[opponent].1];
        Pairing { contenders, first_side: self.plan.first_side(turn + deck as u64), seed: self.plan.seed, number }
    }

    fn period(&self) -> u64 {
        (2 * self.decks.len() * self.field.len()) as u64
    }

    fn add(&self, totals: &mut Showings, number: u64, legs: Vec<MatchResult>) {
        let (deck, _, opponent) = self.places(number);
        for MatchResult { tally, cards: [cards, _], .. } in legs {
            *totals.0.entry(deck).or_default() += Showing { tally, opponents: [(opponent, tally)].into(), cards };
        }
    }
}

impl Showing {
    pub fn rate(&self) -> f64 {
        self.tally.mean(self.tally.wins[0])
    }
}

impl AddAssign for Showing {
    fn add_assign(&mut self, other: Self) {
        self.tally += other.tally;
        self.cards += other.cards;
        other.opponents.into_iter().for_each(|(opponent, tally)| *self.opponents.entry(opponent).or_default() += tally);
    }
}

impl Sum for Showing {
    fn sum<I: Iterator<Item = Self>>(showings: I) -> Self {
        let mut total = Self::default();
        showings.for_each(|showing| total += showing);
        total
    }
}

impl AddAssign for Showings {
    fn add_assign(&mut self, other: Self) {
        other.0.into_iter().for_each(|(deck, showing)| *self.0.entry(deck).or_default() += showing);
    }
}

impl Totals for Showings {
    fn matches(&self) -> u64 {
        self.0.values().map(|showing| showing.tally.matches).sum()
    }
}
