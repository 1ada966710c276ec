//! Gives cards and kinds of unit numbers that stay the same as records are added.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::document::{Key, Source};
use super::error::{DataError, Kind};
use super::names::plain;
use super::source::{ALL_FILES, Record};
use crate::numbers::Numbers;

/// Each record's number, counted from 1 within its kind. A record that is removed keeps its number.
#[derive(Clone, Debug, Default)]
pub struct Numbering {
    numbers: BTreeMap<Key, usize>,
    highest: BTreeMap<Kind, usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lists {
    cards: Vec<String>,
    units: Vec<String>,
}

impl Numbering {
    /// Reads a JSON object whose `cards` and `units` list names in the order of their numbers.
    ///
    /// # Errors
    /// If it is anything else, or lists a name twice.
    pub fn read(source: &Source) -> Result<Self, DataError> {
        let Lists { cards, units } =
            serde_json::from_str(&source.text).map_err(|error| DataError::in_file(&source.file, error))?;
        let mut numbering = Self::default();
        for (kind, names) in [(Kind::Card, cards), (Kind::Unit, units)] {
            if let Some(name) = names.iter().find(|name| !numbering.add(&(kind, plain(name)))) {
                return Err(DataError::in_file(&source.file, format!("the {kind} {name:?} is listed twice")));
            }
        }
        Ok(numbering)
    }

    /// Gives a record the next number of its kind, unless it has one. Returns whether it was new.
    pub(super) fn add(&mut self, key: &Key) -> bool {
        let is_new = !self.numbers.contains_key(key);
        if is_new {
            let highest = self.highest.entry(key.0).or_default();
            *highest += 1;
            self.numbers.insert(key.clone(), *highest);
        }
        is_new
    }

    /// The numbers of a table's records, which have all been added.
    pub(super) fn of_table<T>(&self, kind: Kind, records: &[Record<T>]) -> Result<Numbers, DataError> {
        // Observations hold them as `i16`.
        let highest = i16::try_from(self.highest.get(&kind).copied().unwrap_or(0))
            .map_err(|_| DataError::in_file(ALL_FILES, format!("has more than {} {kind}s", i16::MAX)))?;
        let number = |record: &Record<T>| self.numbers[&(kind, plain(&record.place.name))] as i16;
        Ok(Numbers::new(records.iter().map(number).collect(), highest))
    }
}
