//! Which units an effect reaches: an intersection of sets, then a shape, then a pick.

use threecrown_cardgen::rows::{Filter, LARGEST_RADIUS, Layers, Pick, Query, Shape, Traits};
use threecrown_cardgen::{Mt, Point};

use super::Occasion;
use crate::space::Circle;
use crate::state::{Slot, UnitSet, Units};
use crate::world::World;
use crate::{Side, damage, ledger, machines, space, status};

/// The most by which the corner of a building's square lies outside its circle.
const CORNER: Mt = Mt(LARGEST_RADIUS.0 * 42 / 100);

/// The units that a query takes.
#[inline]
pub fn select(world: &mut World, query: &Query, occasion: &Occasion) -> UnitSet {
    if query.is_plain {
        return occasion.other.map_or(UnitSet::EMPTY, UnitSet::only);
    }
    let picked = pick(world, query, occasion.at, look(world, query, occasion));
    if query.filter.contains(Filter::ONCE) { ledger::enter(world.battle, occasion.actor.id, picked) } else { picked }
}

/// The candidates that are in a query's shape.
pub fn look(world: &World, query: &Query, occasion: &Occasion) -> UnitSet {
    let (units, centre, radius) = (&world.battle.units, occasion.at, query.radius);
    let near = |reach| candidates_within(world, query, occasion, reach);
    let found = match query.shape {
        Shape::Anywhere => candidates(world, query, occasion),
        Shape::Itself => occasion.holder.map_or(UnitSet::EMPTY, UnitSet::only),
        Shape::Target => {
            let is_near = |&other: &Slot| {
                radius == Mt::ZERO || occasion.holder.is_some_and(|holder| units.within(holder, other, radius))
            };
            sift(world, query, occasion, occasion.other.filter(is_near).map_or(UnitSet::EMPTY, UnitSet::only))
        }
        Shape::ItsTarget => occasion.holder.map_or(UnitSet::EMPTY, |holder| {
            let target = units.target(holder).filter(|&target| units.within(holder, target, radius));
            sift(world, query, occasion, target.map_or(UnitSet::EMPTY, UnitSet::only))
        }),
        Shape::Splash => near(radius + CORNER).such_that(|slot| is_in_circle(units, slot, centre, radius)),
        Shape::Centres => near(radius).such_that(|slot| units.position(slot).nearer_than(centre, radius)),
        Shape::Box => near(radius + query.depth + CORNER)
            .such_that(|slot| is_in_box(units, slot, centre, Point::new(radius.0, query.depth.0))),
        Shape::Tether => near(radius + Mt(occasion.direction.x.abs() + occasion.direction.y.abs())).such_that(|slot| {
            let offset = units.position(slot) - centre;
            offset.within(nearest_on_line(occasion.direction, offset), radius + units.radius(slot))
        }),
    };
    if query.is_choosy { found.such_that(|slot| suits(world, query, occasion, slot)) } else { found }
}

/// The candidates whose bodies are within a reach of the occasion's point, and perhaps some more.
#[inline(always)]
fn candidates_within(world: &World, query: &Query, occasion: &Occasion, reach: Mt) -> UnitSet {
    // Every unit is in the arena, so confining the centre brings it no further from any.
    let circle = Circle::touching(space::confine(occasion.at), reach.min(space::WHOLE_ARENA));
    let of_side = world.battle.units.sets.side[side_of(query, occasion)];
    // A scan may miss a unit that was made in this tick.
    let near = world.scratch.nearby.scan(of_side, circle) | (of_side & world.scratch.newborn);
    if near.is_empty() { UnitSet::EMPTY } else { near & candidates(world, query, occasion) }
}

/// Whether a unit has the statuses and the kind that a query asks for.
fn suits(world: &World, query: &Query, occasion: &Occasion, slot: Slot) -> bool {
    let (battle, [least, most]) = (&*world.battle, query.hitpoints);
    !status::carries(battle, slot, query.lacking)
        && query.carrying.get().is_none_or(|kind| status::carries_from(world, slot, kind, occasion.actor))
        && query.kind.get().is_none_or(|kind| battle.units.identity[slot].kind == kind)
        && (least..=most).contains(&(world.row(slot).hitpoints + world.row(slot).shield))
}

#[inline]
fn side_of(query: &Query, occasion: &Occasion) -> Side {
    if query.filter.contains(Filter::FRIENDS) { occasion.actor.side() } else { !occasion.actor.side() }
}

fn candidates(world: &World, query: &Query, occasion: &Occasion) -> UnitSet {
    let (units, sets, filter) = (&world.battle.units, &world.battle.units.sets, query.filter);
    let side = side_of(query, occasion);
    let on_layer = match query.layers {
        Layers::Both => sets.side[side],
        Layers::Ground => sets.side[side] - units.in_the_air(),
        Layers::Air => sets.side[side] & units.in_the_air(),
    };
    let newborn = if filter.contains(Filter::KIN) { UnitSet::EMPTY } else { world.scratch.newborn };
    sift(world, query, occasion, on_layer - (damage::sheltered(units, filter) | newborn))
}

/// Leaves out those that a query makes an exception of.
#[inline]
fn sift(world: &World, query: &Query, occasion: &Occasion, mut candidates: UnitSet) -> UnitSet {
    let (units, sets, filter) = (&world.battle.units, &world.battle.units.sets, query.filter);
    let is_kin = |slot| units.group(slot) == occasion.group(world.battle);
    // Iterating the flags themselves would try every name in turn.
    let mut bits = (filter - (Filter::FRIENDS | Filter::GROWS | (Filter::REACH - Filter::KIN))).bits();
    while bits != 0 {
        let flag = Filter::from_bits_retain(1 << bits.trailing_zeros());
        bits &= bits - 1;
        candidates -= match flag {
            // When several of a group die in one tick, the last no longer counts the others.
            Filter::KIN => candidates.such_that(|slot| {
                let dying = world.scratch.dying;
                let has_died = dying.has(slot) && occasion.holder.is_some_and(|last| slot < last && dying.has(last));
                !is_kin(slot) || has_died || Some(slot) == occasion.holder
            }),
            Filter::NO_KIN => candidates.such_that(is_kin),
            Filter::NO_DYING => world.scratch.dying,
            Filter::NO_UNSEEN => candidates - units.exposed(),
            Filter::NO_BUILDINGS => sets.buildings,
            Filter::NO_TOWERS => UnitSet::TOWERS,
            Filter::NO_COPIES => candidates.such_that(|slot| units.actor(slot).is_copy()),
            Filter::NO_INVISIBLE => sets.by_status.invisible,
            Filter::NO_LEAPING => sets.jumping,
            Filter::NO_DASHING => sets.dashing | sets.unharmed,
            Filter::NO_INERT => {
                candidates.such_that(|slot| world.row(slot).is(Traits::INERT) || Some(slot) == occasion.holder)
            }
            Filter::NO_POISED => machines::poised(world),
            _ => ledger::taken(world.battle, occasion.actor.id),
        };
    }
    candidates
}

/// Those of the candidates that a query's pick takes.
pub fn pick(world: &World, query: &Query, centre: Point, candidates: UnitSet) -> UnitSet {
    if query.pick == Pick::All {
        return candidates;
    }
    // From as far out as a shot can fly, a squared distance across the arena would overflow.
    let (units, centre) = (&world.battle.units, space::near_arena(centre));
    let rank = |&slot: &Slot| {
        let (offset, hp) = (units.position(slot) - centre, i32::from(units.life[slot].hp.0));
        let with_shield = || hp + i32::from(units.shield(slot).0);
        match query.pick {
            Pick::All | Pick::Nearest => (offset.length_squared(), 0),
            Pick::NearestFittest => (offset.length_squared(), -hp),
            Pick::NearestEdge => ((offset.length() - units.radius(slot)).0, 0),
            Pick::MostHitpoints => (-with_shield(), offset.length_squared()),
            Pick::Toughest => (-with_shield(), 0),
        }
    };
    let next = |picked: UnitSet| {
        (candidates - picked).into_iter().min_by_key(rank).map_or(picked, |best| picked | UnitSet::only(best))
    };
    (0..query.count).fold(UnitSet::EMPTY, |picked, _| next(picked))
}

#[inline]
fn is_in_circle(units: &Units, slot: Slot, centre: Point, radius: Mt) -> bool {
    let (position, body) = (units.position(slot), units.radius(slot));
    if units.sets.troops.has(slot) {
        return position.nearer_than(centre, radius + body);
    }
    let half = Point::new(body.0, body.0);
    let nearest = centre.confined(position - half, position + half);
    (centre - nearest).longer_axis() < radius && centre.nearer_than(nearest, radius)
}

fn is_in_box(units: &Units, slot: Slot, centre: Point, half: Point) -> bool {
    let (position, body) = (units.position(slot), units.radius(slot));
    if units.sets.troops.has(slot) {
        return position.nearer_than(position.confined(centre - half, centre + half), body);
    }
    // A square that only touches the box counts on the box's low sides, whichever side's the box is.
    let (offset, reach) = (position - centre, half + Point::new(body.0, body.0));
    (-reach.x..reach.x).contains(&offset.x) && (-reach.y..reach.y).contains(&offset.y)
}

/// The point of the line from the origin to `end` that is nearest to `point`.
fn nearest_on_line(end: Point, point: Point) -> Point {
    let (whole, along) = (i64::from(end.length_squared().max(1)), i64::from(point.dot(end)));
    let part = |coordinate: i32| (i64::from(coordinate) * along.clamp(0, whole) / whole) as i32;
    Point::new(part(end.x), part(end.y))
}
