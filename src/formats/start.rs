//! A scenario's starting position.

use serde::Deserialize;

use super::ScenarioError;
use super::scenario::{fault, read_side, read_variant};
use crate::cards::{plain, walk};
use crate::files::json::{Keyed, Object, Whole};
use crate::rows::{MatchRow, ONE_ELIXIR};
use crate::{
    BySide, CardId, Catalog, Elixir, Hp, Ms, Placement, Point, Position, PositionError, Side, Standing, UnitKind,
};

const TICKS_A_SECOND: u32 = 1000 / Ms::TICK.0 as u32;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Start {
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

impl Keyed for Start {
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

/// Gives a fault that the engine found its place in the file.
pub(super) fn locate(error: PositionError) -> ScenarioError {
    match error {
        PositionError::Setup(cause) => fault("the set-up", cause),
        PositionError::At(part, cause) => fault(format!("start.{part}"), cause),
    }
}

fn hit_points(Whole(hp): Whole<u32>) -> Hp {
    Hp::saturating(hp.into())
}

impl Start {
    pub(super) fn read(&self, catalog: &Catalog, rules: &MatchRow) -> Result<Position, ScenarioError> {
        let standing = |side, written: &Option<Object<WrittenSide>>| {
            written.as_ref().map_or(Ok(Standing::default()), |Object(written)| written.read(side, catalog))
        };
        let unit = |(index, Object(unit)): (usize, &Object<WrittenUnit>)| {
            unit.read(catalog).map_err(|why| fault(format!("start.units[{index}]"), why))
        };
        Ok(Position {
            tick: self.tick(rules)?,
            sides: BySide([standing(Side::Blue, &self.blue)?, standing(Side::Red, &self.red)?]),
            units: self.units.iter().flatten().enumerate().map(unit).collect::<Result<_, _>>()?,
        })
    }

    fn tick(&self, rules: &MatchRow) -> Result<u32, ScenarioError> {
        let (regular, full) = (rules.regular_time.0 as u32, rules.full_time.0 as u32);
        match (self.tick, &self.clock, self.overtime) {
            (tick, None, None) => Ok(tick.map_or(0, |Whole(tick)| tick)),
            (None, Some(clock), overtime) => {
                let (begins, ends) = if overtime.unwrap_or(regular == 0) { (regular, full) } else { (0, regular) };
                let whole = (ends - begins) / TICKS_A_SECOND;
                let left = seconds_of(clock).filter(|left| (1..=whole).contains(left)).ok_or_else(|| {
                    let longest = format!("{}:{:02}", whole / 60, whole % 60);
                    fault("start.clock", format!("{clock:?} is not a time left from \"0:01\" to {longest:?}"))
                })?;
                Ok(ends - left * TICKS_A_SECOND)
            }
            _ => Err(fault("start", "give either \"tick\", or \"clock\" and perhaps \"overtime\"")),
        }
    }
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
            catalog.card_and_form(name).map(|(card, _)| card).map_err(|why| fault(place(key), why))
        };
        let hand = |names: &Vec<String>| {
            let cards = names.iter().map(|name| card("hand", name)).collect::<Result<Vec<_>, _>>()?;
            cards.try_into().map_err(|_| fault(place("hand"), format!("a hand has 4 cards, not {}", names.len())))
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
    fn read(&self, catalog: &Catalog) -> Result<Placement, String> {
        let card = read_variant(&self.card, self.form.as_deref(), catalog)?;
        Ok(Placement {
            side: read_side(&self.side)?,
            card,
            kind: self.kind(card, catalog)?,
            at: Point::from_tiles(self.x, self.y),
            hp: self.hp.map(hit_points),
            level: self.level.map(|Whole(level)| level),
        })
    }

    /// The unit that is named, or else the first that the card leads to.
    fn kind(&self, card: CardId, catalog: &Catalog) -> Result<UnitKind, String> {
        let tables = catalog.tables();
        let kinds = walk::unit_kinds(tables, card);
        let names: Vec<_> = kinds.iter().map(|&kind| &tables[tables[kind].name]).collect();
        let meant = names.iter().position(|name| self.unit.as_ref().is_none_or(|unit| plain(unit) == plain(name)));
        let kind = meant.map(|place| kinds[place]);
        kind.ok_or_else(|| match &self.unit {
            Some(unit) if !names.is_empty() => {
                format!("{} has no unit {unit:?}; it has {}", catalog.name(card), names.join(", "))
            }
            _ => format!("{} puts no unit of its own on the board", catalog.name(card)),
        })
    }
}
