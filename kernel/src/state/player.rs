use bytemuck::{Pod, Zeroable};
use threecrown_cardgen::rows::Form;
use threecrown_cardgen::{CardId, Ms, Tables, Ticks};

use crate::deck::keep_late_cards_back;

/// Cards in a deck.
pub const DECK: usize = 8;
/// Slots in a hand.
pub const HAND: usize = 4;

/// One side's elixir and cards. In a sandbox the hand and the queue are empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Player {
    /// In units of `ONE_ELIXIR`.
    pub elixir: i32,
    /// The deck as dealt, with its ids in the game, which unlike a `CardId` stay the same as cards are added.
    pub game_ids: [u32; DECK],
    pub deck: [CardId; DECK],
    /// The level of each card of `deck`.
    pub levels: [u8; DECK],
    /// The [`Form`] that it has chosen for each card of `deck`.
    #[cfg_attr(feature = "serde", serde(default))]
    pub forms: [u8; DECK],
    /// For each evolved card of `deck`, the plays since its last evolution.
    #[cfg_attr(feature = "serde", serde(default))]
    pub cycles: [u8; DECK],
    /// `CardId::NONE` marks an empty slot.
    pub hand: [CardId; HAND],
    /// The next card first, and `CardId::NONE` after the last.
    pub queue: [CardId; DECK],
    /// The cards that it has played, in the order of their first plays, and then `CardId::NONE`.
    pub revealed: [CardId; DECK],
    /// The card or variant that it played last.
    pub last_played: CardId,
    /// Whole elixir that it gets back in the next tick.
    pub refund: u16,
    /// A bit for each card of `deck` whose evolution the enemy has seen.
    #[cfg_attr(feature = "serde", serde(default))]
    pub shown_forms: u16,
    /// The number of its last play.
    #[cfg_attr(feature = "serde", serde(default, alias = "spare"))]
    pub play_number: u16,
    pub refill: Ms,
    pub king_wakes: Ticks,
    pub level: u8,
    pub crowns: u8,
    /// Units created so far, modulo 256.
    pub serial: u8,
    /// Whether a building of this side has come or gone since the last move pass.
    pub buildings_changed: u8,
}

impl Player {
    pub fn new(elixir: i32, level: u8) -> Self {
        let none = [CardId::NONE; DECK];
        let hand = [CardId::NONE; HAND];
        let last_played = CardId::NONE;
        Self {
            elixir,
            level,
            levels: [level; DECK],
            deck: none,
            hand,
            queue: none,
            revealed: none,
            last_played,
            king_wakes: Ticks::NEVER,
            ..Self::zeroed()
        }
    }

    /// Deals a deck in order, but for the cards that are kept out of the opening hand.
    pub fn deal(&mut self, mut deck: [CardId; DECK], tables: &Tables) {
        keep_late_cards_back(&mut deck, tables);
        self.deck = deck;
        self.game_ids = deck.map(|card| tables[card].game_id);
        self.hand.copy_from_slice(&deck[..HAND]);
        self.queue[..DECK - HAND].copy_from_slice(&deck[HAND..]);
    }

    /// The level at which it plays a card.
    #[inline]
    pub fn level_of(&self, card: CardId) -> u8 {
        self.place_of(card).map_or(self.level, |place| self.levels[place])
    }

    #[inline]
    fn place_of(&self, card: CardId) -> Option<usize> {
        // This has no branch, since a loop that stopped at the card would often be mispredicted.
        let places = self.deck.iter().rev().fold(0_u8, |places, &own| places << 1 | u8::from(own == card));
        (places != 0).then_some(places.trailing_zeros() as usize)
    }

    /// The form that it has chosen for a card.
    #[inline]
    pub fn form_of(&self, card: CardId) -> Form {
        self.place_of(card).map_or(Form::Base, |place| Form::ALL[usize::from(self.forms[place])])
    }

    /// The plays of an evolved card that come before its next evolution.
    #[inline]
    pub fn cycles_left(&self, card: CardId, tables: &Tables) -> Option<u8> {
        self.cycles_left_at(self.place_of(card)?, tables)
    }

    /// The same for the card at a place in `deck`.
    #[inline]
    pub fn cycles_left_at(&self, place: usize, tables: &Tables) -> Option<u8> {
        let card = (self.forms[place] == Form::Evolution as u8).then_some(self.deck[place])?;
        Some((tables[tables[card].evolution.get()?].cycles as u8).saturating_sub(self.cycles[place]))
    }

    /// The card itself, or the form of it that its next play would put down.
    #[inline]
    pub fn next_form(&self, card: CardId, tables: &Tables) -> CardId {
        if self.forms == [0; DECK] || self.cycles_left(card, tables).is_some_and(|left| left > 0) {
            return card;
        }
        tables.in_form(card, self.form_of(card)).unwrap_or(card)
    }

    /// Moves a card that it has played in this form from the hand to the back of the queue.
    pub fn cycle(&mut self, card: CardId, played: Form) {
        if let Some(place) = self.place_of(card).filter(|_| self.form_of(card) == Form::Evolution) {
            self.cycles[place] = if played == Form::Base { self.cycles[place] + 1 } else { 0 };
            self.shown_forms |= u16::from(played != Form::Base) << place;
        }
        replace_first(&mut self.hand, card, CardId::NONE);
        replace_first(&mut self.queue, CardId::NONE, card);
        self.reveal(card);
    }

    /// Lets the enemy know of a card.
    pub fn reveal(&mut self, card: CardId) {
        if !self.has_revealed(card) {
            replace_first(&mut self.revealed, CardId::NONE, card);
        }
    }

    /// Whether the enemy has seen it play this card.
    pub fn has_revealed(&self, card: CardId) -> bool {
        self.revealed.contains(&card)
    }

    /// The form that the enemy knows a card to have, and that card's count of cycles.
    #[inline]
    pub fn known_form(&self, card: CardId) -> (Form, u8) {
        let is_shown = |&place: &usize| match self.form_of(card) {
            Form::Hero => self.has_revealed(card),
            _ => self.shown_forms >> place & 1 != 0,
        };
        self.place_of(card).filter(is_shown).map_or((Form::Base, 0), |place| (self.form_of(card), self.cycles[place]))
    }

    /// Whether a slot is empty and a card is there to fill it.
    #[inline]
    pub fn can_draw(&self) -> bool {
        self.queue[DECK - HAND] != CardId::NONE
    }

    /// Moves the next card to the lowest empty slot.
    pub fn draw(&mut self) {
        let card = std::mem::replace(&mut self.queue[0], CardId::NONE);
        self.queue.rotate_left(1);
        replace_first(&mut self.hand, CardId::NONE, card);
    }
}

fn replace_first(cards: &mut [CardId], old: CardId, new: CardId) {
    if let Some(place) = cards.iter_mut().find(|card| **card == old) {
        *place = new;
    }
}
