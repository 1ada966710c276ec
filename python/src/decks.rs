//! Decks as Python gives them.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};
use serde_json::{Value, json};
use threecrown::decks::{DeckReading, Forms, deck_items};
use threecrown::formats::read_text;
use threecrown::learning::Decks;
use threecrown::{Catalog, Deck};

use crate::cards::Cards;
use crate::convert::{at, in_file, json_of, warn, wrong_type};

pub struct DeckReader<'a> {
    pub catalog: &'a Catalog,
    /// Whether a level was asked for, which then replaces any that a deck has.
    pub has_level: bool,
}

fn items<'py>(given: &Bound<'py, PyAny>) -> Option<Vec<Bound<'py, PyAny>>> {
    (given.is_instance_of::<PyList>() || given.is_instance_of::<PyTuple>()).then(|| given.extract().ok())?
}

impl DeckReader<'_> {
    pub fn deck(&self, name: &str, given: &Bound<PyAny>) -> PyResult<Deck> {
        let reading = self.levelled(self.reading(name, given)?);
        warn(given.py(), name, &reading.remarks)?;
        Ok(reading.deck)
    }

    /// A deck, a list of decks, or one of the words `presets`, `random` and `random-base`. `None` is a script's own deck.
    pub fn source(&self, name: &str, given: &Bound<PyAny>) -> PyResult<Decks> {
        let is_deck = |item: &Bound<PyAny>| items(item).is_some() || self.reading(name, item).is_ok();
        let presets = || Ok(self.catalog.presets().map_err(at(name))?.into_iter().map(|(_, deck)| deck).collect());
        let listed = match (given.extract::<&str>().ok(), items(given)) {
            (Some("random"), _) => return Ok(Decks::Random),
            (Some("random-base"), _) => return Ok(Decks::RandomBase),
            (Some("presets"), _) => presets()?,
            _ if given.is_none() => return presets().map(Decks::OwnOr),
            (_, Some(items)) if items.is_empty() || items.iter().any(is_deck) => {
                let deck = |(place, item)| self.deck(&format!("{name}[{place}]"), item);
                items.iter().enumerate().map(deck).collect::<PyResult<_>>()?
            }
            _ => vec![self.deck(name, given)?],
        };
        Ok(Decks::Listed(listed))
    }

    fn reading(&self, name: &str, given: &Bound<PyAny>) -> PyResult<DeckReading> {
        let json = match given.extract::<PathBuf>() {
            Ok(path) if !given.is_instance_of::<PyString>() => read_text(&path).map_err(in_file(&path))?.into(),
            _ => json_of(name, given)?,
        };
        if !matches!(json, Value::String(_) | Value::Array(_) | Value::Object(_)) {
            return Err(wrong_type(name, "a deck as a string, a list of names, a dict or a path", given));
        }
        DeckReading::of_json(&json, self.catalog).and_then(|request| request.settle(Forms::Exact)).map_err(at(name))
    }

    fn levelled(&self, reading: DeckReading) -> DeckReading {
        if self.has_level { reading.without_levels() } else { reading }
    }

    /// Decks that each have a name of their own, from a file, a list or a dict.
    fn named(&self, given: &Bound<PyAny>) -> PyResult<Vec<DeckReading>> {
        if given.is_none() {
            let reading = |(name, deck): (&str, _)| DeckReading { deck, name: Some(name.to_owned()), remarks: vec![] };
            return Ok(self.catalog.presets().map_err(at("decks"))?.into_iter().map(reading).collect());
        }
        if let Ok(path) = given.extract::<PathBuf>() {
            let text = read_text(&path).map_err(in_file(&path))?;
            return threecrown::decks::read_decks(&text, Forms::Exact, self.catalog).map_err(at(path.display()));
        }
        if let Ok(by_name) = given.cast::<PyDict>() {
            let read = |(name, deck): (Bound<PyAny>, _)| {
                let name: String = name.extract().map_err(|_| wrong_type("decks", "names that are strings", &name))?;
                self.reading(&name, &deck).map(|reading| DeckReading { name: Some(name), ..reading })
            };
            return by_name.iter().map(read).collect();
        }
        let items = items(given).ok_or_else(|| wrong_type("decks", "a path, a list or a dict", given))?;
        let read = |(place, deck)| self.reading(&format!("decks[{place}]"), deck);
        let readings: Vec<_> = items.iter().enumerate().map(read).collect::<PyResult<_>>()?;
        // They get their names as those of a file do.
        let entry =
            |reading: &DeckReading| json!({"name": reading.name, "cards": deck_items(&reading.deck, self.catalog)});
        let file = readings.iter().map(entry).collect::<Value>().to_string();
        let named = threecrown::decks::read_decks(&file, Forms::Exact, self.catalog).map_err(at("decks"))?;
        Ok(readings
            .into_iter()
            .zip(named)
            .map(|(reading, DeckReading { name, .. })| DeckReading { name, ..reading })
            .collect())
    }
}

type NamedDeck = (String, Vec<String>, Vec<String>);

/// The name, cards and remarks of each deck of a file, a list or a dict.
#[pyfunction]
pub fn read_decks(decks: &Bound<PyAny>, has_level: bool, cards: &Cards) -> PyResult<Vec<NamedDeck>> {
    let reader = DeckReader { catalog: &cards.catalog, has_level };
    let plain = |reading| {
        let DeckReading { deck, name, remarks } = reader.levelled(reading);
        let name = name.unwrap_or_default();
        warn(decks.py(), &name, &remarks)?;
        Ok((name, deck_items(&deck, reader.catalog), remarks))
    };
    reader.named(decks)?.into_iter().map(plain).collect()
}
