//! Forks in which all that a player cannot see is drawn anew.

use threecrown_cardgen::rows::{CardFlags, Form};
use threecrown_cardgen::{CardId, Tables};

use super::View;
use crate::state::{DECK, HAND, Player};
use crate::{Battle, Dice};

impl View<'_> {
    /// A battle that the player cannot tell from this one. See [`Battle::redraw_from`].
    pub fn redraw(&self, dice: &mut Dice) -> Battle {
        let mut fork = *self.battle;
        self.redraw_hidden(&mut fork, dice);
        fork
    }

    fn redraw_hidden(&self, fork: &mut Battle, dice: &mut Dice) {
        fork.dice = dice.split();
        fork.orders.retain(|order| order.side() == self.side);
        if !fork.is_sandbox() {
            redraw_cards(&mut fork.players[!self.side], self.tables, dice);
        }
    }
}

impl Battle {
    /// Makes this battle one that the player cannot tell from the battle in its view, and that depends on nothing
    /// hidden from it.
    ///
    /// The cards that the enemy has played keep their places in its cycle, and it keeps its elixir. Each of its other
    /// cards is drawn evenly from the rest of the game's, at its towers' level. A card has a form only if that has been seen. Its waiting
    /// commands are dropped, and the generator is new.
    pub fn redraw_from(&mut self, view: &View, dice: &mut Dice) {
        self.fork_from(view.battle);
        view.redraw_hidden(self, dice);
    }
}

impl Dice {
    /// New dice, seeded by draws from these.
    pub fn split(&mut self) -> Self {
        Self::new(u64::from(self.below(u32::MAX)) << 32 | u64::from(self.below(u32::MAX)))
    }
}

fn redraw_cards(player: &mut Player, tables: &Tables, dice: &mut Dice) {
    let known = *player;
    let held = known.hand.iter().filter_map(|card| card.get()).count();
    let queued = known.queue.into_iter().map_while(CardId::get);

    // The slots of the hand would give away the deal, so the cards known to be there come first.
    let mut cards = [CardId::NONE; DECK];
    let seen_in_hand = known.revealed.into_iter().map_while(CardId::get).filter(|card| known.hand.contains(card));
    cards.iter_mut().zip(seen_in_hand).for_each(|(place, card)| *place = card);
    cards[held..].iter_mut().zip(queued).filter(|&(_, card)| known.has_revealed(card)).for_each(|(place, card)| {
        *place = card;
    });

    let has_opening_hand = known.revealed[0] == CardId::NONE;
    for place in 0..DECK {
        if cards[place] == CardId::NONE {
            let is_too_early =
                |card: CardId| has_opening_hand && place < HAND && tables[card].flags.contains(CardFlags::DEALT_LATE);
            cards[place] = draw_card(tables, dice, |card| !cards.contains(&card) && !is_too_early(card))
                .or_else(|| draw_card(tables, dice, |card| !cards.contains(&card)))
                .expect("tables that can deal a deck have eight cards");
        }
    }

    (player.hand, player.queue) = ([CardId::NONE; HAND], [CardId::NONE; DECK]);
    player.hand[..held].copy_from_slice(&cards[..held]);
    player.queue[..DECK - held].copy_from_slice(&cards[held..]);
    player.deck = cards;
    player.levels = cards.map(|card| if known.has_revealed(card) { known.level_of(card) } else { known.level });
    let forms = cards.map(|card| known.known_form(card));
    (player.forms, player.cycles) = (forms.map(|(form, _)| form as u8), forms.map(|(_, cycles)| cycles));
    player.shown_forms = forms.iter().rfold(0, |bits, (form, _)| bits << 1 | u16::from(*form == Form::Evolution));
    player.game_ids = cards.map(|card| tables[card].game_id);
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
