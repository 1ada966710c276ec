//! The rare mechanics that are in play, so that a tick need not ask every unit about each.

use threecrown_cardgen::Mt;
use threecrown_cardgen::Tables;
use threecrown_cardgen::rows::{AreaRow, MachineKind, Traits, Triggers, UnitRow};

use crate::{Battle, seldom};

/// It may list a mechanic that is no longer in play, but never misses one that is.
#[derive(Clone, Copy, Default)]
pub struct Agenda {
    triggers: Triggers,
    /// A bit for each kind of machine.
    machines: u32,
    /// Whether troops steer round any troop as they do round a building.
    pub has_fixed_troops: bool,
    /// Whether they steer round any area.
    pub has_obstacles: bool,
}

impl Agenda {
    #[inline]
    pub fn of(battle: &Battle, tables: &Tables) -> Self {
        let (mut agenda, units) = (Self::default(), &battle.units);
        for slot in units.sets.watchful | units.machines.owners() | units.sets.troops {
            agenda.add_unit(tables, &tables[units.identity[slot].kind]);
        }
        battle.areas.iter().for_each(|area| agenda.add_area(&tables[area.kind]));
        agenda
    }

    #[inline]
    pub fn add_unit(&mut self, tables: &Tables, row: &UnitRow) {
        self.triggers |= row.triggers;
        self.has_fixed_troops |= row.is(Traits::ROOTED | Traits::OBSTACLE);
        self.machines |= row.machine.get().map_or(0, |machine| 1 << tables[machine].kind as u32);
    }

    #[inline]
    pub fn add_area(&mut self, row: &AreaRow) {
        self.has_obstacles |= row.obstacle > Mt::ZERO;
    }

    /// Whether a unit may be watching for any of these triggers.
    #[inline(always)]
    pub fn watches(&self, triggers: Triggers) -> bool {
        seldom(self.triggers.intersects(triggers))
    }

    /// Whether a unit may have a machine of any of these kinds.
    #[inline(always)]
    pub fn runs<const N: usize>(&self, kinds: [MachineKind; N]) -> bool {
        self.machines & kinds.into_iter().fold(0, |bits, kind| bits | 1 << kind as u32) != 0
    }
}
