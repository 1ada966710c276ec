//! The cards that a player owns.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{DeckError, api, json};
use crate::{CardId, Catalog, Deck, Form, UnitKind};

/// The cards, forms and tower troops of a profile, with their levels.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Collection {
    pub(super) cards: BTreeMap<CardId, Owned>,
    pub(super) troops: Vec<(UnitKind, u32)>,
    pub(super) king_level: Option<u32>,
    /// What the user should be told of how it was read.
    pub remarks: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Owned {
    pub level: u32,
    pub forms: Vec<Form>,
}

impl Collection {
    /// Reads a player's profile as the game's API gives it, or a string that holds that.
    ///
    /// # Errors
    /// If it is something else, or lists no collection.
    pub fn of_json(profile: &Value, catalog: &Catalog) -> Result<Self, DeckError> {
        let lacking = || DeckError::malformed("a profile is JSON with all the player's cards under \"cards\"");
        Self::within(profile, catalog)?.ok_or_else(lacking)
    }

    /// The same for what may be a profile, or any other way to write a deck.
    ///
    /// # Errors
    /// If it has a collection that cannot be read.
    pub fn within(written: &Value, catalog: &Catalog) -> Result<Option<Self>, DeckError> {
        match written {
            Value::String(text) => json::parse(text).map_or(Ok(None), |json| Self::within(&json?, catalog)),
            _ => api::read_collection(written, catalog),
        }
    }

    /// A card's level, if it is owned.
    pub fn level(&self, card: CardId) -> Option<u32> {
        self.cards.get(&card).map(|owned| owned.level)
    }

    /// Whether a card is owned in a form.
    pub fn has_form(&self, card: CardId, form: Form) -> bool {
        self.cards.get(&card).is_some_and(|owned| form == Form::Base || owned.forms.contains(&form))
    }

    /// A tower troop's level, if it is owned.
    pub fn troop_level(&self, troop: UnitKind) -> Option<u32> {
        self.troops.iter().find(|&&(own, _)| own == troop).map(|&(_, level)| level)
    }

    /// A deck at the player's levels where it has none of its own, and without the forms that the player lacks. The
    /// remarks name those.
    ///
    /// # Errors
    /// The name of a card or a tower troop of the deck that is not owned.
    pub fn as_owned(&self, mut deck: Deck, catalog: &Catalog) -> Result<(Deck, Vec<String>), String> {
        let mut remarks = self.remarks.clone();
        for card in deck.cards() {
            let (form, lacking) = (deck.form(card), || catalog.name(card).to_owned());
            let level = self.level(card).ok_or_else(lacking)?;
            deck = deck.with_level(card, deck.level(card).map_or(level, u32::from)).map_err(|_| lacking())?;
            if !self.has_form(card, form) {
                remarks.push(format!(
                    "the profile: it lacks {}, so the base card is played",
                    catalog.name_in_form(card, form)
                ));
                deck = deck.with_form(card, Form::Base).map_err(|_| lacking())?;
            }
        }
        let troop = deck.tower_troop().unwrap_or_else(|| catalog.usual_tower_troop());
        let (level, lacking) = (self.troop_level(troop), || catalog.unit_name(troop).to_owned());
        if level.is_none() && deck.tower_troop().is_some() && !self.troops.is_empty() {
            return Err(lacking());
        }
        if let Some(level) = level.or(self.king_level).filter(|_| deck.tower_level().is_none()) {
            let towers =
                deck.with_tower_level(level).and_then(|deck| deck.with_king_level(self.king_level.unwrap_or(level)));
            deck = towers.map_err(|_| lacking())?;
        }
        Ok((deck, remarks))
    }
}
