//! The push that a troop takes from the bodies it touches.

use threecrown_cardgen::rows::{StatusFlags, Traits};
use threecrown_cardgen::{Mt, Point};

use super::{Mover, filed, shared_square, step};
use crate::space::Scanner;
use crate::state::{Slot, UnitSet};
use crate::world::World;
use crate::{machines, status};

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
    let tie = || Point::new(0, -world.battle.units.side(mover.slot).forward());
    if world.battle.units.sets.by_status.any.has(slot) {
        bodies = felt(world, slot, bodies);
    }
    for body in scanner.narrow(bodies - world.scratch.dead) {
        if let Some(share) = share(world, body, mover.position, mover.row.radius, mover.row.mass, tie) {
            shares.add(share);
        }
    }
    if mover.row.is(Traits::ROOTED | Traits::OBSTACLE) {
        shares = Shares::default();
    }
    if !world.scratch.pulled.has(mover.slot) {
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

/// One body's push on a circle. `tie` is its direction if their centres meet.
#[inline(always)]
fn share(world: &World, body: Slot, centre: Point, radius: Mt, mass: i16, tie: impl Fn() -> Point) -> Option<Point> {
    let units = &world.battle.units;
    let is_building = units.sets.buildings.has(body);
    let own = if is_building { radius.min(RADIUS_AT_BUILDINGS) } else { radius };
    let (touching, away) = (own + units.radius(body), centre - units.position(body));
    let is_filed_near = || shared_square(filed(world, body, is_building), centre, radius + SEARCH_MARGIN).is_some();
    let has_strayed = || world.scratch.nearby.has_strayed(body, step::LONGEST);
    if !away.within(Point::ZERO, touching) || (has_strayed() && !is_filed_near()) {
        return None;
    }
    let away = if away == Point::ZERO { tie() } else { away };
    let distance = away.length();
    let overlap = (touching - distance).0.clamp(0, 300);
    let other_mass = world.row(body).mass;
    let weighed = if other_mass == mass { overlap } else { overlap * i32::from(other_mass) / i32::from(mass) };
    let strength = weighed.min(299) + 1;
    Some(away.ratio(strength, distance.0))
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
