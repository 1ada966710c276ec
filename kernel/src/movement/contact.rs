//! The push that a troop takes from the bodies it touches.

use threecrown_cardgen::{Mt, Point};

use super::{Mover, shared_square, step};
use crate::state::UnitSet;
use crate::world::World;

const STRONGEST: Mt = Mt(150);
/// Against a building, no troop counts as larger than this.
const RADIUS_AT_BUILDINGS: Mt = Mt(500);
/// The game looks for bodies this far beyond the mover's own.
const SEARCH_MARGIN: Mt = Mt(20);

#[inline]
pub fn push(world: &World, mover: Mover, bodies: UnitSet) -> Point {
    if bodies.is_empty() { Point::ZERO } else { mean_share(world, mover, bodies) }
}

fn mean_share(world: &World, mover: Mover, bodies: UnitSet) -> Point {
    let (units, radius) = (&world.battle.units, mover.row.radius);
    let all_are_filed = world.scratch.nearby.drift() <= step::LONGEST;
    let (mut sum, mut count) = (Point::ZERO, 0);
    for body in bodies {
        let own = if units.sets.buildings.has(body) { radius.min(RADIUS_AT_BUILDINGS) } else { radius };
        let (touching, away) = (own + units.radius(body), mover.position - units.position(body));
        if !away.within(Point::ZERO, touching)
            || !(all_are_filed || shared_square(world, body, mover.position, radius + SEARCH_MARGIN).is_some())
        {
            continue;
        }
        let away = if away == Point::ZERO { Point::new(0, -units.side(mover.slot).forward()) } else { away };
        let distance = away.length();
        let overlap = (touching - distance).0.min(300);
        let strength = (overlap * i32::from(world.row(body).mass) / i32::from(mover.row.mass)).min(299) + 1;
        sum += away.ratio(strength, distance.0);
        count += 1;
    }
    let mean = if count > 1 { sum.ratio(1, count) } else { sum };
    if mean.within(Point::ZERO, STRONGEST) { mean } else { mean.scaled(STRONGEST) }
}
