//! Gathers the records of all files, and gives them their types.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::document::{Key, Source};
use super::error::{DataError, Kind, Place};
use super::{inheritance, names, schema};

/// A record that is still JSON.
pub(super) struct Draft {
    pub place: Place,
    pub json: Value,
    pub origin: Origin,
    /// Whether it is written as a change to another record.
    pub inherits: bool,
    /// The overlays' changes to such a record, which wait until it is whole.
    pub patches: Vec<Value>,
}

impl Draft {
    pub fn new(place: Place, json: Value, origin: Origin) -> Self {
        Self { inherits: json.get(inheritance::LIKE).is_some(), place, json, origin, patches: Vec::new() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Data,
    /// It is from a data file, and an overlay has changed it.
    Patched,
    /// It is from an overlay.
    Added,
}

pub(super) struct Drafts(pub BTreeMap<Key, Draft>);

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
    /// The standard one first.
    pub modes: Vec<Record<schema::Mode>>,
}

impl Drafts {
    pub fn read(sources: &[Source]) -> Result<Self, DataError> {
        let mut drafts = BTreeMap::<Key, Draft>::new();
        for source in sources {
            for (key, place, json) in source.records()? {
                if let Some(Draft { place: first, .. }) = drafts.get(&key) {
                    return Err(place.fault(format!("is also defined in {}, as {:?}", first.file, first.name)));
                }
                drafts.insert(key, Draft::new(place, json, Origin::Data));
            }
        }
        Ok(Self(drafts))
    }

    /// Words for a fault that may come of a misspelt name: which other record's is the nearest.
    pub fn hint(&self, place: &Place) -> String {
        let others =
            self.0.values().map(|draft| &draft.place).filter(|other| other.kind == place.kind && *other != place);
        names::hint(&place.name, others.map(|other| other.name.as_str()))
    }

    /// A fault in a record. One that an overlay has added may have been meant as a change to another.
    pub fn fault(&self, Draft { place, origin, .. }: &Draft, cause: impl std::fmt::Display) -> DataError {
        if *origin == Origin::Added {
            place.fault(format!(
                "{cause} (this {} is new, since no other has its name{})",
                place.kind,
                self.hint(place)
            ))
        } else {
            place.fault(cause)
        }
    }

    /// The records of one kind, sorted by name.
    fn typed<T: DeserializeOwned>(&self, kind: Kind) -> Result<Vec<Record<T>>, DataError> {
        let mut records = Vec::new();
        let mut drafts: Vec<_> = self.0.values().filter(|draft| draft.place.kind == kind).collect();
        // A fault is reported where it was written, and not in a record that inherits it.
        drafts.sort_by_key(|draft| (draft.origin == Origin::Data, draft.inherits));
        for draft in drafts {
            let body = serde_path_to_error::deserialize(&draft.json).map_err(|error| self.fault(draft, error))?;
            records.push(Record { place: draft.place.clone(), body });
        }
        records.sort_by(|a, b| a.place.name.cmp(&b.place.name));
        Ok(records)
    }

    fn modes(&self) -> Result<Vec<Record<schema::Mode>>, DataError> {
        let inherits = |mode: &Record<_>| self.0.values().any(|draft| draft.place == mode.place && draft.inherits);
        let (others, whole): (Vec<_>, _) = self.typed(Kind::Mode)?.into_iter().partition(inherits);
        Ok([Self::only(whole, Kind::Mode)?].into_iter().chain(others).collect())
    }

    fn only<T>(mut records: Vec<Record<T>>, kind: Kind) -> Result<Record<T>, DataError> {
        let record = records.pop().ok_or_else(|| DataError::in_file(ALL_FILES, format!("defines no {kind}")))?;
        match records.pop() {
            Some(other) => {
                Err(record.place.fault(format!("one {kind} is written whole, and {} is another", other.place)))
            }
            None => Ok(record),
        }
    }
}

/// The file of a fault that is in no one file.
pub(super) const ALL_FILES: &str = "the card data";

impl Records {
    pub fn of(drafts: &Drafts) -> Result<Self, DataError> {
        let mut cards: Vec<Record<schema::Card>> = drafts.typed(Kind::Card)?;
        cards.sort_by_key(|card| card.body.id);
        if let Some(pair) = cards.windows(2).find(|pair| pair[0].body.id == pair[1].body.id) {
            return Err(pair[1].place.fault(format!("id: {} has that id too", pair[0].place)));
        }
        Ok(Self {
            cards,
            units: drafts.typed(Kind::Unit)?,
            projectiles: drafts.typed(Kind::Projectile)?,
            areas: drafts.typed(Kind::Area)?,
            statuses: drafts.typed(Kind::Status)?,
            arena: Drafts::only(drafts.typed(Kind::Arena)?, Kind::Arena)?,
            modes: drafts.modes()?,
        })
    }
}
