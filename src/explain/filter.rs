//! Picks the entries that a reader has asked for.

use std::ops::RangeInclusive;

use super::{Entry, Fact};
use crate::cards::plain;
use crate::{Catalog, DeckError, Form};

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
    /// All that comes of the card or crown tower with exactly this name, on either side and in any form.
    Card(String),
    /// The same for one form of a card.
    Form(String, Form),
    /// The same for the towers that this troop mans.
    TowerTroop(String),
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
    /// Reads an id, with or without its `#`, or the name of a card, an evolution, a hero, a crown tower or a tower troop.
    ///
    /// # Errors
    /// If it is none of them.
    pub fn parse(text: &str, catalog: &Catalog) -> Result<Self, DeckError> {
        if let Ok(id) = text.trim().trim_start_matches('#').parse() {
            return Ok(Self::Id(id));
        }
        let mut towers = catalog.tables().arena().sites.iter().map(|site| &catalog.tables()[site.name]);
        if let Some(tower) = towers.find(|tower| plain(tower) == plain(text)) {
            return Ok(Self::Card(tower.to_owned()));
        }
        if let Ok(troop) = catalog.tower_troop(text) {
            return Ok(Self::TowerTroop(catalog.unit_name(troop).to_owned()));
        }
        let card = catalog.variant(text)?;
        let name = catalog.name(card).to_owned();
        Ok(match catalog.tables()[card].form {
            Form::Base => Self::Card(name),
            form => Self::Form(name, form),
        })
    }

    fn is_in(&self, entry: &Entry) -> bool {
        let mut parties = entry.source.iter().chain(&entry.target);
        match (self, &entry.fact) {
            (Self::Id(id), _) => parties.any(|party| party.id == *id),
            (Self::Card(name), Fact::Refused { card, .. }) => card == name,
            (Self::Card(name), _) => parties.any(|party| party.card == name),
            (Self::Form(name, wanted), Fact::Refused { card, form, .. }) => card == name && form == wanted,
            (Self::Form(name, wanted), _) => parties.any(|party| party.card == name && party.form == *wanted),
            (Self::TowerTroop(name), _) => parties.any(|party| party.tower_troop == Some(name)),
        }
    }
}
