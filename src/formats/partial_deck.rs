//! The deck of a side of which a screen or a list of plays shows only some cards.

use serde_json::Value;

use crate::rows::Rarity;
use crate::{CardId, Catalog, Deck, Dice, Form};

/// The items of a deck that is missing or lists fewer than eight cards, and the cards that were guessed. The
/// cards that the scenario shows are added first, and the rest are drawn. Any other deck is left to the usual reader.
pub fn completed(
    written: Option<&Value>,
    shown: &[(CardId, Option<u8>)],
    dice: &mut Dice,
    catalog: &Catalog,
) -> Option<(Vec<String>, Vec<CardId>)> {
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

    for base in shown.iter().map(|&(card, _)| tables.base(card)) {
        if !cards.contains(&base) {
            // Most plays of an evolved card are of its base form.
            let own = || shown.iter().filter(|&&(card, _)| tables.base(card) == base);
            let form = own().map(|&(card, _)| tables[card].form).find(|&form| form != Form::Base);
            let (name, level) =
                (catalog.name_in_form(base, form.unwrap_or(Form::Base)), own().find_map(|shown| shown.1));
            cards.push(base);
            items.push(level.map_or_else(|| name.clone(), |level| format!("{name}@{level}")));
        }
    }
    // A champion could overfill the special slots.
    let mut others: Vec<_> =
        tables.cards().filter(|card| !cards.contains(card) && tables[*card].rarity != Rarity::Champion).collect();
    dice.shuffle(&mut others);
    others.truncate(Deck::SIZE.saturating_sub(cards.len()));
    items.extend(others.iter().map(|&card| catalog.name(card).to_owned()));
    Some((items, others))
}
