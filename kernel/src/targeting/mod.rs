//! Who each unit aims at.

mod choice;
mod doom;
mod outlook;
mod round;
mod settled;
mod taunt;
mod wait;

use fearless_simd::Simd;
use threecrown_cardgen::Ms;
use threecrown_cardgen::rows::Traits;

use crate::space::{Portable, Scanner};
use crate::state::{Slot, UnitSet};
use crate::world::World;
use crate::{What, attack, movement};
use choice::{Choice, Targeter};
pub use doom::{damage_on_its_way, flight_time};
use outlook::Outlook;
pub use round::Round;
pub use wait::note_deaths;

/// Has every unit keep or pick a target. All decide from one picture of the board, so their order does not matter.
#[inline(always)]
pub fn run(simd: impl Simd, scanner: impl Scanner, world: &mut World) {
    let Round { outlook, deciders } = Round::open(scanner, world);
    let unsettled = scanner.narrow(deciders - settled::find(simd, scanner, world, &outlook));
    if !unsettled.is_empty() {
        let outlook = &{ outlook };
        scanner.apart(
            #[inline(always)]
            || {
                for slot in scanner.narrow(unsettled) {
                    decide(scanner, world, outlook, slot);
                }
            },
        );
    }
    Round::close(world);
}

/// The decision of a unit that was made in mid-tick, once these have fallen.
pub fn decide_first(world: &mut World, slot: Slot, fallen: UnitSet) {
    if world.battle.units.sets.armed.has(slot) {
        decide(Portable, world, &Outlook::in_mid_tick(world, fallen), slot);
    }
}

/// The enemies that a unit could target, wherever they are.
pub fn valid_enemies(world: &World, slot: Slot) -> UnitSet {
    Targeter::new(Portable, world, &Outlook::of(&world.battle.units), slot).valid()
}

/// The nearest valid enemy in range but for these, and of equals the oldest.
pub fn nearest_in_range(world: &World, slot: Slot, except: UnitSet) -> Option<Slot> {
    let (units, range) = (&world.battle.units, world.row(slot).attack.range);
    let enemies = valid_enemies(world, slot) - (except | world.scratch.dying | world.scratch.newborn);
    let in_range = enemies.into_iter().filter(|&enemy| units.within(slot, enemy, range));
    in_range.min_by_key(|&enemy| units.distance_squared(slot, enemy))
}

#[inline(always)]
fn decide(scanner: impl Scanner, world: &mut World, outlook: &Outlook, slot: Slot) {
    let Choice { target, is_doomed } = Targeter::new(scanner, world, outlook, slot).choose();
    let (row, units) = (world.row(slot), &mut world.battle.units);
    units.sets.target_was_doomed.set(slot, is_doomed);
    if target != units.target(slot) || units.sets.bereaved.has(slot) || row.is(Traits::CLOSES_IN) {
        turn_to(world, slot, target);
    }
}

/// Acts on a choice that may change the target.
#[inline(never)]
fn turn_to(world: &mut World, slot: Slot, mut target: Option<Slot>) {
    let (row, units) = (world.row(slot), &mut world.battle.units);
    if row.is(Traits::CLOSES_IN) && wait::starts_on_escape(units, slot, row, target) {
        target = None;
    }
    let changed = target != units.target(slot);
    if changed {
        units.set_target(slot, target);
        world.log.tell(What::Targeted, units.actor(slot), target.map(|target| units.actor(target)), None);
    } else if !units.sets.bereaved.has(slot) {
        return;
    }
    if units.progress[slot] > Ms::ZERO {
        attack::turn(units, world.tables, slot, row);
    }
    if units.knockbacks.has(slot) {
        movement::plan_in_knockback(world, slot);
    } else if units.travels.has(slot) {
        movement::plan_in_slide(world, slot);
    }
}
