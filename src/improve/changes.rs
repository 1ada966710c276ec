//! The decks that are one change away from a deck.

use super::Options;
use crate::{CardId, Deck, Form, Tables, UnitKind};

/// A changed deck.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub deck: Deck,
    /// The numbers of the two choices that it is made of, such as the card that goes out and the one that comes in.
    pub factors: [usize; 2],
}

/// What a deck may be changed with.
pub struct Wardrobe<'a> {
    deck: &'a Deck,
    options: &'a Options,
    tables: &'a Tables,
}

impl<'a> Wardrobe<'a> {
    pub fn new(deck: &'a Deck, options: &'a Options, tables: &'a Tables) -> Self {
        Self { deck, options, tables }
    }

    /// Each card that may go out with each that may come in. That takes a form if the deck has any, and a slot is free.
    pub fn swaps(&self) -> Vec<Change> {
        let (deck, Options { keep, avoid, collection, .. }) = (self.deck, self.options);
        let unwanted = deck.cards().iter().any(|card| avoid.contains(card));
        let may_go = |card: &CardId| !keep.contains(card) && (avoid.contains(card) || !unwanted);
        let is_owned = |card: CardId| collection.as_ref().is_none_or(|owned| owned.level(card).is_some());
        let may_come = |&card: &CardId| deck.place_of(card).is_none() && !avoid.contains(&card) && is_owned(card);
        let has_forms = deck.cards().iter().any(|&card| deck.form(card) != Form::Base);

        let mut swaps = Vec::new();
        for (place, old) in deck.cards().into_iter().enumerate().filter(|(_, card)| may_go(card)) {
            for (number, new) in self.tables.cards().filter(may_come).enumerate() {
                let Some(plain) = self.swapped(old, new) else { continue };
                let forms = self.forms_of(new).into_iter().skip(1).filter(|_| has_forms);
                let mut decks: Vec<_> =
                    forms.filter_map(|form| self.allowed(plain.with_form(new, form).ok()?)).collect();
                decks.extend(self.allowed(plain).filter(|_| decks.is_empty()));
                swaps.extend(decks.into_iter().map(|deck| Change { deck, factors: [place, number] }));
            }
        }
        swaps
    }

    /// Each other way to fill the special slots, with each tower troop.
    pub fn outfits(&self) -> Vec<Change> {
        let cards = self.deck.cards();
        let plain = cards.iter().try_fold(*self.deck, |deck, &card| deck.with_form(card, Form::Base));
        let dressed = |deck: Deck, card| {
            self.forms_of(card).into_iter().filter_map(move |form| self.allowed(deck.with_form(card, form).ok()?))
        };
        let mut decks = cards.iter().fold(Vec::from_iter(plain), |decks, &card| {
            decks.into_iter().flat_map(|deck| dressed(deck, card)).collect()
        });
        // A form is never worse than none, so no slot is left free that could be filled.
        decks.retain(|&deck| {
            cards.iter().all(|&card| deck.form(card) != Form::Base || dressed(deck, card).count() == 1)
        });

        let troops = self.tables.tower_troops().iter().map(|troop| troop.unit).enumerate();
        let both = decks.into_iter().enumerate().flat_map(|(forms, deck)| {
            troops.clone().filter_map(move |(number, troop)| {
                Some(Change { deck: self.manned(deck, troop)?, factors: [forms, number] })
            })
        });
        both.filter(|change| change.deck != *self.deck).collect()
    }

    fn allowed(&self, deck: Deck) -> Option<Deck> {
        deck.check_slots(self.tables).ok().map(|()| deck)
    }

    /// The base form first.
    fn forms_of(&self, card: CardId) -> Vec<Form> {
        let is_owned = |form| self.options.collection.as_ref().is_none_or(|owned| owned.has_form(card, form));
        let is_open =
            |&form: &Form| !self.options.base_forms && self.tables.in_form(card, form).is_some() && is_owned(form);
        [Form::Base].into_iter().chain([Form::Evolution, Form::Hero].into_iter().filter(is_open)).collect()
    }

    fn swapped(&self, old: CardId, new: CardId) -> Option<Deck> {
        let owned = self
            .options
            .collection
            .as_ref()
            .and_then(|owned| owned.level(new))
            .filter(|_| self.deck.level(old).is_some());
        let deck = self.deck.with_card(old, new).ok()?;
        owned.map_or(Some(deck), |level| deck.with_level(new, level).ok())
    }

    fn manned(&self, deck: Deck, troop: UnitKind) -> Option<Deck> {
        let usual = self.tables.tower_troops().first()?.unit;
        if troop == deck.tower_troop().unwrap_or(usual) {
            return Some(deck);
        }
        let deck = if troop == usual { deck.without_tower_troop() } else { deck.with_tower_troop(troop) };
        let Some(owned) = &self.options.collection else { return Some(deck).filter(|_| !self.options.base_forms) };
        let (level, king) =
            (owned.troop_level(troop).filter(|_| !self.options.base_forms)?, deck.king_level().or(deck.tower_level()));
        king.map_or(Some(deck), |king| {
            deck.with_tower_level(level.min(king.into())).ok()?.with_king_level(king.into()).ok()
        })
    }
}
