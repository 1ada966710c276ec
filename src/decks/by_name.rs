//! The catalog's shortcuts for reading a deck.

use super::items::split_level;
use super::presets::{CLASSIC, LADDER, Preset};
use super::{DeckError, DeckReading, Forms};
use crate::cards::cut_short;
use crate::rows::TOP_LEVEL;
use crate::{CardId, Catalog, Deck, Form, SetupError};

impl Catalog {
    /// The id under which a sandbox plays the card, evolution or hero with this name.
    ///
    /// # Errors
    /// If there is no such card, or it lacks that form.
    pub fn variant(&self, name: &str) -> Result<CardId, DeckError> {
        let (card, form) = self.card_and_form(name)?;
        self.tables()
            .in_form(card, form)
            .ok_or_else(|| DeckError::Unavailable(vec![self.name_in_form(card, form)], self.game()))
    }

    /// The cards that some texts name, each of which may list several between commas or plus signs.
    ///
    /// # Errors
    /// If one is no card.
    pub fn cards(&self, texts: &[String]) -> Result<Vec<CardId>, DeckError> {
        items_of(texts).map(|name| Ok(self.card_and_form(name)?.0)).collect()
    }

    /// The same for [variants](Catalog::variant).
    ///
    /// # Errors
    /// If one is no card, or lacks its form.
    pub fn variants(&self, texts: &[String]) -> Result<Vec<CardId>, DeckError> {
        items_of(texts).map(|name| self.variant(name)).collect()
    }

    /// The same for variants that may each have a level.
    ///
    /// # Errors
    /// If one is no card, or lacks its form or its level.
    pub fn levelled_variants(&self, texts: &[String]) -> Result<Vec<(CardId, Option<u8>)>, DeckError> {
        let read = |item| {
            let (card, form, level) = self.card_form_and_level(item)?;
            Ok((self.variant(&self.name_in_form(card, form))?, level.map(|level| level as u8)))
        };
        items_of(texts).map(read).collect()
    }

    /// The card, form and level that a name such as `Knight`, `Knight@14` or `evo Knight@14` asks for.
    ///
    /// # Errors
    /// If there is no such card, or no such level.
    pub fn card_form_and_level(&self, item: &str) -> Result<(CardId, Form, Option<u32>), DeckError> {
        let no_level = || DeckError::malformed(format!("{:?} needs a level after its @", cut_short(item)));
        let (name, level) = split_level(item).ok_or_else(no_level)?;
        let (card, form) = self.card_and_form(name)?;
        match level {
            Some(level) if !(1..=u32::from(TOP_LEVEL)).contains(&level) => Err(SetupError::Level(level).into()),
            _ => Ok((card, form, level)),
        }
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

    /// The most played decks of the ladder, with their names.
    ///
    /// # Errors
    /// If these tables lack one of their cards.
    pub fn presets(&self) -> Result<Vec<(&'static str, Deck)>, DeckError> {
        self.decks_of(&LADDER)
    }

    /// Well-known decks without evolutions or heroes, with their names.
    ///
    /// # Errors
    /// If these tables lack one of their cards.
    pub fn classic_presets(&self) -> Result<Vec<(&'static str, Deck)>, DeckError> {
        self.decks_of(&CLASSIC)
    }

    fn decks_of(&self, presets: &[Preset]) -> Result<Vec<(&'static str, Deck)>, DeckError> {
        presets.iter().map(|preset| Ok((preset.name, self.deck_of(&preset.cards)?))).collect()
    }
}

fn items_of(texts: &[String]) -> impl Iterator<Item = &str> {
    texts.iter().flat_map(|text| text.split([',', ';', '+'])).filter(|item| !item.trim().is_empty())
}
