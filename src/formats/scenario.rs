//! A scenario: a set-up plus commands.

use std::cell::LazyCell;

use serde::Deserialize;
use serde_json::Value;

use super::deal;
use super::error::fault;
use super::partial_deck::completed;
use super::play::WrittenPlay;
use super::position::{Entries, WrittenPosition};
use super::replay::{FIRST_VERSION, VERSION};
use super::{Divergence, Ending, Fingerprint, ScenarioError, ScenarioFault, read_side};
use crate::cards::{Recipe, StoredOverlay};
use crate::decks::{DeckReading, DeckRequest, Forms};
use crate::files::json::{Keyed, Object, Whole};
use crate::matches::TimedCommand;
use crate::{BySide, CardChoice, CardId, Catalog, Deck, Dice, ModeId, Position, Setup, Side, UnitKind};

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
    /// What a replay says of its own course.
    pub fingerprint: Option<Fingerprint>,
    /// What the user should be told of how its decks were read.
    pub remarks: Vec<String>,
    /// The cards of each deck that the file left out, and that were drawn at random.
    pub guessed: BySide<Vec<CardId>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written<'a> {
    game: Option<Value>,
    overlays: Option<Vec<StoredOverlay>>,
    seed: Option<Whole<u64>>,
    ticks: Option<Whole<u32>>,
    level: Option<Whole<u32>>,
    tower_levels: Option<Object<Sides<Whole<u32>>>>,
    decks: Option<Object<Sides<Value>>>,
    start: Option<Object<WrittenPosition>>,
    mode: Option<String>,
    tower_troops: Option<Object<Sides<String>>>,
    shuffle: Option<bool>,
    deal: Option<String>,
    command_delay: Option<Whole<u32>>,
    #[serde(borrow)]
    plays: Option<Vec<Object<WrittenPlay<'a>>>>,
    version: Option<Whole<u32>>,
    card_data: Option<String>,
    hash: Option<String>,
    result: Option<Ending>,
    checkpoints: Option<String>,
    diverged: Option<Divergence>,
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
    /// Reads a scenario file's JSON, and gives the cards to play it with: its own game version and overlays, and what
    /// `choice` adds.
    ///
    /// ```
    /// use threecrown::CardChoice;
    /// use threecrown::formats::Scenario;
    ///
    /// let (scenario, cards) = Scenario::open(r#"{"game": "15.535", "ticks": 100}"#, &CardChoice::default())?;
    /// assert_eq!((cards.game().name(), scenario.ticks), ("15.535", Some(100)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The first fault, with its place; or if `choice` asks for another game version.
    pub fn open(json: &str, choice: &CardChoice) -> Result<(Self, Catalog), ScenarioError> {
        let Object::<Written>(written) = serde_json::from_str(json).map_err(|error| locate(json, &error))?;
        let catalog = choice.catalog_for(&written.recipe()?).map_err(ScenarioFault::from)?;
        Ok((written.read(BySide::default(), &catalog)?, catalog))
    }

    /// The same for cards that are settled already.
    ///
    /// # Errors
    /// The first fault, with its place; or if the file has another game version, or an overlay that the cards lack.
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

    /// One with no plays, that stops at its first frame.
    pub(crate) fn at_start(setup: Setup, position: Position) -> Self {
        let (ticks, commands, remarks) = (Some(position.tick), Vec::new(), Vec::new());
        Self { setup, position, ticks, commands, fingerprint: None, remarks, guessed: BySide::default() }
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
        let recipe = self.recipe()?;
        recipe.check(catalog.tables()).map_err(ScenarioFault::from)?;
        let fingerprint = self.fingerprint(!recipe.fits(catalog.tables()))?;
        self.check_deal()?;
        let mode = self.mode.as_ref().map_or(Ok(ModeId::default()), |name| catalog.mode(name));
        let mode = mode.map_err(|why| fault("mode", why))?;
        let entries = if self.version.is_some() { Entries::OneUnitEach } else { Entries::MayBeWholeCards };
        let position = self.start.as_ref().map(|Object(start)| start.read(catalog, mode, entries));
        let (position, mut remarks) = (position.transpose()?.unwrap_or_default(), Vec::new());
        let (setup, guessed) = self.setup(decks, &position, catalog, &mut remarks)?;
        let mut setup = setup.mode(mode);

        let in_time = |tick: u32| match position.tick {
            start if tick < start => Err(ScenarioFault::BeforeStart { tick, start }),
            _ => Ok(tick),
        };
        let buttons = BySide::from_fn(|side| {
            LazyCell::new({
                let (setup, position) = (setup, &position);
                move || self.cards_with_buttons(side, &setup, position, catalog)
            })
        });
        let command = |(index, Object(play)): (usize, &Object<WrittenPlay>)| {
            in_time(play.tick.0)
                .and_then(|_| play.read(catalog, &setup, |side| buttons[side].first().copied()))
                .map_err(|why| fault(format!("plays[{index}]"), why))
        };
        let commands: Vec<_> = plays.iter().enumerate().map(command).collect::<Result<_, _>>()?;
        for side in Side::BOTH {
            if commands.iter().any(|timed| timed.any_button && timed.side == side) && buttons[side].len() > 1 {
                remarks.push(format!(
                    "plays: {side} has several buttons, so an unnamed press goes to the newest that is ready"
                ));
            }
        }
        if let Some(decks) = setup.decks.as_mut().filter(|_| self.deal.is_some()) {
            *decks = deal::inferred(*decks, &commands, catalog)?;
        }
        let ticks = self.ticks.map(|Whole(ticks)| in_time(ticks)).transpose().map_err(|why| fault("ticks", why))?;
        Ok(Scenario { setup, position, ticks, commands, fingerprint, remarks, guessed })
    }

    fn recipe(&self) -> Result<Recipe, ScenarioError> {
        match (self.version.map(|Whole(version)| version), &self.card_data) {
            (Some(other), _) if !(FIRST_VERSION..=VERSION).contains(&other) => {
                Err(fault("version", ScenarioFault::Version(other)))
            }
            (Some(FIRST_VERSION), Some(digest)) if self.game.is_none() => {
                Ok(Recipe::of_digest(hex("card_data", digest)?))
            }
            _ => {
                // A version such as 15.535 is easily written as a number.
                let game = self.game.as_ref().map(|game| game.as_str().map_or_else(|| game.to_string(), Into::into));
                Recipe::new(game.as_deref(), self.overlays.clone().unwrap_or_default())
                    .map_err(|why| fault("game", why))
            }
        }
    }

    /// It is a replay if it has a `hash`.
    fn fingerprint(&self, other_card_data: bool) -> Result<Option<Fingerprint>, ScenarioError> {
        let Some(hash) = &self.hash else { return Ok(None) };
        let missing = |key| fault(key, ScenarioFault::PartOfFingerprint);
        let Whole(version) = self.version.ok_or_else(|| missing("version"))?;
        let card_data = hex("card_data", self.card_data.as_ref().ok_or_else(|| missing("card_data"))?)?;
        let given = [
            ("game", self.game.is_some()),
            ("result", self.result.is_some()),
            ("checkpoints", self.checkpoints.is_some()),
        ];
        if let Some((key, _)) = given.into_iter().find(|&(_, is_given)| !is_given && version > FIRST_VERSION) {
            return Err(missing(key));
        }
        let checkpoints = self.checkpoints.iter().flat_map(|hashes| hashes.split_whitespace());
        Ok(Some(Fingerprint {
            card_data,
            hash: hex("hash", hash)?,
            ending: self.result,
            checkpoints: checkpoints.map(|hash| hex("checkpoints", hash)).collect::<Result<_, _>>()?,
            diverged: self.diverged,
            other_card_data,
        }))
    }

    fn check_deal(&self) -> Result<(), ScenarioError> {
        let why = match self.deal.as_deref() {
            Some(_) if self.shuffle.is_some() => ScenarioFault::DealAnd("shuffle"),
            Some(_) if self.start.is_some() => ScenarioFault::DealAnd("start"),
            None | Some("infer" | "inferred") => return Ok(()),
            Some(_) => ScenarioFault::Deal,
        };
        Err(fault("deal", why))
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
    ) -> Result<(Setup, BySide<Vec<CardId>>), ScenarioError> {
        let written = self.decks.as_ref().map(|Object(decks)| BySide([decks.blue.as_ref(), decks.red.as_ref()]));
        let mut guessed = BySide::<Vec<CardId>>::default();
        let mut deck = |side| {
            let read = || self.deck(side, written.and_then(|decks| decks[side]), position, catalog, remarks);
            let (deck, drawn) = known[side].map_or_else(read, |deck| Ok((deck, Vec::new())))?;
            guessed[side] = drawn;
            Ok::<_, ScenarioError>(deck)
        };
        let is_sandbox = written.is_none() && known == BySide::default() && self.deal.is_none();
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
        let setup = setup.seed(self.seed()).shuffle(self.shuffle.unwrap_or(self.deal.is_none()));
        let setup = self.level.map_or(setup, |Whole(level)| setup.level(level));
        Ok((self.command_delay.map_or(setup, |Whole(ticks)| setup.command_delay(ticks)), guessed))
    }

    /// A side's deck, and those of its cards that were drawn.
    fn deck(
        &self,
        side: Side,
        written: Option<&Value>,
        position: &Position,
        catalog: &Catalog,
        remarks: &mut Vec<String>,
    ) -> Result<(Deck, Vec<CardId>), ScenarioError> {
        let key = format!("decks.{side}");
        let may_be_partial = self.start.is_some() || self.deal.is_some();
        let shown = may_be_partial.then(|| self.cards_shown(side, position, catalog)).transpose()?;
        let mut dice = Dice::new(self.seed().wrapping_add(side as u64));
        let mut guessed = Vec::new();
        let request = match shown.and_then(|shown| completed(written, &shown, &mut dice, catalog)) {
            Some((mut items, drawn)) => {
                // A ninth card is left out, so that the fault is found in its play.
                while self.deal.is_some()
                    && items.iter().filter(|item| catalog.card_form_and_level(item).is_ok()).count() > Deck::SIZE
                {
                    items.pop();
                }
                let names = drawn.iter().map(|&card| catalog.name(card)).collect::<Vec<_>>().join(", ");
                let remark = format!("{key}: the cards that are not given are drawn at random: {names}");
                remarks.extend((!drawn.is_empty()).then_some(remark));
                guessed = drawn;
                DeckReading::of_names(items, catalog)
            }
            None => DeckReading::of_json(written.ok_or_else(|| fault(&key, ScenarioFault::Missing))?, catalog),
        };
        // A replay holds a match that has been played, whatever its decks.
        let settle = if self.hash.is_some() { DeckRequest::settle_unchecked } else { DeckRequest::settle };
        let reading = request.and_then(|request| settle(request, Forms::Exact)).map_err(|why| fault(&key, why))?;
        remarks.extend(reading.remarks.iter().map(|remark| format!("{key}: {remark}")));
        Ok((reading.deck, guessed))
    }

    /// The cards and forms that a side has on the board, holds or plays, with any levels that its plays give them.
    fn cards_shown(
        &self,
        side: Side,
        position: &Position,
        catalog: &Catalog,
    ) -> Result<Vec<(CardId, Option<u8>)>, ScenarioError> {
        let on_board = position.units.iter().filter(|unit| unit.side == side).map(|unit| unit.card);
        let held = position.sides[side].hand.into_iter().flatten().chain(position.sides[side].next);
        let mut shown: Vec<_> = on_board.chain(held).map(|card| (card, None)).collect();
        let mut own: Vec<_> = self.plays.iter().flatten().enumerate().collect();
        own.retain(|(_, Object(play))| read_side(&play.side.0) == Ok(side));
        own.sort_by_key(|(_, Object(play))| play.tick.0);
        for (index, Object(play)) in own {
            shown.extend(play.shown(catalog).map_err(|why| fault(format!("plays[{index}]"), why))?);
        }
        Ok(shown)
    }

    /// The champions and heroes of a side's deck, or in a sandbox those that it shows.
    fn cards_with_buttons(&self, side: Side, setup: &Setup, position: &Position, catalog: &Catalog) -> Vec<CardId> {
        let tables = catalog.tables();
        let mut cards: Vec<_> = match setup.decks.map(|decks| decks[side]) {
            Some(deck) => deck.cards().into_iter().filter_map(|card| tables.in_form(card, deck.form(card))).collect(),
            None => self.cards_shown(side, position, catalog).into_iter().flatten().map(|(card, _)| card).collect(),
        };
        cards.retain(|&card| tables[card].button_holder != UnitKind::NONE);
        cards.sort_unstable();
        cards.dedup();
        cards.into_iter().map(|card| tables.base(card)).collect()
    }
}

fn hex<Number: TryFrom<u64>>(key: &str, text: &str) -> Result<Number, ScenarioError> {
    let number = u64::from_str_radix(text, 16).ok().and_then(|number| number.try_into().ok());
    number.ok_or_else(|| fault(key, ScenarioFault::NotHex))
}
