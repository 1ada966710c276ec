//! The deck, and the cards that rules name.

use super::Compiler;
use crate::decks::{DeckReading, Forms};
use crate::script::diagnostic::{either, near_misses};
use crate::script::parse::{FILTERS, Passage, Word};
use crate::{CardId, Deck, DeckError, UnknownCard};

/// The deck, with this level for the cards and towers that have none of their own.
pub fn at_level(deck: Deck, level: u32) -> Deck {
    let raise = |deck: Deck, card| deck.with_level(card, deck.level(card).map_or(level, u32::from));
    let towers = deck.with_tower_level(deck.tower_level().map_or(level, u32::from));
    towers.and_then(|deck| deck.cards().into_iter().try_fold(deck, raise)).expect("the level has been checked")
}

fn no_such_card(UnknownCard { name, suggestions }: &UnknownCard) -> String {
    match suggestions.as_slice() {
        [] => format!("no card is called {name:?}; `threecrown cards` lists them all"),
        meant => format!("no card is called {name:?}; did you mean {}?", either(meant)),
    }
}

impl Compiler<'_> {
    pub(super) fn read_deck(&mut self, passage: &Passage) -> Option<DeckReading> {
        let (keyword, words) = passage.words.split_first()?;
        let request = DeckReading::parse(&passage.text(keyword.end(), None), self.catalog);
        let error = match request.and_then(|request| request.settle(Forms::Exact)) {
            Ok(reading) => {
                reading.remarks.iter().for_each(|remark| self.findings.warn(keyword.at, remark));
                return Some(reading);
            }
            Err(error) => error,
        };
        if !matches!(error, DeckError::UnknownCard(_)) {
            return self.refuse(words.first().unwrap_or(keyword), error.to_string());
        }
        // The deck parser stops at the first unknown card, so each card is checked alone.
        let items = words.split(|word| word.is_one_of(&[",", ";", "|"])).filter(|item| !item.is_empty());
        let mut is_located = false;
        for item in items.take(2 * Deck::SIZE) {
            let text = passage.text(item[0].at, item.last().map(Word::end));
            if let Err(DeckError::UnknownCard(unknown)) = DeckReading::of_names([text], self.catalog) {
                self.findings.error(item[0].at, no_such_card(&unknown));
                is_located = true;
            }
        }
        if is_located { None } else { self.refuse(keyword, error.to_string()) }
    }

    /// Any card of the game.
    pub(super) fn card(&mut self, name: &Word) -> Option<CardId> {
        let mut unknown = match self.catalog.card(&name.text) {
            Ok(card) => return Some(card),
            Err(unknown) => unknown,
        };
        let base = name.text.split_once(' ').and_then(|(_form, base)| self.catalog.find(base));
        if let Some(base) = base.filter(|_| unknown.suggestions.is_empty()) {
            unknown.suggestions.push(self.catalog.name(base).to_owned());
        }
        self.refuse(name, no_such_card(&unknown))
    }

    /// The same, in a place where a trait may have been meant.
    pub(super) fn card_among_traits(&mut self, name: &Word) -> Option<CardId> {
        match near_misses(&name.text, FILTERS).first().filter(|_| self.catalog.find(&name.text).is_none()) {
            Some(meant) => {
                self.refuse(name, format!("no trait or card is called {}; did you mean {meant:?}?", name.quoted()))
            }
            None => self.card(name),
        }
    }

    /// A card of the deck, with its place there.
    pub(super) fn own_card(&mut self, name: &Word) -> Option<(CardId, u8)> {
        let card = self.card(name)?;
        // With the deck at fault, any card may be in it.
        let Some((reading, at)) = &self.deck else { return Some((card, 0)) };
        match reading.deck.place_of(card) {
            Some(place) => Some((card, place as u8)),
            None => self.refuse(name, format!("{} is not in this deck (line {})", self.catalog.name(card), at.line)),
        }
    }

    /// In a condition, `or` may add a card to a list or begin another fact.
    pub(super) fn refuse_ambiguity(&mut self, cards: &[Word]) {
        for name in cards.iter().skip(1).filter(|name| self.marks.has(name)) {
            self.findings.error(name.at, format!("{} could be a card or a mark; rename the mark", name.quoted()));
        }
    }
}
