//! Statuses: ending the old ones, and landing this tick's on the survivors along with its knockbacks.

use threecrown_cardgen::{Mt, StatusKind};

use crate::damage::Hit;
use crate::state::{Slot, Status, UnitSet};
use crate::world::World;
use crate::{What, movement};

#[inline]
pub fn run(world: &mut World) {
    let stunned_before = world.battle.units.sets.stunned;
    if !world.battle.statuses.is_empty() {
        expire(world);
    }
    for index in 0..world.scratch.hits.len() {
        let impact = &world.scratch.hits[index].impact;
        if impact.status != StatusKind::NONE || impact.push > Mt::ZERO {
            let hit = world.scratch.hits[index];
            land(world, &hit);
        }
    }
    world.scratch.hits.clear();
    let sets = &mut world.battle.units.sets;
    sets.newly_stunned = sets.stunned - stunned_before;
}

fn expire(world: &mut World) {
    let (battle, mut stunned) = (&mut *world.battle, UnitSet::EMPTY);
    battle.statuses.retain(|status| {
        let lasts = status.until > battle.now;
        if !lasts {
            world.log.tell(What::Recovered { status: status.kind }, None, battle.units.actor(status.carrier), None);
        } else if world.tables[status.kind].stuns {
            stunned.insert(status.carrier);
        }
        lasts
    });
    battle.units.sets.stunned = stunned;
}

fn land(world: &mut World, hit: &Hit) {
    for slot in hit.victims - world.scratch.dying {
        if let Some(kind) = hit.impact.status.get() {
            afflict(world, slot, kind, hit);
        }
        if hit.impact.push > Mt::ZERO {
            movement::knock_back(world, slot, hit);
        }
    }
}

/// Times never add up: a status that is carried already lasts for the longer of the two.
fn afflict(world: &mut World, carrier: Slot, kind: StatusKind, hit: &Hit) {
    let battle = &mut *world.battle;
    let mut until = battle.now + hit.impact.status_time;
    let carried = battle.statuses.of(carrier);
    if let Some(status) = battle.statuses[carried.clone()].iter_mut().find(|status| status.kind == kind) {
        until = until.max(status.until);
        status.until = until;
    } else {
        let added = battle.statuses.insert(carried.end, Status { kind, until, carrier, spare: 0 });
        let Some(()) = battle.fitted(added) else { return };
    }
    let units = &mut battle.units;
    world.log.tell(What::Afflicted { status: kind, until }, hit.source, units.actor(carrier), hit.cause);
    if world.tables[kind].stuns {
        units.sets.stunned.insert(carrier);
        units.parting_shots.take(carrier);
        if units.target(carrier).is_some() {
            units.set_target(carrier, None);
            world.log.tell(What::Targeted, units.actor(carrier), None, hit.cause);
        }
    }
}
