//! The board as a unit that picks a target sees it.

use threecrown_cardgen::rows::{Traits, UnitRow};

use super::doom;
use crate::space::{Portable, Scanner};
use crate::state::{UnitSet, Units};
use crate::world::World;

#[derive(Clone, Copy)]
pub struct Outlook {
    /// Valid targets, for a unit that attacks their layer and kind.
    pub exposed: UnitSet,
    /// Those that the shots in flight will soon kill.
    pub doomed: UnitSet,
    /// Those that can be kept as a target, but not taken as a new one.
    pub passed_over: UnitSet,
}

impl Outlook {
    /// The board with nobody doomed.
    #[inline(always)]
    pub fn of(units: &Units) -> Self {
        Self { exposed: units.exposed(), doomed: UnitSet::EMPTY, passed_over: UnitSet::EMPTY }
    }

    #[inline(always)]
    pub fn foreseeing(scanner: impl Scanner, world: &World) -> Self {
        let exposed = scanner.narrow(world.battle.units.exposed());
        Self {
            exposed,
            doomed: scanner.narrow(doom::foresee(scanner, world)),
            passed_over: scanner.narrow(world.scratch.newborn),
        }
    }

    /// The board once units have died or been made in this tick. Neither kind can be picked.
    pub fn in_mid_tick(world: &World, fallen: UnitSet) -> Self {
        Self { passed_over: fallen | world.scratch.newborn, ..Self::foreseeing(Portable, world) }
    }
}

/// Those of the enemies that are of a layer and a kind that a unit attacks.
#[inline(always)]
pub fn within_remit(units: &Units, row: &UnitRow, enemies: UnitSet, aloft: UnitSet) -> UnitSet {
    // With no branch to mispredict.
    let (air, ground) = (row.is(Traits::TARGETS_AIR), row.is(Traits::TARGETS_GROUND));
    enemies
        - aloft.when(!air)
        - (enemies - aloft).when(air && !ground)
        - units.sets.unharmed.when(row.is(Traits::RAMPS))
        - units.sets.troops.when(row.is(Traits::IGNORES_TROOPS))
        - units.sets.buildings.when(row.is(Traits::IGNORES_BUILDINGS))
}
