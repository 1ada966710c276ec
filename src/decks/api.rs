//! Decks in JSON: the game's API's profiles and battle logs, and plain lists.

use serde::Deserialize;
use serde_json::Value;

use super::{DeckError, DeckReading, DeckRequest, Draft, FORMS_BY_PLACE, card_numbered, names};
use crate::cards::plain;
use crate::files::json::Whole;
use crate::rows::Rarity;
use crate::{Catalog, Form};

/// How far each rarity's levels are from the common scale.
const RARITIES: [(&str, u32); 5] = [("common", 0), ("rare", 2), ("epic", 5), ("legendary", 8), ("champion", 10)];

/// The API gives many more keys, which say nothing of the battle.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ApiCard {
    id: Option<Whole<u32>>,
    name: Option<String>,
    level: Option<Whole<u16>>,
    rarity: Option<String>,
    evolution_level: Option<Whole<u8>>,
}

/// What a list's `evolutionLevel`s tell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Listed {
    FormsPlayed,
    FormsOwned,
}

fn malformed(cause: impl Into<String>) -> DeckError {
    DeckError::Malformed(cause.into())
}

/// The players of one battle of a log: the log's owner first.
pub(super) fn players(battle: &Value) -> impl Iterator<Item = &Value> {
    ["team", "opponent"].into_iter().filter_map(|key| battle.get(key)?.as_array()).flatten()
}

pub(super) fn read(json: &Value, catalog: &Catalog) -> Result<DeckRequest, DeckError> {
    if let Some(player) = players(json.get(0).unwrap_or(json)).next() {
        let mut request = read_holder(player, catalog).map_err(|error| error.at("team[0]"))?;
        request.reading.remarks.push("of the battle log, the first battle's first player is read".to_owned());
        return Ok(request);
    }
    match json {
        Value::Array(cards) => read_cards(cards, Listed::FormsPlayed, None, catalog),
        _ => read_holder(json, catalog),
    }
}

/// Reads a profile, a player of a battle, or an object with a `name` and `cards`.
pub(super) fn read_holder(holder: &Value, catalog: &Catalog) -> Result<DeckRequest, DeckError> {
    // A profile's `cards` is the whole collection, so its `currentDeck` comes first.
    let (key, support, listed) = match (holder.get("currentDeck"), holder.get("cards")) {
        (Some(_), _) => ("currentDeck", "currentDeckSupportCards", Listed::FormsOwned),
        (None, Some(_)) => ("cards", "supportCards", Listed::FormsPlayed),
        (None, None) => {
            return Err(malformed("a deck is a list of cards, or has one under \"cards\" or \"currentDeck\""));
        }
    };
    let request = match &holder[key] {
        Value::Array(cards) => read_cards(cards, listed, holder[support].get(0), catalog),
        Value::String(text) => DeckReading::parse(text, catalog),
        _ => Err(malformed("must be a list of cards")),
    };
    Ok(request.map_err(|error| error.at(key))?.named(holder["name"].as_str()))
}

fn read_cards(
    cards: &[Value],
    listed: Listed,
    support: Option<&Value>,
    catalog: &Catalog,
) -> Result<DeckRequest, DeckError> {
    let mut draft = Draft::default();
    for (place, card) in cards.iter().enumerate() {
        let anywhere: &[Form] = if listed == Listed::FormsOwned { &[] } else { &[Form::Evolution, Form::Hero] };
        let takes = [FORMS_BY_PLACE.get(place).copied().unwrap_or_default(), anywhere].concat();
        match card {
            Value::String(item) => names::add(&mut draft, item, catalog)?,
            _ => ApiCard::of(card)
                .and_then(|card| card.add(&mut draft, &takes, catalog))
                .map_err(|error| error.at(format!("card {}", place + 1)))?,
        }
    }
    if let Some(troop) = support {
        ApiCard::of(troop)
            .and_then(|troop| troop.add_tower(&mut draft, catalog))
            .map_err(|error| error.at("the tower troop"))?;
    }
    if cards.iter().any(|card| card.get("level").is_some()) {
        draft.remarks.push(match draft.tower_level {
            Some(level) => format!("the tower troop's level, {level}, is read as the King Tower's too"),
            None => "the JSON gives levels for the cards, but none for the towers".to_owned(),
        });
    }
    draft.finish(catalog)
}

impl ApiCard {
    fn of(json: &Value) -> Result<Self, DeckError> {
        if !json.is_object() {
            return Err(malformed("must be a name, or an object with an \"id\" or a \"name\""));
        }
        serde_path_to_error::deserialize(json).map_err(|error| malformed(error.to_string()))
    }

    /// `takes` is the forms that its place in the deck allows, the likeliest first.
    fn add(&self, draft: &mut Draft, takes: &[Form], catalog: &Catalog) -> Result<(), DeckError> {
        let card = match (self.id, &self.name) {
            (Some(Whole(game_id)), _) => card_numbered(game_id, catalog)?,
            (None, Some(name)) => catalog.card(name)?,
            (None, None) => return Err(malformed("needs an \"id\" or a \"name\"")),
        };
        draft.cards.push((card, self.common_level(catalog.tables()[card].rarity)?));
        let bit = |form| if form == Form::Hero { 2 } else { 1 };
        let owned = self.evolution_level.map_or(0, |Whole(bits)| bits);
        if let Some(&form) = takes.iter().find(|&&form| owned & bit(form) != 0) {
            draft.ask_for_form(card, form, catalog);
        }
        Ok(())
    }

    fn add_tower(&self, draft: &mut Draft, catalog: &Catalog) -> Result<(), DeckError> {
        match (self.id, &self.name) {
            (Some(Whole(game_id)), _) => draft.ask_for_tower_troop_numbered(game_id, catalog),
            (None, Some(name)) => {
                draft.ask_for_tower_troop(catalog.tower_troop(name).map_err(|why| malformed(why.to_string()))?)
            }
            (None, None) => Err(malformed("needs an \"id\" or a \"name\"")),
        }?;
        draft.tower_level = self.common_level(Rarity::Common)?;
        Ok(())
    }

    /// The API counts each rarity's levels from 1.
    fn common_level(&self, known: Rarity) -> Result<Option<u32>, DeckError> {
        let rarity = self.rarity.as_deref().map_or_else(|| known.to_string(), plain);
        let found = RARITIES.iter().find(|&&(name, _)| name == rarity);
        let &(_, offset) = found.ok_or_else(|| malformed(format!("{rarity:?} is not a rarity")))?;
        match self.level {
            Some(Whole(0)) => Err(malformed("levels start at 1")),
            level => Ok(level.map(|Whole(level)| u32::from(level) + offset)),
        }
    }
}
