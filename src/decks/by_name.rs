//! The catalog's shortcuts for reading a deck.

use super::{DeckError, DeckReading, Forms, PRESETS};
use crate::{CardId, Catalog, Deck};

impl Catalog {
    /// The id under which a sandbox plays the card, evolution or hero with this name.
    ///
    /// # Errors
    /// If there is no such card, or it lacks that form.
    pub fn variant(&self, name: &str) -> Result<CardId, DeckError> {
        let (card, form) = self.card_and_form(name)?;
        self.tables().in_form(card, form).ok_or_else(|| DeckError::Unavailable(vec![self.name_in_form(card, form)]))
    }

    /// The deck that `text` gives in any of the ways that [`DeckReading::parse`] takes, which also has remarks on it.
    ///
    /// # Errors
    /// Unless it is a deck that the game would allow.
    pub fn deck(&self, text: &str) -> Result<Deck, DeckError> {
        Ok(DeckReading::parse(text, self)?.settle(Forms::Exact)?.deck)
    }

    /// The deck of the cards with these names.
    ///
    /// # Errors
    /// Unless they are a deck that the game would allow.
    pub fn deck_of(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Deck, DeckError> {
        Ok(DeckReading::of_names(names, self)?.settle(Forms::Exact)?.deck)
    }

    /// The preset decks, with their names.
    ///
    /// # Errors
    /// If these tables lack one of their cards.
    pub fn presets(&self) -> Result<Vec<(&'static str, Deck)>, DeckError> {
        PRESETS.iter().map(|preset| Ok((preset.name, self.deck_of(&preset.cards)?))).collect()
    }
}
