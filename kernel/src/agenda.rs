//! The rare mechanics that are in play, so that a tick need not ask every unit about each.

use threecrown_cardgen::Mt;
use threecrown_cardgen::Tables;
use threecrown_cardgen::rows::{AreaRow, MachineKind, Timing, Timings, Traits, Trigger, Triggers, UnitRow};

use crate::state::{Area, Slot};
use crate::{Battle, seldom};

/// It may list a mechanic that is no longer in play, but never misses one that is.
#[derive(Clone, Copy, Default)]
pub struct Agenda {
    triggers: Triggers,
    /// Whether there are timers that run before the tick's shots, and after its hits.
    timers: [bool; 2],
    /// The steps in which any area has something to do.
    area_steps: Timings,
    /// A bit for each kind of machine.
    machines: u32,
    /// Whether troops steer round any troop as they do round a building.
    pub has_fixed_troops: bool,
    /// Whether they steer round any area.
    pub has_obstacles: bool,
}

impl Agenda {
    /// What is listed on every board, since it would take a visit to each tower and building to find it.
    pub fn standing(tables: &Tables) -> Self {
        let answers = |row: &UnitRow| row.is(Traits::BUILDING) && row.triggers.has(Trigger::Hurt);
        let triggers =
            if tables.units().iter().any(answers) { Triggers::of(&[Trigger::Hurt]) } else { Triggers::empty() };
        Self { triggers, ..Self::default() }
    }

    /// The [standing](Self::standing) agenda with what a battle adds to it.
    #[inline]
    pub fn with(self, battle: &Battle, tables: &Tables) -> Self {
        let (mut agenda, units) = (self, &battle.units);
        let row = |slot: Slot| &tables[units.identity[slot].kind];
        (units.sets.watchful | units.machines.owners()).for_each(|slot| agenda.add_unit(tables, row(slot)));
        for slot in units.sets.troops {
            agenda.add_plain_unit(row(slot));
        }
        battle.areas.iter().for_each(|area| agenda.add_area(area, &tables[area.kind]));
        agenda
    }

    #[inline]
    pub fn add_unit(&mut self, tables: &Tables, row: &UnitRow) {
        self.add_plain_unit(row);
        if row.triggers.has(Trigger::Timer) {
            for reaction in tables[row.reactions].iter().filter(|reaction| reaction.trigger == Trigger::Timer) {
                self.timers[usize::from(reaction.timer.is_late)] = true;
            }
        }
        self.machines |= row.machine.get().map_or(0, |machine| 1 << tables[machine].kind as u32);
    }

    /// Adds a unit but for its timers and its machine.
    #[inline]
    fn add_plain_unit(&mut self, row: &UnitRow) {
        self.triggers |= row.triggers;
        self.has_fixed_troops |= row.is(Traits::ROOTED | Traits::OBSTACLE);
    }

    #[inline]
    pub fn add_area(&mut self, area: &Area, row: &AreaRow) {
        self.has_obstacles |= row.obstacle > Mt::ZERO;
        // Any area ages in the first step and may end in the last, and one with an anchor follows that in each.
        let ageing = Timings::from(Timing::Start) | Timing::AfterShots.into();
        self.area_steps |=
            if area.anchor == Slot::NONE { row.steps | ageing } else { Timings::from_bits_retain(u16::MAX) };
    }

    #[inline(always)]
    pub fn has_areas_in(&self, step: Timing) -> bool {
        self.area_steps.contains(step.into())
    }

    #[inline(always)]
    pub fn has_timers(&self, are_late: bool) -> bool {
        seldom!(self.timers[usize::from(are_late)])
    }

    /// Whether a unit may be watching for any of these triggers.
    #[inline(always)]
    pub fn watches(&self, triggers: Triggers) -> bool {
        seldom!(self.triggers.intersects(triggers))
    }

    /// Whether a unit may have a machine of any of these kinds.
    #[inline(always)]
    pub fn runs<const N: usize>(&self, kinds: [MachineKind; N]) -> bool {
        self.machines & kinds.into_iter().fold(0, |bits, kind| bits | 1 << kind as u32) != 0
    }
}
