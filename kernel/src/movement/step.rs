//! The step: toward an aim, turned by the swerve, and written together with the push.

use threecrown_cardgen::{Mt, Point};

use super::Mover;
use crate::state::Heading;
use crate::world::World;
use crate::{seldom, space};

pub const LONGEST: Mt = Mt(250);

/// The straight line from a troop to its aim.
#[derive(Clone, Copy)]
pub struct Line {
    pub aim: Point,
    /// It is at least 1.
    distance: Mt,
    /// It is zero if the troop stands on its aim.
    heading: Point,
}

impl Line {
    #[inline(always)]
    pub fn between(from: Point, aim: Point) -> Self {
        let distance = (aim - from).length().max(Mt(1));
        Self { aim, distance, heading: (aim - from).ratio(Heading::LENGTH, distance.0) }
    }

    /// A step along it, turned by a swerve.
    #[inline(always)]
    pub fn step(self, speed: Mt, swerve: i16) -> Point {
        let length = speed.min(LONGEST).min(self.distance);
        let Point { x, y } = self.heading.ratio(length.0, Heading::LENGTH);
        if swerve == 0 {
            return Point::new(x, y);
        }
        let (turn, straight) = (i32::from(swerve), Heading::LENGTH - i32::from(swerve.abs()));
        Point::new(((straight * x) >> 8) + ((turn * y) >> 8), ((straight * y) >> 8) + ((-turn * x) >> 8)).scaled(length)
    }
}

/// A plain step toward a point.
pub fn stride(from: Point, to: Point, speed: Mt) -> Point {
    Line::between(from, to).step(speed, 0)
}

/// Steps along a line and turns to face that way. Returns the new position.
#[inline(always)]
pub fn take(world: &mut World, mover: Mover, line: Line, speed: Mt, push: Point) -> Point {
    let units = &mut world.battle.units;
    if line.heading != Point::ZERO {
        units.facing[mover.slot] = Heading::from_scaled(line.heading);
    }
    let offset = line.step(speed, units.gait[mover.slot].swerve);
    shift(world, mover, offset + push)
}

/// Moves a troop, and returns its new position. Only the arena's edge stops it, and water if it is deploying or pulled.
#[inline(always)]
pub fn shift(world: &mut World, mover: Mover, offset: Point) -> Point {
    let units = &world.battle.units;
    let mut to = mover.position + offset;
    if !space::is_in_arena(to) {
        crate::rarely();
        to = space::confine(to);
    }
    let is_pulled = seldom!(world.scratch.pulled.has(mover.slot)) && !mover.row.hovers();
    if seldom!(units.sets.deploying.has(mover.slot) || is_pulled) && !units.sets.flying.has(mover.slot) {
        to = space::stop_at_water(world.water, mover.position, to);
    }
    world.relocate(mover.slot, to);
    to
}

/// Moves a troop that takes no part in contact. One on the ground is then set out of the water and of buildings.
pub fn shift_clear(world: &mut World, mover: Mover, offset: Point) {
    let units = &world.battle.units;
    let mut to = space::confine(mover.position + offset);
    if !units.sets.flying.has(mover.slot) {
        to = space::nearest_land(world.water, to);
        for building in units.sets.buildings {
            let (centre, touching) = (units.position(building), units.radius(building) + mover.row.radius);
            if to.nearer_than(centre, touching) {
                to = space::confine(finely(centre, [0; 2], to, touching).0);
            }
        }
    }
    world.relocate(mover.slot, to);
}

/// The point at a distance from one point toward another, reckoned in eighteenths of a thousandth of a tile. The
/// start, and the answer, is a point rounded down and the eighteenths beyond it.
pub fn finely(from: Point, fraction: [u8; 2], toward: Point, Mt(distance): Mt) -> (Point, [u8; 2]) {
    const PARTS: i64 = 18;
    let start = [(from.x, fraction[0]), (from.y, fraction[1])]
        .map(|(whole, parts)| i64::from(whole) * PARTS + i64::from(parts));
    let way = [i64::from(toward.x) * PARTS - start[0], i64::from(toward.y) * PARTS - start[1]];
    let length = (way[0] * way[0] + way[1] * way[1]).isqrt().max(1);
    let end = [0, 1].map(|axis| start[axis] + way[axis] * i64::from(distance) * PARTS / length);
    (
        Point::new(end[0].div_euclid(PARTS) as i32, end[1].div_euclid(PARTS) as i32),
        end.map(|fine| fine.rem_euclid(PARTS) as u8),
    )
}
