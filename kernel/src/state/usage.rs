//! How full a battle's tables are.

use super::Battle;
use crate::limits;

/// How full one of a battle's tables is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Usage {
    /// What it holds.
    pub name: &'static str,
    /// The rows in use.
    pub used: usize,
    /// Its capacity, from [`limits`].
    pub capacity: usize,
}

impl Battle {
    /// How near each of its tables is to an [overflow](Self::overflows).
    pub fn usage(&self) -> [Usage; 19] {
        let units = &self.units;
        [
            ("units", units.len(), limits::UNITS),
            ("shots", self.shots.len(), limits::SHOTS),
            ("areas", self.areas.len(), limits::AREAS),
            ("statuses", self.statuses.len(), limits::STATUSES),
            ("delayed reactions", self.queue.len(), limits::DELAYED_REACTIONS),
            ("commands", self.orders.len(), limits::COMMANDS),
            ("memos", self.memos.len(), limits::MEMOS),
            ("ledgers", self.ledgers.len(), limits::LEDGERS),
            ("knockbacks", units.knockbacks.owners().len(), limits::KNOCKBACKS),
            ("parting shots", units.parting_shots.owners().len(), limits::PARTING_SHOTS),
            ("travels", units.travels.owners().len(), limits::TRAVELS),
            ("shields", units.shields.owners().len(), limits::SHIELDS),
            ("lifetimes", units.lifetimes.owners().len(), limits::LIFETIMES_OR_CHARGES),
            ("charges", units.run_ups.owners().len(), limits::LIFETIMES_OR_CHARGES),
            ("riders", units.riders.owners().len(), limits::SPECIALISTS),
            ("machines", units.machines.owners().len(), limits::SPECIALISTS),
            ("buttons", units.buttons.owners().len(), limits::BUTTONS),
            ("bonds", units.bonds.owners().len(), limits::BONDS),
            ("lures", units.lures.owners().len(), limits::LURES),
        ]
        .map(|(name, used, capacity)| Usage { name, used, capacity })
    }
}
