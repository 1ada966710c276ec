//! One deck in JSON: a list of cards, or an object whose keys say what its values are.

use serde_json::{Map, Value};

use super::draft::Draft;
use super::role::Role;
use super::text::{self, Cell};
use super::{DeckError, api};
use crate::Catalog;
use crate::cards::cut_short;

/// The JSON of a text, unless it is something else. Several values in a row, as in JSON Lines, give a list.
pub(super) fn parse(text: &str) -> Option<Result<Value, DeckError>> {
    let mut text = text.trim_start_matches('\u{feff}').trim().trim_end_matches("```");
    while ["```", "//", "# "].iter().any(|mark| text.starts_with(mark)) {
        text = text.split_once(['\n', '\r'])?.1.trim_start();
    }
    // A list of names in brackets is JSON; a label in brackets before a link is not.
    let opens_list = |rest: &str| rest.trim_start().starts_with(['{', '[', '"', ']']);
    (text.starts_with('{') || text.strip_prefix('[').is_some_and(opens_list)).then(|| {
        let values: Result<Vec<Value>, _> = serde_json::Deserializer::from_str(text).into_iter().collect();
        let values = values.map_err(|error| DeckError::malformed(format!("not valid JSON: {error}")))?;
        Ok(<[Value; 1]>::try_from(values).map_or_else(Value::Array, |[value]| value))
    })
}

pub(super) fn read(json: &Value, catalog: &Catalog) -> Result<Draft, DeckError> {
    match json {
        Value::String(text) => parse(text).map_or_else(|| text::read_one(text, catalog), |json| read(&json?, catalog)),
        _ if api::is_battle(json.get(0).unwrap_or(json)) => api::owners_deck(json, catalog),
        Value::Array(cards) => api::read_cards(cards, Vec::new(), catalog),
        _ if api::is_player(json) => api::read_player(json, catalog),
        Value::Object(keys) if has_cards(keys) => read_object(keys, catalog),
        Value::Object(keys) if are_levels(keys) => {
            let mut cells = Vec::new();
            add_cells(&mut cells, Role::Cards, json)?;
            text::read_cells(&cells, catalog)
        }
        Value::Object(keys) => {
            api::check_answer(keys)?;
            let (key, inner) = keys.iter().find(|(key, value)| api::is_wrapped(key, value)).ok_or_else(no_deck)?;
            let mut draft = read(inner, catalog).map_err(|error| error.at(key.escape_debug()))?;
            draft.remarks.extend((keys.len() > 1).then(|| format!("only the key {:?} is read", cut_short(key))));
            Ok(draft)
        }
        _ => Err(no_deck()),
    }
}

fn no_deck() -> DeckError {
    DeckError::malformed("a deck is a list of cards, or has one under \"cards\" or \"currentDeck\"")
}

/// Whether the object is one deck, rather than decks by name.
pub(super) fn is_deck(keys: &Map<String, Value>) -> bool {
    has_cards(keys) || are_levels(keys)
}

/// `{"Knight": 14, "Zap": 13, ...}`
fn are_levels(keys: &Map<String, Value>) -> bool {
    keys.len() > 1 && keys.values().all(Value::is_number)
}

fn has_cards(keys: &Map<String, Value>) -> bool {
    keys.iter().any(|(key, value)| match Role::of(key) {
        Some(Role::Cards) => true,
        Some(Role::Deck) => key.eq_ignore_ascii_case("deck") || key.to_lowercase().ends_with("list"),
        _ => matches!(key.as_str(), "link" | "url" | "preset") && value.is_string(),
    })
}

fn read_object(keys: &Map<String, Value>, catalog: &Catalog) -> Result<Draft, DeckError> {
    let (mut cells, mut cards, mut unread) = (Vec::new(), None, Vec::new());
    let nested = |(key, value): (&String, &Value)| Role::of(key) == Some(Role::Deck) && value.is_object();
    let inner = keys.iter().filter(|&entry| nested(entry)).filter_map(|(_, value)| value.as_object()).flatten();
    for (key, value) in keys.iter().filter(|&entry| !nested(entry)).chain(inner) {
        let role = Role::of(key).unwrap_or(Role::Unknown);
        match (role, value) {
            (Role::Note, _) => {}
            (Role::Cards | Role::Deck, Value::Array(list)) if cards.is_none() => cards = Some(list),
            // A text may be a preset or a link as well as cards.
            (Role::Cards, Value::String(text)) => cells.push(Cell { role: Some(Role::Unknown), text: text.clone() }),
            (Role::Unknown, Value::Object(_)) => unread.push(key),
            _ => add_cells(&mut cells, role, value).map_err(|error| error.at(key.escape_debug()))?,
        }
    }
    let mut draft = match cards {
        Some(list) => api::read_cards(list, cells, catalog)?,
        None => text::read_cells(&cells, catalog)?,
    };
    draft.remarks.extend(unread.iter().take(5).map(|key| format!("the key {key:?} is not read")));
    Ok(draft)
}

fn add_cells(cells: &mut Vec<Cell>, role: Role, value: &Value) -> Result<(), DeckError> {
    let mut add = |role, text| cells.push(Cell { role: Some(role), text });
    match value {
        Value::Array(items) => items.iter().try_for_each(|item| add_cells(cells, role, item))?,
        // `{"name": "Cannoneer", "level": 12}`
        Value::Object(keys) if role == Role::TowerTroop => keys.values().for_each(|value| add(role, plain_text(value))),
        // `{"Knight": 14}`
        Value::Object(keys) if matches!(role, Role::Cards | Role::Level | Role::CardLevel | Role::Forms) => {
            for (card, value) in keys {
                let mark = if value.is_number() { '@' } else { ' ' };
                let role = if role == Role::Cards { role } else { Role::Unknown };
                add(role, format!("{card}{mark}{}", plain_text(value)));
            }
        }
        Value::Object(_) if role == Role::Unknown => {}
        Value::Object(_) => return Err(DeckError::malformed("must be a text, a number or a list of them")),
        _ => add(role, plain_text(value)),
    }
    Ok(())
}

pub(super) fn plain_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        _ => value.to_string(),
    }
}
