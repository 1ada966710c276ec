//! What one deck's cards did in a tournament, and its matches worth watching.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::{CardTallies, CardTally, Job, Margin, Margins, PairTallies, RuleTallies, Tournament};

/// All that is kept of one deck's matches, besides their results.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DeckTotals {
    pub matches: u64,
    pub cards: CardTallies,
    pub margins: Margins,
    #[serde(default)]
    pub rules: RuleTallies,
}

impl AddAssign for DeckTotals {
    fn add_assign(&mut self, other: Self) {
        self.matches += other.matches;
        self.margins += other.margins;
        self.rules += other.rules;
        self.cards += other.cards;
    }
}

/// One deck's part in a tournament, as plain data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct DeckReport {
    /// The matches that these figures cover.
    pub matches: u64,
    /// Each card's name and totals.
    pub cards: Vec<(String, CardTally)>,
    /// A match that it won by the most.
    pub best: Option<Meeting>,
    /// One with the median margin.
    pub median: Option<Meeting>,
    /// One that it lost by the most.
    pub worst: Option<Meeting>,
}

/// A match of a tournament, as one of its decks sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Meeting {
    /// Its place in the tournament, for [`Job::replay`].
    pub index: u64,
    /// Its number in the batch of its pair, whose first contender is the deck that was entered first.
    pub number: u64,
    /// The seed of that batch.
    pub seed: u64,
    /// The other deck's place in the order of entry.
    pub opponent: usize,
    /// The deck's side: `blue` or `red`.
    pub seat: &'static str,
    /// How far the deck won it by.
    #[serde(flatten)]
    pub margin: Margin,
}

impl DeckReport {
    /// The report on the deck at this place in the order of entry.
    ///
    /// # Panics
    /// If there is no such deck.
    pub fn of(tournament: &Tournament, totals: &PairTallies, deck: usize) -> Self {
        let DeckTotals { matches, cards, margins, .. } = totals.decks.get(&deck).cloned().unwrap_or_default();
        let meeting = |(index, margin)| {
            let (number, pair) = tournament.locate(index);
            let [first, second] = tournament.pairs[pair];
            let first_side = tournament.pairing(index, 0).first_side;
            let (opponent, seat) = if deck == first { (second, first_side) } else { (first, !first_side) };
            Meeting { index, number, seed: tournament.seed_of(pair), opponent, seat: seat.name(), margin }
        };
        Self {
            matches,
            cards: cards.named(&tournament.entrants[deck].1.decks, tournament.plan.catalog),
            best: margins.best().map(meeting),
            median: margins.median().map(meeting),
            worst: margins.worst().map(meeting),
        }
    }
}
