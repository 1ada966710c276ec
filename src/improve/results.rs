//! What `improve` finds, as plain data.

use serde::Serialize;

use super::changes::Change;
use super::trials::{Arena, Showing};
use crate::batch::{Conditions, Extras, Record, Tally};
use crate::decks::{DeckSource, deck_items, share_link};
use crate::explain::as_text;
use crate::{Deck, Form};

/// How many of the worst matchups are named.
const WORST_MATCHUPS: usize = 5;

/// All that was found. `docs/improve.md` has each key.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct Improvement {
    #[serde(flatten)]
    pub first: Round,
    /// Each is of the deck with the best swap of the round before.
    pub later_rounds: Vec<Round>,
    pub upgrades: Vec<Upgrade>,
    /// The deck with the best swap of each round, as far as those gained.
    pub best_deck: Vec<String>,
    pub best_link: Option<String>,
    pub agent: String,
    pub opponents: usize,
    #[serde(flatten)]
    pub conditions: Conditions,
    /// All that were played.
    #[serde(rename = "total_matches")]
    pub matches: u64,
    pub overflows: u64,
    /// Whether it was not cancelled.
    pub complete: bool,
    pub remarks: Vec<String>,
}

/// A deck, and its best changes, the best first.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct Round {
    #[serde(flatten)]
    pub own: Trial,
    pub worst_matchups: Vec<WorstMatchup>,
    pub swaps: Vec<Swap>,
    pub forms: Vec<Outfit>,
}

/// A deck, and how it did on seeds that had no part in choosing it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct Trial {
    pub deck: Vec<String>,
    /// Unless the game lacks one of its cards.
    pub link: Option<String>,
    #[serde(flatten)]
    pub record: Record,
    pub hardly_played: Vec<String>,
}

/// A change in the win rate, from -1 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct Gain {
    pub gain: f64,
    /// Newcombe's 95% interval.
    pub gain_interval: [f64; 2],
}

/// How a changed deck did, and what it gained on the deck as it was.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct Effect {
    #[serde(flatten)]
    pub gain: Gain,
    #[serde(flatten)]
    pub trial: Trial,
}

/// One card in place of another.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct Swap {
    pub out: String,
    #[serde(rename = "in")]
    pub into: String,
    /// That of the card that comes in.
    #[serde(serialize_with = "as_text")]
    pub form: Form,
    #[serde(flatten)]
    pub effect: Effect,
}

/// Another choice of evolutions, heroes and tower troop.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct Outfit {
    #[serde(flatten)]
    pub extras: Extras,
    #[serde(flatten)]
    pub effect: Effect,
}

/// The next level of a card, or of the towers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct Upgrade {
    pub card: String,
    pub level: u8,
    #[serde(flatten)]
    pub gain: Gain,
}

/// The deck's record against one opponent.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct WorstMatchup {
    pub name: String,
    #[serde(flatten)]
    pub record: Record,
}

impl Gain {
    pub(super) fn of(changed: &Tally, before: &Tally) -> Self {
        let [new, old] = [changed, before].map(Record::of);
        let ([new_low, new_high], [old_low, old_high]) = (new.win_rate_interval, old.win_rate_interval);
        let (gain, length) = (new.win_rate - old.win_rate, |a: f64, b: f64| (a * a + b * b).sqrt());
        let below = length(new.win_rate - new_low, old_high - old.win_rate);
        let above = length(new_high - new.win_rate, old.win_rate - old_low);
        Self { gain, gain_interval: [gain - below, gain + above] }
    }
}

impl Round {
    pub(super) fn of(
        arena: &Arena,
        own: &Showing,
        swaps: &[(Change, Showing)],
        outfits: &[(Change, Showing)],
        deck: &Deck,
    ) -> Self {
        let catalog = arena.plan.catalog;
        let trial = |deck: &Deck, showing: &Showing| Trial {
            deck: deck_items(deck, catalog),
            link: share_link(deck, catalog),
            record: Record::of(&showing.tally),
            hardly_played: showing.cards.hardly_played(&DeckSource::from(*deck), showing.tally.matches, catalog),
        };
        let effect = |changed: &Deck, showing: &Showing| Effect {
            gain: Gain::of(&showing.tally, &own.tally),
            trial: trial(changed, showing),
        };
        let swap = |(Change { deck: changed, factors: [place, _] }, showing): &(Change, Showing)| Swap {
            out: catalog.name(deck.cards()[*place]).to_owned(),
            into: catalog.name(changed.cards()[*place]).to_owned(),
            form: changed.form(changed.cards()[*place]),
            effect: effect(changed, showing),
        };
        let outfit = |(change, showing): &(Change, Showing)| Outfit {
            extras: Extras::of(&change.deck.into(), catalog),
            effect: effect(&change.deck, showing),
        };
        let matchup = |(&place, tally): (&usize, _)| WorstMatchup {
            name: arena.field[place].0.clone(),
            record: Record::of(tally),
        };
        let mut worst_matchups: Vec<_> = own.opponents.iter().map(matchup).collect();
        worst_matchups.sort_by(|a, b| a.record.win_rate.total_cmp(&b.record.win_rate));
        worst_matchups.truncate(WORST_MATCHUPS);
        let (swaps, forms) = (swaps.iter().map(swap).collect(), outfits.iter().map(outfit).collect());
        Self { own: trial(deck, own), worst_matchups, swaps, forms }
    }
}
