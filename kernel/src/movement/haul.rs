//! A captive's way in to its captor.

use threecrown_cardgen::rows::StatusFlags;
use threecrown_cardgen::{Angle, Mt, Point};

use super::{set_off, stand_by};
use crate::state::{Heading, Slot, Travel, Way};
use crate::world::World;
use crate::{space, status};

/// A haul eases in along a sine, over a quarter turn. The step after these ends on the captor.
const DEGREES: [i32; 5] = [14, 29, 45, 59, 74];

/// Starts to haul a troop to a point over this distance, or has one that is being hauled take its next step.
pub fn haul(world: &mut World, slot: Slot, to: Point, distance: Mt, near: Mt) {
    let units = &mut world.battle.units;
    let position = units.position(slot);
    if let Some(travel) = units.travels.get_mut(slot).filter(|travel| travel.way == Way::HAUL) {
        let degrees = DEGREES.get(usize::from(travel.ticks_left)).filter(|_| !position.nearer_than(to, near));
        // The game divides its sine of 1024ths by 1048, and by the six ticks of the haul.
        let step = degrees.map(|&turn| Mt((i32::from(travel.speed) - near.0) * Angle(turn).coarse().y / 1048 / 6));
        travel.ticks_left = step.map_or(DEGREES.len() as u8, |_| travel.ticks_left + 1);
        world.relocate(slot, space::confine(step.map_or(to, |step| position + (to - position).scaled(step))));
        face(world, slot, to);
    } else if !units.sets.underground.has(slot) {
        units.knockbacks.take(slot);
        units.drop_route(slot);
        set_off(world, slot, Travel::new(Way::HAUL, to, distance.min(Mt(i16::MAX.into())), 0));
        face(world, slot, to);
    }
}

/// Turns a troop toward a point.
pub fn face(world: &mut World, slot: Slot, point: Point) {
    let units = &mut world.battle.units;
    if units.sets.troops.has(slot) && point != units.position(slot) {
        units.facing[slot] = Heading::of(point - units.position(slot));
    }
}

/// A captive's turn in the move pass, in which only contact moves it.
pub fn wait(world: &mut World, slot: Slot) {
    if !status::is_flagged(world, slot, StatusFlags::CAPTIVE) {
        world.battle.units.travels.take(slot);
    }
    stand_by(world, slot);
}
