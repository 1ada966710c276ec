//! Taunts: a status makes its carrier target the unit that gave it.

use threecrown_cardgen::StatusKind;
use threecrown_cardgen::rows::{StatusFlags, Traits};

use super::{Outlook, Targeter, turn_to};
use crate::space::Portable;
use crate::state::{Slot, UnitSet};
use crate::status;
use crate::world::World;

/// Turns those of the fixated units that are taunted. Returns the ones that cannot obey, and so decide for themselves.
#[inline(never)]
pub fn run(world: &mut World, outlook: &Outlook, fixated: UnitSet) -> UnitSet {
    let mut free = UnitSet::EMPTY;
    for slot in fixated.such_that(|slot| status::is_flagged(world, slot, StatusFlags::TAUNTS)) {
        match taunter(world, outlook, slot).filter(|_| !world.battle.units.sets.waiting.has(slot)) {
            Some(taunter) => turn_to(world, slot, Some(taunter)),
            None => free.insert(slot),
        }
    }
    free
}

fn taunter(world: &World, outlook: &Outlook, slot: Slot) -> Option<Slot> {
    let (units, row) = (&world.battle.units, world.row(slot));
    let taunts = |kind: StatusKind| world.tables[kind].flags.contains(StatusFlags::TAUNTS);
    let id = status::sources(world.battle, slot, taunts).next()?;
    let enemies = Targeter::new(Portable, world, outlook, slot).valid();
    let taunter = enemies.into_iter().find(|&enemy| units.actor(enemy).id == id)?;
    (!row.is(Traits::BUILDING) || units.within(slot, taunter, row.attack.range)).then_some(taunter)
}
