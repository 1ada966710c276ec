//! The charge that a troop builds up by walking.

use threecrown_cardgen::rows::{Traits, Trigger, UnitRow};

use crate::Feat;
use crate::reactions::{self, Occasion};
use crate::state::{Slot, Units};
use crate::world::World;

/// A run-up that has just been completed.
const FULL: i16 = 10_000;
/// A run-up that was completed before the last move pass.
const RUNNING: i16 = FULL + 1;

#[inline]
pub fn is_charged(units: &Units, slot: Slot) -> bool {
    units.run_ups.get(slot).is_some_and(|run_up| run_up >= FULL)
}

/// How much of its run-up a unit has made.
#[inline]
pub fn charge_percent(units: &Units, slot: Slot) -> u8 {
    units.run_ups.get(slot).map_or(0, |run_up| (run_up / (FULL / 100)) as u8)
}

pub fn lose_charge(units: &mut Units, slot: Slot) {
    if let Some(run_up) = units.run_ups.get_mut(slot) {
        *run_up = 0;
    }
}

/// Uses up a charge as an attack begins. Returns whether the hit is a charged one, which needs a fast step first.
pub fn spend_charge(units: &mut Units, slot: Slot, row: &UnitRow) -> bool {
    let is_kept = |run_up: i16| run_up == RUNNING && row.is(Traits::KEEPS_CHARGE);
    units.run_ups.get_mut(slot).is_some_and(|run_up| is_kept(*run_up) || std::mem::take(run_up) == RUNNING)
}

/// Builds up the charge of the troops that kept walking in this tick.
pub fn run_up(world: &mut World) {
    for slot in world.battle.units.run_ups.owners() {
        run_up_one(world, slot);
    }
}

pub fn run_up_one(world: &mut World, slot: Slot) {
    let (needed, units) = (world.row(slot).run_up.0, &mut world.battle.units);
    let is_jumping = !world.scratch.bodies.iter().any(|bodies| bodies.has(slot));
    let Some(run_up) = units.run_ups.get_mut(slot) else { return };
    // The step asked for, not the distance moved: being pushed earns no charge.
    let stride = if world.scratch.walked.has(slot) { i32::from(world.scratch.strides[slot]) } else { 0 };
    if *run_up >= FULL {
        *run_up = RUNNING;
    } else if stride > 0 {
        *run_up = (i32::from(*run_up) + stride * i32::from(FULL) / needed).min(FULL.into()) as i16;
        if *run_up == FULL {
            world.announce(slot, Feat::Charge, None);
            reactions::fire_unit(world, Trigger::Charged, &Occasion::of(world.battle, slot));
        }
    } else if !is_jumping || units.sets.by_status.held.has(slot) {
        *run_up = 0;
    }
}
