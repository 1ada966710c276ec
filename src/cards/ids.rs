//! The names behind the permanent numbers that observations hold.

use super::Catalog;

impl Catalog {
    /// The cards' names, indexed by [`Tables::card_number`](crate::Tables::card_number). The name is empty for 0, and
    /// for a card that an overlay has removed.
    pub fn card_names_by_number(&self) -> Vec<&str> {
        self.tables.cards_by_number().map(|card| card.map_or("", |card| self.name(card))).collect()
    }

    /// The same for kinds of unit, indexed by [`Tables::unit_number`](crate::Tables::unit_number).
    pub fn unit_names_by_number(&self) -> Vec<&str> {
        self.tables.units_by_number().map(|kind| kind.map_or("", |kind| self.unit_name(kind))).collect()
    }
}
