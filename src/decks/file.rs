//! A file of decks, in text or JSON.

use std::collections::{BTreeMap, HashSet};

use serde_json::{Map, Value};

use super::draft::Draft;
use super::role::Role;
use super::tidy::tidy;
use super::{DeckError, DeckReading, Forms, api, json, text};
use crate::cards::cut_short;
use crate::{Catalog, Deck};

/// The most decks in a file.
pub const MOST_DECKS: usize = 128;
/// Bounds the time that is spent on an object that holds something else than decks.
const MOST_UNREAD_KEYS: usize = 50;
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
        let reading = self.settle(draft)?;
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
            Value::Object(keys) if !api::is_player(json) && !json::is_deck(keys) => self.add_object(keys),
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
                    && (entry["id"].is_number()
                        || name.is_some_and(|name| self.catalog.find_in_form(&tidy(name)).is_some()))
            }
            _ => entry.is_number(),
        };
        entries.iter().take(Deck::SIZE).filter(is_card).count() * 2 > entries.len().min(Deck::SIZE)
    }

    /// Reads decks by name, and lists of decks or battles under a key such as `decks`.
    fn add_object(&mut self, keys: &Map<String, Value>) -> Result<(), DeckError> {
        api::check_answer(keys)?;
        let is_list = |(key, value): (&String, &Value)| {
            let is_several = || value.is_object() || value.as_array().is_some_and(|entries| !self.are_cards(entries));
            (LIST_KEYS.contains(&key.to_lowercase().as_str()) && is_several()) || api::is_wrapped(key, value)
        };
        let lists: Vec<_> = keys.iter().map(is_list).collect();
        let (first, has_list, mut unread) = (self.decks.len(), lists.contains(&true), Vec::new());
        for ((key, value), is_list) in keys.iter().zip(lists) {
            if is_list {
                self.add_json(value).map_err(|error| error.at(key.escape_debug()))?;
                continue;
            }
            let name = cut_short(key);
            match (json::read(value, self.catalog), Role::of(key)) {
                (Ok(draft), role) if !has_list || role.is_none() => {
                    let named = Draft { name: Some(key.clone()), ..draft };
                    self.add(named).map_err(|error| error.at(format!("{name:?}")))?;
                }
                (Err(error), _) if !has_list => return Err(error.at(format!("{name:?}"))),
                _ if key == "paging" => {}
                (_, None | Some(Role::Name | Role::Player | Role::Note)) => unread.push(name),
                _ => return Err(DeckError::malformed(format!("{name:?} belongs in each deck"))),
            }
            if unread.len() > MOST_UNREAD_KEYS {
                return Err(DeckError::malformed(format!("at most {MOST_UNREAD_KEYS} keys may hold no deck")));
            }
        }
        if let Some(deck) = self.decks.get_mut(first) {
            deck.remarks.extend(unread.iter().map(|key| format!("the key {key:?} is not read")));
        }
        Ok(())
    }

    fn add_battle(&mut self, battle: &Value) -> Result<(), DeckError> {
        for draft in api::decks_of(battle, self.catalog) {
            match draft.and_then(|draft| self.settle(draft)) {
                Ok(new) => self.add_played(new),
                Err(error) => self.pass_over(error.why_no_deck().ok_or(error)?),
            }
        }
        Ok(())
    }

    /// A log has its owner's deck in every battle. One that needs no remark, as on the King's level, is preferred.
    fn add_played(&mut self, new: DeckReading) {
        let has_room = self.decks.len() < MOST_DECKS;
        match self.decks.iter_mut().find(|old| is_same(old, &new)) {
            Some(old) => {
                let is_surer = new.remarks.is_empty() && !old.remarks.is_empty();
                if is_surer && old.deck.tower_level() == new.deck.tower_level() {
                    *old = new;
                }
            }
            None if has_room => self.decks.push(new),
            None => self.pass_over("no room among the most decks that a file holds"),
        }
    }

    fn pass_over(&mut self, why: &'static str) {
        *self.passed_over.entry(why).or_default() += 1;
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

/// Whether one player has the same cards, in any order, and the same tower troop in both.
fn is_same(old: &DeckReading, new: &DeckReading) -> bool {
    let item = |deck: &Deck, card| deck.place_of(card).map(|_| (deck.form(card), deck.level(card)));
    old.name == new.name
        && old.deck.tower_troop() == new.deck.tower_troop()
        && old.deck.cards().into_iter().all(|card| item(&old.deck, card) == item(&new.deck, card))
}
