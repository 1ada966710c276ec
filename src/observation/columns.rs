//! The columns of an observation. It is made from a [`View`] alone, so it cannot hold what the player may not see.

use super::action::{buttons, framed};
use super::{Action, Buffers};
use crate::rows::{ONE_ELIXIR, TOP_LEVEL, Traits};
use crate::{ARENA, Actor, CardId, Deck, Elixir, Hp, Point, Side, Tile, Unit, UnitKind, View};

/// The first rows of the entities: the player's King, left and right towers, and then the enemy's.
pub const TOWERS: usize = 6;
/// The columns of `entities`.
pub const ENTITY: [&str; 16] = [
    "side",
    "x",
    "y",
    "aim_x",
    "aim_y",
    "level",
    "copy",
    "age",
    "health",
    "hp",
    "shield",
    "flying",
    "inactive",
    "attacking",
    "stunned",
    "hidden",
];
/// The columns of `entity_ids`.
pub const ENTITY_ID: [&str; 4] = ["sort", "card", "form", "unit"];
/// The columns of `hand`.
pub const HAND_CARD: [&str; 6] = ["card", "form", "cost", "level", "cycles_left", "puts_down"];
/// The columns of `deck`.
pub const DECK_CARD: [&str; 4] = ["card", "form", "level", "cycles_left"];
/// The columns of `enemy_cards`.
pub const ENEMY_CARD: [&str; 3] = ["card", "form", "queue"];
/// The columns of `buttons`.
pub const BUTTON: [&str; 3] = ["card", "cost", "on_board"];
/// The entries of `scalars`.
pub const SCALARS: [&str; 10] = [
    "time",
    "regular_time_left",
    "overtime",
    "elixir",
    "enemy_elixir",
    "elixir_rate",
    "crowns",
    "enemy_crowns",
    "waiting",
    "left_out",
];
/// The planes.
pub const PLANES: [&str; 10] = [
    "ground",
    "air",
    "buildings",
    "count",
    "effects",
    "enemy_ground",
    "enemy_air",
    "enemy_buildings",
    "enemy_count",
    "enemy_effects",
];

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

/// A card's number in observations. Zero stands for none.
pub fn card_number(card: CardId) -> i16 {
    card.index() as i16 + 1
}

/// A kind of unit's number in observations. Zero stands for none.
pub fn unit_number(kind: UnitKind) -> i16 {
    kind.index() as i16 + 1
}

pub(super) fn thousands(hp: Hp) -> f32 {
    f32::from(hp.0) / 1000.0
}

/// Writes one observation over whatever was there.
pub(crate) fn write(view: &View, mut buffers: Buffers) {
    buffers.clear();
    Action::mark_legal(view, buffers.action_mask);
    write_cards(view, &mut buffers);
    let left_out = write_board(view, &mut buffers);
    buffers.scalars.copy_from_slice(&scalars(view, left_out));
}

fn fill<const COLUMNS: usize>(table: &mut [i16], rows: impl IntoIterator<Item = [i16; COLUMNS]>) {
    table.as_chunks_mut().0.iter_mut().zip(rows).for_each(|(place, row)| *place = row);
}

fn write_cards(view: &View, buffers: &mut Buffers) {
    let tables = view.tables();
    let (level, cycles_left) = (|card| view.level(card).into(), |card| view.cycles_left(card).unwrap_or(0).into());
    let in_hand = |card| {
        let (form, cost) = view
            .quote(card)
            .map_or_else(|| (view.next_form(card), tables[card].elixir), |quote| (quote.form, quote.elixir));
        let puts_down = card_number(tables.base(form));
        [card_number(card), tables[form].form as i16, cost as i16, level(card), cycles_left(card), puts_down]
    };
    fill(buffers.hand, view.hand().into_iter().chain([view.next_card()]).map(|card| card.map_or([0; _], in_hand)));

    // The order of the deal would tell the whole queue.
    let numbers = view.deck().map(|card| card.map_or(i16::MAX, card_number));
    for (card, number) in view.deck().into_iter().flatten().map(|card| (card, card_number(card))) {
        let rank = numbers.iter().filter(|&&other| other < number).count();
        buffers.deck.as_chunks_mut().0[rank] = [number, view.form(card) as i16, level(card), cycles_left(card)];
    }

    let mut queue = [0; Deck::SIZE];
    queue.iter_mut().zip(view.enemy_queue()).for_each(|(number, card)| *number = card.map_or(0, card_number));
    let place_in_queue =
        |number| queue.iter().zip(1..).map(|(&queued, place)| place * i16::from(queued == number)).sum();
    let seen = |card| [card_number(card), view.enemy_form(card) as i16, place_in_queue(card_number(card))];
    fill(buffers.enemy_cards, view.enemy_cards().map(seen));

    let cost = |card| tables.button(card).map_or(0, |button| button.elixir as i16);
    let button = |card| [card_number(card), cost(card), view.buttons().any(|usable| usable == card).into()];
    fill(buffers.buttons, buttons(view).into_iter().map(button));
    buffers.tower_troops.copy_from_slice(&[view.side(), !view.side()].map(|side| unit_number(view.tower_troop(side))));
}

fn scalars(view: &View, left_out: usize) -> [f32; SCALARS.len()] {
    let (tables, rules, now) = (view.tables(), view.rules(), view.tick());
    let share = |ticks: i16| f32::from(ticks.max(0)) / f32::from(rules.full_time.0);
    let tens = |Elixir(amount)| amount as f32 / (10 * ONE_ELIXIR) as f32;
    [
        share(now.0),
        share(rules.regular_time.0 - now.0),
        (now >= rules.regular_time).into(),
        tens(view.elixir()),
        tens(view.enemy_elixir()),
        tables.elixir_rate(rules, now),
        view.crowns(view.side()).into(),
        view.crowns(!view.side()).into(),
        view.waiting().count() as f32,
        left_out as f32,
    ]
}

/// Returns how many entities had no row.
fn write_board(view: &View, buffers: &mut Buffers) -> usize {
    let (own, mut next_row) = (view.side(), TOWERS);
    let (figures, ids) = (buffers.entities.as_chunks_mut().0, buffers.entity_ids.as_chunks_mut().0);
    let mut add = |entity: Entity| {
        let row = entity.tower_row(own).unwrap_or_else(|| {
            next_row += 1;
            next_row - 1
        });
        if row < figures.len() {
            (figures[row], ids[row]) = (entity.figures(own), entity.ids());
        }
        if !buffers.planes.is_empty() {
            entity.paint(own, buffers.planes);
        }
    };
    // Side by side, since Blue's things of a tick are created first, and that would tell the seats apart.
    for side in [own, !own] {
        view.units().filter(|unit| unit.side() == side).for_each(|unit| add(Entity::unit(unit, view)));
    }
    for side in [own, !own] {
        for area in view.areas().filter(|area| area.actor.side() == side) {
            let (actor, position, seconds) = (area.actor, area.position, area.age.seconds() as f32);
            add(Entity { sort: Sort::Area, actor, position, aim: position, seconds, unit: None });
        }
        for shot in view.shots().filter(|shot| shot.actor.side() == side) {
            let (actor, position, aim) = (shot.actor, shot.position, shot.aim);
            add(Entity { sort: Sort::Shot, actor, position, aim, seconds: 0.0, unit: None });
        }
    }
    next_row.saturating_sub(figures.len())
}

/// A point in a player's frame. Shots fly and are aimed past the arena's edge.
fn seen_by(point: Point, side: Side) -> Point {
    framed(point, side).confined(Point::ZERO, ARENA - Point::new(1, 1))
}

impl<'a> Entity<'a> {
    fn unit(unit: Unit<'a>, view: &View) -> Self {
        let sort = match view.tables()[unit.kind()].traits.contains(Traits::BUILDING) {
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

    fn ids(&self) -> [i16; ENTITY_ID.len()] {
        let (card, unit) = (self.actor.card().map(card_number), self.unit.map(|unit| unit_number(unit.kind())));
        [self.sort as i16, card.unwrap_or(0), self.actor.form() as i16, unit.unwrap_or(0)]
    }

    fn figures(&self, own: Side) -> [f32; ENTITY.len()] {
        let [at, aim] = [self.position, self.aim].map(|point| seen_by(point, own));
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
