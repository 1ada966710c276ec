//! A scenario: a set-up plus commands.

use serde::Deserialize;
use serde_json::Value;

use super::error::fault;
use super::partial_deck::completed;
use super::play::WrittenPlay;
use super::position::{Entries, WrittenPosition};
use super::{Fingerprint, ScenarioError, ScenarioFault, read_side};
use crate::decks::{DeckReading, DeckRequest, Forms};
use crate::files::json::{Keyed, Object, Whole};
use crate::matches::TimedCommand;
use crate::{BySide, CardId, Catalog, Command, Deck, Dice, ModeId, Position, Setup, Side};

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
    /// What a replay says of its own end.
    pub fingerprint: Option<Fingerprint>,
    /// What the user should be told of how its decks were read.
    pub remarks: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written<'a> {
    seed: Option<Whole<u64>>,
    ticks: Option<Whole<u32>>,
    level: Option<Whole<u32>>,
    tower_levels: Option<Object<Sides<Whole<u32>>>>,
    decks: Option<Object<Sides<Value>>>,
    start: Option<Object<WrittenPosition>>,
    mode: Option<String>,
    tower_troops: Option<Object<Sides<String>>>,
    shuffle: Option<bool>,
    command_delay: Option<Whole<u32>>,
    #[serde(borrow)]
    plays: Option<Vec<Object<WrittenPlay<'a>>>>,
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

impl Keyed for Written<'_> {
    const EXPECTED: &'static str = "a scenario: an object with keys such as \"plays\"";
}

impl<T> Keyed for Sides<T> {
    const EXPECTED: &str = "an object with the keys \"blue\" and \"red\"";
}

impl Scenario {
    /// Reads a scenario file's JSON.
    ///
    /// # Errors
    /// The first fault, with its place.
    pub fn parse(json: &str, catalog: &Catalog) -> Result<Self, ScenarioError> {
        let Object::<Written>(written) = serde_json::from_str(json).map_err(|error| locate(json, &error))?;
        written.read(BySide::default(), catalog)
    }

    /// The same for JSON that has been parsed already. Any deck that has been read already stands for its key.
    ///
    /// # Errors
    /// The first fault, with its place.
    pub fn from_json(json: &Value, decks: BySide<Option<Deck>>, catalog: &Catalog) -> Result<Self, ScenarioError> {
        let Object::<Written>(written) = serde_path_to_error::deserialize(json)?;
        written.read(decks, catalog)
    }

    /// The same scenario, to be looked at as a position. One with a `start` and no `ticks` then stops there, or once its
    /// last play has landed, and not at the end of the match. A replay stays as it is.
    pub fn stopping_at_its_position(self) -> Self {
        let landed =
            |timed: &TimedCommand| timed.tick.saturating_add(self.setup.command_delay.unwrap_or(0)).saturating_add(1);
        let is_position = self.position != Position::default() && self.fingerprint.is_none();
        let last = self.commands.iter().map(landed).fold(self.position.tick, u32::max);
        Self { ticks: self.ticks.or(is_position.then_some(last)), ..self }
    }
}

/// Adds the path of keys to an error. Tracking it is slow, so only a faulty file is read twice.
fn locate(json: &str, error: &serde_json::Error) -> ScenarioError {
    match serde_path_to_error::deserialize::<_, Object<Written>>(&mut serde_json::Deserializer::from_str(json)) {
        Err(located) if error.is_data() => located.into(),
        _ => ScenarioFault::Syntax(error.to_string()).into(),
    }
}

impl Written<'_> {
    fn read(&self, decks: BySide<Option<Deck>>, catalog: &Catalog) -> Result<Scenario, ScenarioError> {
        let plays = self.plays.as_deref().unwrap_or_default();
        if plays.len() > MOST_PLAYS {
            return Err(fault("plays", ScenarioFault::TooManyPlays(plays.len())));
        }
        let version = self.version.map(|Whole(version)| version);
        let fingerprint = Fingerprint::read(version, self.card_data.as_deref(), self.hash.as_deref())?;
        let mode = self.mode.as_ref().map_or(Ok(ModeId::default()), |name| catalog.mode(name));
        let mode = mode.map_err(|why| fault("mode", why))?;
        let entries = if version.is_some() { Entries::OneUnitEach } else { Entries::MayBeWholeCards };
        let position = self.start.as_ref().map(|Object(start)| start.read(catalog, mode, entries));
        let (position, mut remarks) = (position.transpose()?.unwrap_or_default(), Vec::new());
        let setup = self.setup(decks, &position, catalog, &mut remarks)?.mode(mode);

        let in_time = |tick: u32| match position.tick {
            start if tick < start => Err(ScenarioFault::BeforeStart { tick, start }),
            _ => Ok(tick),
        };
        let command = |(index, Object(play)): (usize, &Object<WrittenPlay>)| {
            in_time(play.tick.0)
                .and_then(|_| play.read(catalog, &setup))
                .map_err(|why| fault(format!("plays[{index}]"), why))
        };
        let commands = plays.iter().enumerate().map(command).collect::<Result<_, _>>()?;
        let ticks = self.ticks.map(|Whole(ticks)| in_time(ticks)).transpose().map_err(|why| fault("ticks", why))?;
        Ok(Scenario { setup, position, ticks, commands, fingerprint, remarks })
    }

    fn seed(&self) -> u64 {
        self.seed.map_or(0, |Whole(seed)| seed)
    }

    fn setup(
        &self,
        known: BySide<Option<Deck>>,
        position: &Position,
        catalog: &Catalog,
        remarks: &mut Vec<String>,
    ) -> Result<Setup, ScenarioError> {
        let written = self.decks.as_ref().map(|Object(decks)| BySide([decks.blue.as_ref(), decks.red.as_ref()]));
        let mut deck = |side| {
            known[side]
                .map_or_else(|| self.deck(side, written.and_then(|decks| decks[side]), position, catalog, remarks), Ok)
        };
        let is_sandbox = written.is_none() && known == BySide::default();
        let mut setup = if is_sandbox { Setup::sandbox() } else { Setup::ladder(deck(Side::Blue)?, deck(Side::Red)?) };
        let tower_levels = self.tower_levels.iter().flat_map(|Object(levels)| [levels.blue, levels.red]);
        for (side, level) in Side::BOTH.into_iter().zip(tower_levels) {
            let Some(Whole(level)) = level else { continue };
            if setup.tower_levels[side].is_some() {
                return Err(fault(format!("tower_levels.{side}"), ScenarioFault::TowerLevelTwice));
            }
            setup = setup.tower_level(side, level);
        }
        let troops = self.tower_troops.iter().flat_map(|Object(troops)| [&troops.blue, &troops.red]);
        for (side, name) in Side::BOTH.into_iter().zip(troops) {
            let (Some(name), place) = (name, format!("tower_troops.{side}")) else { continue };
            let troop = catalog.tower_troop(name).map_err(|why| fault(&place, why))?;
            if setup.tower_troops[side].is_some_and(|other| other != troop) {
                return Err(fault(place, ScenarioFault::OtherTowerTroop));
            }
            setup = setup.tower_troop(side, troop);
        }
        let setup = setup.seed(self.seed()).shuffle(self.shuffle.unwrap_or(true));
        let setup = self.level.map_or(setup, |Whole(level)| setup.level(level));
        Ok(self.command_delay.map_or(setup, |Whole(ticks)| setup.command_delay(ticks)))
    }

    fn deck(
        &self,
        side: Side,
        written: Option<&Value>,
        position: &Position,
        catalog: &Catalog,
        remarks: &mut Vec<String>,
    ) -> Result<Deck, ScenarioError> {
        let key = format!("decks.{side}");
        let shown = || self.cards_shown(side, position, catalog);
        let mut dice = Dice::new(self.seed().wrapping_add(side as u64));
        let request = match self.start.as_ref().and_then(|_| completed(written, &shown(), &mut dice, catalog)) {
            Some((items, remark)) => {
                remarks.extend(remark.map(|remark| format!("{key}: {remark}")));
                DeckReading::of_names(items, catalog)
            }
            None => DeckReading::of_json(written.ok_or_else(|| fault(&key, ScenarioFault::Missing))?, catalog),
        };
        // A replay holds a match that has been played, whatever its decks.
        let settle = if self.hash.is_some() { DeckRequest::settle_unchecked } else { DeckRequest::settle };
        let reading = request.and_then(|request| settle(request, Forms::Exact)).map_err(|why| fault(&key, why))?;
        remarks.extend(reading.remarks.iter().map(|remark| format!("{key}: {remark}")));
        Ok(reading.deck)
    }

    /// The cards and forms that a side has on the board, holds or plays.
    fn cards_shown(&self, side: Side, position: &Position, catalog: &Catalog) -> Vec<CardId> {
        let on_board = position.units.iter().filter(|unit| unit.side == side).map(|unit| unit.card);
        let held = position.sides[side].hand.into_iter().flatten().chain(position.sides[side].next);
        let own = self.plays.iter().flatten().filter(|Object(play)| read_side(&play.side.0) == Ok(side));
        let played = own.filter_map(|Object(play)| play.read(catalog, &Setup::sandbox()).ok());
        on_board.chain(held).chain(played.map(|timed| Command::card(timed.command))).collect()
    }
}
