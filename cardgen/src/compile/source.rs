//! Reads data files into typed records.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::error::{DataError, Place};
use super::schema;

/// A data file.
#[derive(Clone, Debug)]
pub struct Source {
    /// What messages call it.
    pub file: String,
    /// Its JSON.
    pub text: String,
}

type Section = BTreeMap<String, Value>;

/// A file's records by name, not yet checked.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    cards: Section,
    units: Section,
    projectiles: Section,
    areas: Section,
    statuses: Section,
    arenas: Section,
    modes: Section,
}

pub(super) struct Record<T> {
    pub place: Place,
    pub body: T,
}

/// Every record, in the order of its table.
pub(super) struct Records {
    pub cards: Vec<Record<schema::Card>>,
    pub units: Vec<Record<schema::Unit>>,
    pub projectiles: Vec<Record<schema::Projectile>>,
    pub areas: Vec<Record<schema::Area>>,
    pub statuses: Vec<Record<schema::Status>>,
    pub arena: Record<schema::Arena>,
    pub rules: Record<schema::Mode>,
}

impl Records {
    pub fn read(sources: &[Source]) -> Result<Self, DataError> {
        let files = sources.iter().map(parse).collect::<Result<Vec<_>, _>>()?;
        let mut cards: Vec<Record<schema::Card>> = gather(&files, "card", |file| &file.cards)?;
        cards.sort_by_key(|card| card.body.id);
        if let Some(pair) = cards.windows(2).find(|pair| pair[0].body.id == pair[1].body.id) {
            return Err(pair[1].place.fault(format!("id: {} has that id too", pair[0].place)));
        }
        Ok(Self {
            cards,
            units: gather(&files, "unit", |file| &file.units)?,
            projectiles: gather(&files, "projectile", |file| &file.projectiles)?,
            areas: gather(&files, "area", |file| &file.areas)?,
            statuses: gather(&files, "status", |file| &file.statuses)?,
            arena: only(gather(&files, "arena", |file| &file.arenas)?, "arena")?,
            rules: only(gather(&files, "mode", |file| &file.modes)?, "mode")?,
        })
    }
}

fn parse(source: &Source) -> Result<(&str, File), DataError> {
    let file = serde_json::from_str(&source.text).map_err(|error| DataError::in_file(&source.file, error))?;
    Ok((&source.file, file))
}

/// The records of one kind from all files, sorted by name.
fn gather<T: DeserializeOwned>(
    files: &[(&str, File)],
    kind: &'static str,
    section: fn(&File) -> &Section,
) -> Result<Vec<Record<T>>, DataError> {
    let mut records = BTreeMap::<&str, Record<T>>::new();
    for (path, file) in files {
        for (name, value) in section(file) {
            let place = Place { file: (*path).to_owned(), kind, name: name.clone() };
            if let Some(first) = records.get(name.as_str()) {
                return Err(place.fault(format!("is also defined in {}", first.place.file)));
            }
            let body = serde_path_to_error::deserialize(value).map_err(|error| place.fault(error))?;
            records.insert(name, Record { place, body });
        }
    }
    Ok(records.into_values().collect())
}

fn only<T>(mut records: Vec<Record<T>>, kind: &str) -> Result<Record<T>, DataError> {
    let record = records.pop().ok_or_else(|| DataError::in_file("the card data", format!("defines no {kind}")))?;
    match records.pop() {
        Some(other) => Err(record.place.fault(format!("there can be one {kind}, and {} is another", other.place))),
        None => Ok(record),
    }
}
