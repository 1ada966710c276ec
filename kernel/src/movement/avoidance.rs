//! The swerve by which a troop steers round buildings and oncoming troops.

use threecrown_cardgen::rows::Traits;
use threecrown_cardgen::{Cell, Mt, Point};

use super::{Mover, charge, engaged, filed, shared_square};
use crate::space::{Circle, Portable, Scanner};
use crate::state::{Slot, UnitSet, Units};
use crate::world::World;
use crate::{Id, areas, seldom};

const WIDEST: i16 = 200;
const NUDGE: i16 = 20;
const DECAY: i16 = 10;

/// The circle ahead in which a troop sees bodies.
#[inline(always)]
pub fn probe(units: &Units, mover: Mover) -> Circle {
    Circle::overlapping(mover.position + units.facing[mover.slot].vector(), units.radius(mover.slot).min(Mt(500)))
}

#[inline(always)]
pub fn decay(world: &mut World, mover: Mover) {
    let swerve = &mut world.battle.units.gait[mover.slot].swerve;
    *swerve -= (*swerve).clamp(-DECAY, DECAY);
}

/// A body that the troop may steer round. The greatest one is used: the last fixed body seen, or else the last mobile one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Sighting {
    is_fixed: bool,
    square: (i32, i32),
    id: Id,
    position: Point,
    radius: Mt,
    swerve: i16,
}

impl Sighting {
    fn covers(self, cell: Cell) -> bool {
        cell.centre().nearer_than(self.position, self.radius)
    }
}

/// Sets the swerve round the bodies that a troop sees, and round areas that are obstacles.
#[inline(always)]
pub(super) fn look_ahead(scanner: impl Scanner, world: &mut World, mover: Mover, seen: UnitSet) {
    let fixed = scanner.narrow(fixed_among(world, mover, seen));
    let is_straight = world.battle.units.gait[mover.slot].swerve == 0;
    let mobile = if is_straight { in_the_way(scanner, world, mover, seen - fixed) } else { UnitSet::EMPTY };
    if !(fixed | mobile).is_empty() || world.agenda.has_obstacles {
        steer(scanner, world, mover.slot, fixed, scanner.narrow(mobile));
    }
}

#[inline(never)]
fn steer(scanner: impl Scanner, world: &mut World, slot: Slot, fixed: UnitSet, mobile: UnitSet) {
    let mover = Mover::new(world, slot);
    if mover.row.is(Traits::OBSTACLE) {
        return;
    }
    let units = &world.battle.units;
    let (gait, route) = (units.gait[slot], &units.route[slot]);
    let (facing, skippable) = (units.facing[slot].vector(), route.waypoint().filter(|_| route.len() >= 2));

    let (mut decider, mut skips_waypoint) = (None, false);
    each_sighting(scanner, world, mover, fixed, mobile, |seen| {
        decider = decider.max(Some(seen));
        skips_waypoint |= seen.is_fixed && skippable.is_some_and(|cell| seen.covers(cell));
    });
    let Some(Sighting { is_fixed, position, swerve, .. }) = decider else { return };

    let offset = position - mover.position;
    let side = if offset.x * facing.y - offset.y * facing.x < 0 { 1 } else { -1 };
    let vote = if swerve != 0 && !is_fixed { swerve.signum() } else { side };
    let units = &mut world.battle.units;
    units.gait[slot].swerve =
        if gait.swerve == 0 { WIDEST * vote } else { (gait.swerve + NUDGE * vote).clamp(-WIDEST, WIDEST) };
    if skips_waypoint {
        skip_waypoints(world, mover, fixed);
    }
}

#[inline(always)]
fn each_sighting(
    scanner: impl Scanner,
    world: &World,
    mover: Mover,
    fixed: UnitSet,
    mobile: UnitSet,
    mut visit: impl FnMut(Sighting),
) {
    let units = &world.battle.units;
    let Circle { centre: look, radius: probe, .. } = probe(units, mover);
    let mut see = |id, position: Point, radius, is_fixed, swerve, filed| {
        if let Some(square) = shared_square(filed, look, probe) {
            visit(Sighting { is_fixed, square, id, position, radius, swerve });
        }
    };
    for body in scanner.narrow(fixed | mobile) {
        let (is_fixed, id, swerve) = (fixed.has(body), units.actor(body).id, units.gait[body].swerve);
        let stays_put = is_fixed && (units.sets.buildings.has(body) || units.sets.staggered.has(body));
        see(id, units.position(body), units.radius(body), is_fixed, swerve, filed(world, body, stays_put));
    }
    for (id, centre, radius) in areas::obstacles(world.battle, world.tables) {
        if !mover.row.is(Traits::FLYING) && look.nearer_than(centre, probe + radius) {
            see(id, centre, radius, true, 0, (centre, radius));
        }
    }
}

/// Has each fixed body, in the order seen, strike off the next waypoint if it covers that.
#[cold]
fn skip_waypoints(world: &mut World, mover: Mover, fixed: UnitSet) {
    let mut last = None;
    loop {
        let mut next: Option<Sighting> = None;
        each_sighting(Portable, world, mover, fixed, UnitSet::EMPTY, |seen| {
            if Some(seen) > last && next.is_none_or(|next| seen < next) {
                next = Some(seen);
            }
        });
        let (Some(seen), route) = (next, &mut world.battle.units.route[mover.slot]) else { return };
        if route.len() >= 2 && route.waypoint().is_some_and(|cell| seen.covers(cell)) {
            route.advance();
        }
        last = next;
    }
}

#[inline(always)]
fn fixed_among(world: &World, mover: Mover, bodies: UnitSet) -> UnitSet {
    let sets = &world.battle.units.sets;
    let mut fixed = bodies & (sets.buildings | sets.staggered | world.scratch.dead);
    if mover.host != Slot::NONE {
        fixed.remove(mover.host);
    }
    if world.agenda.has_fixed_troops {
        crate::rarely();
        fixed |= bodies.such_that(|body| world.row(body).is(Traits::ROOTED | Traits::OBSTACLE));
    }
    fixed
}

/// A troop ignores one that is going its own way, and when charged a lighter one too. One that begins to recoil is
/// still in its attack.
#[inline(always)]
fn in_the_way(scanner: impl Scanner, world: &World, mover: Mover, bodies: UnitSet) -> UnitSet {
    let units = &world.battle.units;
    let (facing, mut found) = (units.facing[mover.slot].vector(), bodies & (engaged(units) | world.scratch.recoiled));
    for body in scanner.narrow(bodies) {
        found |= scanner.only(body).when(facing.dot(units.facing[body].vector()) <= 0);
    }
    if seldom!(mover.row.is(Traits::CHARGES)) && charge::is_charged(units, mover.slot) {
        found = scanner.narrow(found).such_that(|body| world.row(body).mass >= mover.row.mass);
    }
    scanner.narrow(found)
}
