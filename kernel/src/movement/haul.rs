//! A captive's way in to its captor.

use threecrown_cardgen::rows::StatusFlags;
use threecrown_cardgen::{Mt, Point};

use super::{set_off, stand_by};
use crate::state::{Slot, Travel, UnitSet, Way};
use crate::world::World;
use crate::{space, status};

/// The steps of a haul, in ten-thousandths of the distance at its start. The next ends on the captor.
const SHARES: [i32; 5] = [367, 735, 1070, 1300, 1460];
/// A captive that is this near has arrived.
const NEAR: Mt = Mt(100);

/// Starts to haul troops to a point, or has those that are being hauled take their next step.
pub fn haul(world: &mut World, victims: UnitSet, to: Point, extra: Mt) {
    for slot in victims {
        let units = &mut world.battle.units;
        let position = units.position(slot);
        if let Some(travel) = units.travels.get_mut(slot).filter(|travel| travel.way == Way::HAUL) {
            let step = SHARES.get(usize::from(travel.ticks_left));
            let step = step.map(|share| Mt(i32::from(travel.speed) * share / 10_000));
            let short = step.filter(|&step| !position.within(to, step + NEAR));
            travel.ticks_left = short.map_or(SHARES.len() as u8, |_| travel.ticks_left + 1);
            world.relocate(slot, space::confine(short.map_or(to, |step| position + (to - position).scaled(step))));
        } else if !units.sets.underground.has(slot) {
            let distance = ((to - position).length() + extra).min(Mt(i16::MAX.into()));
            units.knockbacks.take(slot);
            units.drop_route(slot);
            set_off(world, slot, Travel::new(Way::HAUL, to, distance, 0));
        }
    }
}

/// A captive's turn in the move pass, in which only contact moves it.
pub fn wait(world: &mut World, slot: Slot) {
    if !status::is_flagged(world, slot, StatusFlags::CAPTIVE) {
        world.battle.units.travels.take(slot);
    }
    stand_by(world, slot);
}
