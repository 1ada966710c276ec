//! What the readers of text, links and JSON all fill in.

use super::{DeckError, DeckReading, DeckRequest, special_items};
use crate::{CardId, Catalog, Deck, Form, SetupError, UnitKind};

/// The forms that the first places of a deck take in the game, the likelier first.
pub(super) const FORMS_BY_PLACE: [&[Form]; 3] = [&[Form::Evolution], &[Form::Hero], &[Form::Evolution, Form::Hero]];

/// What has been read of a deck so far.
#[derive(Clone, Default)]
pub(super) struct Draft {
    pub name: Option<String>,
    pub cards: Vec<Entry>,
    /// The level of whatever has none of its own.
    pub level: Option<u32>,
    pub tower_level: Option<u32>,
    pub king_level: Option<u32>,
    pub tower_troop: Option<UnitKind>,
    /// Whether it comes from a share link, whose order of cards may stand for their forms.
    pub is_shared: bool,
    pub unavailable: Vec<String>,
    pub remarks: Vec<String>,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub card: CardId,
    pub form: Option<Form>,
    pub level: Option<u32>,
}

impl Entry {
    pub fn of(card: CardId) -> Self {
        Self { card, form: None, level: None }
    }
}

/// Sets something that may be said twice, but not in two ways.
pub(super) fn set_once<T: Copy + PartialEq>(slot: &mut Option<T>, value: T, what: &str) -> Result<(), DeckError> {
    match slot.replace(value) {
        Some(other) if other != value => Err(DeckError::malformed(format!("{what} is given twice, in different ways"))),
        _ => Ok(()),
    }
}

impl Draft {
    pub fn place_of(&self, card: CardId) -> Option<usize> {
        self.cards.iter().position(|entry| entry.card == card)
    }

    pub fn set_form(&mut self, place: usize, form: Form, catalog: &Catalog) -> Result<(), DeckError> {
        let entry = &mut self.cards[place];
        set_once(&mut entry.form, form, "its form").map_err(|error| error.at(catalog.name(entry.card)))
    }

    pub fn set_level(&mut self, place: usize, level: u32, catalog: &Catalog) -> Result<(), DeckError> {
        let entry = &mut self.cards[place];
        set_once(&mut entry.level, level, "its level").map_err(|error| error.at(catalog.name(entry.card)))
    }

    pub fn set_tower_troop(&mut self, troop: UnitKind) -> Result<(), DeckError> {
        set_once(&mut self.tower_troop, troop, "the tower troop")
    }

    pub fn set_tower_troop_numbered(&mut self, game_id: u32, catalog: &Catalog) -> Result<(), DeckError> {
        if let Some(troop) = catalog.tables().tower_troops().iter().find(|troop| troop.game_id == game_id) {
            return self.set_tower_troop(troop.unit);
        }
        self.unavailable.push(format!("the tower troop {game_id}"));
        Ok(())
    }

    pub fn finish(mut self, catalog: &Catalog) -> Result<DeckRequest, DeckError> {
        let mut deck = self.levelled_deck(catalog)?;
        for &Entry { card, form, .. } in &self.cards {
            let form = form.unwrap_or(Form::Base);
            match catalog.tables().in_form(card, form) {
                Some(_) => deck = deck.with_form(card, form)?,
                None => self.unavailable.push(catalog.name_in_form(card, form)),
            }
        }
        if let Some(troop) = self.tower_troop.filter(|&troop| troop != catalog.usual_tower_troop()) {
            deck = deck.with_tower_troop(troop);
        }
        let mut guesses = Vec::new();
        if self.is_shared {
            let asked = special_items(&deck, catalog).join(", ");
            self.remarks.extend((deck == deck.without_levels()).then(|| "a link gives no levels".to_owned()));
            self.remarks.extend((!asked.is_empty()).then(|| format!("the link asks for {asked}")));
            if self.cards.iter().all(|entry| entry.form.is_none()) {
                let places = deck.cards().into_iter().zip(FORMS_BY_PLACE);
                guesses.extend(places.flat_map(|(card, forms)| forms.iter().map(move |&form| (card, form))));
            }
        }
        let reading = DeckReading { deck, name: None, remarks: self.remarks };
        let request = DeckRequest { reading, unavailable: self.unavailable, guesses, catalog: catalog.clone() };
        Ok(request.named(self.name.as_deref()))
    }

    fn levelled_deck(&self, catalog: &Catalog) -> Result<Deck, DeckError> {
        let cards: Vec<_> = self.cards.iter().map(|entry| entry.card).collect();
        let mut deck = Deck::new(&cards).map_err(|error| match error {
            SetupError::RepeatedCard(place, _) => DeckError::Repeated(catalog.name(cards[place]).to_owned()),
            other => other.into(),
        })?;
        for &Entry { card, level, .. } in &self.cards {
            if let Some(level) = level.or(self.level) {
                deck = deck.with_level(card, level).map_err(|why| DeckError::from(why).at(catalog.name(card)))?;
            }
        }
        if let Some(level) = self.tower_level.or(self.level) {
            deck = deck.with_tower_level(level).map_err(|why| DeckError::from(why).at("the towers"))?;
        }
        if let Some(level) = self.king_level {
            deck = deck.with_king_level(level).map_err(|why| DeckError::from(why).at("the King Tower"))?;
        }
        Ok(deck)
    }
}

pub(super) fn card_numbered(game_id: u32, catalog: &Catalog) -> Result<CardId, DeckError> {
    catalog.card_with_game_id(game_id).ok_or(DeckError::UnknownId(game_id))
}
