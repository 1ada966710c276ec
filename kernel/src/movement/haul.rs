//! A captive's way in to its captor.

use threecrown_cardgen::rows::StatusFlags;
use threecrown_cardgen::{Angle, Mt, Point};

use super::{set_off, stand_by};
use crate::state::{Heading, Slot, Travel, UnitSet, Way};
use crate::world::World;
use crate::{space, status};

/// A haul eases in along a sine, over a quarter turn. The step after these ends on the captor.
const DEGREES: [i32; 5] = [14, 29, 45, 59, 74];
/// A captive that is nearer than this has arrived.
const NEAR: Mt = Mt(100);

/// Starts to haul troops to a point, or has those that are being hauled take their next step.
pub fn haul(world: &mut World, victims: UnitSet, to: Point, extra: Mt) {
    for slot in victims {
        let units = &mut world.battle.units;
        let position = units.position(slot);
        if let Some(travel) = units.travels.get_mut(slot).filter(|travel| travel.way == Way::HAUL) {
            let degrees = DEGREES.get(usize::from(travel.ticks_left)).filter(|_| !position.nearer_than(to, NEAR));
            // The game divides its sine of 1024ths by 1048, and by the six ticks of the haul.
            let step = degrees.map(|&turn| Mt((i32::from(travel.speed) - NEAR.0) * Angle(turn).coarse().y / 1048 / 6));
            travel.ticks_left = step.map_or(DEGREES.len() as u8, |_| travel.ticks_left + 1);
            let next = space::confine(step.map_or(to, |step| position + (to - position).scaled(step)));
            world.relocate(slot, next);
            face(world, slot, to - next);
        } else if !units.sets.underground.has(slot) {
            let distance = ((to - position).length() + extra).min(Mt(i16::MAX.into()));
            units.knockbacks.take(slot);
            units.drop_route(slot);
            set_off(world, slot, Travel::new(Way::HAUL, to, distance, 0));
            face(world, slot, to - position);
        }
    }
}

fn face(world: &mut World, slot: Slot, way: Point) {
    if way != Point::ZERO {
        world.battle.units.facing[slot] = Heading::of(way);
    }
}

/// A captive's turn in the move pass, in which only contact moves it.
pub fn wait(world: &mut World, slot: Slot) {
    if !status::is_flagged(world, slot, StatusFlags::CAPTIVE) {
        world.battle.units.travels.take(slot);
    }
    stand_by(world, slot);
}
