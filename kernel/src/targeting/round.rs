//! One tick's decisions: who makes one, and from what picture of the board.

use super::outlook::Outlook;
use super::{decide, taunt, wait};
use crate::space::{Portable, Scanner};
use crate::state::{Slot, UnitSet};
use crate::world::World;
use crate::{machines, movement, seldom};

pub struct Round {
    pub(super) outlook: Outlook,
    /// The units that decide for themselves.
    pub(super) deciders: UnitSet,
}

impl Round {
    /// Deals with the units that a machine, a taunt or a kill leaves no choice.
    #[inline(always)]
    pub fn open(scanner: impl Scanner, world: &mut World) -> Self {
        let governed = machines::before_targeting(scanner, world);
        let outlook = Outlook::foreseeing(scanner, world);
        world.scratch.doomed = outlook.doomed;

        let (units, sets) = (&world.battle.units, &world.battle.units.sets);
        let off = sets.deploying | sets.by_status.stunned | sets.asleep;
        let (able, fixated) = (sets.armed - off, scanner.narrow(sets.by_status.fixated));
        let mut busy = units.travels.owners() | sets.jumping;
        if seldom!(!units.travels.is_empty()) {
            busy -= movement::sliding(units);
        }
        let mut absorbed = governed | busy | std::mem::take(&mut world.scratch.distracted);
        if seldom!(!fixated.is_empty()) {
            absorbed |= fixated - taunt::run(world, &{ outlook }, scanner.narrow((fixated & able) - absorbed));
        }
        world.battle.units.sets.bereaved -= scanner.narrow(absorbed);
        Self { outlook, deciders: able - absorbed - wait::run(scanner, world) }
    }

    /// Leaves out the towers that have no target, and certainly see no enemy.
    pub fn spare_idle_towers(&mut self, world: &World) {
        let units = &world.battle.units;
        self.deciders -= world.scratch.tower_sight.blind(units) - (units.sets.has_target | units.sets.bereaved);
    }

    /// One unit's decision, if it has one to make.
    pub fn take_turn(&self, world: &mut World, slot: Slot) {
        if self.deciders.has(slot) && !world.battle.units.sets.by_status.stunned.has(slot) {
            decide(Portable, world, &self.outlook, slot);
        }
    }

    /// Takes in the hits that have landed since it opened. A unit that they killed can be kept, but not picked.
    pub fn refresh(&mut self, world: &mut World) {
        self.outlook = Outlook::in_mid_tick(world, world.scratch.dead);
        world.scratch.doomed = self.outlook.doomed;
    }

    #[inline(always)]
    pub fn close(world: &mut World) {
        world.battle.units.sets.bereaved = UnitSet::EMPTY;
    }
}
