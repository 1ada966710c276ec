//! Picks the entries that a reader has asked for.

use std::ops::RangeInclusive;

use super::{Entry, Fact};
use crate::catalog::plain;
use crate::{Catalog, UnknownCard};

/// Which entries to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filter {
    /// Their ticks.
    pub ticks: RangeInclusive<u32>,
    /// If there are any, one of these must be an entry's source or target.
    pub subjects: Vec<Subject>,
    /// Whether [routine](Entry::routine) entries pass.
    pub routine: bool,
}

/// Something to follow through a battle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The play, unit, shot or area with this number.
    Id(u32),
    /// All that comes of the card or crown tower with exactly this name, on either side.
    Card(String),
}

impl Filter {
    /// Lets everything pass.
    pub const ALL: Self = Self { ticks: 0..=u32::MAX, subjects: Vec::new(), routine: true };

    /// Whether to show an entry.
    pub fn passes(&self, entry: &Entry) -> bool {
        self.ticks.contains(&(entry.tick as u32))
            && (self.routine || !entry.routine)
            && (self.subjects.is_empty() || self.subjects.iter().any(|subject| subject.is_in(entry)))
    }
}

impl Subject {
    /// Reads an id, with or without its `#`, or the name of a card or crown tower.
    ///
    /// # Errors
    /// If it is none of them.
    pub fn parse(text: &str, catalog: &Catalog) -> Result<Self, UnknownCard> {
        if let Ok(id) = text.trim().trim_start_matches('#').parse() {
            return Ok(Self::Id(id));
        }
        let mut towers = catalog.tables().arena().sites.iter().map(|site| &catalog.tables()[site.name]);
        let name = match towers.find(|tower| plain(tower) == plain(text)) {
            Some(tower) => tower,
            None => catalog.name(catalog.card(text)?),
        };
        Ok(Self::Card(name.to_owned()))
    }

    fn is_in(&self, entry: &Entry) -> bool {
        let mut parties = entry.source.iter().chain(&entry.target);
        match (self, &entry.fact) {
            (Self::Id(id), _) => parties.any(|party| party.id == *id),
            (Self::Card(name), Fact::Refused { card, .. }) => card == name,
            (Self::Card(name), _) => parties.any(|party| party.card == name),
        }
    }
}
