//! Riders: units without a body that sit on another and attack by themselves.

use threecrown_cardgen::{Angle, Point};

use crate::spawn::{self, Birth};
use crate::state::{Rider, Slot};
use crate::world::World;
use crate::{Cause, seldom, space};

/// Creates a new unit's riders.
pub fn mount(world: &mut World, mount: Slot, birth: &Birth) {
    let maker = world.battle.units.actor(mount);
    for (seat, row) in (0..).zip(&world.tables[world.row(mount).seats]) {
        let at = seat_point(world, mount, seat);
        let plain = Birth::active(maker, row.unit, at);
        let rider = Birth { cause: Some(Cause::Spawned(maker.id)), wait: birth.wait, deploy: birth.deploy, ..plain };
        if let Some(slot) = spawn::create(world, &rider) {
            world.battle.units.active_from[slot] = world.battle.units.active_from[mount];
            let seated = world.battle.units.riders.put(slot, Rider { seat_point: at.into(), mount, seat });
            world.battle.fitted(seated);
        }
    }
}

fn seat_point(world: &World, mount: Slot, seat: u8) -> Point {
    let units = &world.battle.units;
    let facing = Angle::roughly(units.facing[mount].vector());
    let seat = world.tables[world.row(mount).seats].get(usize::from(seat));
    let offset = seat.map_or(Point::ZERO, |seat| Angle(facing.0 + i32::from(seat.degrees)).spoke(seat.distance));
    space::confine(units.position(mount) + offset)
}

/// Puts each rider where its seat was as the tick began, so that it trails its mount by a tick.
#[inline(always)]
pub fn take_seats(world: &mut World) {
    if seldom!(!world.battle.units.riders.is_empty()) {
        reseat(world);
    }
}

#[inline(never)]
fn reseat(world: &mut World) {
    for slot in world.battle.units.riders.owners() {
        let Some(rider) = world.battle.units.riders.get(slot) else { continue };
        world.relocate(slot, rider.seat_point.point());
        let units = &mut world.battle.units;
        if !units.sets.attacking.has(slot) {
            units.facing[slot] = units.facing[rider.mount];
        }
        let seat_point = seat_point(world, rider.mount, rider.seat).into();
        if let Some(rider) = world.battle.units.riders.get_mut(slot) {
            rider.seat_point = seat_point;
        }
    }
}

/// Has the riders of the mounts that leave the board go with them, from their final seats.
pub fn fall_with_mounts(world: &mut World) {
    for slot in world.battle.units.riders.owners() {
        let Some(Rider { mount, seat, .. }) = world.battle.units.riders.get(slot) else { continue };
        if world.scratch.dying.has(mount) {
            world.relocate(slot, seat_point(world, mount, seat));
            world.scratch.dying.insert(slot);
        } else if world.scratch.vanishing.has(mount) {
            world.scratch.vanishing.insert(slot);
        }
    }
}
