//! What each card did.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::decks::DeckSource;
use crate::rows::CardFlags;
use crate::{Actor, BySide, CardId, Catalog, Deck, Event, Observer, Side, Topics, What};

/// One card's totals. What a Mirror's or a Clone's copies do counts for the card that they copy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CardTally {
    /// Times played.
    pub plays: u64,
    /// Times that its button was pressed. Runs that release 0.1.0 saved did not count them.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub presses: u64,
    /// Hit points and shields taken from the enemy, towers included, without any excess.
    pub damage: u64,
    /// The part of that taken from crown towers.
    pub tower_damage: u64,
    /// Elixir paid for its plays and its button.
    pub elixir: u64,
}

#[allow(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl AddAssign for CardTally {
    fn add_assign(&mut self, other: Self) {
        self.plays += other.plays;
        self.presses += other.presses;
        self.damage += other.damage;
        self.tower_damage += other.tower_damage;
        self.elixir += other.elixir;
    }
}

/// The totals of a contender's cards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
#[allow(clippy::large_enum_variant, reason = "the large one is the usual one")]
pub enum CardTallies {
    /// Of a fixed deck, in its order.
    ByPlace([CardTally; Deck::SIZE]),
    /// Of drawn decks, by the name of the card in its form.
    ByName(BTreeMap<String, CardTally>),
}

impl Default for CardTallies {
    fn default() -> Self {
        Self::ByPlace(Default::default())
    }
}

impl AddAssign for CardTallies {
    fn add_assign(&mut self, other: Self) {
        match (&mut *self, other) {
            (Self::ByPlace(own), Self::ByPlace(theirs)) => {
                own.iter_mut().zip(theirs).for_each(|(own, theirs)| *own += theirs);
            }
            (Self::ByName(own), Self::ByName(theirs)) => {
                for (name, tally) in theirs {
                    *own.entry(name).or_default() += tally;
                }
            }
            // A contender has only one kind, so the one by place is the empty default.
            (Self::ByPlace(_), by_name) => *self = by_name,
            (Self::ByName(_), Self::ByPlace(_)) => {}
        }
    }
}

impl CardTallies {
    /// Each card's name and totals, for the contender with these decks.
    pub fn named(&self, decks: &DeckSource, catalog: &Catalog) -> Vec<(String, CardTally)> {
        match self {
            Self::ByPlace(tallies) => {
                decks.fixed().into_iter().flat_map(|deck| names(deck, catalog)).zip(*tallies).collect()
            }
            Self::ByName(tallies) => tallies.clone().into_iter().collect(),
        }
    }

    /// The cards of a fixed deck that were played less than once in two matches.
    pub fn hardly_played(&self, decks: &DeckSource, matches: u64, catalog: &Catalog) -> Vec<String> {
        let named = decks.fixed().map(|_| self.named(decks, catalog)).unwrap_or_default();
        named.into_iter().filter(|(_, tally)| 2 * tally.plays < matches).map(|(name, _)| name).collect()
    }
}

fn names(deck: &Deck, catalog: &Catalog) -> [String; Deck::SIZE] {
    deck.cards().map(|card| catalog.name_in_form(card, deck.form(card)))
}

/// Watches one match, and keeps each card's tally.
pub(crate) struct Scorer<'a> {
    catalog: &'a Catalog,
    decks: BySide<Deck>,
    tallies: BySide<[CardTally; Deck::SIZE]>,
}

impl<'a> Scorer<'a> {
    pub fn new(catalog: &'a Catalog, decks: BySide<Deck>) -> Self {
        Self { catalog, decks, tallies: BySide::default() }
    }

    /// One side's tallies: by place if it has this deck in every match, and otherwise by name.
    pub fn tallies(&self, side: Side, is_fixed: bool) -> CardTallies {
        if is_fixed {
            CardTallies::ByPlace(self.tallies[side])
        } else {
            CardTallies::ByName(names(&self.decks[side], self.catalog).into_iter().zip(self.tallies[side]).collect())
        }
    }

    /// The card that left the hand. A repeated play goes by the name of its original, and shows only in its price.
    fn card_paid_for(&self, play: Actor, elixir: u16) -> Option<CardId> {
        let (named, tables) = (play.card()?, self.catalog.tables());
        let forms = [Some(named), tables[named].fallback.get()];
        let is_own_price = forms.into_iter().flatten().any(|form| tables[form].elixir == elixir);
        let repeats = |&card: &CardId| tables[card].flags.contains(CardFlags::REPEATS_LAST);
        if is_own_price { Some(named) } else { self.decks[play.side()].cards().into_iter().find(repeats) }
    }
}

impl Observer for Scorer<'_> {
    fn topics(&self) -> Topics {
        Topics::COMMANDS | Topics::HEALTH
    }

    fn observe(&mut self, event: &Event) {
        let (Some(source), none) = (event.source, CardTally::default()) else { return };
        let (card, gain) = match (event.what, event.target) {
            (What::Played { elixir, .. }, _) => {
                (self.card_paid_for(source, elixir), CardTally { plays: 1, elixir: elixir.into(), ..none })
            }
            (What::Pressed { elixir }, _) => (source.card(), CardTally { presses: 1, elixir: elixir.into(), ..none }),
            (What::Damaged { amount, .. } | What::ShieldHit { amount, .. }, Some(victim))
                if victim.side() != source.side() =>
            {
                let (damage, is_tower) = (amount.0 as u64, victim.card().is_none());
                (source.card(), CardTally { damage, tower_damage: if is_tower { damage } else { 0 }, ..none })
            }
            _ => return,
        };
        if let Some(place) = card.and_then(|card| self.decks[source.side()].place_of(card)) {
            self.tallies[source.side()][place] += gain;
        }
    }
}
