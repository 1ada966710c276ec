//! Which units an effect reaches.

use threecrown_cardgen::rows::{Layers, Query, Shape};
use threecrown_cardgen::{Mt, Point};

use super::Occasion;
use crate::state::{Slot, UnitSet};
use crate::world::World;

pub fn select(world: &World, query: &Query, occasion: &Occasion) -> UnitSet {
    let units = &world.battle.units;
    let enemies = units.sets.side[!occasion.actor.side()];
    let candidates = match query.layers {
        Layers::Both => enemies,
        Layers::Ground => enemies - units.aloft(),
        Layers::Air => enemies & units.aloft(),
    };
    let (centre, radius) = (occasion.at, query.radius);
    let near = || world.scratch.nearby.find(units, candidates, centre, radius);
    let touches = |slot| units.position(slot).within(centre, radius + units.radius(slot));
    match query.shape {
        Shape::Target => occasion.other.map_or(UnitSet::EMPTY, UnitSet::only) & candidates,
        Shape::Splash => near().such_that(touches),
        // A tower's square need not lie within its circle's box, so towers are always tested.
        Shape::Blast => (near() | (candidates & UnitSet::TOWERS)).such_that(|slot| {
            if units.sets.troops.has(slot) { touches(slot) } else { reaches_square(world, slot, centre, radius) }
        }),
    }
}

fn reaches_square(world: &World, building: Slot, centre: Point, radius: Mt) -> bool {
    let units = &world.battle.units;
    let site = world.tables.arena().sites.get(building.index());
    let Mt(half_side) = site.map_or(units.radius(building), |site| site.blast_half_side);
    let (middle, half) = (units.position(building), Point::new(half_side, half_side));
    centre.nearer_than(centre.confined(middle - half, middle + half), radius)
}
