//! A scenario's starting position.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::error::fault;
use super::play::{read_side, read_variant};
use super::{ScenarioError, ScenarioFault};
use crate::cards::{plain, walk};
use crate::files::json::{Keyed, Object, Whole};
use crate::rows::{MatchRow, ONE_ELIXIR};
use crate::{
    ARENA, BySide, CardId, Catalog, Cell, Elixir, Hp, ModeId, Ms, Placement, Point, Position, Side, Standing, Tables,
    Tower, UnitKind,
};

const TICKS_A_SECOND: u32 = 1000 / Ms::TICK.0 as u32;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WrittenPosition {
    tick: Option<Whole<u32>>,
    clock: Option<String>,
    overtime: Option<bool>,
    blue: Option<Object<WrittenSide>>,
    red: Option<Object<WrittenSide>>,
    units: Option<Vec<Object<WrittenUnit>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenSide {
    elixir: Option<f64>,
    hand: Option<Vec<String>>,
    next: Option<String>,
    towers: Option<Object<Towers>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Towers {
    king: Option<Whole<u32>>,
    left: Option<Whole<u32>>,
    right: Option<Whole<u32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenUnit {
    side: String,
    card: String,
    form: Option<String>,
    unit: Option<String>,
    x: f64,
    y: f64,
    hp: Option<Whole<u32>>,
    level: Option<Whole<u32>>,
}

impl Keyed for WrittenPosition {
    const EXPECTED: &str = "a position: an object with keys such as \"tick\" and \"units\"";
}

impl Keyed for WrittenSide {
    const EXPECTED: &str = "an object with keys such as \"elixir\" and \"hand\"";
}

impl Keyed for Towers {
    const EXPECTED: &str = "an object with hit points under \"king\", \"left\" and \"right\"";
}

impl Keyed for WrittenUnit {
    const EXPECTED: &str = "a unit: an object with a side, a card, x and y";
}

/// What an entry of `units` stands for, if it names no `unit`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Entries {
    /// The card's first unit, as in a replay.
    OneUnitEach,
    /// All of the card's units, if it gives no hit points and is its side's only entry for that card.
    MayBeWholeCards,
}

/// Reads what a scenario has under `start`, for a match in this mode.
///
/// # Errors
/// The first fault, with its place.
pub fn read_position(json: &Value, mode: ModeId, catalog: &Catalog) -> Result<Position, ScenarioError> {
    let within = |error: ScenarioError| ScenarioError {
        place: Some(error.place.map_or_else(|| "start".to_owned(), |place| format!("start.{place}"))),
        ..error
    };
    let Object::<WrittenPosition>(written) =
        serde_path_to_error::deserialize(json).map_err(|why| within(why.into()))?;
    written.read(catalog, mode, Entries::MayBeWholeCards)
}

/// The JSON that [`read_position`] reads as this position.
pub fn position_to_json(position: &Position, catalog: &Catalog) -> Value {
    let tables = catalog.tables();
    let standing = |side: Side| {
        let Standing { elixir, hand, next, towers } = position.sides[side];
        let towers =
            Tower::ALL.into_iter().zip(towers).filter_map(|(tower, hp)| Some((tower.to_string(), hp?.0.into())));
        without_blanks(json!({
            "elixir": elixir.map(Elixir::as_f64),
            "hand": hand.map(|hand| hand.map(|card| catalog.name(card))),
            "next": next.map(|card| catalog.name(card)),
            "towers": towers.collect::<Map<_, _>>(),
        }))
    };
    let unit = |&Placement { side, card, kind, at, hp, level }: &Placement| {
        without_blanks(json!({
            "side": side.name(),
            "card": catalog.name_in_form(tables.base(card), tables[card].form),
            "unit": catalog.unit_name(kind),
            "x": at.tiles().0,
            "y": at.tiles().1,
            "hp": hp.map(|hp| hp.0),
            "level": level,
        }))
    };
    let units: Vec<_> = position.units.iter().map(unit).collect();
    without_blanks(
        json!({"tick": position.tick, "blue": standing(Side::Blue), "red": standing(Side::Red), "units": units}),
    )
}

/// An object without its nulls and its empty objects.
pub(super) fn without_blanks(mut object: Value) -> Value {
    if let Value::Object(keys) = &mut object {
        keys.retain(|_, value| !value.is_null() && value.as_object().is_none_or(|inner| !inner.is_empty()));
    }
    object
}

fn hit_points(Whole(hp): Whole<u32>) -> Hp {
    Hp::saturating(hp.into())
}

impl WrittenPosition {
    pub(super) fn read(&self, catalog: &Catalog, mode: ModeId, entries: Entries) -> Result<Position, ScenarioError> {
        let standing = |side, written: &Option<Object<WrittenSide>>| {
            written.as_ref().map_or(Ok(Standing::default()), |Object(written)| written.read(side, catalog))
        };
        Ok(Position {
            tick: self.tick(&catalog.tables()[mode])?,
            sides: BySide([standing(Side::Blue, &self.blue)?, standing(Side::Red, &self.red)?]),
            units: self.units(catalog, entries)?,
        })
    }

    /// The further units of whole cards come last, so that a unit's place is that of its entry.
    fn units(&self, catalog: &Catalog, entries: Entries) -> Result<Vec<Placement>, ScenarioError> {
        let written = self.units.as_deref().unwrap_or_default();
        let read = |(index, Object(unit)): (usize, &Object<WrittenUnit>)| {
            unit.read(catalog).map_err(|why| fault(format!("start.units[{index}]"), why))
        };
        let mut units: Vec<_> = written.iter().enumerate().map(read).collect::<Result<_, _>>()?;
        let counts = units.iter().fold(BTreeMap::new(), |mut counts, unit| {
            *counts.entry((unit.side, unit.card)).or_insert(0) += 1;
            counts
        });
        for (index, Object(entry)) in written.iter().enumerate().filter(|_| entries == Entries::MayBeWholeCards) {
            let is_whole_card =
                entry.unit.is_none() && entry.hp.is_none() && counts[&(units[index].side, units[index].card)] == 1;
            if let [first, others @ ..] = formation(units[index], catalog.tables()).as_slice()
                && is_whole_card
                && !others.is_empty()
            {
                units[index] = *first;
                units.extend(others);
            }
        }
        Ok(units)
    }

    fn tick(&self, rules: &MatchRow) -> Result<u32, ScenarioError> {
        let (regular, full) = (rules.regular_time.0 as u32, rules.full_time.0 as u32);
        match (self.tick, &self.clock, self.overtime) {
            (tick, None, None) => Ok(tick.map_or(0, |Whole(tick)| tick)),
            (None, Some(clock), overtime) => {
                let (begins, ends) = if overtime.unwrap_or(regular == 0) { (regular, full) } else { (0, regular) };
                let whole = (ends - begins) / TICKS_A_SECOND;
                let left = seconds_of(clock).filter(|left| (1..=whole).contains(left));
                let left = left.ok_or_else(|| {
                    fault("start.clock", ScenarioFault::Clock { clock: clock.clone(), longest: whole })
                })?;
                Ok(ends - left * TICKS_A_SECOND)
            }
            _ => Err(fault("start", ScenarioFault::TickAndClock)),
        }
    }
}

/// Each unit that a card puts down, in its place round an entry's point. One that would be in the river or outside the
/// arena stands on that point.
fn formation(entry: Placement, tables: &Tables) -> Vec<Placement> {
    let is_dry =
        |at: Point| at == at.confined(Point::ZERO, ARENA - Point::new(1, 1)) && !tables.arena().water.has(Cell::of(at));
    let place = |offset| {
        Some(entry.at).filter(|&at| is_dry(at)).map(|at| at + entry.side.oriented(offset)).filter(|&at| is_dry(at))
    };
    let members = tables[tables[entry.card].members].iter();
    members
        .map(|member| Placement { kind: member.unit, at: place(member.offset).unwrap_or(entry.at), ..entry })
        .collect()
}

fn seconds_of(clock: &str) -> Option<u32> {
    let (minutes, seconds) = clock.trim().split_once(':').filter(|(_, seconds)| seconds.len() == 2)?;
    let (minutes, seconds) = (minutes.parse::<u8>().ok()?, seconds.parse::<u8>().ok().filter(|&seconds| seconds < 60)?);
    Some(60 * u32::from(minutes) + u32::from(seconds))
}

impl WrittenSide {
    fn read(&self, side: Side, catalog: &Catalog) -> Result<Standing, ScenarioError> {
        let place = |key| format!("start.{side}.{key}");
        let card = |key, name: &String| {
            catalog.card_form_and_level(name).map(|(card, ..)| card).map_err(|why| fault(place(key), why))
        };
        let hand = |names: &Vec<String>| {
            let cards = names.iter().map(|name| card("hand", name)).collect::<Result<Vec<_>, _>>()?;
            cards.try_into().map_err(|_| fault(place("hand"), ScenarioFault::HandSize(names.len())))
        };
        let towers = self.towers.as_ref().map_or([None; 3], |Object(towers)| [towers.king, towers.left, towers.right]);
        Ok(Standing {
            elixir: self.elixir.map(|elixir| Elixir((elixir * f64::from(ONE_ELIXIR)).round() as i32)),
            hand: self.hand.as_ref().map(hand).transpose()?,
            next: self.next.as_ref().map(|name| card("next", name)).transpose()?,
            towers: towers.map(|hp| hp.map(hit_points)),
        })
    }
}

impl WrittenUnit {
    fn read(&self, catalog: &Catalog) -> Result<Placement, ScenarioFault> {
        let (card, level) = read_variant(&self.card, self.form.as_deref(), catalog)?;
        if level.is_some() && self.level.is_some() {
            return Err(ScenarioFault::LevelTwice);
        }
        Ok(Placement {
            side: read_side(&self.side)?,
            card,
            kind: self.kind(card, catalog)?,
            at: Point::from_tiles(self.x, self.y),
            hp: self.hp.map(hit_points),
            level: self.level.map(|Whole(level)| level).or(level.map(u32::from)),
        })
    }

    /// The unit that is named, or else the first that the card leads to.
    fn kind(&self, card: CardId, catalog: &Catalog) -> Result<UnitKind, ScenarioFault> {
        let tables = catalog.tables();
        let kinds = walk::unit_kinds(tables, card);
        let names: Vec<_> = kinds.iter().map(|&kind| catalog.unit_name(kind)).collect();
        let meant = names.iter().position(|name| self.unit.as_ref().is_none_or(|unit| plain(unit) == plain(name)));
        let kind = meant.map(|place| kinds[place]);
        let card = catalog.name(card).to_owned();
        kind.ok_or_else(|| match self.unit.clone() {
            Some(unit) if !names.is_empty() => {
                ScenarioFault::NoSuchUnit { card, unit, known: names.iter().map(ToString::to_string).collect() }
            }
            _ => ScenarioFault::NoUnits(card),
        })
    }
}
