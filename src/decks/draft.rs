//! What the readers of names, links and JSON all fill in.

use super::{DeckError, DeckReading, DeckRequest, names};
use crate::{CardId, Catalog, Deck, Form, SetupError, UnitKind};

/// The forms that the first places of a deck take in the game, the likelier first.
pub(super) const FORMS_BY_PLACE: [&[Form]; 3] = [&[Form::Evolution], &[Form::Hero], &[Form::Evolution, Form::Hero]];

/// What has been read of a deck so far.
#[derive(Default)]
pub(super) struct Draft {
    pub cards: Vec<(CardId, Option<u32>)>,
    pub forms: Vec<(CardId, Form)>,
    pub tower_level: Option<u32>,
    pub tower_troop: Option<UnitKind>,
    pub unavailable: Vec<String>,
    pub remarks: Vec<String>,
}

impl Draft {
    pub fn ask_for_form(&mut self, card: CardId, form: Form, catalog: &Catalog) {
        match catalog.tables().in_form(card, form) {
            Some(_) => self.forms.push((card, form)),
            None => self.unavailable.push(catalog.name_in_form(card, form)),
        }
    }

    pub fn ask_for_tower_troop(&mut self, troop: UnitKind) -> Result<(), DeckError> {
        match self.tower_troop.replace(troop) {
            Some(other) if other != troop => Err(DeckError::Malformed("a deck has one tower troop".to_owned())),
            _ => Ok(()),
        }
    }

    pub fn ask_for_tower_troop_numbered(&mut self, game_id: u32, catalog: &Catalog) -> Result<(), DeckError> {
        if let Some(troop) = catalog.tables().tower_troops().iter().find(|troop| troop.game_id == game_id) {
            return self.ask_for_tower_troop(troop.unit);
        }
        self.unavailable.push(format!("the tower troop {game_id}"));
        Ok(())
    }

    pub fn finish(self, catalog: &Catalog) -> Result<DeckRequest, DeckError> {
        let cards: Vec<_> = self.cards.iter().map(|&(card, _)| card).collect();
        let mut deck = Deck::new(&cards).map_err(|error| match error {
            SetupError::RepeatedCard(place, _) => DeckError::Repeated(catalog.name(cards[place]).to_owned()),
            other => other.into(),
        })?;
        for (card, level) in self.cards {
            if let Some(level) = level {
                deck = deck.with_level(card, level).map_err(|why| DeckError::from(why).at(catalog.name(card)))?;
            }
        }
        if let Some(level) = self.tower_level {
            deck = deck.with_tower_level(level).map_err(|why| DeckError::from(why).at("the towers"))?;
        }
        for (card, form) in self.forms {
            deck = deck.with_form(card, form)?;
        }
        if let Some(troop) = self.tower_troop.filter(|&troop| troop != names::usual_tower_troop(catalog)) {
            deck = deck.with_tower_troop(troop);
        }
        let reading = DeckReading { deck, name: None, remarks: self.remarks };
        Ok(DeckRequest { reading, unavailable: self.unavailable, guesses: Vec::new(), catalog: catalog.clone() })
    }
}

pub(super) fn card_numbered(game_id: u32, catalog: &Catalog) -> Result<CardId, DeckError> {
    catalog.card_with_game_id(game_id).ok_or_else(|| DeckError::Malformed(format!("no card has the id {game_id}")))
}
