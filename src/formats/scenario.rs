//! A scenario: a set-up plus commands.

use std::fmt::Display;

use serde::Deserialize;
use serde_json::Value;

use super::json::{Keyed, Object, Whole};
use super::start::Start;
use super::{DeckReading, Forms, Seal};
use crate::catalog::plain;
use crate::{Catalog, Command, Point, Position, Setup, Side};

/// A set-up plus commands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenario {
    /// How the battle begins.
    pub setup: Setup,
    /// The position that it begins from. The default is the start of a match.
    pub position: Position,
    /// The tick at which it stops, if the match lasts that long.
    pub ticks: Option<u32>,
    /// The commands, in any order.
    pub commands: Vec<TimedCommand>,
    /// What a replay says of its own end.
    pub seal: Option<Seal>,
    /// What the user should be told of how its decks were read.
    pub remarks: Vec<String>,
}

/// A command, and the frame at which it is handed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TimedCommand {
    /// The frame.
    pub tick: u32,
    /// Who gives it.
    pub side: Side,
    /// The command.
    pub command: Command,
}

/// Why some text is not a scenario: the place, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ScenarioError(String);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    seed: Option<Whole<u64>>,
    ticks: Option<Whole<u32>>,
    level: Option<Whole<u32>>,
    tower_levels: Option<Object<Sides<Whole<u32>>>>,
    decks: Option<Object<Sides<Value>>>,
    start: Option<Object<Start>>,
    mode: Option<String>,
    tower_troops: Option<Object<Sides<String>>>,
    shuffle: Option<bool>,
    command_delay: Option<Whole<u32>>,
    plays: Option<Vec<Object<Play>>>,
    version: Option<Whole<u32>>,
    card_data: Option<String>,
    hash: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sides<T> {
    blue: Option<T>,
    red: Option<T>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Play {
    tick: Whole<u32>,
    side: String,
    card: Option<String>,
    x: Option<f64>,
    y: Option<f64>,
    form: Option<String>,
    ability: Option<String>,
}

impl Keyed for Written {
    const EXPECTED: &str = "a scenario: an object with keys such as \"plays\"";
}

impl<T> Keyed for Sides<T> {
    const EXPECTED: &str = "an object with the keys \"blue\" and \"red\"";
}

impl Keyed for Play {
    const EXPECTED: &str = "a play: an object with a tick, a side, a card, x and y";
}

pub(super) fn fault(place: impl Display, cause: impl Display) -> ScenarioError {
    ScenarioError(format!("{place}: {cause}"))
}

impl Scenario {
    /// Reads a scenario file's JSON.
    ///
    /// # Errors
    /// The first fault, with its place.
    pub fn parse(json: &str, catalog: &Catalog) -> Result<Self, ScenarioError> {
        let Object::<Written>(written) = serde_json::from_str(json).map_err(|error| locate(json, &error))?;
        let version = written.version.map(|Whole(version)| version);
        let seal = Seal::read(version, written.card_data.as_deref(), written.hash.as_deref())?;
        let mut remarks = Vec::new();
        let setup = written.setup(catalog, &mut remarks)?;
        let position = written.start.as_ref().map(|Object(start)| start.read(catalog)).transpose()?.unwrap_or_default();

        let in_time = |tick: u32| match position.tick {
            first if tick < first => Err(format!("tick {tick} is before the start, which is at tick {first}")),
            _ => Ok(tick),
        };
        let command = |(index, Object(play)): (usize, &Object<Play>)| {
            in_time(play.tick.0).and_then(|_| play.read(catalog)).map_err(|why| fault(format!("plays[{index}]"), why))
        };
        let commands = written.plays.iter().flatten().enumerate().map(command).collect::<Result<_, _>>()?;
        let ticks = written.ticks.map(|Whole(ticks)| in_time(ticks)).transpose().map_err(|why| fault("ticks", why))?;
        Ok(Self { setup, position, ticks, commands, seal, remarks })
    }
}

pub(super) fn read_side(name: &str) -> Result<Side, String> {
    match plain(name).as_str() {
        "blue" => Ok(Side::Blue),
        "red" => Ok(Side::Red),
        _ => Err(format!("the side is {name:?}; use \"blue\" or \"red\"")),
    }
}

/// Adds the path of keys to an error. Tracking it is slow, so only a faulty file is read twice.
fn locate(json: &str, error: &serde_json::Error) -> ScenarioError {
    match serde_path_to_error::deserialize::<_, Object<Written>>(&mut serde_json::Deserializer::from_str(json)) {
        Err(located) if error.is_data() => ScenarioError(located.to_string()),
        _ => fault("not valid JSON", error),
    }
}

impl Written {
    fn setup(&self, catalog: &Catalog, remarks: &mut Vec<String>) -> Result<Setup, ScenarioError> {
        let tables = catalog.tables();
        let only = |key: &str, given: Option<&String>, known: &str| match given {
            Some(name) if plain(name) != plain(known) => {
                Err(fault(key, format!("{name:?} is not available; use {known:?}")))
            }
            _ => Ok(()),
        };
        only("mode", self.mode.as_ref(), &tables[tables.rules().name])?;
        if let Some(Object(Sides { blue, red })) = &self.tower_troops {
            let troop = &tables[tables[tables.arena().sites[1].unit].name];
            only("tower_troops.blue", blue.as_ref(), troop)?;
            only("tower_troops.red", red.as_ref(), troop)?;
        }

        let mut deck = |key: &str, written: &Option<Value>| {
            let reading = DeckReading::of_json(written.as_ref().ok_or_else(|| fault(key, "is missing"))?, catalog);
            let reading = reading.and_then(|reading| reading.settle(Forms::Exact)).map_err(|why| fault(key, why))?;
            remarks.extend(reading.remarks.iter().map(|remark| format!("{key}: {remark}")));
            Ok(reading.deck)
        };
        let mut setup = match &self.decks {
            Some(Object(Sides { blue, red })) => Setup::ladder(deck("decks.blue", blue)?, deck("decks.red", red)?),
            None => Setup::sandbox(),
        };
        let tower_levels = self.tower_levels.iter().flat_map(|Object(levels)| [levels.blue, levels.red]);
        for (side, level) in Side::BOTH.into_iter().zip(tower_levels) {
            let Some(Whole(level)) = level else { continue };
            if setup.decks().is_some_and(|decks| decks[side].tower_level().is_some()) {
                return Err(fault(format!("tower_levels.{side}"), "the deck already gives its towers a level"));
            }
            setup = setup.tower_level(side, level);
        }
        let setup = setup.seed(self.seed.map_or(0, |Whole(seed)| seed)).shuffle(self.shuffle.unwrap_or(true));
        let setup = self.level.map_or(setup, |Whole(level)| setup.level(level));
        Ok(self.command_delay.map_or(setup, |Whole(ticks)| setup.command_delay(ticks)))
    }
}

impl Play {
    fn read(&self, catalog: &Catalog) -> Result<TimedCommand, String> {
        let side = read_side(&self.side)?;
        let find = |name: &str| catalog.card(name).map_err(|unknown| unknown.to_string());
        let command = match (&self.card, self.x, self.y, &self.ability) {
            (Some(name), Some(x), Some(y), None) => {
                let card = find(name)?;
                if let Some(form) = self.form.as_ref().filter(|form| plain(form) != "base") {
                    return Err(format!("the form {form:?} of {} is not available", catalog.name(card)));
                }
                Command::Play { card, at: Point::from_tiles(x, y) }
            }
            (None, None, None, Some(name)) if self.form.is_none() => {
                let card = find(name)?;
                if catalog.tables().button(card).is_none() {
                    return Err(format!("{} has no button", catalog.name(card)));
                }
                Command::Press { card }
            }
            _ => return Err("needs \"card\", \"x\" and \"y\", or else \"ability\" alone".to_owned()),
        };
        Ok(TimedCommand { tick: self.tick.0, side, command })
    }
}
