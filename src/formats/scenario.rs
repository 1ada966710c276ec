//! A scenario: a set-up plus commands.

use std::fmt::Display;

use serde::Deserialize;
use serde_json::Value;

use super::start::Start;
use super::{PlayRules, Seal};
use crate::cards::plain;
use crate::decks::{DeckReading, DeckRequest, Forms};
use crate::files::json::{Keyed, Object, Text, Whole};
use crate::{BySide, CardId, Catalog, Command, Deck, Form, ModeId, Point, Position, Setup, Side};

/// The most plays in a scenario. A whole match has about a hundred.
pub const MOST_PLAYS: usize = 100_000;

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
    /// The rules that gave them, where a replay names any.
    pub rules: PlayRules,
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
struct Written<'a> {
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
    #[serde(borrow)]
    plays: Option<Vec<Object<Play<'a>>>>,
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
struct Play<'a> {
    tick: Whole<u32>,
    #[serde(borrow)]
    side: Text<'a>,
    card: Option<Text<'a>>,
    x: Option<f64>,
    y: Option<f64>,
    form: Option<String>,
    ability: Option<String>,
    rule: Option<String>,
}

impl Keyed for Written<'_> {
    const EXPECTED: &'static str = "a scenario: an object with keys such as \"plays\"";
}

impl<T> Keyed for Sides<T> {
    const EXPECTED: &str = "an object with the keys \"blue\" and \"red\"";
}

impl Keyed for Play<'_> {
    const EXPECTED: &'static str = "a play: an object with a tick, a side, a card, x and y";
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
        if let Some(count) = written.plays.as_ref().map(Vec::len).filter(|&count| count > MOST_PLAYS) {
            return Err(fault("plays", format!("there are {count}; the limit is {MOST_PLAYS}")));
        }
        let version = written.version.map(|Whole(version)| version);
        let seal = Seal::read(version, written.card_data.as_deref(), written.hash.as_deref())?;
        let mut remarks = Vec::new();
        let setup = written.setup(catalog, &mut remarks)?;
        let rules = &catalog.tables()[written.mode(catalog)?];
        let position =
            written.start.as_ref().map(|Object(start)| start.read(catalog, rules)).transpose()?.unwrap_or_default();

        let in_time = |tick: u32| match position.tick {
            first if tick < first => Err(format!("tick {tick} is before the start, which is at tick {first}")),
            _ => Ok(tick),
        };
        let command = |(index, Object(play)): (usize, &Object<Play>)| {
            in_time(play.tick.0)
                .and_then(|_| play.read(catalog, setup.decks))
                .map_err(|why| fault(format!("plays[{index}]"), why))
        };
        let commands: Vec<_> = written.plays.iter().flatten().enumerate().map(command).collect::<Result<_, _>>()?;
        let plays = commands.iter().zip(written.plays.iter().flatten());
        let rules = plays.filter_map(|(&command, Object(play))| Some((command, play.rule.clone()?))).collect();
        let ticks = written.ticks.map(|Whole(ticks)| in_time(ticks)).transpose().map_err(|why| fault("ticks", why))?;
        Ok(Self { setup, position, ticks, commands, rules, seal, remarks })
    }
}

/// A card in the form that its name, or else a `form` key, asks for.
pub(super) fn read_variant(name: &str, form: Option<&str>, catalog: &Catalog) -> Result<CardId, String> {
    let (card, named) = catalog.card_and_form(name).map_err(|unknown| unknown.to_string())?;
    let form = form.map_or(Ok(named), Catalog::form).map_err(|unknown| unknown.to_string())?;
    if named != Form::Base && named != form {
        return Err(format!("{name:?} is not the form {form}"));
    }
    catalog.tables().in_form(card, form).ok_or_else(|| format!("{} has no {form} form", catalog.name(card)))
}

/// The card that a play names. `in_deck` gives the form that the player's deck has it in, and in a sandbox none.
///
/// # Errors
/// If there is no such card or form, or the form is not the play's to choose.
pub fn read_card(
    name: &str,
    asked_form: Option<&str>,
    in_deck: impl Fn(CardId) -> Option<Form>,
    catalog: &Catalog,
) -> Result<CardId, String> {
    let variant = read_variant(name, asked_form, catalog)?;
    let (base, form) = (catalog.tables().base(variant), catalog.tables()[variant].form);
    match in_deck(base) {
        None => Ok(variant),
        Some(chosen) if form == Form::Base || (form == chosen && asked_form.is_none()) => Ok(base),
        Some(_) => {
            let item = catalog.name_in_form(base, form);
            Err(format!("only a sandbox's play picks its form; a deck does so by listing {item:?}"))
        }
    }
}

/// The side with this name.
///
/// # Errors
/// If it is neither `blue` nor `red`.
pub fn read_side(name: &str) -> Result<Side, String> {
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

impl Written<'_> {
    fn mode(&self, catalog: &Catalog) -> Result<ModeId, ScenarioError> {
        self.mode.as_ref().map_or(Ok(ModeId::default()), |name| catalog.mode(name).map_err(|why| fault("mode", why)))
    }

    fn setup(&self, catalog: &Catalog, remarks: &mut Vec<String>) -> Result<Setup, ScenarioError> {
        let mut deck = |key: &str, written: &Option<Value>| {
            let reading = DeckReading::of_json(written.as_ref().ok_or_else(|| fault(key, "is missing"))?, catalog);
            // A replay holds a match that has been played, whatever its decks.
            let settle = if self.hash.is_some() { DeckRequest::settle_unchecked } else { DeckRequest::settle };
            let reading = reading.and_then(|request| settle(request, Forms::Exact)).map_err(|why| fault(key, why))?;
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
            if setup.decks.is_some_and(|decks| decks[side].tower_level().is_some()) {
                return Err(fault(format!("tower_levels.{side}"), "the deck already gives its towers a level"));
            }
            setup = setup.tower_level(side, level);
        }
        let troops = self.tower_troops.iter().flat_map(|Object(troops)| [&troops.blue, &troops.red]);
        for (side, name) in Side::BOTH.into_iter().zip(troops) {
            let (Some(name), place) = (name, format!("tower_troops.{side}")) else { continue };
            let troop = catalog.tower_troop(name).map_err(|why| fault(&place, why))?;
            if setup.decks.and_then(|decks| decks[side].tower_troop()).is_some_and(|other| other != troop) {
                return Err(fault(place, "the deck has another tower troop"));
            }
            setup = setup.tower_troop(side, troop);
        }
        let setup = setup
            .mode(self.mode(catalog)?)
            .seed(self.seed.map_or(0, |Whole(seed)| seed))
            .shuffle(self.shuffle.unwrap_or(true));
        let setup = self.level.map_or(setup, |Whole(level)| setup.level(level));
        Ok(self.command_delay.map_or(setup, |Whole(ticks)| setup.command_delay(ticks)))
    }
}

impl Play<'_> {
    fn read(&self, catalog: &Catalog, decks: Option<BySide<Deck>>) -> Result<TimedCommand, String> {
        let side = read_side(&self.side.0)?;
        let command = match (&self.card, self.x, self.y, &self.ability) {
            (Some(Text(name)), Some(x), Some(y), None) => {
                let card = read_card(name, self.form.as_deref(), |card| Some(decks?[side].form(card)), catalog)?;
                Command::Play { card, at: Point::from_tiles(x, y) }
            }
            (None, None, None, Some(name)) if self.form.is_none() => {
                let (card, _) = catalog.card_and_form(name).map_err(|unknown| unknown.to_string())?;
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
