//! One item of a list: `Knight`, `evo Knight`, `knight-ev1`, `Knight@14` or `Towers@13`.

use super::{DeckError, Draft, Form, TOWER_TROOPS};
use crate::catalog::{cut_short, plain};
use crate::{CardId, Catalog, Deck};

const TOWERS: &str = "Towers";
/// Words that name a form before or after a card, longest first.
const FORM_WORDS: [(&str, Form); 5] = [
    ("evolution", Form::Evolution),
    ("evolved", Form::Evolution),
    ("evo", Form::Evolution),
    ("ev1", Form::Evolution),
    ("hero", Form::Hero),
];

/// A deck as a list of names, with any levels of its own. Reading them gives the same deck.
pub fn deck_items(deck: &Deck, catalog: &Catalog) -> Vec<String> {
    let item = |name: &str, level: Option<u8>| level.map_or_else(|| name.to_owned(), |level| format!("{name}@{level}"));
    let cards = deck.cards().into_iter().map(|card| item(catalog.name(card), deck.level(card)));
    cards.chain(deck.tower_level().map(|level| item(TOWERS, Some(level)))).collect()
}

pub(super) fn add(draft: &mut Draft, item: &str, catalog: &Catalog) -> Result<(), DeckError> {
    let (name, level) = split_level(item.trim().trim_matches(['"', '\'']))?;
    let troop = TOWER_TROOPS.iter().find(|(_, troop)| plain(troop) == plain(name));
    if let Some(&(game_id, _)) = troop.or((plain(name) == plain(TOWERS)).then_some(&TOWER_TROOPS[0])) {
        draft.ask_for_tower_troop(game_id);
        if level.is_some_and(|level| draft.tower_level.replace(level).is_some()) {
            return Err(DeckError::Malformed("the towers are given a level twice".to_owned()));
        }
        return Ok(());
    }
    let card = catalog.card(name).or_else(|unknown| {
        let (card, form) = in_a_form(name, catalog).ok_or(unknown)?;
        draft.ask_for_form(card, form, catalog);
        Ok::<_, DeckError>(card)
    })?;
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

fn in_a_form(name: &str, catalog: &Catalog) -> Option<(CardId, Form)> {
    let name = plain(name).replace(['(', ')'], "");
    FORM_WORDS.into_iter().find_map(|(word, form)| {
        let base = name.strip_prefix(word).or_else(|| name.strip_suffix(word))?;
        Some((catalog.card(base).ok()?, form))
    })
}
