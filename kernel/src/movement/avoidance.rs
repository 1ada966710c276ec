//! The swerve by which a troop steers round buildings and oncoming troops.

use threecrown_cardgen::Mt;

use super::{Mover, shared_square};
use crate::state::{Slot, UnitSet, Units};
use crate::world::World;

const WIDEST: i16 = 200;
const NUDGE: i16 = 20;
const DECAY: i16 = 10;

/// The radius of the circle ahead in which a troop sees bodies.
#[inline]
pub fn probe(mover: Mover) -> Mt {
    mover.row.radius.min(Mt(500))
}

#[inline]
pub fn is_fixed(units: &Units, body: Slot) -> bool {
    units.sets.buildings.has(body) || units.sets.staggered.has(body)
}

#[inline]
pub fn decay(world: &mut World, mover: Mover) {
    let swerve = &mut world.battle.units.gait[mover.slot].swerve;
    *swerve -= (*swerve).clamp(-DECAY, DECAY);
}

/// Looks ahead, sets the swerve, and lets it decay.
#[inline]
pub fn steer(world: &mut World, mover: Mover, bodies: UnitSet) {
    if !bodies.is_empty() {
        look_ahead(world, mover, bodies);
    }
    decay(world, mover);
}

fn look_ahead(world: &mut World, mover: Mover, bodies: UnitSet) {
    let units = &world.battle.units;
    let (gait, route) = (units.gait[mover.slot], &units.route[mover.slot]);
    let (facing, probe) = (gait.facing.vector(), probe(mover));
    let look = mover.position + facing;
    let skippable = route.waypoint().filter(|_| route.len() >= 2);

    // The last fixed body seen decides or, with none, the last mobile one that counts.
    let mut decider = None;
    let mut skips_waypoint = false;
    for body in bodies {
        let (position, radius) = (units.position(body), units.radius(body));
        if !look.nearer_than(position, probe + radius) {
            continue;
        }
        let fixed = is_fixed(units, body);
        let is_engaged = || units.sets.attacking.has(body) || units.sets.waiting.has(body);
        let counts = fixed || (gait.swerve == 0 && (facing.dot(units.gait[body].facing.vector()) <= 0 || is_engaged()));
        if let Some(square) = counts.then(|| shared_square(world, body, look, probe)).flatten() {
            decider = decider.max(Some((fixed, square, body)));
            skips_waypoint |= fixed && skippable.is_some_and(|cell| cell.centre().nearer_than(position, radius));
        }
    }
    let Some((fixed, _, body)) = decider else { return };

    let offset = units.position(body) - mover.position;
    let vote = match units.gait[body].swerve {
        own if own != 0 && !fixed => own.signum(),
        _ if offset.x * facing.y - offset.y * facing.x < 0 => 1,
        _ => -1,
    };
    let units = &mut world.battle.units;
    units.gait[mover.slot].swerve =
        if gait.swerve == 0 { WIDEST * vote } else { (gait.swerve + NUDGE * vote).clamp(-WIDEST, WIDEST) };
    if skips_waypoint {
        units.route[mover.slot].advance();
    }
}
