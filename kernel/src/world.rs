//! What a phase works on.

use arrayvec::ArrayVec;
use bytemuck::Zeroable;
use fearless_simd::Level;
use threecrown_cardgen::rows::{MatchRow, Pace, UnitRow};
use threecrown_cardgen::{CellMap, Hp, Point, Tables, Ticks};

use crate::agenda::Agenda;
use crate::damage::Hit;
use crate::event::Log;
use crate::plays::Accepted;
use crate::roster::{Classes, Roster};
use crate::routing::Router;
use crate::space::{Nearby, TowerSight};
use crate::spawn::Birth;
use crate::state::{Battle, Column, Slot, UnitSet};
use crate::{Feat, Refused, Tuning, What, limits, seldom};

/// How far a tick has got, where that changes what an action does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Moment {
    /// Before lifetimes drain.
    Opening,
    /// Before anyone targets.
    Arrivals,
    /// Until everyone has moved.
    Fighting,
    /// Until the damage has been dealt.
    Moved,
    Settled,
}

/// A battle in mid-tick, with its tables, the tick's buffers and its observer.
pub struct World<'a> {
    pub battle: &'a mut Battle,
    pub tables: &'a Tables,
    pub scratch: &'a mut Scratch,
    pub log: Log<'a>,
    pub moment: Moment,
    pub agenda: Agenda,
    /// The figures of the battle's mode.
    pub rules: &'a MatchRow,
    /// Its paces, less any that are known to be over.
    pub paces: &'a [Pace],
    pub water: &'a CellMap,
    unit_rows: &'a [UnitRow],
}

impl<'a> World<'a> {
    #[inline(always)]
    pub fn new(battle: &'a mut Battle, tables: &'a Tables, scratch: &'a mut Scratch, log: Log<'a>) -> Self {
        let (agenda, rules, unit_rows) = (scratch.standing.with(battle, tables), battle.rules(tables), tables.units());
        scratch.roster.is_current = false;
        Self {
            battle,
            tables,
            scratch,
            log,
            moment: Moment::Opening,
            agenda,
            rules,
            paces: &tables[rules.paces],
            water: &tables.arena().water,
            unit_rows,
        }
    }

    /// Does work on a copy in the caller's own frame. Its pointers are read again after every write through them, and
    /// that then takes one load and not two.
    #[inline(always)]
    pub fn locally(&mut self, work: impl FnOnce(&mut World)) {
        let mut copy =
            World { battle: &mut *self.battle, scratch: &mut *self.scratch, log: self.log.reborrow(), ..*self };
        work(&mut copy);
        (self.moment, self.agenda, self.log.tick, self.log.phase) =
            (copy.moment, copy.agenda, copy.log.tick, copy.log.phase);
    }

    /// The figures of a unit's kind.
    #[inline]
    pub fn row(&self, slot: Slot) -> &'a UnitRow {
        &self.unit_rows[self.battle.units.identity[slot].kind.index()]
    }

    /// Brings the roster up to date.
    #[inline(always)]
    pub fn call_roster(&mut self) {
        if seldom!(!self.scratch.roster.is_current) {
            self.scratch.roster.call(&self.battle.units);
        }
    }

    /// Takes a unit off the board, with no death effects. Younger units move down a slot.
    pub fn remove_unit(&mut self, slot: Slot) {
        self.battle.remove_unit(slot);
        self.scratch.roster.is_current = false;
    }

    /// The tick of the first update of a shot or an area that is made now, and the first of a unit's deploy.
    #[inline]
    pub fn first_update(&self) -> Ticks {
        self.battle.now + Ticks((self.moment > Moment::Arrivals).into())
    }

    /// Moves a unit to a point of the arena.
    #[inline(always)]
    pub fn relocate(&mut self, slot: Slot, to: Point) {
        let (units, moved) = (&mut self.battle.units, What::Moved { to });
        if seldom!(self.log.wants(moved.topic())) && to != units.position(slot) {
            self.log.tell(moved, units.actor(slot), None, None);
        }
        self.scratch.nearby.relocate(units, slot, to);
    }

    /// Has a unit let go of its target.
    pub fn drop_target(&mut self, slot: Slot) {
        let units = &mut self.battle.units;
        units.parting_shots.take(slot);
        if units.target(slot).is_some() {
            units.set_target(slot, None);
            self.log.tell(What::Targeted, units.actor(slot), None, None);
        }
    }

    pub fn announce(&mut self, slot: Slot, feat: Feat, other: Option<Slot>) {
        let units = &self.battle.units;
        self.log.tell(What::Began(feat), units.actor(slot), other.map(|other| units.actor(other)), None);
    }
}

/// The tick's buffers and the caches. Nothing here carries a result from one tick to the next.
pub struct Scratch {
    /// The widest vectors that the processor has.
    pub vectors: Level,
    pub standing: Agenda,
    pub nearby: Nearby,
    pub roster: Roster,
    /// Each unit's class as a target, or none if it is not exposed.
    pub classes: Column<Classes>,
    pub tower_sight: TowerSight,
    pub router: Router,
    pub accepted: ArrayVec<Accepted, { limits::COMMANDS }>,
    pub refused: ArrayVec<Refused, { limits::COMMANDS }>,
    /// Its capacity is reserved, and never exceeded.
    pub hits: Vec<Hit>,
    /// What units lose to their lifetimes in this tick, and how many hits were recorded before that.
    pub decays: ArrayVec<(Slot, Hp), { limits::LIFETIMES_OR_CHARGES }>,
    pub hits_before_decay: usize,
    /// Units that the shots in flight are about to kill.
    pub doomed: UnitSet,
    /// Units with a body in this move pass, on the ground and in the air.
    pub bodies: [UnitSet; 2],
    /// Units that have run out of hit points.
    pub dying: UnitSet,
    /// Those of them whose deaths have had their effects.
    pub dead: UnitSet,
    /// Units that leave the board in this tick without dying.
    pub vanishing: UnitSet,
    /// Units that reactions have asked for, in that order. Its capacity is reserved, and never exceeded.
    pub births: Vec<Birth>,
    /// Units that reactions have made in this tick, which nothing else meets before the next.
    pub newborn: UnitSet,
    /// Those of them that are lost if their maker dies in this tick, each with that maker.
    pub dependants: ArrayVec<(Slot, Slot), { limits::UNITS }>,
    /// Units that take no target in this tick.
    pub distracted: UnitSet,
    /// Troops that an area pulls in this tick, and by how much.
    pub pulled: UnitSet,
    pub pulls: Column<Point>,
    /// Troops that their own attacks have knocked back in this tick. They plan no route before the next.
    pub recoiled: UnitSet,
    /// Troops that walked in this tick, and the step that each asked for.
    pub walked: UnitSet,
    pub strides: Column<i16>,
    /// Troops that have reached their waypoints in this move pass, and have yet to take the next.
    pub at_waypoints: UnitSet,
    /// Whether the hit that is being answered has been cancelled.
    pub hit_cancelled: bool,
    /// Whether a unit is reacting to a stun. A stun caused by that reaction sets off no more, which prevents a loop.
    pub is_answering_stun: bool,
}

impl Scratch {
    pub fn new(tables: &Tables, tuning: Tuning) -> Self {
        let vectors = Level::new();
        Self {
            vectors,
            standing: Agenda::standing(tables),
            nearby: Nearby::new(tuning.grid_from_units, vectors),
            roster: Roster::new(tables),
            classes: Column::zeroed(),
            tower_sight: TowerSight::new(tables),
            router: Router::new(tables, tuning, vectors),
            accepted: ArrayVec::new(),
            refused: ArrayVec::new(),
            hits: Vec::with_capacity(limits::HITS),
            decays: ArrayVec::new(),
            hits_before_decay: 0,
            doomed: UnitSet::EMPTY,
            bodies: [UnitSet::EMPTY; 2],
            dying: UnitSet::EMPTY,
            dead: UnitSet::EMPTY,
            vanishing: UnitSet::EMPTY,
            births: Vec::with_capacity(limits::BIRTHS),
            newborn: UnitSet::EMPTY,
            dependants: ArrayVec::new(),
            distracted: UnitSet::EMPTY,
            pulled: UnitSet::EMPTY,
            pulls: Column::zeroed(),
            recoiled: UnitSet::EMPTY,
            walked: UnitSet::EMPTY,
            strides: Column::zeroed(),
            at_waypoints: UnitSet::EMPTY,
            hit_cancelled: false,
            is_answering_stun: false,
        }
    }

    /// Whether all that was asked for has been done. Anything else would reach whichever battle is stepped next.
    pub fn is_settled(&self) -> bool {
        self.hits.is_empty() && self.births.is_empty() && (self.dying | self.vanishing | self.pulled).is_empty()
    }
}
