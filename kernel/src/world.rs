//! What a phase works on.

use arrayvec::ArrayVec;
use threecrown_cardgen::Tables;
use threecrown_cardgen::rows::UnitRow;

use crate::damage::Hit;
use crate::event::Log;
use crate::plays::Accepted;
use crate::routing::Router;
use crate::space::{Nearby, TowerSight};
use crate::state::{Battle, Slot, UnitSet};
use crate::{Refused, Tuning, limits};

/// A battle in mid-tick, with its tables, the tick's buffers and its observer.
pub struct World<'a> {
    pub battle: &'a mut Battle,
    pub tables: &'a Tables,
    pub scratch: &'a mut Scratch,
    pub log: Log<'a>,
}

impl<'a> World<'a> {
    /// The figures of a unit's kind.
    #[inline]
    pub fn row(&self, slot: Slot) -> &'a UnitRow {
        &self.tables[self.battle.units.identity[slot].kind]
    }
}

/// The tick's buffers and the caches. Nothing here carries a result from one tick to the next.
pub struct Scratch {
    pub nearby: Nearby,
    pub tower_sight: TowerSight,
    pub router: Router,
    pub accepted: ArrayVec<Accepted, { limits::COMMANDS }>,
    pub refused: ArrayVec<Refused, { limits::COMMANDS }>,
    /// Its capacity is reserved, and never exceeded.
    pub hits: Vec<Hit>,
    /// Units that the shots in flight are about to kill.
    pub doomed: UnitSet,
    /// Units without a body in this move pass.
    pub bodiless: UnitSet,
    /// Units that have run out of hit points.
    pub dying: UnitSet,
}

impl Scratch {
    pub fn new(tables: &Tables, tuning: Tuning) -> Self {
        Self {
            nearby: Nearby::new(tuning.grid_from_units),
            tower_sight: TowerSight::new(tables),
            router: Router::new(tables, tuning),
            accepted: ArrayVec::new(),
            refused: ArrayVec::new(),
            hits: Vec::with_capacity(limits::HITS),
            doomed: UnitSet::EMPTY,
            bodiless: UnitSet::EMPTY,
            dying: UnitSet::EMPTY,
        }
    }
}
