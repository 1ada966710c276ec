//! Where the units of a `spawn` action stand.

use threecrown_cardgen::rows::{Arrangement, Spawn, SpawnFlags, Traits};
use threecrown_cardgen::{ARENA, Angle, Cell, CellMap, Mt, Point};

use super::{Birth, Lineage, enqueue};
use crate::reactions::Occasion;
use crate::state::{Heading, Travel, Way};
use crate::world::World;
use crate::{Cause, Dice, areas, placement, space};

const MIDDLE: i32 = ARENA.x / 2;
const SLIDE_SPEED: Mt = Mt(250);

/// Asks for the units of a spawn.
pub fn request(world: &mut World, spawn: &Spawn, occasion: &Occasion, cause: Cause) {
    let maker = if spawn.flags.contains(SpawnFlags::COPY) { occasion.actor.into_copy() } else { occasion.actor };
    let (row, mut flags) = (&world.tables[spawn.unit], spawn.flags);
    if row.is(Traits::FLYING) {
        flags -= SpawnFlags::ASHORE;
    }
    let lineage = match occasion.holder {
        Some(holder) if flags.contains(SpawnFlags::LOST_WITH_MAKER) => Lineage::Dependant(holder),
        Some(holder) if matches!(cause, Cause::Died(id) if id != occasion.actor.id) => Lineage::Host(holder),
        _ => Lineage::None,
    };
    for member in 0..i32::from(spawn.count) {
        let mirrored = |point: Point| {
            if flags.contains(SpawnFlags::MIRRORED) { Point::new(ARENA.x - point.x, point.y) } else { point }
        };
        let mut place = mirrored(place(world, spawn, &Occasion { at: mirrored(occasion.at), ..*occasion }, member));
        if flags.contains(SpawnFlags::CLEAR) {
            place = clear_of_buildings(world, place, row.radius);
        }
        let plain = Birth::active(maker, spawn.unit, space::inset(place));
        let travel = slide(occasion.at, plain.at).filter(|_| flags.contains(SpawnFlags::SLIDES));
        let birth = Birth {
            cause: Some(cause),
            at: if travel.is_some() { space::confine(occasion.at) } else { plain.at },
            facing: match spawn.arrangement {
                _ if flags.contains(SpawnFlags::FACES_AS_MAKER) => facing(world, occasion),
                Arrangement::Flanking if occasion.at != plain.at => Heading::of(occasion.at - plain.at),
                _ => plain.facing,
            },
            // On the middle line, unlike a play, it takes the right lane for either side.
            right_lane: plain.at.x >= ARENA.x / 2,
            deploy: spawn.deploy,
            flags,
            lineage,
            group: occasion.group(world.battle),
            travel,
            lure: Mt(spawn.lure.0 * member),
            ..plain
        };
        enqueue(world, &birth);
    }
}

fn place(world: &mut World, spawn: &Spawn, occasion: &Occasion, member: i32) -> Point {
    let (side, centre, water) = (occasion.actor.side(), occasion.at, world.water);
    match spawn.arrangement {
        Arrangement::Offset => {
            let inward = Point::new(if centre.x <= MIDDLE { spawn.offset.x } else { -spawn.offset.x }, 0);
            let offset = if spawn.flags.contains(SpawnFlags::INWARD) {
                inward + Point::new(0, spawn.offset.y * side.forward())
            } else {
                side.oriented(spawn.offset)
            };
            let is_exact = spawn.flags.contains(SpawnFlags::ASHORE);
            if is_exact { centre + offset } else { first_dry(water, centre + offset, [Point::ZERO]) }
        }
        Arrangement::InFront => {
            let units = &world.battle.units;
            let (side, body) = occasion.holder.map_or((side, Mt::ZERO), |body| (units.side(body), units.radius(body)));
            let Mt(touching) = body + world.tables[spawn.unit].radius;
            let forward = Point::new(0, touching * side.forward());
            let outward = Point::new(if centre.x > MIDDLE { touching } else { -touching }, 0);
            first_dry(water, centre, [forward, outward, -forward, -outward])
        }
        Arrangement::Ring => centre + ring_offset(world, spawn, occasion, member),
        Arrangement::Formation => {
            placement::stand(side, centre, &world.tables[spawn.members][member as usize])
                + placement::nudge(side, centre)
        }
        Arrangement::BesideAim => centre + beside_aim(spawn, occasion, member),
        Arrangement::Flanking => {
            let Point { x, y } = occasion.direction.scaled(spawn.radius);
            first_dry(
                water,
                centre + if member % 2 == 0 { Point::new(y, -x) } else { Point::new(-y, x) },
                [Point::ZERO],
            )
        }
        Arrangement::Scattered => scattered(world, spawn, occasion),
    }
}

/// The first of some places round a point that is in the arena and dry. Failing that, the game takes the point itself,
/// a thousandth to the right. A place on the edge of a cell counts as in both.
fn first_dry<const N: usize>(water: &CellMap, centre: Point, offsets: [Point; N]) -> Point {
    let is_dry = |place: &Point| {
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| *place - Point::new(x, y));
        corners.into_iter().all(|corner| space::is_in_arena(corner) && !water.has(Cell::of(corner)))
    };
    offsets.into_iter().map(|offset| centre + offset).find(is_dry).unwrap_or(centre + Point::new(1, 0))
}

/// The point itself, or else the nearest at which a body touches the building that it would overlap.
fn clear_of_buildings(world: &World, point: Point, radius: Mt) -> Point {
    let units = &world.battle.units;
    units.sets.buildings.into_iter().fold(point, |point, building| {
        let (centre, touching) = (units.position(building), units.radius(building) + radius);
        let away = if point == centre { Point::new(0, -1) } else { point - centre };
        if point.nearer_than(centre, touching) { centre + away.scaled(touching) } else { point }
    })
}

/// The maker's facing. An area's is forward, but too short to look ahead by.
fn facing(world: &World, occasion: &Occasion) -> Heading {
    let of_area = Heading::from_scaled(Point::new(0, occasion.actor.side().forward()));
    occasion.holder.map_or(of_area, |holder| world.battle.units.facing[holder])
}

fn ring_offset(world: &World, spawn: &Spawn, occasion: &Occasion, member: i32) -> Point {
    let count = i32::from(spawn.count);
    let turned = || Angle::roughly(facing(world, occasion).vector()).0 + i32::from(spawn.degrees);
    let base = if spawn.flags.contains(SpawnFlags::TURNS) { turned() } else { 0 };
    let Point { x, y } = Angle(base + (count - 1 - member) * 360 / count).spoke(spawn.radius);
    if spawn.flags.contains(SpawnFlags::DROPPED) {
        Point::new(if occasion.at.x < MIDDLE { -x } else { x }, y * occasion.actor.side().forward())
    } else {
        Point::new(x, y)
    }
}

/// As many whole steps as fit the way, whatever pushes the unit meanwhile.
fn slide(from: Point, to: Point) -> Option<Travel> {
    let steps = (to - from).length().0 / SLIDE_SPEED.0;
    (steps > 0).then(|| Travel::new(Way::SLIDE, to, SLIDE_SPEED, steps as u8))
}

/// The first is turned toward the lower `y`, for either side.
fn beside_aim(spawn: &Spawn, occasion: &Occasion, member: i32) -> Point {
    let toward = occasion.direction.scaled(spawn.radius);
    let is_leftward = (91..271).contains(&Angle::roughly(toward).0);
    let is_first = (i32::from(occasion.repeat) + member) % 2 == 0;
    let turn = Angle(i32::from(spawn.degrees) * if is_leftward == is_first { 1 } else { -1 }).coarse();
    Point::new(toward.x * turn.x - toward.y * turn.y, toward.y * turn.x + toward.x * turn.y).ratio(1, Angle::COARSE)
}

fn scattered(world: &mut World, spawn: &Spawn, occasion: &Occasion) -> Point {
    // Every repeat shuffles the directions alike, so that nothing needs to be kept between them.
    let mut directions: [u8; 32] = std::array::from_fn(|index| index as u8);
    let count = usize::from(occasion.repeats.saturating_sub(1)).clamp(1, directions.len());
    Dice::new(world.battle.dice.increment ^ u64::from(occasion.actor.id.0)).shuffle(&mut directions[..count]);
    let degrees = i32::from(directions[usize::from(occasion.repeat) % count]) * 360 / count as i32;

    let (arena, battle) = (world.tables.arena(), &mut *world.battle);
    let point = |degrees: i32, distance: u32| {
        let Point { x, y } = Angle(degrees).spoke(Mt(distance as i32));
        space::ashore(&arena.water, space::inset(occasion.at + Point::new(y, x)), |offset| offset.y)
    };
    let first = point(degrees, spawn.radius.0 as u32 + battle.dice.below(spawn.spread.0 as u32));
    let (units, radius) = (&battle.units, world.tables[spawn.unit].radius);
    let buildings = units.sets.buildings.into_iter().map(|slot| (units.position(slot), units.radius(slot)));
    let is_taken = buildings
        .chain(areas::obstacles(battle, world.tables).map(|(_, at, size)| (at, size)))
        .any(|(centre, size)| first.nearer_than(centre, size + radius));
    if is_taken || arena.no_deploy.has(Cell::of(first)) {
        return point(battle.dice.below(360) as i32, battle.dice.below(spawn.retry_radius.0 as u32));
    }
    first
}
