//! The deck of a side of which a screen shows only some cards.

use serde_json::Value;

use crate::rows::Rarity;
use crate::{CardId, Catalog, Deck, Dice};

/// The items of a deck that is missing or lists fewer than eight cards, with a remark on any that were guessed. The
/// cards that the scenario shows are added first, and the rest are drawn. Any other deck is left to the usual reader.
pub fn completed(
    written: Option<&Value>,
    shown: &[CardId],
    dice: &mut Dice,
    catalog: &Catalog,
) -> Option<(Vec<String>, Option<String>)> {
    let mut items: Vec<String> = match written {
        None => Vec::new(),
        Some(Value::String(list)) => list.split(',').filter(|item| !item.trim().is_empty()).map(Into::into).collect(),
        Some(list) => list.as_array()?.iter().map(|item| item.as_str().map(Into::into)).collect::<Option<_>>()?,
    };
    let (tables, mut cards) = (catalog.tables(), Vec::new());
    for item in items.iter().filter(|item| catalog.tower(item.split('@').next().unwrap_or(item)).is_none()) {
        cards.push(catalog.card_form_and_level(item).ok()?.0);
    }
    // A preset may go by the name of one card.
    let is_preset = || written.and_then(Value::as_str).is_some_and(|name| catalog.deck(name).is_ok());
    if cards.len() >= Deck::SIZE || is_preset() {
        return None;
    }

    for &card in shown {
        if !cards.contains(&tables.base(card)) {
            cards.push(tables.base(card));
            items.push(catalog.name_in_form(tables.base(card), tables[card].form));
        }
    }
    // A champion could overfill the special slots.
    let mut others: Vec<_> =
        tables.cards().filter(|card| !cards.contains(card) && tables[*card].rarity != Rarity::Champion).collect();
    dice.shuffle(&mut others);
    let guessed: Vec<_> =
        others.iter().take(Deck::SIZE.saturating_sub(cards.len())).map(|&card| catalog.name(card)).collect();
    let remark = (!guessed.is_empty())
        .then(|| format!("the cards that are not given are drawn at random: {}", guessed.join(", ")));
    items.extend(guessed.into_iter().map(Into::into));
    Some((items, remark))
}
