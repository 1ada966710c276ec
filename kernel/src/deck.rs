//! A player's cards, with their forms and levels, and its tower troop.

use threecrown_cardgen::rows::{CardFlags, Form, Rarity};
use threecrown_cardgen::{CardId, Tables, UnitKind};

use crate::setup::checked_level;
use crate::state::{DECK, HAND};
use crate::{Dice, SetupError};

/// The special slots: one for an evolution, one for a hero or champion, and one for either.
const SPECIAL_SLOTS: usize = 3;
const MOST_OF_A_KIND: usize = 2;

/// Eight different cards. They and the side's towers have the set-up's level, unless they are given their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Deck {
    cards: [CardId; DECK],
    levels: [Option<u8>; DECK],
    forms: [Form; DECK],
    tower_level: Option<u8>,
    king_level: Option<u8>,
    tower_troop: Option<UnitKind>,
}

impl Deck {
    /// The number of cards in a deck.
    pub const SIZE: usize = DECK;

    /// A deck of these cards.
    ///
    /// # Errors
    /// Unless they are eight, and all different.
    pub fn new(cards: &[CardId]) -> Result<Self, SetupError> {
        let cards: [CardId; DECK] = cards.try_into().map_err(|_| SetupError::DeckSize(cards.len()))?;
        for (later, card) in cards.iter().enumerate() {
            if let Some(earlier) = cards[..later].iter().position(|other| other == card) {
                return Err(SetupError::RepeatedCard(earlier, later));
            }
        }
        let (levels, forms) = ([None; DECK], [Form::Base; DECK]);
        Ok(Self { cards, levels, forms, tower_level: None, king_level: None, tower_troop: None })
    }

    /// Eight cards drawn evenly, in their base forms, that the game would allow as a deck.
    ///
    /// # Errors
    /// If the tables have too few cards.
    pub fn random(tables: &Tables, dice: &mut Dice) -> Result<Self, SetupError> {
        let (mut cards, mut champions): (Vec<_>, _) = (tables.cards().collect(), 0);
        dice.shuffle(&mut cards);
        cards.retain(|&card| {
            champions += usize::from(is_champion(tables, card));
            champions <= MOST_OF_A_KIND || !is_champion(tables, card)
        });
        Self::new(&cards[..DECK.min(cards.len())])
    }

    /// Fills as many of the free special slots as its cards can, and draws a tower troop.
    pub fn with_random_forms(mut self, tables: &Tables, dice: &mut Dice) -> Self {
        let mut choices: Vec<_> = (0..DECK).flat_map(|place| [(place, Form::Evolution), (place, Form::Hero)]).collect();
        dice.shuffle(&mut choices);
        for (place, form) in choices {
            let mut changed = self;
            changed.forms[place] = form;
            if self.forms[place] == Form::Base && changed.check_slots(tables).is_ok() {
                self = changed;
            }
        }
        let troops = tables.tower_troops();
        let troop = troops.get(dice.below(troops.len().max(1) as u32) as usize);
        Self { tower_troop: troop.map(|troop| troop.unit), ..self }
    }

    /// Checks what the game asks of a deck's special slots. An [`Engine`](crate::Engine) plays any number of forms.
    ///
    /// # Errors
    /// If a card lacks its form, or the deck has too many evolutions, heroes and champions.
    pub fn check_slots(&self, tables: &Tables) -> Result<(), SetupError> {
        self.check_cards(tables)?;
        let takes_hero_slot = |&(card, form): &(CardId, Form)| form == Form::Hero || is_champion(tables, card);
        let heroes = self.cards.into_iter().zip(self.forms).filter(takes_hero_slot).count();
        let evolutions = self.forms.iter().filter(|&&form| form == Form::Evolution).count();
        let fits = evolutions.max(heroes) <= MOST_OF_A_KIND && evolutions + heroes <= SPECIAL_SLOTS;
        if fits { Ok(()) } else { Err(SetupError::SpecialSlots { evolutions, heroes }) }
    }

    pub(crate) fn check_cards(&self, tables: &Tables) -> Result<(), SetupError> {
        for (card, form) in self.cards.into_iter().zip(self.forms) {
            if !tables.has_card(card) {
                return Err(SetupError::ForeignCard);
            }
            tables.in_form(card, form).ok_or(SetupError::NoSuchForm(form))?;
        }
        Ok(())
    }

    /// Has one of its cards played in a form.
    ///
    /// # Errors
    /// If the card is not in the deck.
    pub fn with_form(mut self, card: CardId, form: Form) -> Result<Self, SetupError> {
        self.forms[self.place_of(card).ok_or(SetupError::NotInDeck)?] = form;
        Ok(self)
    }

    /// Puts another card in the place of one of its own, at that one's level and in its base form.
    ///
    /// # Errors
    /// If the old card is not in the deck, or the new one is.
    pub fn with_card(mut self, old: CardId, new: CardId) -> Result<Self, SetupError> {
        let place = self.place_of(old).ok_or(SetupError::NotInDeck)?;
        (self.cards[place], self.forms[place]) = (new, Form::Base);
        Self::new(&self.cards).map(|_| self)
    }

    /// Has the usual troop man its side's Princess Towers.
    pub fn without_tower_troop(self) -> Self {
        Self { tower_troop: None, ..self }
    }

    /// Has one of [`Tables::tower_troops`] man its side's Princess Towers.
    pub fn with_tower_troop(self, troop: UnitKind) -> Self {
        Self { tower_troop: Some(troop), ..self }
    }

    /// The same cards in their base forms, with the usual towers.
    pub fn without_forms(self) -> Self {
        Self { forms: [Form::Base; DECK], tower_troop: None, ..self }
    }

    /// The form in which a card is played.
    pub fn form(&self, card: CardId) -> Form {
        self.place_of(card).map_or(Form::Base, |place| self.forms[place])
    }

    /// Its tower troop, if it has chosen one.
    pub fn tower_troop(&self) -> Option<UnitKind> {
        self.tower_troop
    }

    /// The same deck, with its cards in the order of a key.
    pub fn sorted_by_key<Key: Ord>(self, key: impl Fn(CardId) -> Key) -> Self {
        let mut places: [usize; DECK] = std::array::from_fn(|place| place);
        places.sort_by_key(|&place| key(self.cards[place]));
        let cards = places.map(|place| self.cards[place]);
        Self {
            cards,
            levels: places.map(|place| self.levels[place]),
            forms: places.map(|place| self.forms[place]),
            ..self
        }
    }

    /// The cards, in the order given.
    pub fn cards(&self) -> [CardId; DECK] {
        self.cards
    }

    /// Gives one of its cards a level of its own.
    ///
    /// # Errors
    /// If the card is not in the deck, or the level is out of range.
    pub fn with_level(mut self, card: CardId, level: u32) -> Result<Self, SetupError> {
        self.levels[self.place_of(card).ok_or(SetupError::NotInDeck)?] = Some(checked_level(level)?);
        Ok(self)
    }

    /// Gives its side's three towers a level of their own.
    ///
    /// # Errors
    /// If the level is out of range.
    pub fn with_tower_level(self, level: u32) -> Result<Self, SetupError> {
        Ok(Self { tower_level: Some(checked_level(level)?), ..self })
    }

    /// Gives its King Tower a level apart from the other two towers. They take it too, if they have none yet.
    ///
    /// # Errors
    /// If the level is out of range.
    pub fn with_king_level(self, level: u32) -> Result<Self, SetupError> {
        let level = checked_level(level)?;
        let towers = self.tower_level.unwrap_or(level);
        Ok(Self { tower_level: Some(towers), king_level: (level != towers).then_some(level), ..self })
    }

    /// The same cards, with every level left to the set-up.
    pub fn without_levels(self) -> Self {
        Self { levels: [None; DECK], tower_level: None, king_level: None, ..self }
    }

    /// A card's place in the order given.
    pub fn place_of(&self, card: CardId) -> Option<usize> {
        self.cards.iter().position(|&own| own == card)
    }

    /// A card's own level.
    pub fn level(&self, card: CardId) -> Option<u8> {
        self.levels[self.place_of(card)?]
    }

    /// The towers' own level.
    pub fn tower_level(&self) -> Option<u8> {
        self.tower_level
    }

    /// The King Tower's level, if it is not that of the other towers.
    pub fn king_level(&self) -> Option<u8> {
        self.king_level
    }
}

fn is_champion(tables: &Tables, card: CardId) -> bool {
    tables[card].rarity == Rarity::Champion
}

/// Swaps each card of the opening hand that is dealt late with the first in the queue that is not.
pub(crate) fn keep_late_cards_back(cards: &mut [CardId; DECK], tables: &Tables) {
    let is_late = |card: CardId| tables[card].flags.contains(CardFlags::DEALT_LATE);
    for slot in 0..HAND {
        if let Some(other) = (HAND..DECK).find(|&other| is_late(cards[slot]) && !is_late(cards[other])) {
            cards.swap(slot, other);
        }
    }
}
