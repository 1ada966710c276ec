//! Decks as Python gives them.

use std::collections::HashSet;
use std::path::PathBuf;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};
use serde_json::Value;
use threecrown::decks::{self, DeckReading, DeckSource, Forms, deck_items, unused_name};
use threecrown::formats::{names_a_file, read_text};
use threecrown::{Catalog, Deck};

use crate::cards::Cards;
use crate::convert::{at, in_file, json_of, warn, wrong_type};

pub struct DeckReader<'a> {
    pub catalog: &'a Catalog,
    /// Whether a level was asked for, which then replaces any that a deck has.
    pub has_level: bool,
}

/// One entrant's decks, as they were read.
struct Entry {
    source: DeckSource,
    name: Option<String>,
    remarks: Vec<String>,
}

fn items<'py>(given: &Bound<'py, PyAny>) -> Option<Vec<Bound<'py, PyAny>>> {
    (given.is_instance_of::<PyList>() || given.is_instance_of::<PyTuple>()).then(|| given.extract().ok())?
}

/// A `pathlib.Path`. A string is a deck.
pub fn path_of(given: &Bound<PyAny>) -> Option<PathBuf> {
    (!given.is_instance_of::<PyString>()).then(|| given.extract().ok())?
}

impl DeckReader<'_> {
    pub fn deck(&self, name: &str, given: &Bound<PyAny>) -> PyResult<Deck> {
        let reading = self.reading(name, given)?;
        warn(given.py(), name, &reading.remarks)?;
        Ok(reading.deck)
    }

    /// Refuses the words that [`DeckReader::source`] takes for drawn decks.
    pub fn refuse_drawn(&self, name: &str, given: &Bound<PyAny>) -> PyResult<()> {
        match given.extract::<&str>() {
            Ok(word) if DeckSource::named(word, self.catalog).map_err(at(name))?.is_some() => Err(at(name)(format!(
                "{word:?} is for batches and environments; a Battle draws no decks, so give one deck"
            ))),
            _ => Ok(()),
        }
    }

    /// A deck, a list or a file of decks, or one of the words `presets`, `random`, `random-base` and `mirror`.
    pub fn source(&self, name: &str, given: &Bound<PyAny>) -> PyResult<DeckSource> {
        let entry = self.entry(name, given)?;
        warn(given.py(), name, &entry.remarks)?;
        Ok(entry.source)
    }

    fn entry(&self, name: &str, given: &Bound<PyAny>) -> PyResult<Entry> {
        let word = given.extract::<&str>().ok();
        if let Some(source) =
            word.map(|word| DeckSource::named(word, self.catalog)).transpose().map_err(at(name))?.flatten()
        {
            return Ok(Entry { source, name: word.map(Into::into), remarks: Vec::new() });
        }
        let not_one = match self.reading(name, given) {
            Ok(reading) => return Ok(reading.into()),
            Err(error) => error,
        };
        let is_deck = |item: &Bound<PyAny>| items(item).is_some() || self.reading(name, item).is_ok();
        let readings = match (path_of(given), items(given)) {
            (Some(path), _) => self.file(&path).ok().filter(|decks| decks.len() > 1).ok_or(not_one)?,
            (_, Some(items)) if items.is_empty() || items.iter().any(is_deck) => {
                let deck = |(place, item)| self.reading(&format!("{name}[{place}]"), item);
                items.iter().enumerate().map(deck).collect::<PyResult<_>>()?
            }
            _ => return Err(not_one),
        };
        let source = DeckSource::Listed(readings.iter().map(|reading| reading.deck).collect());
        Ok(Entry { source, name: None, remarks: readings.into_iter().flat_map(|reading| reading.remarks).collect() })
    }

    fn reading(&self, name: &str, given: &Bound<PyAny>) -> PyResult<DeckReading> {
        let json = match path_of(given) {
            Some(path) => read_text(&path).map_err(in_file(&path))?.into(),
            None => json_of(name, given)?,
        };
        if !matches!(json, Value::String(_) | Value::Array(_) | Value::Object(_)) {
            return Err(wrong_type(name, "a deck as a string, a list of names, a dict or a path", given));
        }
        let reading = DeckReading::of_json(&json, self.catalog).and_then(|request| request.settle(Forms::Exact));
        Ok(self.levelled(reading.map_err(at(name))?))
    }

    fn levelled(&self, reading: DeckReading) -> DeckReading {
        if self.has_level { reading.without_levels() } else { reading }
    }

    fn file(&self, path: &std::path::Path) -> PyResult<Vec<DeckReading>> {
        let readings = decks::read_decks(&read_text(path).map_err(in_file(path))?, Forms::Exact, self.catalog);
        Ok(readings.map_err(at(path.display()))?.into_iter().map(|reading| self.levelled(reading)).collect())
    }

    /// Several entrants: from a file, a dict by name, a battle log, a list, or one deck. `None` is the presets.
    fn entries(&self, name: &str, given: &Bound<PyAny>) -> PyResult<Vec<Entry>> {
        if given.is_none() || given.eq("presets")? {
            let entry = |(name, deck): (&str, Deck)| Entry {
                source: deck.into(),
                name: Some(name.into()),
                remarks: Vec::new(),
            };
            return Ok(self.catalog.presets().map_err(at(name))?.into_iter().map(entry).collect());
        }
        if let Ok(path) = given.extract::<PathBuf>() {
            return match self.entry(name, given) {
                Ok(entry) if !path.is_file() => Ok(vec![entry]),
                Err(error) if given.is_instance_of::<PyString>() && !names_a_file(&path) => Err(error),
                _ => Ok(self.file(&path)?.into_iter().map(Into::into).collect()),
            };
        }
        if let Ok(by_name) = given.cast::<PyDict>() {
            let read = |(key, decks): (Bound<PyAny>, _)| {
                let key: String = key.extract().map_err(|_| wrong_type(name, "names that are strings", &key))?;
                self.entry(&key, &decks).map(|entry| Entry { name: Some(key), ..entry })
            };
            return by_name.iter().map(read).collect();
        }
        let items = items(given).ok_or_else(|| wrong_type(name, "a path, a list or a dict", given))?;
        if items.iter().any(|item| item.cast::<PyDict>().is_ok_and(|battle| battle.contains("team").unwrap_or(false))) {
            let readings =
                decks::read_decks_json(&json_of(name, given)?, Forms::Exact, self.catalog).map_err(at(name))?;
            return Ok(readings.into_iter().map(|reading| self.levelled(reading).into()).collect());
        }
        match self.reading(name, given) {
            Ok(only) => Ok(vec![only.into()]),
            Err(_) => {
                items.iter().enumerate().map(|(place, decks)| self.entry(&format!("{name}[{place}]"), decks)).collect()
            }
        }
    }
}

impl From<DeckReading> for Entry {
    fn from(DeckReading { deck, name, remarks }: DeckReading) -> Self {
        Self { source: deck.into(), name, remarks }
    }
}

/// A name, decks and remarks. The decks are a word or lists of names, which another machine reads alike.
type Entrant = (String, Py<PyAny>, Vec<String>);

/// Each entrant of a file, a list or a dict.
#[pyfunction]
pub fn read_entrants(name: &str, given: &Bound<PyAny>, has_level: bool, cards: &Cards) -> PyResult<Vec<Entrant>> {
    let (py, catalog, mut taken) = (given.py(), &cards.catalog, HashSet::new());
    let plain = |(number, Entry { source, name, remarks }): (usize, _)| {
        let name = unused_name(&name.unwrap_or_else(|| format!("Deck {number}")), |name| taken.insert(name.to_owned()));
        warn(py, &name, &remarks)?;
        let decks = match &source {
            DeckSource::Listed(decks) => {
                decks.iter().map(|deck| deck_items(deck, catalog)).collect::<Vec<_>>().into_py_any(py)
            }
            drawn => drawn.items(catalog).concat().into_py_any(py),
        };
        Ok((name, decks?, remarks))
    };
    (1..).zip(DeckReader { catalog, has_level }.entries(name, given)?).map(plain).collect()
}
