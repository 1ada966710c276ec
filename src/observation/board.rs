//! The towers, units, areas and shots of an observation: their rows, and the planes.

use arrayvec::ArrayVec;

use super::action::framed;
use super::columns::{ENTITY, ENTITY_ID, ENTITY_STATE, TOWERS};
use super::{Buffers, Layout, crowding};
use crate::rows::{CardKind, TOP_LEVEL, Traits};
use crate::{ARENA, Actor, Hp, Point, Side, Tables, Tile, Unit, View};

/// An area's age is given in tens of seconds, and stops here.
const OLDEST: f32 = 30.0;

/// What an entity is. Zero stands for an empty row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Tower = 1,
    Building,
    Troop,
    Area,
    Shot,
}

/// A tower, unit, area or shot, in the arena's frame.
struct Entity<'a> {
    sort: Sort,
    actor: Actor,
    position: Point,
    aim: Point,
    seconds: f32,
    unit: Option<Unit<'a>>,
}

/// Writes the board to cleared buffers. Returns how many entities have no row.
pub(super) fn write(view: &View, buffers: &mut Buffers) -> usize {
    let (own, tables) = (view.side(), view.tables());
    let mut others = ArrayVec::<_, { Layout::MOST_ENTITIES }>::new();
    each_entity(view, |entity| {
        if !buffers.planes.is_empty() {
            entity.paint(own, buffers.planes);
        }
        match entity.tower_row(own) {
            Some(row) => entity.write(view, row, 1, buffers),
            None => others.push(entity),
        }
    });

    let rows = buffers.entities.len() / ENTITY.len() - TOWERS;
    if others.len() <= rows {
        others.iter().zip(TOWERS..).for_each(|(entity, row)| entity.write(view, row, 1, buffers));
    } else {
        let claims: Vec<_> = others.iter().map(|entity| entity.claim(own, tables)).collect();
        let kept = others.iter().zip(crowding::share(&claims, rows)).filter(|&(_, count)| count > 0);
        kept.zip(TOWERS..).for_each(|((entity, count), row)| entity.write(view, row, count, buffers));
    }
    others.len().saturating_sub(rows)
}

/// Goes side by side, the player's first. In order of creation Blue's would lead, which would tell the seats apart.
fn each_entity<'a>(view: &View<'a>, mut visit: impl FnMut(Entity<'a>)) {
    let sides = [view.side(), !view.side()];
    for side in sides {
        view.units().filter(|unit| unit.side() == side).for_each(|unit| visit(Entity::unit(unit, view.tables())));
    }
    for side in sides {
        for area in view.areas().filter(|area| area.actor.side() == side) {
            let (actor, position, seconds) = (area.actor, area.position, area.age.seconds() as f32);
            visit(Entity { sort: Sort::Area, actor, position, aim: position, seconds, unit: None });
        }
        for shot in view.shots().filter(|shot| shot.actor.side() == side) {
            let (actor, position, aim) = (shot.actor, shot.position, shot.aim);
            visit(Entity { sort: Sort::Shot, actor, position, aim, seconds: 0.0, unit: None });
        }
    }
}

pub(super) fn thousands(hp: Hp) -> f32 {
    f32::from(hp.0) / 1000.0
}

/// A point in a player's frame, within the arena: shots fly and are aimed past its edge.
pub(super) fn seen_by(point: Point, side: Side) -> Point {
    framed(point, side).confined(Point::ZERO, ARENA - Point::new(1, 1))
}

impl<'a> Entity<'a> {
    fn unit(unit: Unit<'a>, tables: &Tables) -> Self {
        let sort = match tables[unit.kind()].traits.contains(Traits::BUILDING) {
            _ if unit.is_tower() => Sort::Tower,
            true => Sort::Building,
            false => Sort::Troop,
        };
        let aim = unit.target().unwrap_or(unit).position();
        Self { sort, actor: unit.actor(), position: unit.position(), aim, seconds: 0.0, unit: Some(unit) }
    }

    fn tower_row(&self, own: Side) -> Option<usize> {
        let place = match framed(self.position, own).x.cmp(&(ARENA.x / 2)) {
            std::cmp::Ordering::Equal => 0,
            std::cmp::Ordering::Less => 1,
            std::cmp::Ordering::Greater => 2,
        };
        (self.sort == Sort::Tower).then(|| usize::from(self.actor.side() != own) * TOWERS / 2 + place)
    }

    fn claim(&self, own: Side, tables: &Tables) -> crowding::Claim {
        let is_spell = self.actor.card().is_some_and(|card| tables[card].kind == CardKind::Spell);
        let kind = crowding::Kind {
            is_minor: self.sort == Sort::Shot && !is_spell,
            is_own: self.actor.side() == own,
            ids: self.ids(tables),
        };
        crowding::Claim { kind, position: seen_by(self.position, own) }
    }

    /// Fills a row that stands for `count` entities.
    fn write(&self, view: &View, row: usize, count: usize, buffers: &mut Buffers) {
        let (own, tables) = (view.side(), view.tables());
        buffers.entities.as_chunks_mut().0[row] = self.figures(own);
        buffers.entity_ids.as_chunks_mut().0[row] = self.ids(tables);
        buffers.entity_states.as_chunks_mut().0[row] = self.states(own, tables, count);
    }

    #[inline]
    fn ids(&self, tables: &Tables) -> [i16; ENTITY_ID.len()] {
        let card = self.actor.card().map_or(0, |card| tables.card_number(card));
        let unit = self.unit.map_or(0, |unit| tables.unit_number(unit.kind()));
        [self.sort as i16, card, self.actor.form() as i16, unit]
    }

    fn figures(&self, own: Side) -> [f32; ENTITY.len()] {
        let (at, aim) = (seen_by(self.position, own), seen_by(self.aim, own));
        let (width, length) = (ARENA.x as f32, ARENA.y as f32);
        let of_unit = |figure: fn(Unit) -> f32| self.unit.map_or(0.0, figure);
        [
            if self.actor.side() == own { 1.0 } else { -1.0 },
            at.x as f32 / width,
            at.y as f32 / length,
            aim.x as f32 / width,
            aim.y as f32 / length,
            f32::from(self.actor.level()) / f32::from(TOP_LEVEL),
            self.actor.is_copy().into(),
            (self.seconds / 10.0).min(OLDEST),
            of_unit(|unit| f32::from(unit.hp().0) / f32::from(unit.max_hp().0)),
            of_unit(|unit| thousands(unit.hp())),
            of_unit(|unit| thousands(unit.shield())),
            of_unit(|unit| unit.is_flying().into()),
            of_unit(|unit| (unit.is_deploying() || unit.is_asleep()).into()),
            of_unit(|unit| unit.is_attacking().into()),
            of_unit(|unit| unit.is_stunned().into()),
            of_unit(|unit| (!unit.is_exposed()).into()),
        ]
    }

    fn states(&self, own: Side, tables: &Tables, count: usize) -> [i8; ENTITY_STATE.len()] {
        let narrow = |figure: i32| figure.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
        let count = narrow(count as i32);
        let Some(unit) = self.unit else { return [0, 0, 0, 0, 0, count] };
        let speed = unit.speed_change(tables);
        let facing = unit.facing().ratio(100 * own.forward(), Unit::FACING_LENGTH);
        [narrow(speed.boost), speed.slow as i8, unit.charge() as i8, facing.x as i8, facing.y as i8, count]
    }

    fn paint(&self, own: Side, planes: &mut [f32]) {
        let planes = planes.as_chunks_mut::<{ Tile::COUNT }>().0.as_chunks_mut().0;
        let [ground, air, buildings, count, effects] = &mut planes[usize::from(self.actor.side() != own)];
        let tile = Tile::of(seen_by(if self.unit.is_some() { self.position } else { self.aim }, own));
        let place = usize::from(tile.row) * Tile::COLUMNS + usize::from(tile.column);
        let Some(unit) = self.unit else { return effects[place] += 1.0 };
        let layer = match self.sort {
            Sort::Troop if unit.is_flying() => air,
            Sort::Troop => ground,
            _ => buildings,
        };
        layer[place] += thousands(unit.hp()) + thousands(unit.shield());
        count[place] += 1.0;
    }
}
