//! Who each unit aims at. Every unit decides from the same picture of the board, so their order does not matter.

mod choice;
mod doom;
mod far_band;
mod settled;
mod taunt;
mod wait;

use fearless_simd::Simd;
use threecrown_cardgen::Ms;
use threecrown_cardgen::rows::{Traits, UnitRow};

use crate::space::{Portable, Scanner, with_scanner};
use crate::state::{Slot, UnitSet, Units};
use crate::world::{Moment, World};
use crate::{What, attack, machines};
use choice::Targeter;
pub use wait::note_deaths;

/// The board as the phase found it.
#[derive(Clone, Copy)]
struct Outlook {
    /// Valid targets, for a unit that attacks their layer and kind.
    exposed: UnitSet,
    /// Buildings that are under ground for a while.
    sunk: UnitSet,
    /// Troops that are free to walk.
    walking: UnitSet,
    doomed: UnitSet,
    /// Doomed, if shields and the tower percentage are left out.
    plainly_doomed: UnitSet,
}

impl Outlook {
    /// The board as it is, with nobody doomed.
    #[inline(always)]
    fn of(units: &Units) -> Self {
        Self {
            exposed: units.exposed(),
            sunk: units.sets.by_status.absent & units.sets.buildings,
            walking: walking(units),
            doomed: UnitSet::EMPTY,
            plainly_doomed: UnitSet::EMPTY,
        }
    }

    /// The board, and whom the shots in flight will soon kill.
    #[inline(always)]
    fn foreseeing(scanner: impl Scanner, world: &World) -> Self {
        let (doomed, plainly_doomed) = doom::foresee(scanner, world.battle, world.tables, doom::STEPS);
        let Self { exposed, sunk, walking, .. } = Self::of(&world.battle.units);
        Self {
            exposed: scanner.narrow(exposed),
            sunk: scanner.narrow(sunk),
            walking: scanner.narrow(walking),
            doomed,
            plainly_doomed,
        }
    }
}

#[inline]
fn walking(units: &Units) -> UnitSet {
    let sets = &units.sets;
    sets.troops - (sets.attacking | sets.deploying | sets.by_status.stunned | units.knockbacks.owners())
}

/// Those of the enemies that are of a layer and a kind that a unit attacks.
#[inline(always)]
fn within_remit(units: &Units, row: &UnitRow, mut enemies: UnitSet, aloft: UnitSet) -> UnitSet {
    if !row.is(Traits::TARGETS_AIR) {
        enemies -= aloft;
    } else if !row.is(Traits::TARGETS_GROUND) {
        enemies &= aloft;
    }
    if row.is(Traits::IGNORES_TROOPS) {
        enemies &= units.sets.buildings;
    }
    if row.is(Traits::IGNORES_BUILDINGS) {
        enemies &= units.sets.troops;
    }
    enemies
}

/// Has every unit keep or pick a target.
#[inline(always)]
pub fn run(simd: impl Simd, world: &mut World) {
    world.scratch.nearby.survey_inline(&world.battle.units);
    with_scanner!(simd, decide_all, world);
}

#[inline(always)]
fn decide_all(scanner: impl Scanner, world: &mut World) {
    let governed = machines::before_targeting(scanner, world);
    let outlook = Outlook::foreseeing(scanner, world);
    world.scratch.doomed = outlook.doomed;

    let (units, sets) = (&world.battle.units, &world.battle.units.sets);
    let idle = world.scratch.tower_sight.blind(scanner, units) - (sets.has_target | sets.bereaved);
    let off = sets.deploying | sets.by_status.stunned | sets.asleep;
    let (able, fixated) = (sets.armed - off, scanner.narrow(sets.by_status.fixated));
    let mut absorbed = governed | units.travels.owners() | std::mem::take(&mut world.scratch.distracted);
    if !fixated.is_empty() {
        absorbed |= fixated - taunt::run(world, &{ outlook }, scanner.narrow((fixated & able) - absorbed));
    }
    let deciders = able - (idle | absorbed);
    world.battle.units.sets.bereaved -= scanner.narrow(absorbed);
    let deciders = deciders - wait::run(scanner, world);
    let unsettled = scanner.narrow(settled::unsettled(scanner, world, &outlook, deciders));
    if !unsettled.is_empty() {
        decide_each(scanner, world, &{ outlook }, scanner.narrow(unsettled));
    }

    let units = &mut world.battle.units;
    units.sets.roaming = scanner.narrow(walking(units) - (units.sets.has_target | units.sets.waiting));
    units.sets.bereaved = UnitSet::EMPTY;
    units.sets.loosened = UnitSet::EMPTY;
    let len = units.len();
    units.last_y.copy_from(&units.y, len);
}

#[inline(always)]
fn decide_each(scanner: impl Scanner, world: &mut World, outlook: &Outlook, deciders: UnitSet) {
    scanner.apart(
        #[inline(always)]
        || {
            for slot in scanner.narrow(deciders) {
                decide(scanner, world, outlook, slot);
            }
        },
    );
}

/// The decision of a unit that was made in mid-tick. It passes over its own batch, and those that shots
/// will kill before the tick is out.
pub fn decide_first(world: &mut World, slot: Slot, batch: UnitSet) {
    if !world.battle.units.sets.armed.has(slot) {
        return;
    }
    let mut outlook = Outlook::foreseeing(Portable, world);
    outlook.exposed -= batch | world.scratch.dying;
    if world.moment < Moment::Settled {
        outlook.exposed -= doom::foresee(Portable, world.battle, world.tables, 1).0;
    }
    decide(Portable, world, &outlook, slot);
}

/// The enemies that a unit could target, wherever they are.
pub fn valid_enemies(world: &World, slot: Slot) -> UnitSet {
    Targeter::new(Portable, world, &Outlook::of(&world.battle.units), slot).valid()
}

/// The units that the shots in flight will kill, however long those take.
pub fn marked_for_death(world: &World) -> UnitSet {
    doom::foresee(Portable, world.battle, world.tables, u8::MAX.into()).0
}

/// The nearest valid enemy in range but for these, and of equals the oldest.
pub fn nearest_in_range(world: &World, slot: Slot, except: UnitSet) -> Option<Slot> {
    let (units, range) = (&world.battle.units, world.row(slot).attack.range);
    let in_range = (valid_enemies(world, slot) - except).into_iter().filter(|&enemy| units.within(slot, enemy, range));
    in_range.min_by_key(|&enemy| units.distance_squared(slot, enemy))
}

#[inline(always)]
fn decide(scanner: impl Scanner, world: &mut World, outlook: &Outlook, slot: Slot) {
    let targeter = Targeter::new(scanner, world, outlook, slot);
    let (choice, row, units) = (targeter.choose(), world.row(slot), &mut world.battle.units);
    units.weapon[slot].dropped = choice.dropped;
    if let Some(target) = choice.target {
        units.sets.target_was_doomed.set(slot, outlook.plainly_doomed.has(target));
    }
    if choice.target != units.target(slot) || units.sets.bereaved.has(slot) || row.is(Traits::CLOSES_IN) {
        turn_to(world, slot, choice.target);
    }
}

/// Acts on a choice that may change the target.
#[cold]
fn turn_to(world: &mut World, slot: Slot, mut target: Option<Slot>) {
    let (row, units) = (world.row(slot), &mut world.battle.units);
    if row.is(Traits::CLOSES_IN) && wait::starts_on_escape(units, slot, row, target) {
        target = None;
    }
    let changed = target != units.target(slot);
    if changed {
        units.set_target(slot, target);
        world.log.tell(What::Targeted, units.actor(slot), target.map(|target| units.actor(target)), None);
    }
    // A swing in progress carries on against a new target that is in range.
    let swinging = units.weapon[slot].progress > Ms::ZERO;
    let is_new = changed || units.sets.bereaved.has(slot);
    if swinging && is_new && target.is_none_or(|target| !units.within(slot, target, row.attack.range)) {
        attack::break_off(units, slot, row);
        // Unless its target died, a refunded load is what the tick ends with, so it must outlast the attack step.
        if row.is(Traits::LOADS_FIRST) && !units.sets.bereaved.has(slot) {
            units.load[slot] += Ms::TICK;
        }
    }
    if changed && units.sets.driven.has(slot) {
        machines::retarget(world, slot);
    }
}
