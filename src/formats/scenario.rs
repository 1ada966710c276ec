//! A scenario: a set-up plus commands.

use std::fmt::Display;

use serde::Deserialize;

use super::json::{Keyed, Object, Whole};
use crate::catalog::plain;
use crate::{Catalog, Command, Point, Setup, Side};

/// A set-up plus commands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenario {
    /// How the battle begins.
    pub setup: Setup,
    /// The tick at which it stops, if the match lasts that long.
    pub ticks: Option<u32>,
    /// The commands, in any order.
    pub commands: Vec<TimedCommand>,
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
    decks: Option<Object<Sides<Vec<String>>>>,
    mode: Option<String>,
    tower_troops: Option<Object<Sides<String>>>,
    shuffle: Option<bool>,
    command_delay: Option<Whole<u32>>,
    plays: Option<Vec<Object<Play>>>,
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

fn fault(place: impl Display, cause: impl Display) -> ScenarioError {
    ScenarioError(format!("{place}: {cause}"))
}

impl Scenario {
    /// Reads a scenario file's JSON.
    ///
    /// # Errors
    /// The first fault, with its place.
    pub fn parse(json: &str, catalog: &Catalog) -> Result<Self, ScenarioError> {
        let Object::<Written>(written) = serde_json::from_str(json).map_err(|error| locate(json, &error))?;
        let plays = written.plays.iter().flatten().enumerate();
        let command = |(index, Object(play)): (usize, &Object<Play>)| {
            play.read(catalog).map_err(|why| fault(format!("plays[{index}]"), why))
        };
        Ok(Self {
            setup: written.setup(catalog)?,
            ticks: written.ticks.map(|Whole(ticks)| ticks),
            commands: plays.map(command).collect::<Result<_, _>>()?,
        })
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
    fn setup(&self, catalog: &Catalog) -> Result<Setup, ScenarioError> {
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

        let deck = |key: &str, names: &Option<Vec<String>>| {
            catalog.deck_of(names.as_ref().ok_or_else(|| fault(key, "is missing"))?).map_err(|why| fault(key, why))
        };
        let setup = match &self.decks {
            Some(Object(Sides { blue, red })) => Setup::ladder(deck("decks.blue", blue)?, deck("decks.red", red)?),
            None => Setup::sandbox(),
        };
        let setup = setup.seed(self.seed.map_or(0, |Whole(seed)| seed)).shuffle(self.shuffle.unwrap_or(true));
        let setup = self.level.map_or(setup, |Whole(level)| setup.level(level));
        Ok(self.command_delay.map_or(setup, |Whole(ticks)| setup.command_delay(ticks)))
    }
}

impl Play {
    fn read(&self, catalog: &Catalog) -> Result<TimedCommand, String> {
        let side = match plain(&self.side).as_str() {
            "blue" => Side::Blue,
            "red" => Side::Red,
            _ => return Err(format!("the side is {:?}; use \"blue\" or \"red\"", self.side)),
        };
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
