//! The push that a troop takes from the bodies it touches.

use threecrown_cardgen::rows::{StatusFlags, Traits};
use threecrown_cardgen::{Mt, Point};

use super::{Mover, filed, shared_square, step};
use crate::space::Scanner;
use crate::state::{Slot, UnitSet};
use crate::world::World;
use crate::{machines, seldom, status};

const STRONGEST: Mt = Mt(150);
/// Against a building, no troop counts as larger than this.
const RADIUS_AT_BUILDINGS: Mt = Mt(500);
/// The game looks for bodies this far beyond the mover's own.
const SEARCH_MARGIN: Mt = Mt(20);

/// The pushes of several bodies. The troop moves by their mean.
#[derive(Default)]
struct Shares {
    sum: Point,
    count: i32,
}

impl Shares {
    #[inline]
    fn add(&mut self, share: Point) {
        self.sum += share;
        self.count += 1;
    }

    #[inline(always)]
    fn mean(&self) -> Point {
        if self.count > 1 { self.sum.ratio(1, self.count) } else { self.sum }
    }

    #[inline(always)]
    fn capped_mean(&self) -> Point {
        let mean = self.mean();
        if mean.within(Point::ZERO, STRONGEST) { mean } else { mean.scaled(STRONGEST) }
    }
}

/// What contact and any pull add to a troop's step.
#[inline(always)]
pub(super) fn push(scanner: impl Scanner, world: &mut World, slot: Slot, mut bodies: UnitSet) -> Point {
    let (mover, mut shares) = (Mover::new(world, slot), Shares::default());
    if world.battle.units.sets.by_status.any.has(slot) {
        bodies = scanner.narrow(felt(world, slot, scanner.narrow(bodies)));
    }
    for body in scanner.narrow(bodies - world.scratch.dead) {
        if let Some(share) = share(world, body, mover) {
            shares.add(share);
        }
    }
    if seldom!(mover.row.is(Traits::ROOTED | Traits::OBSTACLE)) {
        shares = Shares::default();
    }
    if !seldom!(world.scratch.pulled.has(mover.slot)) {
        return shares.capped_mean();
    }
    // A pull counts as one more push, and lifts the cap.
    shares.add(world.scratch.pulls[mover.slot]);
    shares.mean()
}

/// The bodies that a troop's statuses let push it.
#[cold]
fn felt(world: &World, slot: Slot, bodies: UnitSet) -> UnitSet {
    let units = &world.battle.units;
    if status::is_flagged(world, slot, StatusFlags::PINS | StatusFlags::BODILESS) {
        UnitSet::EMPTY
    } else if status::is_flagged(world, slot, StatusFlags::BRACES) {
        bodies - units.sets.side[!units.side(slot)]
    } else {
        bodies
    }
}

/// One body's push on a troop.
#[inline(always)]
fn share(world: &World, body: Slot, Mover { slot, row, position: centre, .. }: Mover) -> Option<Point> {
    let (units, radius, mass) = (&world.battle.units, row.radius, row.mass);
    let is_building = units.sets.buildings.has(body);
    let own = if is_building { radius.min(RADIUS_AT_BUILDINGS) } else { radius };
    let (touching, away) = (own + units.radius(body), centre - units.position(body));
    if !away.within(Point::ZERO, touching)
        || (world.scratch.nearby.has_strayed(body, step::LONGEST) && !is_filed_near(world, body, centre, radius))
    {
        return None;
    }
    let away = if away == Point::ZERO { tie(world, slot) } else { away };
    let distance = away.length().max(Mt(1));
    let overlap = (touching - distance).0.clamp(0, 300);
    let other_mass = world.row(body).mass;
    let weighed = if other_mass == mass { overlap } else { overlap * i32::from(other_mass) / i32::from(mass) };
    let strength = weighed.min(299) + 1;
    Some(away.ratio(strength, distance.0))
}

#[cold]
#[inline(never)]
fn is_filed_near(world: &World, body: Slot, centre: Point, radius: Mt) -> bool {
    shared_square(filed(world, body, world.battle.units.sets.buildings.has(body)), centre, radius + SEARCH_MARGIN)
        .is_some()
}

/// The direction of the push on a troop from a body on its own centre.
#[cold]
#[inline(never)]
fn tie(world: &World, slot: Slot) -> Point {
    Point::new(0, -world.battle.units.side(slot).forward())
}

/// Has troops drawn toward a point in this tick's move, by a percentage of their own speed.
pub fn pull(world: &mut World, victims: UnitSet, centre: Point, percent: i16) {
    for slot in (victims & world.battle.units.sets.troops) - world.battle.units.sets.jumping {
        if !status::is_flagged(world, slot, StatusFlags::ROOTS | StatusFlags::ANCHORS) {
            machines::pulled(world, slot);
            let (units, distance) = (&world.battle.units, world.row(slot).speed.percent(percent));
            let (way, homeward) = (centre - units.position(slot), Point::new(0, -units.side(slot).forward()));
            let pull = if way == Point::ZERO { homeward } else { way }.scaled(distance);
            let scratch = &mut *world.scratch;
            scratch.pulls[slot] = if scratch.pulled.has(slot) { scratch.pulls[slot] + pull } else { pull };
            scratch.pulled.insert(slot);
        }
    }
}
