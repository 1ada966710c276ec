//! Areas: things with a place and reactions, but no body.

use threecrown_cardgen::rows::{Ages, Anchor, Step};
use threecrown_cardgen::{AreaKind, Mt, Point, Tables, Ticks};

use crate::reactions::{self, Occasion};
use crate::state::{Area, Slot};
use crate::world::World;
use crate::{Battle, Cause, Id, What, ledger};

pub fn create(world: &mut World, kind: AreaKind, occasion: &Occasion, cause: Cause) {
    let (from, battle, at) = (world.first_update(), &mut *world.battle, occasion.at);
    let anchor = occasion.holder.filter(|_| world.tables[kind].anchor != Anchor::Ground);
    let area = Area {
        actor: battle.offspring(occasion.actor),
        centre: at.into(),
        far_end: at.into(),
        kind,
        from,
        anchor: anchor.into(),
        partner: anchor.and_then(|anchor| partner(battle, anchor)).into(),
        count: occasion.holder.map_or(0, |holder| reactions::count(battle, holder)),
    };
    let pushed = battle.areas.push(area);
    if battle.fitted(pushed).is_some() {
        world.log.tell(What::Appeared { kind, at }, occasion.actor, area.actor, cause);
    }
}

/// The living unit that the same play put down just before this one.
fn partner(battle: &Battle, slot: Slot) -> Option<Slot> {
    let (own, before) = (battle.units.identity[slot], Slot(slot.0.checked_sub(1)?));
    let other = battle.units.identity[before];
    (other.born == own.born && other.actor.card == own.actor.card && other.actor.side() == own.actor.side())
        .then_some(before)
}

/// The id, centre and radius of each area that troops steer round.
pub fn obstacles<'a>(battle: &'a Battle, tables: &'a Tables) -> impl Iterator<Item = (Id, Point, Mt)> {
    let is_obstacle =
        |area: &&Area| tables[area.kind].obstacle > Mt::ZERO && battle.now < area.from + tables[area.kind].last_age;
    battle.areas.iter().filter(is_obstacle).map(|area| (area.actor.id, area.centre.point(), tables[area.kind].obstacle))
}

/// Updates, oldest first, the areas that act in this step. The last step removes those that are spent.
pub fn run(world: &mut World, step: Step) {
    for index in 0..world.battle.areas.len() {
        let (area, units) = (&mut world.battle.areas[index], &world.battle.units);
        let row = &world.tables[area.kind];
        if let Some(anchor) = area.anchor.get() {
            area.centre = units.position(anchor).into();
            area.far_end = area.partner.get().map_or(area.far_end, |partner| units.position(partner).into());
        }
        let area = *area;
        if row.steps.contains(step.into()) && area.from <= world.battle.now && !is_cut_short(&area, world.tables) {
            update(world, &area, step);
        }
    }
    if step == Step::AfterShots {
        while let Some(index) =
            world.battle.areas.iter().position(|area| is_spent(area, world.tables, world.battle.now))
        {
            let spent = world.battle.areas.remove(index);
            ledger::close(world.battle, spent.actor.id);
        }
    }
}

fn times(ages: Ages, area: &Area) -> u16 {
    ages.times + ages.times_a_count * area.count
}

fn update(world: &mut World, area: &Area, step: Step) {
    let age = world.battle.now - area.from;
    for reaction in world.tables[world.tables[area.kind].reactions].iter().filter(|reaction| reaction.step == step) {
        let (Ticks(since), Ticks(every), repeats) =
            (age - reaction.ages.first, reaction.ages.every, times(reaction.ages, area));
        if since < 0 || since % every != 0 || (since / every) as u16 >= repeats {
            continue;
        }
        let occasion = Occasion {
            holder: area.anchor.get(),
            direction: area.far_end.point() - area.centre.point(),
            age,
            repeat: (since / every) as u16,
            repeats,
            ..Occasion::at(area.actor, area.centre.point())
        };
        if step == Step::Start {
            world.scratch.nearby.survey(&world.battle.units);
        }
        reactions::run(world, reaction, &occasion);
    }
}

fn is_cut_short(area: &Area, tables: &Tables) -> bool {
    tables[area.kind].anchor == Anchor::LivingMaker && area.anchor == Slot::NONE
}

fn is_spent(area: &Area, tables: &Tables, now: Ticks) -> bool {
    let (row, age) = (&tables[area.kind], now - area.from);
    let is_over = |ages: Ages| age >= ages.first + Ticks(ages.every.0 * (times(ages, area) as i16 - 1));
    is_cut_short(area, tables)
        || (age >= row.last_age && tables[row.reactions].iter().all(|reaction| is_over(reaction.ages)))
}
