//! A file of decks, in text or JSON.

use std::collections::{BTreeMap, HashSet};

use serde_json::{Map, Value};

use super::draft::Draft;
use super::role::Role;
use super::{DeckError, DeckReading, Forms, api, json, text};
use crate::cards::cut_short;
use crate::{Catalog, Deck};

/// The most decks in a file.
pub const MOST_DECKS: usize = 128;
/// Keys under which JSON holds its list of decks or battles.
const LIST_KEYS: [&str; 5] = ["decks", "items", "battles", "battlelog", "data"];

/// The decks of a file, each with a name of its own. Remarks on the whole file go with its first deck.
///
/// # Errors
/// The first fault, with its line or its place in the JSON.
pub fn read_decks(text: &str, forms: Forms, catalog: &Catalog) -> Result<Vec<DeckReading>, DeckError> {
    if let Some(json) = json::parse(text) {
        return read_decks_json(&json?, forms, catalog);
    }
    let mut file = File::new(forms, catalog);
    text::read_all(text, catalog, |number, draft| file.add(draft).map_err(|error| error.at_line(number)))?;
    file.finish()
}

/// The same for JSON: a list of decks, decks by name, a battle log, or one deck.
///
/// # Errors
/// The first fault, with its place in the JSON.
pub fn read_decks_json(json: &Value, forms: Forms, catalog: &Catalog) -> Result<Vec<DeckReading>, DeckError> {
    let mut file = File::new(forms, catalog);
    file.add_json(json)?;
    file.finish()
}

/// The name itself, or else the first with a number after it that `is_free`.
pub fn unused_name(given: &str, mut is_free: impl FnMut(&str) -> bool) -> String {
    let numbered = (2..).map(|count| format!("{given} ({count})"));
    std::iter::once(given.to_owned()).chain(numbered).find(|name| is_free(name)).unwrap_or_default()
}

struct File<'a> {
    forms: Forms,
    catalog: &'a Catalog,
    decks: Vec<DeckReading>,
    /// How many of a log's sets of cards are no deck, by the reason.
    passed_over: BTreeMap<&'static str, usize>,
}

impl<'a> File<'a> {
    fn new(forms: Forms, catalog: &'a Catalog) -> Self {
        Self { forms, catalog, decks: Vec::new(), passed_over: BTreeMap::new() }
    }

    fn settle(&self, draft: Draft) -> Result<DeckReading, DeckError> {
        draft.finish(self.catalog)?.settle(self.forms)
    }

    fn add(&mut self, draft: Draft) -> Result<(), DeckError> {
        self.push(self.settle(draft)?)
    }

    fn push(&mut self, reading: DeckReading) -> Result<(), DeckError> {
        if self.decks.len() == MOST_DECKS {
            return Err(DeckError::malformed(format!("a file holds at most {MOST_DECKS} decks")));
        }
        self.decks.push(reading);
        Ok(())
    }

    fn add_json(&mut self, json: &Value) -> Result<(), DeckError> {
        match json {
            Value::Array(entries) if !self.are_cards(entries) => {
                entries.iter().zip(1..).try_for_each(|(entry, number)| {
                    self.add_json(entry).map_err(|error| error.at(format!("entry {number}")))
                })
            }
            _ if api::is_battle(json) => self.add_battle(json),
            Value::Object(keys) if !api::is_player(json) && !json::has_cards(keys) => self.add_by_name(keys),
            _ => self.add(json::read(json, self.catalog)?),
        }
    }

    /// Whether a list is one deck: some of its entries are single cards.
    fn are_cards(&self, entries: &[Value]) -> bool {
        let is_card = |entry: &&Value| match entry {
            Value::String(item) => text::is_one_card(item, self.catalog),
            Value::Object(keys) => {
                let is_holder =
                    keys.values().any(Value::is_array) || keys.contains_key("cards") || keys.contains_key("deck");
                let name = ["name", "card", "key"].iter().find_map(|&key| keys.get(key)?.as_str());
                !is_holder
                    && (entry["id"].is_number() || name.is_some_and(|name| self.catalog.find_in_form(name).is_some()))
            }
            _ => entry.is_number(),
        };
        entries.iter().take(Deck::SIZE).filter(is_card).count() * 2 > entries.len().min(Deck::SIZE)
    }

    fn add_by_name(&mut self, keys: &Map<String, Value>) -> Result<(), DeckError> {
        let is_list = |key: &str, value: &Value| {
            LIST_KEYS.contains(&key.to_lowercase().as_str())
                && (value.is_object() || value.as_array().is_some_and(|entries| !self.are_cards(entries)))
        };
        if let Some((key, list)) = keys.iter().find(|(key, value)| is_list(key, value)) {
            let first = self.decks.len();
            self.add_json(list).map_err(|error| error.at(key))?;
            let unread = keys.keys().filter(|&other| other != key && other != "paging");
            for other in unread {
                if !matches!(Role::of(other), None | Some(Role::Name | Role::Player | Role::Note)) {
                    return Err(DeckError::malformed(format!("{:?} belongs in each deck", cut_short(other))));
                }
                if let Some(deck) = self.decks.get_mut(first) {
                    deck.remarks.push(format!("the key {:?} is not read", cut_short(other)));
                }
            }
            return Ok(());
        }
        keys.iter().try_for_each(|(name, deck)| {
            let draft = json::read(deck, self.catalog).map(|draft| Draft { name: Some(name.clone()), ..draft });
            draft.and_then(|draft| self.add(draft)).map_err(|error| error.at(format!("{:?}", cut_short(name))))
        })
    }

    fn add_battle(&mut self, battle: &Value) -> Result<(), DeckError> {
        for draft in api::decks_of(battle, self.catalog) {
            match draft.and_then(|draft| self.settle(draft)) {
                // A log has its owner's deck in every battle, and not all of them show the towers' level.
                Ok(new) if self.decks.iter().any(|old| is_same(old, &new)) => {}
                Ok(new) => self.push(new)?,
                Err(error) => *self.passed_over.entry(error.why_no_deck().ok_or(error)?).or_default() += 1,
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Vec<DeckReading>, DeckError> {
        if !self.passed_over.is_empty() {
            let reasons: Vec<_> = self.passed_over.iter().map(|(why, count)| format!("{count} with {why}")).collect();
            let remark = format!("of the battle log's decks, these are passed over: {}", reasons.join(", "));
            self.decks
                .first_mut()
                .ok_or_else(|| DeckError::malformed(format!("no deck is left; {remark}")))?
                .remarks
                .push(remark);
        }
        let mut taken = HashSet::new();
        for (reading, number) in self.decks.iter_mut().zip(1..) {
            let given = reading.name.take().unwrap_or_else(|| format!("Deck {number}"));
            reading.name = Some(unused_name(&given, |name| taken.insert(name.to_owned())));
        }
        Ok(self.decks)
    }
}

/// Whether one player has the same cards and tower troop in both.
fn is_same(old: &DeckReading, new: &DeckReading) -> bool {
    old.name == new.name
        && old.deck.without_levels() == new.deck.without_levels()
        && old.deck.cards().into_iter().all(|card| old.deck.level(card) == new.deck.level(card))
}
