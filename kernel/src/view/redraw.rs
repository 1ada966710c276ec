//! Forks in which all that a player cannot see is drawn anew.

use arrayvec::ArrayVec;
use threecrown_cardgen::rows::{CardFlags, Form, TOP_LEVEL};
use threecrown_cardgen::{CardId, Tables};

use super::{View, decoys};
use crate::state::{DECK, HAND, Player, Slot};
use crate::{Battle, Deck, Dice};

/// Why a deck cannot be the enemy's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RedrawError {
    /// The battle has no decks.
    #[error("a sandbox has no decks")]
    Sandbox,
    /// One of the deck's cards is not in the battle's tables.
    #[error("a card of the deck belongs to other card data")]
    ForeignCard,
    /// The deck gives the card of this name a form that it lacks.
    #[error("{0} has no {1}")]
    NoSuchForm(String, Form),
    /// The deck lacks the card of this name, which the enemy has played.
    #[error("the enemy has played {0}, which is not in the deck")]
    NotInDeck(String),
}

impl View<'_> {
    /// A battle that the player cannot tell from this one. See [`Battle::redraw_from`].
    pub fn redraw(&self, dice: &mut Dice) -> Battle {
        let mut fork = *self.battle;
        self.redraw_hidden(&mut fork, dice, deal_any_cards);
        fork
    }

    /// The same, for a player who knows the enemy's deck, but not the order in which it was dealt.
    ///
    /// The cards that the enemy has not played are the rest of `deck`, at its levels and in its forms, in a random order
    /// that a deal could give. One without a level has that of the enemy's King Tower.
    ///
    /// Whatever the player has seen holds over `deck`: the towers, the level of a played card, whether that card is a
    /// hero, and an evolution that has been put down. If a played card's evolution has yet to show and the card may
    /// have been played more than once, its count of plays is drawn too.
    ///
    /// # Errors
    /// If the battle is a sandbox, or the enemy cannot have this deck.
    pub fn redraw_with_deck(&self, deck: &Deck, dice: &mut Dice) -> Result<Battle, RedrawError> {
        self.check_enemy_deck(deck)?;
        let mut fork = *self.battle;
        self.redraw_hidden(&mut fork, dice, |enemy, level, tables, dice| {
            deal_from_deck(enemy, deck, level, tables, dice);
        });
        Ok(fork)
    }

    fn check_enemy_deck(&self, deck: &Deck) -> Result<(), RedrawError> {
        let tables = self.tables;
        let name = |card: CardId| tables[tables[card].name].to_owned();
        if self.is_sandbox() {
            return Err(RedrawError::Sandbox);
        }
        for card in deck.cards() {
            if !tables.has_card(card) {
                return Err(RedrawError::ForeignCard);
            }
            if tables.in_form(card, deck.form(card)).is_none() {
                return Err(RedrawError::NoSuchForm(name(card), deck.form(card)));
            }
        }
        let missing = self.enemy_cards().find(|&card| deck.place_of(card).is_none());
        missing.map_or(Ok(()), |card| Err(RedrawError::NotInDeck(name(card))))
    }

    /// The level of the enemy's King Tower, which is the best guess at that of a card that it has not shown.
    fn level_of_unseen_cards(&self) -> u8 {
        let (units, king) = (&self.battle.units, Slot::king(!self.side));
        if units.alive().has(king) {
            units.actor(king).level().min(TOP_LEVEL)
        } else {
            self.battle.players[!self.side].level
        }
    }

    fn redraw_hidden(
        &self,
        fork: &mut Battle,
        dice: &mut Dice,
        deal: impl FnOnce(&mut Player, u8, &Tables, &mut Dice),
    ) {
        fork.dice = dice.split();
        fork.orders.retain(|order| order.side() == self.side);
        if !fork.is_sandbox() {
            deal(&mut fork.players[!self.side], self.level_of_unseen_cards(), self.tables, dice);
        }
        decoys::redraw(&mut fork.shots, self.tables, !self.side, dice);
    }
}

impl Battle {
    /// Makes this battle one that the player cannot tell from the battle in its view, and that depends on nothing
    /// hidden from it.
    ///
    /// The cards that the enemy has played keep their places in its cycle, and it keeps its elixir. Each of its other
    /// cards is drawn evenly from the rest of the game's, at the level of its King Tower. A card has a form only if
    /// that has been seen. The enemy's waiting commands are dropped, its spell and decoy in flight may change places,
    /// and the generator is new.
    pub fn redraw_from(&mut self, view: &View, dice: &mut Dice) {
        self.fork_from(view.battle);
        view.redraw_hidden(self, dice, deal_any_cards);
    }
}

impl Dice {
    /// New dice, seeded by draws from these.
    pub fn split(&mut self) -> Self {
        Self::new(u64::from(self.below(u32::MAX)) << 32 | u64::from(self.below(u32::MAX)))
    }
}

/// The cards of a player's hand, and then those of its queue. `CardId::NONE` stands for one that is not known.
struct Cycle {
    cards: [CardId; DECK],
    /// How many are in the hand.
    held: usize,
}

impl Cycle {
    /// What the other player knows.
    fn seen_of(player: &Player) -> Self {
        let held = player.hand.iter().filter_map(|card| card.get()).count();
        let queued = player.queue.into_iter().map_while(CardId::get);

        // The slots of the hand would give away the deal, so the cards known to be there come first.
        let mut cards = [CardId::NONE; DECK];
        let seen_in_hand = player.revealed.into_iter().map_while(CardId::get).filter(|card| player.hand.contains(card));
        cards.iter_mut().zip(seen_in_hand).for_each(|(place, card)| *place = card);
        cards[held..].iter_mut().zip(queued).filter(|&(_, card)| player.has_revealed(card)).for_each(
            |(place, card)| {
                *place = card;
            },
        );
        Self { cards, held }
    }

    fn unknown_places(&self) -> ArrayVec<usize, DECK> {
        (0..DECK).filter(|&place| self.cards[place] == CardId::NONE).collect()
    }

    /// Gives a player these cards, all known by now. Each has the level and form that have been seen of it, or else
    /// `level` and no form.
    fn give_to(&self, player: &mut Player, level: u8, tables: &Tables) {
        let (known, &Self { cards, held }) = (*player, self);
        (player.hand, player.queue) = ([CardId::NONE; HAND], [CardId::NONE; DECK]);
        player.hand[..held].copy_from_slice(&cards[..held]);
        player.queue[..DECK - held].copy_from_slice(&cards[held..]);
        player.deck = cards;
        player.levels = cards.map(|card| if known.has_revealed(card) { known.level_of(card) } else { level });
        let forms = cards.map(|card| known.known_form(card));
        (player.forms, player.cycles) = (forms.map(|(form, _)| form as u8), forms.map(|(_, cycles)| cycles));
        player.shown_forms = forms.iter().rfold(0, |bits, (form, _)| bits << 1 | u16::from(*form == Form::Evolution));
        player.game_ids = cards.map(|card| tables[card].game_id);
    }
}

fn is_dealt_late(tables: &Tables, card: CardId) -> bool {
    tables[card].flags.contains(CardFlags::DEALT_LATE)
}

/// Replaces each card that a player has not shown with any of the game's.
fn deal_any_cards(player: &mut Player, level: u8, tables: &Tables, dice: &mut Dice) {
    let mut cycle = Cycle::seen_of(player);
    let has_opening_hand = player.revealed[0] == CardId::NONE;
    for place in cycle.unknown_places() {
        let is_free = |card| !cycle.cards.contains(&card);
        let is_too_early = |card| has_opening_hand && place < HAND && is_dealt_late(tables, card);
        cycle.cards[place] = draw_card(tables, dice, |card| is_free(card) && !is_too_early(card))
            .or_else(|| draw_card(tables, dice, is_free))
            .expect("tables that can deal a deck have eight cards");
    }
    cycle.give_to(player, level, tables);
}

/// Replaces the cards that a player has not shown with the rest of a deck that has all those that it has shown.
fn deal_from_deck(player: &mut Player, deck: &Deck, level: u8, tables: &Tables, dice: &mut Dice) {
    let mut cycle = Cycle::seen_of(player);
    let never_drawn = cycle.unknown_places().iter().filter(|&&place| place >= cycle.held).count();
    shuffle_in(&mut cycle, deck, never_drawn, tables, dice);
    cycle.give_to(player, level, tables);

    for (place, card) in cycle.cards.into_iter().enumerate() {
        if !player.has_revealed(card) {
            player.levels[place] = deck.level(card).unwrap_or(level);
            player.forms[place] = deck.form(card) as u8;
        } else if deck.form(card) == Form::Evolution && player.form_of(card) == Form::Base {
            // A battle counts only the plays of a card that does evolve, so its count would give away a hidden form.
            // No card comes round again before the whole first queue has been drawn.
            let most_plays = if never_drawn > 0 { 1 } else { u32::MAX };
            let most_plays = most_plays.min(tables[tables[card].evolution].cycles.into());
            player.forms[place] = Form::Evolution as u8;
            player.cycles[place] = most_plays.min(1 + dice.below(most_plays.max(1))) as u8;
        }
    }
}

/// Fills the unknown places with a deck's other cards. The last `never_drawn` of those places are in the queue.
fn shuffle_in(cycle: &mut Cycle, deck: &Deck, never_drawn: usize, tables: &Tables, dice: &mut Dice) {
    let is_late = |card: &CardId| is_dealt_late(tables, *card);
    let mut unseen: ArrayVec<_, DECK> = deck.cards().into_iter().filter(|card| !cycle.cards.contains(card)).collect();
    dice.shuffle(&mut unseen);
    unseen.sort_by_key(is_late);

    // A card that is dealt late began in the queue, so it is still there or is one of the few drawn from it. The late
    // cards, which are now last, go to some of that many last places.
    let late_and_seen = cycle.cards.into_iter().filter_map(CardId::get).filter(is_late).count();
    let first_queue = (DECK - HAND).saturating_sub(late_and_seen).max(never_drawn);
    let from = unseen.len().saturating_sub(first_queue);
    dice.shuffle(&mut unseen[from..]);
    cycle.unknown_places().into_iter().zip(unseen).for_each(|(place, card)| cycle.cards[place] = card);
}

/// An even draw from the cards that are allowed, if any is.
fn draw_card(tables: &Tables, dice: &mut Dice, is_allowed: impl Fn(CardId) -> bool) -> Option<CardId> {
    let count = tables.cards().count() as u32;
    // Nearly every card is allowed, so a first guess spares counting them.
    tables.cards().nth(dice.below(count) as usize).filter(|&card| is_allowed(card)).or_else(|| {
        let allowed = || tables.cards().filter(|&card| is_allowed(card));
        allowed().nth(dice.below(allowed().count().max(1) as u32) as usize)
    })
}
