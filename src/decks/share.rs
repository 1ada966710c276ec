//! Writing the game's share links.

use super::draft::FORMS_BY_PLACE;
use crate::rows::Rarity;
use crate::{CardId, Catalog, Deck, Form};

/// The link that copies a deck into the game, unless the game lacks one of its cards.
pub fn share_link(deck: &Deck, catalog: &Catalog) -> Option<String> {
    let (tables, mut left) = (catalog.tables(), deck.cards().to_vec());
    let needs = |card: CardId| if tables[card].rarity == Rarity::Champion { Form::Hero } else { deck.form(card) };
    // The game gives the cards of its first places their forms. A place that is not needed gets a card that has none.
    let mut cards = Vec::new();
    for forms in FORMS_BY_PLACE {
        let is_plain = |&card: &CardId| needs(card) == Form::Base;
        let stays_plain =
            |card: &CardId| is_plain(card) && forms.iter().all(|&form| tables.in_form(*card, form).is_none());
        let special = left.iter().position(|&card| forms.contains(&needs(card)));
        let place = special.or_else(|| left.iter().position(stays_plain)).or_else(|| left.iter().position(is_plain));
        cards.push(left.remove(place.unwrap_or(0)));
    }
    cards.extend(left);

    let ids = cards
        .iter()
        .map(|&card| Some(tables[card].game_id).filter(|&id| catalog.card_with_game_id(id) == Some(card) && id > 0));
    let ids: Vec<_> = ids.map(|id| Some(id?.to_string())).collect::<Option<_>>()?;
    let slot = |&card: &CardId| match deck.form(card) {
        Form::Base => "0",
        Form::Evolution => "1",
        Form::Hero => "2",
    };
    let slots: Vec<_> = cards.iter().map(slot).collect();
    let troop =
        tables.tower_troops().iter().find(|troop| deck.tower_troop().is_none_or(|unit| unit == troop.unit))?.game_id;
    Some(format!(
        "https://link.clashroyale.com/en/?clashroyale://copyDeck?deck={}&slots={}&tt={troop}",
        ids.join(";"),
        slots.join(";")
    ))
}
