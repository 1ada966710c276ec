//! Decks as players have them. `docs/decks.md` lists the ways.

mod api;
mod by_name;
mod draft;
mod error;
mod file;
mod link;
mod names;
mod presets;

use draft::{Draft, FORMS_BY_PLACE, card_numbered};
pub use error::DeckError;
#[cfg(feature = "cli")]
pub(crate) use file::unused_name;
pub use file::{MOST_DECKS, read_decks};
pub use names::{deck_items, special_items, tower_troop_name};
use presets::{PRESETS, find_preset};
use serde_json::Value;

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
            return Err(DeckError::Unavailable(unavailable));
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

    fn named(mut self, name: Option<&str>) -> Self {
        let printable =
            |name: &str| cut_short(&name.replace(|letter: char| letter.is_control() || letter.is_whitespace(), " "));
        self.reading.name = name.map(printable).filter(|name| !name.is_empty()).or(self.reading.name);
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
        if is_json(text) {
            return Self::of_json(&parse_json(text)?, catalog);
        }
        if let Some(request) = link::read(text, catalog) {
            return request;
        }
        let items: Vec<_> =
            text.split([',', ';', '\t', '\n', '\r', '|']).filter(|item| !item.trim().is_empty()).collect();
        match items.as_slice() {
            [name] if catalog.card(name).is_err() || find_preset(name).is_ok() => {
                let preset = find_preset(name)?;
                Ok(Self::of_names(&preset.cards, catalog)?.named(Some(preset.name)))
            }
            _ => Self::of_names(items, catalog),
        }
    }

    /// Reads cards' names, each perhaps with a form or a level.
    ///
    /// # Errors
    /// Unless they are eight different cards.
    pub fn of_names(
        items: impl IntoIterator<Item = impl AsRef<str>>,
        catalog: &Catalog,
    ) -> Result<DeckRequest, DeckError> {
        let mut draft = Draft::default();
        items.into_iter().try_for_each(|item| names::add(&mut draft, item.as_ref(), catalog))?;
        draft.finish(catalog)
    }

    /// Reads a string as [`DeckReading::parse`] does, a list of names, or the game's API's JSON.
    ///
    /// # Errors
    /// Unless it gives eight different cards.
    pub fn of_json(json: &Value, catalog: &Catalog) -> Result<DeckRequest, DeckError> {
        match json {
            Value::String(text) => Self::parse(text, catalog),
            _ => api::read(json, catalog),
        }
    }
}

/// A list of names in brackets is JSON; a label in brackets before a link is not.
fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    let opens_list = |rest: &str| rest.trim_start().starts_with(['{', '[', '"', ']']);
    text.starts_with('{') || text.strip_prefix('[').is_some_and(opens_list)
}

fn parse_json(text: &str) -> Result<Value, DeckError> {
    serde_json::from_str(text).map_err(|error| DeckError::Malformed(format!("not valid JSON: {error}")))
}
