use bytemuck::{Pod, Zeroable};
use threecrown_cardgen::rows::CardFlags;
use threecrown_cardgen::{CardId, Ms, Tables, Ticks};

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
        let is_late = |card: CardId| tables[card].flags.contains(CardFlags::DEALT_LATE);
        for slot in 0..HAND {
            if let Some(other) = (HAND..DECK).find(|&other| is_late(deck[slot]) && !is_late(deck[other])) {
                deck.swap(slot, other);
            }
        }
        self.deck = deck;
        self.game_ids = deck.map(|card| tables[card].game_id);
        self.hand.copy_from_slice(&deck[..HAND]);
        self.queue[..DECK - HAND].copy_from_slice(&deck[HAND..]);
    }

    /// The level at which it plays a card.
    pub fn level_of(&self, card: CardId) -> u8 {
        self.deck.iter().position(|&own| own == card).map_or(self.level, |place| self.levels[place])
    }

    /// Moves a card from the hand to the back of the queue.
    pub fn cycle(&mut self, card: CardId) {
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
