//! Where the units of a `spawn` action stand.

use threecrown_cardgen::rows::{Arrangement, OnWater, Spawn, SpawnFlags, Traits};
use threecrown_cardgen::{ARENA, Angle, Cell, CellMap, Mt, Point};

use super::{Birth, Lineage, enqueue};
use crate::reactions::Occasion;
use crate::state::{Heading, Travel, Way};
use crate::world::World;
use crate::{Cause, Dice, Side, areas, movement, placement, space};

const MIDDLE: i32 = ARENA.x / 2;
const SLIDE_SPEED: Mt = Mt(250);

/// Asks for the units of a spawn.
pub fn request(world: &mut World, spawn: &Spawn, occasion: &Occasion, cause: Cause) {
    let maker = if spawn.flags.contains(SpawnFlags::COPY) { occasion.actor.into_copy() } else { occasion.actor };
    let on_water = if world.tables[spawn.unit].is(Traits::FLYING) { OnWater::Stay } else { spawn.on_water };
    for member in 0..i32::from(spawn.count) {
        let mirrored = |point: Point| {
            if spawn.flags.contains(SpawnFlags::MIRRORED) { Point::new(ARENA.x - point.x, point.y) } else { point }
        };
        let mut place = mirrored(place(world, spawn, &Occasion { at: mirrored(occasion.at), ..*occasion }, member));
        if spawn.flags.contains(SpawnFlags::CLEAR) {
            place = clear_of_buildings(world, place, world.tables[spawn.unit].radius);
        }
        let mut travel = None;
        if spawn.slide_steps > 0 {
            (place, travel) = slide(world, spawn, occasion.at, place);
        }
        let (place, water) = (space::inset(place), world.water);
        let at = match on_water {
            OnWater::Shore => space::nearest_land(water, place, space::SHORE),
            OnWater::DryCell => space::nearest_land(water, place, Mt::ZERO),
            OnWater::Stay => place,
        };
        let plain = Birth::active(maker, spawn.unit, at);
        let faces_as_maker = spawn.flags.contains(SpawnFlags::FACES_AS_MAKER);
        let birth = Birth {
            cause: Some(cause),
            facing: if faces_as_maker { heading(world, occasion) } else { plain.facing },
            deploy: spawn.deploy,
            flags: spawn.flags,
            lineage: occasion.holder.map_or(Lineage::None, Lineage::Parent),
            group: occasion.group(world.battle),
            travel,
            ..plain
        };
        enqueue(world, &birth);
    }
}

fn place(world: &mut World, spawn: &Spawn, occasion: &Occasion, member: i32) -> Point {
    let (side, centre, row) = (occasion.actor.side(), occasion.at, &world.tables[spawn.unit]);
    let touching = row.radius + occasion.holder.map_or(Mt::ZERO, |holder| world.battle.units.radius(holder));
    let water = world.water;
    match spawn.arrangement {
        Arrangement::Offset if spawn.flags.contains(SpawnFlags::INWARD) => {
            let inward = if centre.x <= MIDDLE { 1 } else { -1 };
            centre + Point::new(spawn.offset.x * inward, spawn.offset.y * side.forward())
        }
        Arrangement::Offset => centre + side.oriented(spawn.offset),
        Arrangement::InFront => {
            let front = centre + Point::new(0, touching.0 * side.forward());
            let outward = if centre.x < MIDDLE { -1 } else { 1 };
            let is_wet = !row.is(Traits::FLYING) && overlaps(water, front, row.radius);
            if is_wet { centre + Point::new(touching.0 * outward, 0) } else { front }
        }
        Arrangement::BesideBody => {
            let body_side = occasion.holder.map_or(side, |holder| world.battle.units.side(holder));
            let (forward, outward) =
                (Point::new(0, body_side.forward()), Point::new(if centre.x < MIDDLE { -1 } else { 1 }, 0));
            let mut points =
                [forward, outward, -forward, -outward].into_iter().map(|way| centre + way.ratio(touching.0, 1));
            points.find(|&point| point == space::confine(point) && !water.has(Cell::of(point))).unwrap_or(centre)
        }
        Arrangement::Ring => centre + ring_offset(world, spawn, occasion, member),
        Arrangement::Formation => {
            placement::stand(side, centre, &world.tables[spawn.members][member as usize])
                + placement::nudge(side, centre)
        }
        Arrangement::BesideAim => centre + beside_aim(spawn, occasion, member),
        Arrangement::Scattered => scattered(world, spawn, occasion),
    }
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

/// Whether a circle shares any area with one of the cells.
fn overlaps(cells: &CellMap, centre: Point, radius: Mt) -> bool {
    let (reach, half) = (Point::new(radius.0, radius.0), Point::new(Cell::SIDE / 2, Cell::SIDE / 2));
    let (low, high) = (Cell::of(space::confine(centre - reach)), Cell::of(space::confine(centre + reach)));
    let mut around =
        (low.row..=high.row).flat_map(|row| (low.column..=high.column).map(move |column| Cell::new(column, row)));
    around.any(|cell| {
        cells.has(cell) && centre.nearer_than(centre.confined(cell.centre() - half, cell.centre() + half), radius)
    })
}

/// The maker's facing.
fn heading(world: &World, occasion: &Occasion) -> Heading {
    let forward = Heading::of(Point::new(0, occasion.actor.side().forward()));
    occasion.holder.map_or(forward, |holder| world.battle.units.gait[holder].facing)
}

fn ring_offset(world: &World, spawn: &Spawn, occasion: &Occasion, member: i32) -> Point {
    let (side, count) = (occasion.actor.side(), i32::from(spawn.count));
    let is_death = occasion.holder.is_some_and(|holder| world.scratch.dying.has(holder));
    let rounded = if is_death { Angle::roughly } else { Angle::nearest };
    let turned = || rounded(heading(world, occasion).vector()).0 + i32::from(spawn.degrees);
    let base = if spawn.flags.contains(SpawnFlags::TURNS) { turned() } else { 0 };
    let offset = Angle(base - (360 * (member + 1) + count - 1) / count).spoke(spawn.radius);
    if !spawn.flags.contains(SpawnFlags::DROPPED) {
        return offset;
    }
    let on_own_left = (occasion.at.x >= MIDDLE) == (side == Side::Red);
    side.oriented(if on_own_left { Point::new(-offset.x, offset.y) } else { offset })
}

/// Where a unit that slides out to `end` is made, and its slide.
fn slide(world: &World, spawn: &Spawn, centre: Point, end: Point) -> (Point, Option<Travel>) {
    let is_dropped = spawn.flags.contains(SpawnFlags::DROPPED);
    let push = if is_dropped { movement::push_on_point(world, centre) } else { Point::ZERO };
    let start = centre + push + movement::stride(centre, end, SLIDE_SPEED);
    let steps = ((end - start).longer_axis().0 + SLIDE_SPEED.0 - 1) / SLIDE_SPEED.0;
    let ticks_left = steps.clamp(1, spawn.slide_steps.into()) as u8;
    (start, Some(Travel::new(Way::SLIDE, end, SLIDE_SPEED, ticks_left)))
}

fn beside_aim(spawn: &Spawn, occasion: &Occasion, member: i32) -> Point {
    /// Two points whose `y` differ by less than this are told apart by `x`.
    const LEVEL: i32 = 14;
    let (toward, turn) = (occasion.direction.scaled(spawn.radius), Angle(spawn.degrees.into()).coarse());
    let [a, b] = [turn.y, -turn.y].map(|sine| {
        Point::new(toward.x * turn.x - toward.y * sine, toward.y * turn.x + toward.x * sine).ratio(1, Angle::COARSE)
    });
    let a_is_first = if (a.y - b.y).abs() < LEVEL { a.x > b.x } else { a.y < b.y };
    if a_is_first == ((i32::from(occasion.repeat) + member) % 2 == 0) { a } else { b }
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
        space::nearest_land(&arena.water, space::inset(occasion.at + Point::new(y, x)), space::SHORE)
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
