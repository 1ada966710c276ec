//! Finds a deal in which all of a side's plays are legal.
//!
//! Only the first four draws depend on the deal: after those, cards come back in the order in which they were played.
//! So no search is needed. Dealing the cards in the order of their first plays has each in the hand as early as any
//! deal could.

use super::error::fault;
use super::{ScenarioError, ScenarioFault};
use crate::matches::TimedCommand;
use crate::rows::CardFlags;
use crate::{BySide, CardId, Catalog, Command, Deck};

/// The cards in a hand, and so also those that come between two plays of a card.
const HAND: usize = Deck::SIZE / 2;

/// The decks, in an order that deals the plays.
///
/// # Errors
/// The first play that no deal allows.
pub(super) fn inferred(
    decks: BySide<Deck>,
    commands: &[TimedCommand],
    catalog: &Catalog,
) -> Result<BySide<Deck>, ScenarioError> {
    let mut in_time: Vec<_> = commands.iter().enumerate().collect();
    in_time.sort_by_key(|(_, timed)| timed.tick);
    let mut played = BySide::<Vec<CardId>>::default();
    for (index, &TimedCommand { tick, side, command, .. }) in in_time {
        let Command::Play { card, .. } = command else { continue };
        if let Some(obstacle) = obstacle(card, &played[side], &decks[side], catalog) {
            let why = format!("{side}'s {} at tick {tick} {obstacle}", catalog.name(card));
            return Err(fault(format!("plays[{index}]"), ScenarioFault::NoDeal(why)));
        }
        played[side].push(card);
    }
    Ok(BySide::from_fn(|side| dealt_for(decks[side], &played[side], catalog)))
}

fn is_dealt_late(card: CardId, catalog: &Catalog) -> bool {
    catalog.tables()[card].flags.contains(CardFlags::DEALT_LATE)
}

/// Why a card cannot be in the hand after these plays.
fn obstacle(card: CardId, earlier: &[CardId], deck: &Deck, catalog: &Catalog) -> Option<String> {
    if deck.place_of(card).is_none() {
        return Some(format!("is not in its deck of {}", deck.cards().map(|own| catalog.name(own)).join(", ")));
    }
    if earlier.is_empty() && is_dealt_late(card, catalog) {
        return Some("is its first play, and that card is never in the opening hand".to_owned());
    }
    let between = earlier.iter().rev().take(HAND).position(|&other| other == card)?;
    Some(format!(
        "comes back after {between} other cards, and that takes {HAND}; a play is missing, or this one was a Mirror"
    ))
}

fn dealt_for(deck: Deck, played: &[CardId], catalog: &Catalog) -> Deck {
    let first_play = |card| played.iter().position(|&other| other == card).unwrap_or(usize::MAX);
    let in_order = deck.sorted_by_key(first_play);
    let hand: Vec<_> = in_order.cards().into_iter().filter(|&card| !is_dealt_late(card, catalog)).take(HAND).collect();
    in_order.sorted_by_key(|card| !hand.contains(&card))
}
