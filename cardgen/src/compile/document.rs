//! Splits one file into its records.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::error::{DataError, Kind, Place};
use super::names::plain;
use super::schema;
use super::unique_keys::UniqueKeys;
pub(super) use crate::Source;

/// Records by name, as the schema describes them.
type Section<Record> = BTreeMap<String, Record>;
/// The same as they are read, in the order written.
type Written = Map<String, Value>;

/// Records by kind and name. Keys that end in `_mt` are thousandths of a tile, and those in `_ms` milliseconds.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "threecrown card data")]
pub(super) struct Document {
    /// For editors: where this schema is.
    #[serde(rename = "$schema")]
    _schema: String,
    #[schemars(with = "Section<schema::Card>")]
    cards: Written,
    #[schemars(with = "Section<schema::Unit>")]
    units: Written,
    #[schemars(with = "Section<schema::Projectile>")]
    projectiles: Written,
    #[schemars(with = "Section<schema::Area>")]
    areas: Written,
    #[schemars(with = "Section<schema::Status>")]
    statuses: Written,
    #[schemars(with = "Section<schema::Arena>")]
    arenas: Written,
    #[schemars(with = "Section<schema::Mode>")]
    modes: Written,
}

/// What tells one record from another: its kind and its plain name.
pub(super) type Key = (Kind, String);

impl Source {
    /// Its records, not yet checked. Those of one kind are in the order written.
    pub(super) fn records(&self) -> Result<Vec<(Key, Place, Value)>, DataError> {
        let Document { cards, units, projectiles, areas, statuses, arenas, modes, .. } = self.parse()?;
        let sections = [
            (Kind::Card, cards),
            (Kind::Unit, units),
            (Kind::Projectile, projectiles),
            (Kind::Area, areas),
            (Kind::Status, statuses),
            (Kind::Arena, arenas),
            (Kind::Mode, modes),
        ];
        let (mut records, mut places) = (Vec::new(), BTreeMap::new());
        for (kind, section) in sections {
            for (name, json) in section {
                let (key, place) = ((kind, plain(&name)), Place { file: self.file.clone(), kind, name });
                // Commas, semicolons and line ends separate the names in a deck.
                if key.1.is_empty() || place.name.contains(|letter: char| ",;".contains(letter) || letter.is_control())
                {
                    return Err(place.fault("a name needs a letter or digit, and has no comma, semicolon or line end"));
                }
                if let Some(twin) = places.insert(key.clone(), place.clone()) {
                    return Err(place.fault(format!("differs from {twin} only in letter case or punctuation")));
                }
                records.push((key, place, json));
            }
        }
        Ok(records)
    }

    fn parse(&self) -> Result<Document, DataError> {
        let reader = &mut serde_json::Deserializer::from_str(&self.text);
        serde_path_to_error::deserialize::<_, UniqueKeys>(reader).map_err(|error| {
            let cause =
                if error.inner().is_data() { error.to_string() } else { format!("not valid JSON: {}", error.inner()) };
            DataError::in_file(&self.file, cause)
        })?;
        // serde would take an array's items for the sections, in order.
        if !self.text.trim_start().starts_with('{') {
            return Err(DataError::in_file(&self.file, r#"expected an object with keys such as "cards" and "units""#));
        }
        serde_json::from_str(&self.text).map_err(|error| DataError::in_file(&self.file, error))
    }
}
