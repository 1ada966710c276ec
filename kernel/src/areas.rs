//! Areas: things with a place and reactions, but no body.

use threecrown_cardgen::rows::{Again, Ages, Anchor, AreaRow, ArenaRow, Timing, Timings};
use threecrown_cardgen::{AreaKind, Cell, Mt, Point, Tables, Ticks};

use crate::reactions::{self, Occasion};
use crate::state::{Area, Slot, Units};
use crate::world::World;
use crate::{Battle, Cause, Id, What, instant, movement, space};

pub fn create(world: &mut World, kind: AreaKind, occasion: &Occasion, cause: Cause) {
    let (from, battle, row) = (world.first_update(), &mut *world.battle, &world.tables[kind]);
    let (anchor, partner) = match row.anchor {
        Anchor::Ground => (None, None),
        Anchor::Victim => (occasion.other, None),
        Anchor::Captor => (occasion.holder, occasion.other),
        _ => (occasion.holder, occasion.holder.and_then(|holder| partner(battle, holder))),
    };
    let is_twin = |area: &&mut Area| row.again != Again::Another && area.kind == kind && Some(area.anchor) == anchor;
    if let Some(twin) = battle.areas.iter_mut().find(is_twin) {
        twin.from = if row.again == Again::Restart { from } else { twin.from };
        return;
    }
    let at = space::inset(occasion.at);
    let area = Area {
        actor: battle.offspring(occasion.actor),
        centre: at.into(),
        far_end: at.into(),
        kind,
        from,
        anchor: anchor.into(),
        partner: partner.into(),
        count: occasion.count(battle).min(u8::MAX.into()),
    };
    world.agenda.add_area(&area, row);
    let pushed = battle.areas.push(area);
    note_obstacle(battle, &area, row);
    if battle.fitted(pushed).is_some() {
        world.log.tell(What::Appeared { kind, at }, occasion.actor, area.actor, cause);
        if row.steps.contains(Timing::AtOnce.into()) && instant::is_the_rule(world) {
            let occasion = Occasion { holder: anchor, count: Some(area.count), ..Occasion::at(area.actor, at) };
            reactions::fire_at_age(world, row.reactions, &occasion, |own| own == Timing::AtOnce);
        }
    }
}

/// The living unit that the same play put down just before this one.
fn partner(battle: &Battle, slot: Slot) -> Option<Slot> {
    let (own, before) = (battle.units.identity[slot], Slot(slot.0.checked_sub(1)?));
    let other = battle.units.identity[before];
    (other.born == own.born && other.actor.card == own.actor.card && other.actor.side() == own.actor.side())
        .then_some(before)
}

/// The id, centre and radius of each area that troops steer and route round.
pub fn obstacles<'a>(battle: &'a Battle, tables: &'a Tables) -> impl Iterator<Item = (Id, Point, Mt)> {
    let is_obstacle = |area: &&Area| tables[area.kind].obstacle > Mt::ZERO && area.from <= battle.now;
    battle.areas.iter().filter(is_obstacle).map(|area| (area.actor.id, area.centre.point(), tables[area.kind].obstacle))
}

/// Updates, oldest first, the areas that act in this step. The last step removes those that are spent.
pub fn run(world: &mut World, step: Timing) {
    let mut steps = Timings::from(step);
    steps.set(Timing::AtOnce.into(), step == Timing::AfterShots && !instant::is_the_rule(world));
    for index in 0..world.battle.areas.len() {
        let (now, battle) = (world.battle.now, &mut *world.battle);
        let (area, units) = (&mut battle.areas[index], &battle.units);
        let row = &world.tables[area.kind];
        if let Some(anchor) = area.anchor.get().filter(|_| row.roll == Mt::ZERO) {
            area.centre = units.position(anchor).into();
            let followed = area.partner.get().filter(|_| row.anchor != Anchor::Captor || now <= area.from);
            area.far_end = followed.map_or(area.far_end, |partner| units.position(partner).into());
        }
        if step == Timing::Start {
            pass_time(area, row, now, world.tables.arena());
        }
        let area = *area;
        if step == Timing::Start && area.from == now {
            note_obstacle(battle, &area, row);
        }
        if row.steps.intersects(steps) && area.from <= now && !is_cut_short(&area, row, &battle.units) {
            let occasion = Occasion {
                holder: area.anchor.get(),
                other: area.partner.get().filter(|_| row.anchor == Anchor::Captor),
                direction: area.far_end.point() - area.centre.point(),
                age: now - area.from,
                count: Some(area.count),
                ..Occasion::at(area.actor, area.centre.point())
            };
            reactions::fire_at_age(world, row.reactions, &occasion, |own| steps.contains(own.into()));
        }
    }
    if step == Timing::AfterShots {
        while let Some(index) = world.battle.areas.iter().position(|area| is_spent(area, world.tables, world.battle)) {
            let spent = world.battle.areas.remove(index);
            note_obstacle(world.battle, &spent, &world.tables[spent.kind]);
        }
    }
}

/// An obstacle that comes or goes changes routes, as a building does.
fn note_obstacle(battle: &mut Battle, area: &Area, row: &AreaRow) {
    battle.players[area.actor.side()].buildings_changed |= u8::from(row.obstacle > Mt::ZERO && area.from <= battle.now);
}

/// Rolls an area on, or shortens the life of one that has lost the unit that it lasts for.
#[inline]
fn pass_time(area: &mut Area, row: &AreaRow, now: Ticks, terrain: &ArenaRow) {
    if row.roll > Mt::ZERO && area.from <= now {
        roll(area, row, now, terrain);
    }
    let lasts_for = if row.anchor == Anchor::Captor { area.partner } else { area.anchor };
    if row.lingers != Ticks::NEVER && lasts_for == Slot::NONE {
        area.from = area.from.min(now + row.lingers - row.last_age - Ticks::ONE);
    }
}

/// One that carries no unit of its own never ends on water or closed ground. It stops short, and skips the time saved.
fn roll(area: &mut Area, row: &AreaRow, now: Ticks, terrain: &ArenaRow) {
    let (Mt(whole), Mt(speed), centre, side) = (row.roll, row.roll_speed, area.centre.point(), area.actor.side());
    let ahead = |distance| centre + side.oriented(Point::new(0, distance));
    let is_open = |point| {
        space::is_in_arena(point) && !terrain.water.has(Cell::of(point)) && !terrain.no_deploy.has(Cell::of(point))
    };
    let mut left = whole - speed * i32::from((now - area.from).0);
    if left > 0 && row.anchor == Anchor::Ground {
        left = (0..=left).rev().step_by(100).find(|&distance| is_open(ahead(distance))).unwrap_or(0);
        if left <= speed {
            area.from = now - Ticks(((whole - 1) / speed) as i16);
        }
    }
    area.centre = space::confine(ahead(left.clamp(0, speed))).into();
}

fn is_cut_short(area: &Area, row: &AreaRow, units: &Units) -> bool {
    match row.anchor {
        Anchor::LivingMaker | Anchor::Captor => area.anchor == Slot::NONE,
        Anchor::Charge => !area.anchor.get().is_some_and(|maker| movement::is_charged(units, maker)),
        Anchor::Ground | Anchor::Maker | Anchor::Victim => false,
    }
}

fn is_spent(area: &Area, tables: &Tables, battle: &Battle) -> bool {
    let (row, age) = (&tables[area.kind], battle.now - area.from);
    let is_over = |ages: Ages| i32::from(age.0) >= ages.last(ages.times + ages.times_a_count * area.count);
    is_cut_short(area, row, &battle.units)
        || (age >= row.last_age && tables[row.reactions].iter().all(|reaction| is_over(reaction.ages)))
}
