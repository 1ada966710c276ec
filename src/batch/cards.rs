//! What each card did.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::rows::CardFlags;
use crate::{Actor, BySide, CardId, Deck, Event, Observer, Tables, Topics, What};

/// One card's totals. What a Mirror's or a Clone's copies do counts for the card that they copy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CardTally {
    /// Times played.
    pub plays: u64,
    /// Hit points and shields taken from the enemy, towers included, without any excess.
    pub damage: u64,
    /// The part of that taken from crown towers.
    pub tower_damage: u64,
    /// Elixir paid for its plays and its button.
    pub elixir: u64,
}

impl AddAssign for CardTally {
    fn add_assign(&mut self, other: Self) {
        self.plays += other.plays;
        self.damage += other.damage;
        self.tower_damage += other.tower_damage;
        self.elixir += other.elixir;
    }
}

/// Watches one match, and keeps each card's tally.
pub(crate) struct Scorer<'a> {
    tables: &'a Tables,
    decks: BySide<Deck>,
    pub tallies: BySide<[CardTally; Deck::SIZE]>,
}

impl<'a> Scorer<'a> {
    pub fn new(tables: &'a Tables, decks: BySide<Deck>) -> Self {
        Self { tables, decks, tallies: BySide::default() }
    }

    /// The card that left the hand. A repeated play goes by the name of its original, and shows only in its price.
    fn card_paid_for(&self, play: Actor, elixir: u16) -> Option<CardId> {
        let named = play.card()?;
        let forms = [Some(named), self.tables[named].fallback.get()];
        let is_own_price = forms.into_iter().flatten().any(|form| self.tables[form].elixir == elixir);
        let repeats = |&card: &CardId| self.tables[card].flags.contains(CardFlags::REPEATS_LAST);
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
            (What::Pressed { elixir }, _) => (source.card(), CardTally { elixir: elixir.into(), ..none }),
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
