//! A deck as a list of items: `Knight`, `evo Knight@14`, `Cannoneer`, `Towers@13` or `King Tower@14`.

use crate::{Catalog, Deck, Form};

/// A deck as a list of names, with its forms, its tower troop and any levels of its own. Reading them gives the same
/// deck.
pub fn deck_items(deck: &Deck, catalog: &Catalog) -> Vec<String> {
    let cards = deck.cards().map(|card| item(&catalog.name_in_form(card, deck.form(card)), deck.level(card)));
    let towers = deck.tower_troop().map(|troop| catalog.unit_name(troop)).or(deck.tower_level().map(|_| "Towers"));
    let king = deck.king_level().map(|level| item("King Tower", Some(level)));
    cards.into_iter().chain(towers.map(|name| item(name, deck.tower_level()))).chain(king).collect()
}

/// The name of its tower troop, be that the usual one.
pub fn tower_troop_name<'a>(deck: &Deck, catalog: &'a Catalog) -> &'a str {
    catalog.unit_name(deck.tower_troop().unwrap_or_else(|| catalog.usual_tower_troop()))
}

/// Its evolutions, its heroes, and its tower troop unless that is the usual one.
pub fn special_items(deck: &Deck, catalog: &Catalog) -> Vec<String> {
    let cards = deck.cards().into_iter().filter(|&card| deck.form(card) != Form::Base);
    let troop = deck.tower_troop().map(|troop| catalog.unit_name(troop).to_owned());
    cards.map(|card| catalog.name_in_form(card, deck.form(card))).chain(troop).collect()
}

pub(super) fn item(name: &str, level: Option<impl Into<u32>>) -> String {
    level.map_or_else(|| name.to_owned(), |level| format!("{name}@{}", level.into()))
}

/// An item's name and its level. `None` if what follows its `@` is no number.
pub(super) fn split_level(item: &str) -> Option<(&str, Option<u32>)> {
    item.rsplit_once('@').map_or(Some((item, None)), |(name, level)| Some((name, Some(level.trim().parse().ok()?))))
}
