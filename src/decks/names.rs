//! One item of a list: `Knight`, `evo Knight`, `knight-ev1`, `Knight@14`, `Cannoneer` or `Towers@13`.

use super::{DeckError, Draft};
use crate::cards::{cut_short, plain};
use crate::{Catalog, Deck, Form, UnitKind};

const TOWERS: &str = "Towers";

/// A deck as a list of names, with its forms, its tower troop and any levels of its own. Reading them gives the same
/// deck.
pub fn deck_items(deck: &Deck, catalog: &Catalog) -> Vec<String> {
    let item = |name: &str, level: Option<u8>| level.map_or_else(|| name.to_owned(), |level| format!("{name}@{level}"));
    let cards = deck.cards().map(|card| item(&catalog.name_in_form(card, deck.form(card)), deck.level(card)));
    let towers = deck.tower_troop().map(|troop| catalog.unit_name(troop)).or(deck.tower_level().map(|_| TOWERS));
    cards.into_iter().chain(towers.map(|name| item(name, deck.tower_level()))).collect()
}

/// The name of its tower troop, be that the usual one.
pub fn tower_troop_name<'a>(deck: &Deck, catalog: &'a Catalog) -> &'a str {
    catalog.unit_name(deck.tower_troop().unwrap_or_else(|| usual_tower_troop(catalog)))
}

pub(super) fn usual_tower_troop(catalog: &Catalog) -> UnitKind {
    catalog.tables().arena().sites[1].unit
}

/// Its evolutions, its heroes, and its tower troop unless that is the usual one.
pub fn special_items(deck: &Deck, catalog: &Catalog) -> Vec<String> {
    let cards = deck.cards().into_iter().filter(|&card| deck.form(card) != Form::Base);
    let troop = deck.tower_troop().map(|troop| catalog.unit_name(troop).to_owned());
    cards.map(|card| catalog.name_in_form(card, deck.form(card))).chain(troop).collect()
}

pub(super) fn add(draft: &mut Draft, item: &str, catalog: &Catalog) -> Result<(), DeckError> {
    let (name, level) = split_level(item.trim().trim_matches(['"', '\'']))?;
    let troop = catalog.tower_troop(name).ok();
    if troop.is_some() || plain(name) == plain(TOWERS) {
        if level.is_some_and(|level| draft.tower_level.replace(level).is_some()) {
            return Err(DeckError::Malformed("the towers are given a level twice".to_owned()));
        }
        return troop.map_or(Ok(()), |troop| draft.ask_for_tower_troop(troop));
    }
    let (card, form) = catalog.card_and_form(name)?;
    draft.ask_for_form(card, form, catalog);
    draft.cards.push((card, level));
    Ok(())
}

pub(super) fn is_item(text: &str, catalog: &Catalog) -> bool {
    add(&mut Draft::default(), text, catalog).is_ok()
}

fn split_level(item: &str) -> Result<(&str, Option<u32>), DeckError> {
    let Some((name, level)) = item.rsplit_once('@') else { return Ok((item, None)) };
    let fault = |_| DeckError::Malformed(format!("{:?} needs a level after its @", cut_short(item)));
    Ok((name, Some(level.trim().parse().map_err(fault)?)))
}
