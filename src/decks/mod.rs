//! Decks as players have them. `docs/decks.md` lists the ways.

mod api;
mod by_name;
mod collection;
mod draft;
mod error;
mod file;
mod items;
mod json;
mod presets;
mod role;
mod share;
mod source;
mod text;
mod tidy;

pub use collection::Collection;
pub use error::DeckError;
pub use file::{MOST_DECKS, read_decks, read_decks_json, unused_name};
pub use items::{deck_items, special_items, tower_troop_name};
use serde_json::Value;
pub use share::share_link;
pub use source::{DeckSource, DrawError};

use crate::cards::cut_short;
use crate::rows::Rarity;
use crate::{CardId, Catalog, Deck, Form};

/// What to do about evolutions, heroes and tower troops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forms {
    /// Play them. Refuse a deck that the game would not allow, or that asks for one that the card data lacks.
    Exact,
    /// Play the base cards and the Tower Princess, and remark on it.
    Base,
}

/// A deck as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeckReading {
    /// The deck that is played.
    pub deck: Deck,
    /// What it is called.
    pub name: Option<String>,
    /// What the user should be told beside any result: where the deck may differ from the one that was meant.
    pub remarks: Vec<String>,
}

/// A deck that has been read, and whose forms are yet to be settled.
#[derive(Clone, Debug)]
#[must_use = "`settle` gives the deck"]
pub struct DeckRequest {
    reading: DeckReading,
    unavailable: Vec<String>,
    /// Forms that the places of its cards suggest.
    guesses: Vec<(CardId, Form)>,
    catalog: Catalog,
}

impl DeckRequest {
    /// The deck to play.
    ///
    /// # Errors
    /// If the game would not allow it or, with [`Forms::Exact`], it asks for a form that the card data lacks.
    pub fn settle(self, forms: Forms) -> Result<DeckReading, DeckError> {
        let catalog = self.catalog.clone();
        let reading = self.settle_unchecked(forms)?;
        let (deck, tables) = (reading.deck, catalog.tables());
        deck.check_slots(tables).map(|()| reading).map_err(|cause| {
            let is_special = |&card: &CardId| deck.form(card) != Form::Base || tables[card].rarity == Rarity::Champion;
            let cards = deck.cards().into_iter().filter(is_special);
            DeckError::SpecialSlots {
                cards: cards.map(|card| catalog.name_in_form(card, deck.form(card))).collect(),
                cause,
            }
        })
    }

    /// The deck, however many special slots it needs.
    pub(crate) fn settle_unchecked(self, forms: Forms) -> Result<DeckReading, DeckError> {
        let Self { mut reading, unavailable, guesses, catalog } = self;
        if forms == Forms::Base {
            let set_aside = [special_items(&reading.deck, &catalog), unavailable].concat().join(" and ");
            reading
                .remarks
                .extend((!set_aside.is_empty()).then(|| format!("base forms are played in place of {set_aside}")));
            return Ok(DeckReading { deck: reading.deck.without_forms(), ..reading });
        }
        if !unavailable.is_empty() {
            return Err(DeckError::Unavailable(unavailable, catalog.game()));
        }
        let mut guessed = Vec::new();
        for (card, form) in guesses {
            let deck = reading.deck.with_form(card, form)?;
            if reading.deck.form(card) == Form::Base && deck.check_slots(catalog.tables()).is_ok() {
                reading.deck = deck;
                guessed.push(catalog.name_in_form(card, form));
            }
        }
        reading.remarks.extend((!guessed.is_empty()).then(|| {
            let cards = guessed.join(", ");
            format!("read from their places in the link: {cards}; list the cards by name to choose other forms")
        }));
        Ok(reading)
    }

    /// Names it in one line of plain text, which no terminal takes for a command.
    fn named(mut self, name: Option<&str>) -> Self {
        let turns_text = |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let is_blank = |letter: char| letter.is_control() || letter.is_whitespace() || turns_text(letter);
        let whole = tidy::without_colours(name.unwrap_or_default()).replace(is_blank, " ");
        let short = cut_short(&whole);
        if short != whole.trim() {
            self.reading.remarks.push(format!("its name is cut to {} characters", short.chars().count()));
        }
        self.reading.name = Some(short).filter(|name| !name.is_empty());
        self
    }
}

impl DeckReading {
    /// Leaves every level to the set-up, and remarks on it if the deck had any.
    pub fn without_levels(mut self) -> Self {
        if self.deck != self.deck.without_levels() {
            self.remarks.push("its own levels are set aside, for the one that was asked for".to_owned());
        }
        Self { deck: self.deck.without_levels(), ..self }
    }

    /// Reads a preset's name, a list of cards, a share link, an address at `royaleapi.com`, or the game's API's JSON.
    ///
    /// # Errors
    /// Unless it gives eight different cards.
    pub fn parse(text: &str, catalog: &Catalog) -> Result<DeckRequest, DeckError> {
        Self::of_json(&text.into(), catalog)
    }

    /// Reads cards' names, each perhaps with a form or a level.
    ///
    /// # Errors
    /// Unless they are eight different cards.
    pub fn of_names(
        items: impl IntoIterator<Item = impl AsRef<str>>,
        catalog: &Catalog,
    ) -> Result<DeckRequest, DeckError> {
        text::read_items(items, catalog)?.finish(catalog)
    }

    /// Reads a string as [`DeckReading::parse`] does, a list of names, or the game's API's JSON.
    ///
    /// # Errors
    /// Unless it gives eight different cards.
    pub fn of_json(json: &Value, catalog: &Catalog) -> Result<DeckRequest, DeckError> {
        json::read(json, catalog)?.finish(catalog)
    }
}
